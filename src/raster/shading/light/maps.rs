//! Normal, specular and emissive maps, and reflections.

use super::{BLOCK, Block, Lighter};
use crate::raster::shading::cube_sampler;
use crate::raster::shading::pixel_sampler::PixelSampler;
use crate::raster::shading::sample::channels;
use crate::raster::simd::{Colors, Floats, Simd, Vectors, kernel};
use crate::raster::{Lighting, Reflection, Texture};

impl<S: Simd> Lighter<S> {
    /// Turns the spots' normals as a normal map says. Its axes come from each triangle's texture
    /// coordinates, so meshes need no tangents.
    #[inline(always)]
    pub(super) fn bend_normals(&mut self, block: &Block<S>, map: &Texture) {
        let texels = read(block, map);
        for span in block.spans() {
            let (spot, bent) = (&mut self.direct.spots[span], texels[span]);
            let [along_u, along_v] = block.surfaces.of(span).tangents(block.paint);
            let right = spot.normal.mul_add(-spot.normal.dot(along_u), along_u).rough_unit();
            let down = spot.normal.mul_add(-spot.normal.dot(along_v), along_v).rough_unit();
            let outward = down.mul_add(-bent.y + 0.5, spot.normal * (bent.z - 0.5));
            spot.set_normal(right.mul_add(bent.x - 0.5, outward).unit());
        }
    }

    /// Turns the highlights into all that is added to the textured colour.
    pub(super) fn add_maps(&mut self, block: &Block<S>) {
        let material = block.paint.material;
        if let Some(reflection) = &material.reflection {
            kernel!(S, self.add_reflection(block, reflection));
        }
        kernel!(S, {
            if let Some(map) = &material.specular_map {
                for (added, texels) in self.added.iter_mut().zip(read(block, map)) {
                    *added = added.times(texels);
                }
            }
            let emissive = Vectors::splat(&material.emissive.into());
            let Some(map) = &material.emissive_map else {
                for added in &mut self.added[block.spans()] {
                    *added = *added + emissive;
                }
                return;
            };
            for (added, texels) in self.added.iter_mut().zip(read(block, map)) {
                *added = *added + emissive.times(texels);
            }
        });
    }

    #[inline(always)]
    fn add_reflection(&mut self, block: &Block<S>, Reflection { map, color, blur }: &Reflection) {
        let Block { paint, surfaces, hits } = block;
        if paint.lighting == Lighting::Unlit {
            self.direct.find_spots(block);
        }
        let to_world = paint.context.lens.world_to_view.matrix3.transpose();
        let texels_a_radian = map.sides[0] as f32 / 2.0;
        let mut rays = [(Vectors::default(), Floats::default()); BLOCK];
        for span in block.spans() {
            let spot = &self.direct.spots[span];
            let mirrored = spot.normal * (spot.facing_eye * 2.0) - spot.to_eye;
            // From one pixel to the next, that ray turns by twice as much as the normal does.
            let turn = surfaces.of(span).curvature(paint, &hits[span]) * 2.0 + paint.pixel;
            let level = (turn * texels_a_radian).rough_log2().at_least(blur * map.last_level);
            rays[span] = (mirrored.transform(&to_world), level);
        }
        for span in block.spans() {
            let (seen, _) = channels(cube_sampler::trilinear(map, rays[span].0, rays[span].1));
            self.added[span] = self.added[span] + seen.times(Vectors::splat(&(*color).into()));
        }
    }
}

/// The colours of a map over a block.
fn read<S: Simd>(block: &Block<S>, map: &Texture) -> [Vectors<S>; BLOCK] {
    kernel!(S, {
        let mut texels = [Colors::default(); BLOCK];
        let mut sampler = PixelSampler::new(map, block.paint.filter(map));
        sampler.sample(block.paint, block.surfaces, block.hits, &mut texels);
        let mut colors = [Vectors::default(); BLOCK];
        for span in block.spans() {
            colors[span] = channels(texels[span]).0;
        }
        colors
    })
}
