//! glTF's metallic-roughness material, in linear light.
//!
//! With S for π times the microfacet term and w for Schlick's weight, its two layers come to
//!
//! ```text
//! base * (1 - w) * (matt + metal * S)  +  S * (gloss + w * (1 - gloss))
//! ```
//!
//! Here the lighter's diffuse term holds the base colour, and its added term sums the light.

use glam::Vec3A;

use super::Lighter;
use super::direct::{Direct, Spot};
use crate::raster::lamps::{Lamp, ShapedLamp};
use crate::raster::shading::maps::Texels;
use crate::raster::shading::points::Points;
use crate::raster::shading::sample::{PER_UPPER_HALF, WHITE, channels, raw_colors, upper_halves};
use crate::raster::shading::{BLOCK, Paint};
use crate::raster::simd::{Colors, Floats, Simd, Vectors, kernel};
use crate::raster::{Map, Material, Reflection, ToneMapping, srgb, tone_mapping};

/// What all but metal mirrors, seen square on.
pub(super) const GLOSS: f32 = 0.04;
/// A smoother highlight would be narrower than the rounding of an `f32` cosine.
const SMOOTHEST: f32 = 1.0 / 16.0;

/// What eight points are made of.
#[derive(Clone, Copy, Default)]
pub struct Finish<S: Simd> {
    pub metal: Floats<S>,
    pub matt: Floats<S>,
    pub gloss: Floats<S>,
    /// The roughness to the fourth power.
    alpha_squared: Floats<S>,
    /// The eye's part of the divisor of Smith's term.
    masking: Floats<S>,
}

/// How they mirror one lamp.
#[derive(Clone, Copy, Default)]
pub struct Glint<S: Simd> {
    /// The S of the formula above.
    microfacets: Floats<S>,
    /// Its w, times the lamp's cosine with the normal.
    fresnel: Floats<S>,
}

impl<S: Simd> Lighter<S> {
    /// Sums the light that the points send to the eye.
    pub(super) fn light_metallic(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        self.find_spots(points, texels);
        kernel!(S, {
            self.find_bases(points, texels);
            self.find_finishes(points, texels);
        });
        if let Some(map) = texels.of(&paint.sources, Map::Specular) {
            kernel!(S, self.dull(points, map));
        }
        if let Some(environment) = &paint.context.scene.environment {
            self.surround(points, texels, environment);
        } else if let Some(reflection) = &paint.material.reflection {
            kernel!(S, self.mirror(points, texels, reflection));
        }
        if let Some(map) = texels.of(&paint.sources, Map::Occlusion) {
            kernel!(S, self.occlude(points, map));
        }
        if paint.emissive != Vec3A::ZERO {
            kernel!(S, self.add_glow(points, texels));
        }
        for lamp in &paint.context.lamps.even {
            match lamp.sun {
                Some(_) => kernel!(S, self.add_microfacets::<true>(points, lamp, false)),
                None => kernel!(S, {
                    self.direct.find_nearness(points, lamp);
                    self.add_microfacets::<false>(points, lamp, false);
                }),
            }
        }
        for shaped @ ShapedLamp { lamp, .. } in paint.lamps {
            kernel!(S, {
                match (self.find_shares(points, shaped), lamp.sun) {
                    (false, _) => {}
                    (true, Some(_)) => self.add_microfacets::<true>(points, lamp, true),
                    (true, None) => self.add_microfacets::<false>(points, lamp, true),
                }
            });
        }
        if paint.context.scene.tone_mapping == ToneMapping::RollOff {
            kernel!(S, {
                for span in points.spans() {
                    self.added[span] = tone_mapping::roll_off(self.added[span]);
                }
            });
        }
    }

    #[inline(always)]
    fn find_bases(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let (paint, bases) = (points.paint, &mut self.diffuse);
        let color = Vectors::splat(&paint.diffuse);
        match texels.of(&paint.sources, Map::Color) {
            None => bases[points.spans()].fill(color),
            Some(map) => {
                let decoder = srgb::Decoder::new(WHITE.into(), paint.diffuse);
                for span in points.spans() {
                    bases[span] = decoder.decode(raw_colors(map[span]));
                }
            }
        }
        if paint.has_colors() {
            for (span, surface, hit) in points.iter() {
                bases[span] = bases[span].times(surface.colors.at(hit.weights));
            }
        }
        if let Some(map) = texels.light_map(&paint.sources) {
            for span in points.spans() {
                bases[span] = bases[span].times(srgb::decode_color(channels(map[span]).0));
            }
        }
    }

