//! Shades a list of pixels, eight at a time, whichever triangles they show.

use std::ops::Range;

use super::combine::FixedLight;
use super::sample::{MipChoice, Mipmap, Taps, WHITE};
use super::surface::{Hit, Surface};
use super::{Paint, inspect, light};
use crate::raster::Blend;
use crate::raster::cells::{Coverage, Members, TILE, TileBuffer, row_of, rows_in, span};
use crate::raster::simd::{Colors, Floats, Ints, Simd, kernel};

const TILE_PIXELS: usize = (TILE * TILE) as usize;

/// For each byte, the numbers of its set bits and their count.
static SET_BITS: [([u16; 8], u16); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (entry, bit) = (&mut table[index / 8], index % 8);
        if index / 8 >> bit & 1 == 1 {
            entry.0[entry.1 as usize] = bit as u16;
            entry.1 += 1;
        }
        index += 1;
    }
    table
};

/// Pixels of a tile, each as `y * TILE + x`.
#[derive(Debug)]
pub struct PixelList {
    /// With room to write a whole span after the last.
    pixels: [u16; TILE_PIXELS + 8],
    len: usize,
}

/// Which triangle of the mesh each pixel shows.
#[derive(Clone, Copy)]
pub enum Triangles<'a> {
    One(usize),
    ById { ids: &'a TileBuffer<i32>, first_id: i32 },
}

impl Default for PixelList {
    fn default() -> Self {
        Self { pixels: [0; TILE_PIXELS + 8], len: 0 }
    }
}

impl PixelList {
    /// Lists the pixels in `cells` whose id is in `wanted`.
    pub fn find<S: Simd>(&mut self, ids: &TileBuffer<i32>, wanted: Range<i32>, cells: u64) {
        kernel!(S, {
            let mut len = 0;
            for cell in Members(cells) {
                for row in 0..8 {
                    let ids = Ints::<S>::new(ids.0[span(cell, row)]);
                    let is_wanted = ids.greater(Ints::splat(wanted.start - 1))
                        & Ints::splat(wanted.end).greater(ids);
                    len = self.append(len, span(cell, row), is_wanted.signs());
                }
            }
            self.len = len;
        });
    }

    /// Lists the covered pixels in `cells`.
    pub fn copy(&mut self, coverage: &Coverage, cells: u64) {
        self.len = 0;
        for cell in Members(cells) {
            for row in rows_in(coverage.pixels[cell]) {
                self.len =
                    self.append(self.len, span(cell, row), row_of(coverage.pixels[cell], row));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    fn append(&mut self, len: usize, span: usize, pixels: u8) -> usize {
        let (columns, count) = &SET_BITS[usize::from(pixels)];
        self.pixels[len..len + 8].copy_from_slice(&columns.map(|column| column + span as u16 * 8));
        len + usize::from(*count)
    }

    /// The list in eights, of which the last may repeat a pixel.
    fn eights(&mut self) -> &[[u16; 8]] {
        let last = self.pixels[self.len.saturating_sub(1)];
        self.pixels[self.len..self.len + 8].fill(last);
        self.pixels[..self.len.next_multiple_of(8)].as_chunks().0
    }
}

pub fn shade_packed<S: Simd>(
    paint: &Paint,
    list: &mut PixelList,
    triangles: Triangles,
    pixels: &mut TileBuffer<i32>,
) {
    let eights = list.eights();
    let pixels = pixels.0.as_flattened_mut();
    if paint.options.view.shows_materials() {
        kernel!(S, shade_eights::<S, false>(paint, eights, triangles, pixels));
    } else {
        kernel!(S, shade_eights::<S, true>(paint, eights, triangles, pixels));
    }
}

#[inline(always)]
fn shade_eights<S: Simd, const INSPECT: bool>(
    paint: &Paint,
    eights: &[[u16; 8]],
    triangles: Triangles,
    pixels: &mut [i32],
) {
    for eight in eights {
        let at = |lane: usize| usize::from(eight[lane]) % TILE_PIXELS;
        let surface = match triangles {
            Triangles::One(number) => Surface::<S>::splat(paint, &paint.mesh.records[number]),
            Triangles::ById { ids, first_id } => {
                let mut records = [&paint.mesh.records[0]; 8];
                for (lane, record) in records.iter_mut().enumerate() {
                    *record =
                        &paint.mesh.records[(ids.0.as_flattened()[at(lane)] - first_id) as usize];
                }
                Surface::gather(paint, records)
            }
        };
        let places = Ints::new(eight.map(i32::from));
        let mut hit =
            surface.hit(paint.rays((places & (TILE - 1)).to_floats(), (places >> 6).to_floats()));
        // A triangle that is seen edge-on can win a pixel whose ray misses it by far.
        hit.weights = [hit.weights[0].clamp(0.0, 1.0), hit.weights[1].clamp(0.0, 1.0)];

        let behind = || std::array::from_fn(|lane| pixels[at(lane)]);
        let shaded = if INSPECT {
            inspect::pixels(paint, &surface, &hit, behind())
        } else {
            let texels = sample(paint, &surface, &hit);
            let light = FixedLight::new(light::at_hit(paint, &surface, &hit));
            match paint.material.blend {
                Blend::Opaque => light.opaque(texels).to_array(),
                Blend::Alpha => light.over(texels, Ints::new(behind())).to_array(),
            }
        };
        for (lane, pixel) in shaded.into_iter().enumerate() {
            pixels[at(lane)] = pixel;
        }
    }
}

#[inline(always)]
fn sample<S: Simd>(paint: &Paint, surface: &Surface<S>, hit: &Hit<S>) -> Colors<S> {
    let Some(texture) = &paint.material.texture else { return Colors::splat(WHITE) };
    let filter = paint.options.filter;
    let choice =
        MipChoice::new(texture, filter, surface.mip_level(texture, &surface.slopes(paint, hit)));
    let uv = surface.uv.at(hit.weights);
    let uvs: [[Floats<S>; 2]; 1] = [[uv.x, uv.y]];
    let mut first = Taps::new(texture);
    first.aim(&Mipmap::gather(texture, filter, choice.level), &uvs);
    if choice.blend.greater(Ints::splat(0)).signs() == 0 {
        return first.read(0);
    }
    let mut second = Taps::new(texture);
    second.aim(&Mipmap::gather(texture, filter, choice.level + 1), &uvs);
    first.read_with(&second, Colors::spread(choice.blend), 0)
}
