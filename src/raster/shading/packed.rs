//! Shades a list of pixels, eight at a time, whichever triangles they show.

use std::hint::black_box;

use super::combine::{FixedLight, LightPairs};
use super::pixel_list::{PixelList, TILE_PIXELS};
use super::pixel_sampler::PixelSampler;
use super::sample::WHITE;
use super::surface::{Hit, Surface, Surfaces};
use super::{BLOCK, Paint, Shader, inspect};
use crate::raster::Blend;
use crate::raster::cells::{TILE, TileBuffer};
use crate::raster::simd::{Colors, Ints, Simd, kernel};

/// Eight pixels of a [`PixelList`].
type Eight = [u16; 8];

/// Which triangle of the mesh each pixel shows.
#[derive(Clone, Copy)]
pub enum Triangles<'a> {
    One(usize),
    ById { ids: &'a TileBuffer<i32>, first_id: i32 },
}

impl<S: Simd> Shader<S> {
    pub fn shade_packed(
        &mut self,
        paint: &Paint,
        list: &mut PixelList,
        triangles: Triangles,
        pixels: &mut TileBuffer<i32>,
    ) {
        kernel!(S, {
            let mut texels = [Colors::splat(WHITE); BLOCK];
            let texture = paint.material.texture.as_ref();
            let mut sampler =
                texture.map(|texture| PixelSampler::new(texture, paint.filter(texture)));
            if let Triangles::One(number) = triangles {
                self.surfaces[0] = Surface::splat(paint, number);
            }
            for block in list.eights().chunks(BLOCK) {
                let surfaces = match triangles {
                    Triangles::One(_) => Surfaces::one(&self.surfaces[0]),
                    Triangles::ById { ids, first_id } => {
                        kernel!(S, gather(paint, block, ids, first_id, &mut self.surfaces));
                        Surfaces::each(&self.surfaces)
                    }
                };
                find_hits(paint, block, surfaces, &mut self.hits);
                let hits = &self.hits[..block.len()];
                if !paint.context.options.view.shows_materials() {
                    kernel!(S, show_insides(paint, block, surfaces, hits, pixels));
                    continue;
                }
                if let Some(sampler) = &mut sampler {
                    sampler.aim(paint, surfaces, hits);
                    sampler.prefetch(hits.len());
                }
                // The texels arrive while the block is lit.
                let lights = self.lighter.light(paint, surfaces, hits);
                if let Some(sampler) = &sampler {
                    sampler.read(&mut texels[..block.len()]);
                }
                finish(paint, block, lights, &texels, pixels);
            }
        });
    }
}

#[inline(always)]
fn finish<S: Simd>(
    paint: &Paint,
    block: &[Eight],
    lights: &[LightPairs<S>],
    texels: &[Colors<S>],
    pixels: &mut TileBuffer<i32>,
) {
    for ((eight, &light), &texels) in block.iter().zip(lights).zip(texels) {
        let light = FixedLight::new(light);
        let shaded = match paint.material.blend {
            Blend::Opaque => light.opaque(texels),
            blend => light.blend(blend, texels, Ints::new(load(eight, pixels))),
        };
        store(eight, shaded.to_array(), pixels);
    }
}

#[inline(always)]
fn load(eight: &Eight, buffer: &TileBuffer<i32>) -> [i32; 8] {
    std::array::from_fn(|lane| buffer.0.as_flattened()[usize::from(eight[lane]) % TILE_PIXELS])
}

#[inline(always)]
fn store(eight: &Eight, values: [i32; 8], buffer: &mut TileBuffer<i32>) {
    for (&pixel, &value) in eight.iter().zip(black_box(&values)) {
        buffer.0.as_flattened_mut()[usize::from(pixel) % TILE_PIXELS] = value;
    }
}

#[inline(always)]
fn gather<S: Simd>(
    paint: &Paint,
    block: &[Eight],
    ids: &TileBuffer<i32>,
    first_id: i32,
    surfaces: &mut [Surface<S>],
) {
    for (surface, eight) in surfaces.iter_mut().zip(block) {
        let mut numbers = [0; 8];
        for (number, &pixel) in numbers.iter_mut().zip(eight) {
            let id = ids.0.as_flattened()[usize::from(pixel) % TILE_PIXELS];
            *number = id.wrapping_sub(first_id) as u32 as usize;
        }
        surface.gather(paint, numbers);
    }
}

#[inline(always)]
fn find_hits<S: Simd>(paint: &Paint, block: &[Eight], surfaces: Surfaces<S>, hits: &mut [Hit<S>]) {
    for (span, (hit, eight)) in hits.iter_mut().zip(block).enumerate() {
        let places = Ints::new(std::array::from_fn(|lane| eight[lane].into()));
        let (x, y) =
            ((places & (TILE - 1)).to_floats(), (places >> TILE.ilog2() as i32).to_floats());
        *hit = surfaces.of(span).hit(paint.rays(x, y));
        // A triangle that is seen edge-on can win a pixel whose ray misses it by far.
        hit.weights = [hit.weights[0].clamp(0.0, 1.0), hit.weights[1].clamp(0.0, 1.0)];
    }
}

#[inline(always)]
fn show_insides<S: Simd>(
    paint: &Paint,
    block: &[Eight],
    surfaces: Surfaces<S>,
    hits: &[Hit<S>],
    pixels: &mut TileBuffer<i32>,
) {
    for (span, (eight, hit)) in block.iter().zip(hits).enumerate() {
        store(eight, inspect::pixels(paint, surfaces.of(span), hit, load(eight, pixels)), pixels);
    }
}