    /// Also starts the sum, with the ambient light.
    #[inline(always)]
    fn find_finishes(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        let (map, factors) = (texels.of(&paint.sources, Map::MetallicRoughness), factors(paint));
        let ambient = Vectors::splat(&paint.context.lamps.linear_ambient);
        let scattered = Floats::splat((1.0 - GLOSS) * (1.0 - transmission(paint)));
        for span in points.spans() {
            let [metal, roughness] = mapped(factors, map, span);
            let finish = Finish::new(
                [metal, roughness],
                scattered,
                self.direct.spots[span].facing_eye.abs(),
            );
            let gloss = Vectors::new(finish.gloss, finish.gloss, finish.gloss);
            self.added[span] =
                ambient.times(self.diffuse[span].mul_add(finish.matt + metal, gloss));
            self.finishes[span] = finish;
        }
    }

    /// Takes gloss away where a specular map is dark.
    #[inline(always)]
    fn dull(&mut self, points: &Points<S>, map: &[Colors<S>; BLOCK]) {
        let ambient = Vectors::splat(&points.paint.context.lamps.linear_ambient);
        for span in points.spans() {
            let gloss = &mut self.finishes[span].gloss;
            let kept = *gloss * channels(map[span]).0.y;
            self.added[span] = ambient.mul_add(kept - *gloss, self.added[span]);
            *gloss = kept;
        }
    }

    /// Mirrors a reflection in place of the ambient light.
    #[inline(always)]
    fn mirror(&mut self, points: &Points<S>, texels: &Texels<S>, reflection: &Reflection) {
        let paint = points.paint;
        let (map, factors) = (texels.of(&paint.sources, Map::MetallicRoughness), factors(paint));
        let mut blurs = [Floats::default(); BLOCK];
        for span in points.spans() {
            blurs[span] = mapped(factors, map, span)[1].at_least(reflection.blur);
        }
        let seen = self.mirrored(points, reflection, &blurs);
        let color = Vectors::splat(&Vec3A::from(reflection.color));
        let ambient = Vectors::splat(&paint.context.lamps.linear_ambient);
        for span in points.spans() {
            let (seen, finish) =
                (srgb::decode_color(seen[span].times(color)), &self.finishes[span]);
            let light = seen.mul_add(finish.metal, ambient * finish.matt);
            self.added[span] = self.diffuse[span].times_add(light, seen * finish.gloss);
        }
    }

    #[inline(always)]
    fn occlude(&mut self, points: &Points<S>, map: &[Colors<S>; BLOCK]) {
        let is_packed = points.paint.sources.is_packed(Map::Occlusion);
        for span in points.spans() {
            let (color, alpha) = channels(map[span]);
            self.added[span] = self.added[span] * if is_packed { alpha } else { color.x };
        }
    }

    #[inline(always)]
    fn add_glow(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let map = texels.of(&points.paint.sources, Map::Emissive);
        for span in points.spans() {
            let mut emissive = Vectors::splat(&points.paint.emissive);
            if let Some(map) = map {
                emissive = emissive.times(srgb::decode_color(channels(map[span]).0));
            }
            self.added[span] = self.added[span] + emissive;
        }
    }

    /// Adds one lamp. Its nearness must have been found unless it is a sun, and its shares if it is shaped.
    #[inline(always)]
    fn add_microfacets<const SUN: bool>(
        &mut self,
        points: &Points<S>,
        lamp: &Lamp,
        is_shaped: bool,
    ) {
        let Self {
            direct: Direct { spots, nearness, .. },
            shares,
            cosines,
            glints,
            finishes,
            diffuse,
            added,
            ..
        } = self;
        let (place, color) =
            (Vectors::splat(&lamp.sun.unwrap_or(lamp.position)), Vectors::splat(&lamp.linear));
        let mut most = Floats::default();
        for (span, hit) in points.spans().zip(points.hits) {
            let toward = if SUN { place } else { (place - hit.position) * nearness[span] };
            let Spot { normal, to_eye, .. } = spots[span];
            cosines[span] = [normal.dot(toward).at_least(0.0), to_eye.dot_add(toward, 1.0)];
            most = cosines[span][0].max(most);
        }
        if Floats::default().less(most).signs() == 0 {
            return;
        }
        for span in points.spans() {
            glints[span] = finishes[span].glint(&spots[span], cosines[span]);
        }
        for span in points.spans() {
            let [mut scaled, mut white] = finishes[span].reflect(glints[span], cosines[span][0]);
            if is_shaped {
                (scaled, white) = (scaled * shares[span], white * shares[span]);
            }
            let reflected = diffuse[span].mul_add(scaled, Vectors::new(white, white, white));
            added[span] = color.times_add(reflected, added[span]);
        }
    }

