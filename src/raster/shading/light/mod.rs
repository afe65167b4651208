//! All of a surface's colour but its texture, for a block of spans at a time.
//!
//! The colour is `texel * diffuse + added`. Each step changes those two terms, and is skipped by
//! the materials and scenes that do not use it.

mod direct;
mod maps;
mod metallic;
mod shaped;

use glam::{Vec3, Vec3A};

pub use direct::{Spot, highlights};

use super::BLOCK;
use super::combine::{LightPairs, fixed_alpha, to_pairs};
use super::maps::Texels;
use super::surface::{Hit, Points};
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};
use crate::raster::{Blend, Lighting, Map};
use direct::Direct;
use metallic::Finish;

/// Room for the steps of lighting one block.
#[derive(Default)]
pub struct Lighter<S: Simd> {
    direct: Direct<S>,
    finishes: [Finish<S>; BLOCK],
    diffuse: [Vectors<S>; BLOCK],
    added: [Vectors<S>; BLOCK],
    alphas: [Floats<S>; BLOCK],
    pairs: [LightPairs<S>; BLOCK],
}

impl<S: Simd> Lighter<S> {
    /// The two terms at each of `points`, whose maps are `texels`. Lighting that is linear needs the
    /// texture itself, and so gives the whole colour as the added term.
    pub fn light(&mut self, points: &Points<S>, texels: &Texels<S>) -> &[LightPairs<S>] {
        let paint = points.paint;
        match paint.lighting {
            Lighting::Unlit | Lighting::PerVertex => kernel!(S, self.interpolate(points)),
            Lighting::VertexDirections => kernel!(S, self.add_even_lamps::<true>(points, texels)),
            Lighting::PerPixel => kernel!(S, self.add_even_lamps::<false>(points, texels)),
            Lighting::MetallicRoughness => self.light_metallic(points, texels),
        }
        if matches!(paint.lighting, Lighting::VertexDirections | Lighting::PerPixel) {
            for lamp in paint.lamps {
                kernel!(S, self.add_shaped_lamp(points, lamp));
            }
        }
        if paint.lighting == Lighting::MetallicRoughness {
            kernel!(S, self.encode_terms(points, texels));
        } else if paint.material.emissive != Vec3::ZERO || !paint.material.suits_grid() {
            self.add_maps(points, texels);
        }
        let is_plain = !(paint.has_colors() || paint.fog.is_some());
        if !is_plain {
            kernel!(S, self.tint_and_fog(points));
        }
        kernel!(S, {
            let mut alpha: Ints<S> = fixed_alpha(Floats::splat(paint.opacity));
            for span in points.spans() {
                if !is_plain {
                    alpha = fixed_alpha(self.alphas[span]);
                }
                self.pairs[span] = to_pairs(self.diffuse[span], alpha, self.added[span]);
            }
        });
        &self.pairs[points.spans()]
    }

    /// Sets `pixels` and returns true, if the lighting is linear and nothing is mixed with it.
    #[inline(always)]
    pub fn light_pixels(
        &mut self,
        points: &Points<S>,
        texels: &Texels<S>,
        pixels: &mut [[i32; 8]; BLOCK],
    ) -> bool {
        let paint = points.paint;
        let is_whole = paint.lighting == Lighting::MetallicRoughness
            && paint.material.blend == Blend::Opaque
            && !paint.fog.is_some();
        if is_whole {
            self.light_metallic(points, texels);
            kernel!(S, self.encode_pixels(points, texels, pixels));
        }
        is_whole
    }

    /// Starts the terms of a surface that is not lit per pixel.
    #[inline(always)]
    fn interpolate(&mut self, points: &Points<S>) {
        let paint = points.paint;
        for (span, surface, hit) in points.iter() {
            self.diffuse[span] = match paint.lighting {
                Lighting::Unlit => Vectors::splat(&paint.diffuse),
                _ => surface.lighting.at(hit.weights),
            };
            self.added[span] = Vectors::default();
        }
    }

    /// Starts the terms of a surface that is lit per pixel. Lamps of one colour are summed first.
    #[inline(always)]
    fn add_even_lamps<const FROM_VERTICES: bool>(
        &mut self,
        points: &Points<S>,
        texels: &Texels<S>,
    ) {
        let paint = points.paint;
        self.direct.find_spots(points);
        if let Some(normals) = texels.of(&paint.sources, Map::Normal) {
            kernel!(S, self.bend_normals(points, normals));
        }
        let ambient = Vectors::splat(&(Vec3A::from(paint.context.scene.ambient) * paint.diffuse));
        (self.diffuse, self.added) = ([ambient; BLOCK], Default::default());
        for group in paint.context.lamps.even.chunk_by(|a, b| a.color == b.color) {
            self.direct.sums = Default::default();
            for lamp in group {
                if !FROM_VERTICES {
                    self.direct.find_nearness(points, lamp);
                }
                self.direct.add::<FROM_VERTICES>(points, lamp);
            }
            self.take_sums(points, group[0].color);
        }
    }

    /// Adds the sums of some lamps of this colour to the terms.
    #[inline(always)]
    fn take_sums(&mut self, points: &Points<S>, color: Vec3A) {
        let diffuse = Vectors::splat(&(color * points.paint.diffuse));
        let specular = Vectors::splat(&(color * points.paint.material.specular));
        for span in points.spans() {
            self.diffuse[span] = diffuse.mul_add(self.direct.sums[0][span], self.diffuse[span]);
            self.added[span] = specular.mul_add(self.direct.sums[1][span], self.added[span]);
        }
    }

    #[inline(always)]
    fn tint_and_fog(&mut self, points: &Points<S>) {
        let paint = points.paint;
        self.alphas = [Floats::splat(paint.opacity); BLOCK];
        if paint.has_colors() {
            for (span, surface, &Hit { weights, .. }) in points.iter() {
                self.diffuse[span] = self.diffuse[span].times(surface.colors.at(weights));
                self.alphas[span] = self.alphas[span] * surface.uv.at(weights).z;
            }
        }
        if paint.fog.is_some() {
            let color = Vectors::splat(&paint.context.scene.fog_color.into());
            for span in points.spans() {
                let clearness = paint.fog.clearness(points.hits[span].distance(paint));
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
