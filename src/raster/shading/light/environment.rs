//! Light from an environment, on glTF's material.
//!
//! What is mirrored is split in two, as in Karis's "Real Shading in Unreal Engine 4": the light,
//! blurred beforehand for each roughness, times how much of any even light the surface sends back.

use super::Lighter;
use super::direct::Spot;
use super::metallic::{Finish, factors, mapped};
use crate::raster::environment::expand;
use crate::raster::shading::maps::Texels;
use crate::raster::shading::points::Points;
use crate::raster::shading::sample::channels;
use crate::raster::shading::{BLOCK, cube_sampler};
use crate::raster::simd::{Floats, Simd, Vectors, kernel};
use crate::raster::{Environment, Map};

/// A mirrored ray that turns by more radians than this from one pixel to the next would skip texels.
const SHARPEST_TURN: f32 = 0.015;

impl<S: Simd> Lighter<S> {
    /// Starts the sum afresh, with the light of `environment`.
    pub(super) fn surround(
        &mut self,
        points: &Points<S>,
        texels: &Texels<S>,
        environment: &Environment,
    ) {
        let (paint, map) = (points.paint, &environment.mirrored);
        let (finish_map, to_map) = (
            texels.of(&paint.sources, Map::MetallicRoughness),
            &paint.context.lamps.to_environment,
        );
        let mut mirrored = [Vectors::default(); BLOCK];
        let [mut roughness, mut levels] = [[Floats::default(); BLOCK]; 2];
        kernel!(S, {
            let factors = factors(paint);
            for (span, surface, hit) in points.iter() {
                roughness[span] = mapped(factors, finish_map, span)[1];
                mirrored[span] = lobe(&self.direct.spots[span], roughness[span]).transform(to_map);
                let turn = surface.curvature(paint, hit) * 2.0 - SHARPEST_TURN;
                let least = (turn.at_least(0.0) * 0.4).rough_sqrt();
                levels[span] = least.max(roughness[span]) * map.last_level;
            }
            for span in points.spans() {
                let texels = cube_sampler::trilinear(map, mirrored[span], levels[span]);
                mirrored[span] = expand(channels(texels).0);
            }
        });
        kernel!(S, {
            for span in points.spans() {
                let (spot, base) = (&self.direct.spots[span], self.diffuse[span]);
                let Finish { metal, matt, gloss, .. } = self.finishes[span];
                let [scale, bias] = even_reflectance(roughness[span], spot.facing_eye.abs());
                let square_on = base.mul_add(metal, Vectors::new(gloss, gloss, gloss));
                // What a rough surface loses to its own facets comes out after one more bounce.
                let again =
                    square_on.mul_add(-scale - bias + 1.0, Vectors::new(scale, scale, scale));
                let share = square_on.times_add(again, Vectors::new(bias, bias, bias));
                let scattered = environment.scattered(spot.normal.transform(to_map));
                self.added[span] = share
                    .times_add(mirrored[span], base.times(scattered) * (-matt).mul_add(bias, matt));
            }
        });
    }
}

/// The middle of what a spot mirrors, which leans toward its normal as it gets rougher.
#[inline(always)]
fn lobe<S: Simd>(spot: &Spot<S>, roughness: Floats<S>) -> Vectors<S> {
    let ray = spot.normal * (spot.facing_eye * 2.0) - spot.to_eye;
    (spot.normal - ray).mul_add(roughness * roughness, ray)
}

/// Of even light, a surface mirrors the first times what it does square on, plus the second. The
/// figures are Karis's fit for mobile devices.
#[inline(always)]
fn even_reflectance<S: Simd>(roughness: Floats<S>, facing_eye: Floats<S>) -> [Floats<S>; 2] {
    let smooth = -roughness + 1.0;
    let grazing = (facing_eye * -9.28).rough_exp2().min(smooth * smooth);
    let fresnel = grazing.mul_add(smooth, roughness * -0.0275 + 0.0425) * 1.04;
    [roughness * -0.572 + 1.04 - fresnel, roughness * 0.022 - 0.04 + fresnel]
}