    #[inline(always)]
    pub(super) fn encode_pixels(&mut self, points: &Points<S>) {
        for span in points.spans() {
            self.pixels[span] = srgb::encode_pixels(self.added[span]).to_array();
        }
    }

    /// Fog is mixed with colours as they are shown, as for any other lighting.
    #[inline(always)]
    pub(super) fn encode_fogged(&mut self, points: &Points<S>) {
        let paint = points.paint;
        let fog = Vectors::splat(&(Vec3A::from(paint.context.scene.fog_color) * 255.0));
        for (span, hit) in points.spans().zip(points.hits) {
            self.alphas[span] = paint.fog.clearness(hit.distance(paint));
        }
        for span in points.spans() {
            let Vectors { x, y, z } =
                (srgb::encode_color(self.added[span]) - fog).mul_add(self.alphas[span], fog);
            let levels =
                Vectors::new(x.clamp(0.0, 255.0), y.clamp(0.0, 255.0), z.clamp(0.0, 255.0));
            self.pixels[span] = srgb::pack(levels).to_array();
        }
    }

    /// Leaves the whole colour in the added term, as it is shown, so that it can be fogged and blended.
    #[inline(always)]
    pub(super) fn encode_terms(&mut self, points: &Points<S>) {
        for span in points.spans() {
            self.added[span] = srgb::encode_color(self.added[span]) * Floats::splat(1.0 / 255.0);
            self.diffuse[span] = Vectors::default();
        }
    }
}

#[inline(always)]
pub(super) fn transmission(paint: &Paint) -> f32 {
    if paint.material.transmits() { paint.material.transmission.min(1.0) } else { 0.0 }
}

/// The material's metalness and roughness.
#[inline(always)]
pub(super) fn factors<S: Simd>(paint: &Paint) -> [Floats<S>; 2] {
    let Material { metallic, roughness, .. } = *paint.material;
    [Floats::splat(metallic).clamp(0.0, 1.0), Floats::splat(roughness).clamp(0.0, 1.0)]
}

/// Those of one span.
#[inline(always)]
pub(super) fn mapped<S: Simd>(
    [metal, roughness]: [Floats<S>; 2],
    map: Option<&[Colors<S>; BLOCK]>,
    span: usize,
) -> [Floats<S>; 2] {
    let Some(map) = map else { return [metal, roughness] };
    let texel = upper_halves(map[span]).0;
    [metal * PER_UPPER_HALF * texel.z, roughness * PER_UPPER_HALF * texel.y]
}

impl<S: Simd> Finish<S> {
    #[inline(always)]
    fn new(
        [metal, roughness]: [Floats<S>; 2],
        scattered: Floats<S>,
        facing_eye: Floats<S>,
    ) -> Self {
        let alpha = roughness.at_least(SMOOTHEST) * roughness.at_least(SMOOTHEST);
        let (alpha_squared, rest) = (alpha * alpha, -metal + 1.0);
        let masking = smith(alpha_squared, facing_eye);
        Self { metal, matt: rest * scattered, gloss: rest * GLOSS, alpha_squared, masking }
    }

    /// From a lamp's cosine with the normal and, `lifted` by 1, its cosine with the eye.
    #[inline(always)]
    fn glint(&self, spot: &Spot<S>, [facing, lifted]: [Floats<S>; 2]) -> Glint<S> {
        let lifted = lifted.at_least(5e-7);
        // The halfway vector is left unnormalised: this is its squared length, and its height.
        let squared = lifted + lifted;
        let height = (facing + spot.facing_eye).at_least(0.0);
        let least = squared * self.alpha_squared;
        let spread = (height * height).mul_add(self.alpha_squared - 1.0, squared).max(least);
        let divisor = spread * spread * (smith(self.alpha_squared, facing) * self.masking);
        let microfacets = least * squared / divisor;

        let grazing = (-lifted).mul_add(squared.rough_rsqrt(), Floats::splat(1.0));
        let fresnel = (grazing * grazing) * (grazing * grazing) * (grazing * facing);
        Glint { microfacets, fresnel }
    }

    /// For a white lamp, what scales the base colour and what is added.
    #[inline(always)]
    fn reflect(
        &self,
        Glint { microfacets, fresnel }: Glint<S>,
        facing: Floats<S>,
    ) -> [Floats<S>; 2] {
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
