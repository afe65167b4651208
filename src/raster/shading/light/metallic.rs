//! glTF's metallic-roughness material, in linear light.
//!
//! With S for π times the microfacet term and w for Schlick's weight, its two layers come to
//!
//! ```text
//! base * (1 - w) * (matt + metal * S)  +  S * (gloss + w * (1 - gloss))
//! ```
//!
//! which has the shape of the other models: a term that scales the texture, and one that is added.

use glam::Vec3A;

use super::Lighter;
use super::direct::Spot;
use crate::raster::lamps::Lamp;
use crate::raster::shading::BLOCK;
use crate::raster::shading::maps::Texels;
use crate::raster::shading::sample::channels;
use crate::raster::shading::surface::Points;
use crate::raster::simd::{Floats, Simd, Vectors, kernel};
use crate::raster::{Map, Reflection, srgb};

/// What all but metal mirrors, seen square on.
const GLOSS: f32 = 0.04;
/// A smoother highlight would be narrower than the rounding of an `f32` cosine.
const SMOOTHEST: f32 = 1.0 / 16.0;

/// What eight points are made of.
#[derive(Clone, Copy, Default)]
pub struct Finish<S: Simd> {
    roughness: Floats<S>,
    metal: Floats<S>,
    matt: Floats<S>,
    gloss: Floats<S>,
    /// The roughness to the fourth power.
    alpha_squared: Floats<S>,
    /// The eye's part of the divisor of Smith's term.
    masking: Floats<S>,
}

impl<S: Simd> Lighter<S> {
    /// Sets the two terms, in linear light and before the base colour.
    pub(super) fn light_metallic(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        kernel!(S, self.direct.find_spots(points));
        if let Some(normals) = texels.of(&paint.sources, Map::Normal) {
            kernel!(S, self.bend_normals(points, normals));
        }
        kernel!(S, self.find_finishes(points, texels));
        if let Some(reflection) = &paint.material.reflection {
            kernel!(S, self.mirror(points, reflection));
        }
        for lamp in &paint.context.lamps.even {
            kernel!(S, {
                self.direct.find_nearness(points, lamp);
                self.add_microfacets(points, lamp, None);
            });
        }
        for shaped in paint.lamps {
            kernel!(S, {
                let mut shares = [Floats::default(); BLOCK];
                if self.find_shares(points, shaped, &mut shares) {
                    self.add_microfacets(points, &shaped.lamp, Some(&shares));
                }
            });
        }
    }

    /// Also starts the terms, with the ambient light.
    #[inline(always)]
    fn find_finishes(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        let map = texels.of(&paint.sources, Map::MetallicRoughness);
        let ambient = Vectors::splat(&paint.context.lamps.linear_ambient);
        for span in points.spans() {
            let mut metal = Floats::splat(paint.material.metallic.clamp(0.0, 1.0));
            let mut roughness = Floats::splat(paint.material.roughness.clamp(0.0, 1.0));
            if let Some(map) = map {
                let (texel, _) = channels(map[span]);
                (metal, roughness) = (metal * texel.z, roughness * texel.y);
            }
            let finish = Finish::new(metal, roughness, self.direct.spots[span].facing_eye.abs());
            self.added[span] = ambient * finish.gloss;
            self.diffuse[span] = ambient - self.added[span];
            self.finishes[span] = finish;
        }
    }

    /// Mirrors a reflection in place of the ambient light.
    #[inline(always)]
    fn mirror(&mut self, points: &Points<S>, reflection: &Reflection) {
        let mut blurs = [Floats::default(); BLOCK];
        for span in points.spans() {
            blurs[span] = self.finishes[span].roughness.at_least(reflection.blur);
        }
        let seen = self.mirrored(points, reflection, &blurs);
        let color = Vectors::splat(&Vec3A::from(reflection.color));
        let ambient = Vectors::splat(&points.paint.context.lamps.linear_ambient);
        for span in points.spans() {
            let (seen, finish) =
                (srgb::decode_color(seen[span].times(color)), &self.finishes[span]);
            self.diffuse[span] = seen.mul_add(finish.metal, ambient * finish.matt);
            self.added[span] = seen * finish.gloss;
        }
    }

    #[inline(always)]
    fn add_microfacets(
        &mut self,
        points: &Points<S>,
        lamp: &Lamp,
        shares: Option<&[Floats<S>; BLOCK]>,
    ) {
        let mut cosines = [[Floats::default(); 2]; BLOCK];
        let mut most = Floats::default();
        for (span, _, hit) in points.iter() {
            let toward = match &lamp.sun {
                Some(toward) => Vectors::splat(toward),
                None => {
                    (Vectors::splat(&lamp.position) - hit.position) * self.direct.nearness[span]
                }
            };
            let spot = &self.direct.spots[span];
            cosines[span] = [spot.normal.dot(toward).at_least(0.0), spot.to_eye.dot(toward)];
            most = cosines[span][0].max(most);
        }
        if Floats::default().less(most).signs() == 0 {
            return;
        }
        let color = Vectors::splat(&lamp.linear);
        for span in points.spans() {
            let [mut scaled, mut added] =
                self.finishes[span].reflect(&self.direct.spots[span], cosines[span]);
            if let Some(shares) = shares {
                (scaled, added) = (scaled * shares[span], added * shares[span]);
            }
            self.diffuse[span] = color.mul_add(scaled, self.diffuse[span]);
            self.added[span] = color.mul_add(added, self.added[span]);
        }
    }

