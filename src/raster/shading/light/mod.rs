//! All of a surface's colour but its texture, for a block of spans at a time.
//!
//! The colour is `texel * diffuse + added`. Each step changes those two terms, and is skipped by
//! the materials and scenes that do not use it.

mod direct;
mod maps;
mod shaped;

use glam::{Vec3, Vec3A};

pub use direct::{Spot, highlights};

use super::combine::{LightPairs, fixed_alpha, to_pairs};
use super::surface::{Hit, Surfaces};
use super::{BLOCK, Paint};
use crate::raster::Lighting;
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};
use direct::Direct;

/// Room for the steps of lighting one block.
#[derive(Default)]
pub struct Lighter<S: Simd> {
    direct: Direct<S>,
    diffuse: [Vectors<S>; BLOCK],
    added: [Vectors<S>; BLOCK],
    alphas: [Floats<S>; BLOCK],
    pairs: [LightPairs<S>; BLOCK],
}

/// The points of a block.
#[derive(Clone, Copy)]
struct Block<'a, S: Simd> {
    paint: &'a Paint<'a>,
    surfaces: Surfaces<'a, S>,
    hits: &'a [Hit<S>],
}

impl<S: Simd> Lighter<S> {
    /// The light at each of at most [`BLOCK`] hits.
    pub fn light(
        &mut self,
        paint: &Paint,
        surfaces: Surfaces<S>,
        hits: &[Hit<S>],
    ) -> &[LightPairs<S>] {
        let block = &Block { paint, surfaces, hits };
        match paint.lighting {
            Lighting::Unlit | Lighting::PerVertex => kernel!(S, self.interpolate(block)),
            Lighting::VertexDirections => kernel!(S, self.add_even_lamps::<true>(block)),
            Lighting::PerPixel => kernel!(S, self.add_even_lamps::<false>(block)),
        }
        if matches!(paint.lighting, Lighting::VertexDirections | Lighting::PerPixel) {
            for lamp in paint.lamps {
                kernel!(S, self.add_shaped_lamp(block, lamp));
            }
        }
        let emits = paint.material.emissive != Vec3::ZERO;
        let is_plain = !(emits || paint.has_maps() || paint.has_colors() || paint.fog.is_some());
        if !is_plain {
            self.add_maps(block);
            kernel!(S, self.tint_and_fog(block));
        }
        kernel!(S, {
            let mut alpha: Ints<S> = fixed_alpha(Floats::splat(paint.opacity));
            for span in block.spans() {
                if !is_plain {
                    alpha = fixed_alpha(self.alphas[span]);
                }
                self.pairs[span] = to_pairs(self.diffuse[span], alpha, self.added[span]);
            }
        });
        &self.pairs[block.spans()]
    }

    /// Starts the terms of a surface that is not lit per pixel.
    #[inline(always)]
    fn interpolate(&mut self, block: &Block<S>) {
        let Block { paint, surfaces, hits } = block;
        for span in block.spans() {
            self.diffuse[span] = match paint.lighting {
                Lighting::Unlit => Vectors::splat(&paint.diffuse),
                _ => surfaces.of(span).lighting.at(hits[span].weights),
            };
            self.added[span] = Vectors::default();
        }
    }

    /// Starts the terms of a surface that is lit per pixel. Lamps of one colour are summed first.
    #[inline(always)]
    fn add_even_lamps<const FROM_VERTICES: bool>(&mut self, block: &Block<S>) {
        let paint = block.paint;
        self.direct.find_spots(block);
        if let Some(map) = &paint.material.normal_map {
            kernel!(S, self.bend_normals(block, map));
        }
        let ambient = Vectors::splat(&(Vec3A::from(paint.context.scene.ambient) * paint.diffuse));
        (self.diffuse, self.added) = ([ambient; BLOCK], Default::default());
        for group in paint.context.lamps.even.chunk_by(|a, b| a.color == b.color) {
            self.direct.sums = Default::default();
            for lamp in group {
                if !FROM_VERTICES {
                    self.direct.find_nearness(block, lamp);
                }
                self.direct.add::<FROM_VERTICES>(block, lamp);
            }
            self.take_sums(block, group[0].color);
        }
    }

    /// Adds the sums of some lamps of this colour to the terms.
    #[inline(always)]
    fn take_sums(&mut self, block: &Block<S>, color: Vec3A) {
        let diffuse = Vectors::splat(&(color * block.paint.diffuse));
        let specular = Vectors::splat(&(color * block.paint.material.specular));
        for span in block.spans() {
            self.diffuse[span] = diffuse.mul_add(self.direct.sums[0][span], self.diffuse[span]);
            self.added[span] = specular.mul_add(self.direct.sums[1][span], self.added[span]);
        }
    }

    #[inline(always)]
    fn tint_and_fog(&mut self, block: &Block<S>) {
        let Block { paint, surfaces, hits } = block;
        self.alphas = [Floats::splat(paint.opacity); BLOCK];
        if paint.has_colors() {
            for span in block.spans() {
                let (surface, weights) = (surfaces.of(span), hits[span].weights);
                self.diffuse[span] = self.diffuse[span].times(surface.colors.at(weights));
                self.alphas[span] = self.alphas[span] * surface.uv.at(weights).z;
            }
        }
        if paint.fog.is_some() {
            let color = Vectors::splat(&paint.context.scene.fog_color.into());
            for span in block.spans() {
                let clearness = paint.fog.clearness(hits[span].distance(paint));
                if paint.material.blend.fades_in_fog() {
                    self.alphas[span] = self.alphas[span] * clearness;
                } else {
                    self.diffuse[span] = self.diffuse[span] * clearness;
                    self.added[span] = (self.added[span] - color).mul_add(clearness, color);
                }
            }
        }
    }
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    fn spans(&self) -> std::ops::Range<usize> {
        0..self.hits.len().min(BLOCK)
    }
}
