//! Normal, specular and emissive maps, and reflections.

use super::Lighter;
use crate::raster::shading::maps::Texels;
use crate::raster::shading::sample::channels;
use crate::raster::shading::surface::Points;
use crate::raster::shading::{BLOCK, cube_sampler};
use crate::raster::simd::{Colors, Floats, Simd, Vectors, kernel};
use crate::raster::{Lighting, Map, Reflection};

impl<S: Simd> Lighter<S> {
    /// Turns the spots' normals as a normal map says. Its axes come from each triangle's texture
    /// coordinates, so meshes need no tangents. They are at right angles, or highlights sparkle.
    #[inline(always)]
    pub(super) fn bend_normals(&mut self, points: &Points<S>, texels: &[Colors<S>; BLOCK]) {
        let is_packed = points.paint.sources.is_packed(Map::Normal);
        let mut bent = [Vectors::default(); BLOCK];
        for (span, surface, _) in points.iter() {
            let (normal, (color, alpha)) = (self.direct.spots[span].normal, channels(texels[span]));
            // These parts are half as long as a unit normal's.
            let (x, y) = (color.x - 0.5, -(if is_packed { alpha } else { color.y }) + 0.5);
            let z = match is_packed {
                true => {
                    (-x).mul_add(x, (-y).mul_add(y, Floats::splat(0.25))).at_least(0.0).rough_sqrt()
                }
                false => color.z - 0.5,
            };
            let down = normal.cross(surface.tangent);
            let (right, scale) = (down.cross(normal), (down.dot(down) + 1e-20).rough_rsqrt());
            let outward =
                down.mul_add(y.times_sign(surface.handedness) * scale, normal * (z + 1e-5));
            bent[span] = right.mul_add(x * scale, outward);
        }
        for span in points.spans() {
            self.direct.spots[span].set_normal(bent[span].unit());
        }
    }

    /// Turns the highlights into all that is added to the textured colour.
    pub(super) fn add_maps(&mut self, points: &Points<S>, texels: &Texels<S>) {
        let paint = points.paint;
        if let Some(reflection) = &paint.material.reflection {
            kernel!(S, {
                if paint.lighting == Lighting::Unlit {
                    self.direct.find_spots(points);
                }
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
        let to_world = paint.context.lens.world_to_view.matrix3.transpose();
        let texels_a_radian = map.sides[0] as f32 / 2.0;
        kernel!(S, {
            let mut rays = [Vectors::default(); BLOCK];
            let mut levels = [Floats::default(); BLOCK];
            for (span, surface, hit) in points.iter() {
                let spot = &self.direct.spots[span];
                rays[span] =
                    (spot.normal * (spot.facing_eye * 2.0) - spot.to_eye).transform(&to_world);
                // From one pixel to the next, that ray turns by twice as much as the normal does.
                let turn = surface.curvature(paint, hit) * 2.0 + paint.pixel;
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
