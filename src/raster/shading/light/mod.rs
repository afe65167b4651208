//! All of a surface's colour but its texture, for a block of spans at a time.
//!
//! The colour is `texel * diffuse + added`. Each step changes those two terms, and is skipped by
//! the materials and scenes that do not use it.

mod direct;
mod environment;
mod glass;
mod maps;
mod metallic;
mod shaped;

use glam::{Vec3, Vec3A};

pub use direct::{Spot, highlights};

use super::combine::{LightPairs, fixed_alpha, to_pairs};
use super::maps::Texels;
use super::points::Points;
use super::{BLOCK, Paint};
use crate::raster::lamps::Lamp;
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};
use crate::raster::{Blend, Lighting, Map};
use direct::Direct;
use metallic::{Finish, Glint};

/// Room for the steps of lighting one block.
#[derive(Default)]
pub struct Lighter<S: Simd> {
    direct: Direct<S>,
    lookups: shaped::Lookups<S>,
    finishes: [Finish<S>; BLOCK],
    /// For one lamp: how much of it reaches each point, and what `Finish::glint` takes and gives.
    shares: [Floats<S>; BLOCK],
    cosines: [[Floats<S>; 2]; BLOCK],
    glints: [Glint<S>; BLOCK],
    diffuse: [Vectors<S>; BLOCK],
    added: [Vectors<S>; BLOCK],
    /// How much of each point shows over what is behind it, or through the fog.
    alphas: [Floats<S>; BLOCK],
    pairs: [LightPairs<S>; BLOCK],
    pixels: [[i32; 8]; BLOCK],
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
            kernel!(S, self.encode_terms(points));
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
        &self.pairs[..points.len()]
    }

    /// The finished pixels, if the lighting is linear and the surface opaque.
    #[inline(always)]
    pub fn light_pixels(&mut self, points: &Points<S>, texels: &Texels<S>) -> Option<&[[i32; 8]]> {
        let paint = points.paint;
        if paint.lighting != Lighting::MetallicRoughness || paint.material.blend != Blend::Opaque {
            return None;
        }
        self.light_metallic(points, texels);
        match paint.fog.is_some() {
            true => kernel!(S, self.encode_fogged(points)),
            false => kernel!(S, self.encode_pixels(points)),
        }
        Some(&self.pixels)
    }

    /// Finds the normals, and the ways to the eye.
    fn find_spots(&mut self, points: &Points<S>, texels: &Texels<S>) {
        match texels.of(&points.paint.sources, Map::Normal) {
            None => kernel!(S, self.direct.find_spots(points)),
            Some(map) if points.paint.sources.is_packed(Map::Normal) => {
                kernel!(S, self.find_bent_spots::<true>(points, map))
            }
            Some(map) => kernel!(S, self.find_bent_spots::<false>(points, map)),
        }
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
        self.find_spots(points, texels);
        let mut groups = paint.context.lamps.even.chunk_by(|a, b| a.color == b.color);
        match groups.next() {
            Some(group) => self.add_group::<FROM_VERTICES, true>(points, group),
            None => self.start_terms(points),
        }
        for group in groups {
            kernel!(S, self.add_group::<FROM_VERTICES, false>(points, group));
        }
    }

    #[inline(always)]
    fn add_group<const FROM_VERTICES: bool, const FIRST: bool>(
        &mut self,
        points: &Points<S>,
        lamps: &[Lamp],
    ) {
        self.direct.clear_sums();
        for lamp in lamps {
            if !FROM_VERTICES {
                self.direct.find_nearness(points, lamp);
            }
            self.direct.add::<FROM_VERTICES>(points, lamp);
        }
        self.take_sums::<FIRST>(points, lamps[0].color);
    }

    #[inline(always)]
    fn start_terms(&mut self, points: &Points<S>) {
        for span in points.spans() {
            (self.diffuse[span], self.added[span]) = (ambient(points.paint), Vectors::default());
        }
    }

    /// Adds the sums of some lamps of this colour to the terms, or if they are the `FIRST` to the
    /// ambient light.
    #[inline(always)]
    fn take_sums<const FIRST: bool>(&mut self, points: &Points<S>, color: Vec3A) {
        let (diffuse, ambient) =
            (Vectors::splat(&(color * points.paint.diffuse)), ambient(points.paint));
        let specular = Vectors::splat(&(color * points.paint.material.specular));
        let [scattered, highlights] = &self.direct.sums;
        for span in points.spans() {
            let before = if FIRST { ambient } else { self.diffuse[span] };
            self.diffuse[span] = diffuse.mul_add(scattered[span], before);
        }
        if FIRST || self.direct.has_highlights {
            for span in points.spans() {
                let before = if FIRST { Vectors::default() } else { self.added[span] };
                self.added[span] = specular.mul_add(highlights[span], before);
            }
        }
    }

    #[inline(always)]
    fn tint_and_fog(&mut self, points: &Points<S>) {
        let paint = points.paint;
        self.alphas[points.spans()].fill(Floats::splat(paint.opacity));
        if paint.has_colors() {
            for (span, surface, hit) in points.iter() {
                self.diffuse[span] = self.diffuse[span].times(surface.colors.at(hit.weights));
                self.alphas[span] = self.alphas[span] * surface.alpha(hit);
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

/// The diffuse term with no lamps.
#[inline(always)]
fn ambient<S: Simd>(paint: &Paint) -> Vectors<S> {
    Vectors::splat(&(Vec3A::from(paint.context.scene.ambient) * paint.diffuse))
}
