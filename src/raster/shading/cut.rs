//! Finds the holes that an alpha cut-off leaves in a triangle.

use super::pixel_sampler::PixelSampler;
use super::sample::{WHITE, channels};
use super::surface::{Surface, Surfaces};
use super::{BLOCK, Paint, Shader};
use crate::raster::cells::{Coverage, Members, in_row, rows_in};
use crate::raster::simd::{Colors, Floats, Simd, kernel};

impl<S: Simd> Shader<S> {
    /// Takes from `coverage` the pixels where the alpha of triangle `number` is under the cut-off.
    pub fn cut(&mut self, paint: &Paint, number: usize, coverage: &mut Coverage) {
        let (Some(cutoff), 1..) = (paint.material.cutoff, coverage.cells) else { return };
        let surface = &kernel!(S, Surface::<S>::splat(paint, number));
        kernel!(S, {
            let mut texels = [Colors::splat(WHITE); BLOCK];
            let texture = paint.material.texture.as_ref();
            let mut sampler = texture.map(|it| PixelSampler::new(it, paint.filter(it)));
            for cell in Members(std::mem::take(&mut coverage.cells)) {
                let rows = rows_in(coverage.pixels[cell]);
                self.hit_rows(paint, surface, cell, rows.clone());
                let hits = &self.hits[..rows.len()];
                if let Some(sampler) = &mut sampler {
                    sampler.sample(paint, Surfaces::one(surface), hits, &mut texels);
                }
                let mut holes = 0;
                for ((hit, &texels), row) in hits.iter().zip(&texels).zip(rows) {
                    let mut alpha = channels(texels).1 * paint.opacity;
                    if paint.has_colors() {
                        alpha = alpha * surface.uv.at(hit.weights).z;
                    }
                    holes |= in_row(alpha.less(Floats::splat(cutoff)).signs(), row);
                }
                coverage.add(cell, coverage.pixels[cell] & !holes);
            }
        });
    }
}
