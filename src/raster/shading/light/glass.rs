//! glTF's material with transmission: a thin pane that tints what lies behind it, and bends no ray.

use super::Lighter;
use super::metallic::{GLOSS, transmission};
use crate::raster::shading::maps::Texels;
use crate::raster::shading::points::Points;
use crate::raster::shading::sample::channels;
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};
use crate::raster::{Map, srgb};

impl<S: Simd> Lighter<S> {
    /// Makes the added term the pane's own light, and the diffuse term the share that it lets through.
    pub fn light_glass(&mut self, points: &Points<S>, texels: &Texels<S>) {
        self.light_metallic(points, texels);
        let paint = points.paint;
        let passed = transmission(paint) * (1.0 - GLOSS);
        kernel!(S, {
            for (span, surface, hit) in points.iter() {
                let mut alpha = Floats::splat(paint.opacity);
                if let Some(colors) = texels.of(&paint.sources, Map::Color) {
                    alpha = alpha * channels(colors[span]).1;
                }
                if paint.has_colors() {
                    alpha = alpha * surface.alpha(hit);
                }
                if paint.fog.is_some() {
                    alpha = alpha * paint.fog.clearness(hit.distance(paint));
                }
                let (alpha, grazing) =
                    (alpha.clamp(0.0, 1.0), -self.direct.spots[span].facing_eye.abs() + 1.0);
                let fresnel = (grazing * grazing) * (grazing * grazing) * grazing;
                let share = (-self.finishes[span].metal + 1.0) * passed * (-fresnel + 1.0) * alpha;
                let missed = -alpha + 1.0;
                self.diffuse[span] =
                    self.diffuse[span].mul_add(share, Vectors::new(missed, missed, missed));
                self.added[span] = self.added[span] * alpha;
            }
        });
    }

    /// The pixels of one span of that pane, over those `behind` it.
    #[inline(always)]
    pub fn glass_over(&self, span: usize, behind: Ints<S>) -> Ints<S> {
        let [red, green, blue] = [behind >> 16 & 0xFF, behind >> 8 & 0xFF, behind & 0xFF];
        let shown = Vectors::new(red.to_floats(), green.to_floats(), blue.to_floats());
        let behind = srgb::decode_color(shown * Floats::splat(1.0 / 255.0));
        srgb::encode_pixels(self.diffuse[span].times_add(behind, self.added[span]))
    }
}