    /// Joins the terms with the base colour, into pixels.
    #[inline(always)]
    pub(super) fn encode_pixels(
        &mut self,
        points: &Points<S>,
        texels: &Texels<S>,
        pixels: &mut [[i32; 8]; BLOCK],
    ) {
        self.join(points, texels);
        for span in points.spans() {
            let Vectors { x, y, z } = self.added[span];
            let [red, green] = [srgb::encode(x).round() << 16, srgb::encode(y).round() << 8];
            pixels[span] = (red | green | srgb::encode(z).round()).to_array();
        }
    }

    /// The same into the added term, as it is shown, so that it can be fogged and blended.
    #[inline(always)]
    pub(super) fn encode_terms(&mut self, points: &Points<S>, texels: &Texels<S>) {
        self.join(points, texels);
        for span in points.spans() {
            let Vectors { x, y, z } = self.added[span];
            let levels = Vectors::new(srgb::encode(x), srgb::encode(y), srgb::encode(z));
            self.added[span] = levels * Floats::splat(1.0 / 255.0);
            self.diffuse[span] = Vectors::default();
        }
    }

    /// Leaves all the light that the points send to the eye in the added term.
    #[inline(always)]
    fn join(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        if paint.has_colors() {
            for (span, surface, hit) in points.iter() {
                self.diffuse[span] = self.diffuse[span].times(surface.colors.at(hit.weights));
            }
        }
        if let Some(map) = texels.light_map(&paint.sources) {
            for span in points.spans() {
                self.diffuse[span] =
                    self.diffuse[span].times(srgb::decode_color(channels(map[span]).0));
            }
        }
        if paint.emissive != Vec3A::ZERO {
            let map = texels.of(&paint.sources, Map::Emissive);
            for span in points.spans() {
                let mut emissive = Vectors::splat(&paint.emissive);
                if let Some(map) = map {
                    emissive = emissive.times(srgb::decode_color(channels(map[span]).0));
                }
                self.added[span] = self.added[span] + emissive;
            }
        }
        let map = texels.of(&paint.sources, Map::Color);
        for span in points.spans() {
            let mut base = Vectors::splat(&paint.diffuse);
            if let Some(map) = map {
                base = base.times(srgb::decode_color(channels(map[span]).0));
            }
            self.added[span] = base.times_add(self.diffuse[span], self.added[span]);
        }
    }
}

impl<S: Simd> Finish<S> {
    #[inline(always)]
    fn new(metal: Floats<S>, roughness: Floats<S>, facing_eye: Floats<S>) -> Self {
        let alpha = roughness.at_least(SMOOTHEST) * roughness.at_least(SMOOTHEST);
        let (alpha_squared, rest) = (alpha * alpha, -metal + 1.0);
        let masking = smith(alpha_squared, facing_eye);
        Self {
            roughness,
            metal,
            matt: rest * (1.0 - GLOSS),
            gloss: rest * GLOSS,
            alpha_squared,
            masking,
        }
    }

    /// The two terms for a white lamp, from its cosines with the normal and with the eye.
    #[inline(always)]
    fn reflect(&self, spot: &Spot<S>, [facing, between]: [Floats<S>; 2]) -> [Floats<S>; 2] {
        // The halfway vector is left unnormalised: this is its squared length, and its height.
        let squared = between.mul_add(Floats::splat(2.0), Floats::splat(2.0)).at_least(1e-6);
        let height = (facing + spot.facing_eye).at_least(0.0);
        let least = squared * self.alpha_squared;
        let spread = (height * height).mul_add(self.alpha_squared - 1.0, squared).max(least);
        let divisor = spread * spread * (smith(self.alpha_squared, facing) * self.masking);
        let microfacets = least * squared / divisor;

        let grazing = (squared * -0.5).mul_add(squared.rough_rsqrt(), Floats::splat(1.0));
        let fresnel = (grazing * grazing) * (grazing * grazing) * (grazing * facing);
        let rest = facing - fresnel;
        [
            self.metal.mul_add(microfacets, self.matt) * rest,
            self.gloss.mul_add(rest, fresnel) * microfacets,
        ]
    }
}

/// One direction's part of the divisor of Smith's term.
#[inline(always)]
fn smith<S: Simd>(alpha_squared: Floats<S>, cosine: Floats<S>) -> Floats<S> {
    let squared = (cosine * cosine).mul_add(-alpha_squared + 1.0, alpha_squared);
    squared.mul_add(squared.rough_rsqrt(), cosine)
}
