//! Normal, specular and emissive maps, and reflections.

use super::{Lighter, Spot};
use crate::raster::shading::maps::Texels;
use crate::raster::shading::points::Points;
use crate::raster::shading::sample::{centred_channels, channels};
use crate::raster::shading::{BLOCK, cube_sampler};
use crate::raster::simd::{Colors, Floats, Simd, Vectors, kernel};
use crate::raster::{Lighting, Map, Reflection};

impl<S: Simd> Lighter<S> {
    /// Finds spots whose normals are turned as a normal map says.
    #[inline(always)]
    pub(super) fn find_bent_spots<const PACKED: bool>(
        &mut self,
        points: &Points<S>,
        texels: &[Colors<S>; BLOCK],
    ) {
        for (span, surface, hit) in points.iter() {
            // These parts are half as long as a unit normal's.
            let (color, alpha) = centred_channels(texels[span]);
            let (x, y, mut z) = (color.x, if PACKED { alpha } else { color.y }, color.z + 1e-5);
            if PACKED {
                let squared = (-x).mul_add(x, (-y).mul_add(y, Floats::splat(0.25))).at_least(1e-10);
                z = squared * squared.rough_rsqrt();
            }
            self.direct.spots[span].normal = surface.bend(points.paint, hit, Vectors::new(x, y, z));
        }
        for (span, hit) in points.spans().zip(points.hits) {
            self.direct.spots[span] = Spot::facing(self.direct.spots[span].normal.unit(), hit);
        }
    }

    /// Turns the highlights into all that is added to the textured colour.
    pub(super) fn add_maps(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        if let Some(reflection) = &paint.material.reflection {
            if paint.lighting == Lighting::Unlit {
                self.find_spots(points, texels);
            }
            kernel!(S, {
                let blurs = [Floats::splat(reflection.blur); BLOCK];
                let (seen, color) =
                    (self.mirrored(points, reflection, &blurs), reflection.color.into());
                for span in points.spans() {
                    self.added[span] = self.added[span] + seen[span].times(Vectors::splat(&color));
                }
            });
        }
        kernel!(S, {
            if let Some(map) = texels.of(&paint.sources, Map::Specular) {
                for span in points.spans() {
                    self.added[span] = self.added[span].times(channels(map[span]).0);
                }
            }
            let map = texels.of(&paint.sources, Map::Emissive);
            for span in points.spans() {
                let mut emissive = Vectors::splat(&paint.emissive);
                if let Some(map) = map {
                    emissive = emissive.times(channels(map[span]).0);
                }
                self.added[span] = self.added[span] + emissive;
            }
        });
    }

    /// The colours of a reflection's map that the spots mirror.
    pub(super) fn mirrored(
        &self,
        points: &Points<S>,
        Reflection { map, .. }: &Reflection,
        blurs: &[Floats<S>; BLOCK],
    ) -> [Vectors<S>; BLOCK] {
        let paint = points.paint;
        let to_world = paint.context.lens.rotation.transpose();
        let texels_a_radian = map.sides[0] as f32 / 2.0;
        kernel!(S, {
            let mut rays = [Vectors::default(); BLOCK];
            let mut levels = [Floats::default(); BLOCK];
            for (span, surface, hit) in points.iter() {
                let spot = &self.direct.spots[span];
                rays[span] =
                    (spot.normal * (spot.facing_eye * 2.0) - spot.to_eye).transform(&to_world);
                // From one pixel to the next, that ray turns by twice as much as the normal does.
                let turn = surface.curvature(paint, hit) * 2.0 + paint.context.lens.pixel_angle();
                levels[span] =
                    (turn * texels_a_radian).rough_log2().max(blurs[span] * map.last_level);
            }
            for span in points.spans() {
                rays[span] = channels(cube_sampler::trilinear(map, rays[span], levels[span])).0;
            }
            rays
        })
    }
}
