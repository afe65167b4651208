//! Shades any pixels of one draw, in blocks of spans of eight.
//!
//! A *fragment* is the part of one large triangle that shows in a tile. Its triangle is set up once,
//! and serves all its spans. The pixels of small triangles are packed together instead, with any
//! triangle in any lane, so that they waste no lanes.
//!
//! Two blocks are under way at once: while one is lit, the texels of the next arrive in the cache.

use std::hint::black_box;

use super::combine::{FixedLight, LightPairs};
use super::maps::{Samplers, Texels};
use super::pixel_list::{Eight, TILE_PIXELS};
use super::points::{self, Points};
use super::sample::{WHITE, modulate};
use super::surface::{Hit, Surface};
use super::{BLOCK, Paint, Shader, inspect};
use crate::raster::cells::{TILE, TileBuffer};
use crate::raster::simd::{Colors, Ints, Simd, kernel};
use crate::raster::{Blend, Map};

/// A block is closed once it has this many surfaces. More would crowd the first-level cache.
const BLOCK_SURFACES: usize = 8;

/// The blocks that are under way.
#[derive(Default)]
pub struct Queue<S: Simd> {
    blocks: [Block<S>; 2],
    /// The block that spans are added to. The other is aimed at its texels, or empty.
    filling: usize,
    /// A ring, with room for those of both blocks.
    surfaces: [Surface<S>; 2 * BLOCK_SURFACES],
    latest_surface: u8,
}

#[derive(Default)]
pub struct Block<S: Simd> {
    pixels: [Eight; BLOCK],
    /// Each span's place in the ring.
    surfaces: [u8; BLOCK],
    len: usize,
    hits: [Hit<S>; BLOCK],
    samplers: Samplers<S>,
}

/// Shades pixels of one draw, in the order that they are added. It must be [flushed](Self::flush).
pub struct Fragments<'a, S: Simd> {
    pub shader: &'a mut Shader<S>,
    pub pixels: &'a mut TileBuffer<i32>,
    pub paint: &'a Paint<'a>,
}

impl<'a, S: Simd> Fragments<'a, S> {
    #[inline(always)]
    pub fn new(
        shader: &'a mut Shader<S>,
        paint: &'a Paint,
        pixels: &'a mut TileBuffer<i32>,
    ) -> Self {
        // No block that was aimed for another draw may be read for this one.
        shader.queue.blocks.iter_mut().for_each(|block| block.len = 0);
        Self { shader, pixels, paint }
    }

    /// Adds pixels that all show triangle `number`.
    pub fn add_fragment(&mut self, number: usize, mut spans: &[Eight]) {
        if spans.is_empty() {
            return;
        }
        kernel!(S, self.shader.queue.new_surface().splat(self.paint, number));
        while !spans.is_empty() {
            spans = self.shader.queue.push_many(spans);
            if self.shader.queue.is_full() {
                self.advance();
            }
        }
    }

    /// Adds pixels that each show the triangle whose number `number_at` gives.
    pub fn add_mixed(&mut self, spans: &[Eight], number_at: impl Fn(u16) -> usize) {
        kernel!(S, {
            for &span in spans {
                let mut numbers = [0; 8];
                for (number, pixel) in numbers.iter_mut().zip(span) {
                    *number = number_at(pixel);
                }
                self.shader.queue.new_surface().gather(self.paint, numbers);
                self.shader.queue.push(span);
                if self.shader.queue.is_full() {
                    self.advance();
                }
            }
        });
    }

    /// Shades all that has been added.
    pub fn flush(&mut self) {
        while !self.shader.queue.is_empty() {
            self.advance();
        }
    }

    /// Aims the block that was being filled, and shades the one before it.
    fn advance(&mut self) {
        let (Shader { queue, texels, lighter, .. }, paint) = (&mut *self.shader, self.paint);
        let pixels = &mut *self.pixels;
        queue.advance(paint, texels, |points, spans, texels| {
            if !paint.context.options.view.shows_materials() {
                kernel!(S, show_insides(points, spans, pixels));
            } else if let Some(shaded) = lighter.light_pixels(points, texels) {
                kernel!(S, spans.iter().zip(shaded).for_each(|(span, it)| store(span, it, pixels)));
            } else {
                let lights = lighter.light(points, texels);
                kernel!(S, combine(paint, spans, lights, texels, pixels));
            }
        });
    }
}

impl<S: Simd> Queue<S> {
    /// Room for the triangles of the spans that are pushed next.
    #[inline(always)]
    pub fn new_surface(&mut self) -> &mut Surface<S> {
        self.latest_surface = self.latest_surface.wrapping_add(1);
        &mut self.surfaces[usize::from(self.latest_surface) % (2 * BLOCK_SURFACES)]
    }

    /// Adds a span to the block that is being filled, which must not be full.
    #[inline(always)]
    pub fn push(&mut self, span: Eight) {
        let block = &mut self.blocks[self.filling % 2];
        (block.pixels[block.len], block.surfaces[block.len]) = (span, self.latest_surface);
        block.len += 1;
    }

    /// Adds as many spans as there is room for, and returns the rest.
    #[inline(always)]
    fn push_many<'a>(&mut self, spans: &'a [Eight]) -> &'a [Eight] {
        let block = &mut self.blocks[self.filling % 2];
        if let (0, Some((whole, rest))) = (block.len, spans.split_first_chunk()) {
            (block.pixels, block.surfaces, block.len) =
                (*whole, [self.latest_surface; BLOCK], BLOCK);
            return rest;
        }
        let (taken, rest) = spans.split_at(spans.len().min(BLOCK - block.len));
        taken.iter().for_each(|&span| self.push(span));
        rest
    }

    /// Whether the block that is being filled, which is not empty, can take no more.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        let Block { len, surfaces, .. } = &self.blocks[self.filling % 2];
        *len == BLOCK
            || usize::from(self.latest_surface.wrapping_sub(surfaces[0])) + 1 == BLOCK_SURFACES
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.blocks.iter().all(|block| block.len == 0)
    }

    /// Finds the points and the texels of the block that was being filled. Then reads the texels of
    /// the other, hands it to `finish`, and starts to fill that one.
    #[inline(always)]
    pub fn advance(
        &mut self,
        paint: &Paint,
        texels: &mut Texels<S>,
        finish: impl FnOnce(&Points<S>, &[Eight], &Texels<S>),
    ) {
        let Self { blocks, filling, surfaces: ring, .. } = self;
        let look_up = |places: &[u8; BLOCK]| {
            if *places == [places[0]; BLOCK] {
                return [&ring[usize::from(places[0]) % ring.len()]; BLOCK];
            }
            places.map(|place| &ring[usize::from(place) % ring.len()])
        };
        let Block { pixels, surfaces, len, hits, samplers } = &mut blocks[*filling % 2];
        if *len != 0 {
            let surfaces = &look_up(surfaces);
            kernel!(S, find_hits(paint, &pixels[..*len], surfaces, hits));
            samplers.aim(&Points::new(paint, &hits[..*len], surfaces));
        }
        *filling ^= 1;
        let Block { pixels, surfaces, len, hits, samplers } = &mut blocks[*filling % 2];
        if *len != 0 {
            let (len, surfaces) = (std::mem::take(len), &look_up(surfaces));
            let points = &Points::new(paint, &hits[..len], surfaces);
            // SAFETY: a block that is not empty was aimed by the call before this one, and the
            // queue's users empty it before they change `paint`.
            unsafe { samplers.read(points, texels) };
            finish(points, &pixels[..len], texels);
        }
    }
}

#[inline(always)]
fn find_hits<S: Simd>(
    paint: &Paint,
    spans: &[Eight],
    surfaces: &[&Surface<S>; BLOCK],
    hits: &mut [Hit<S>; BLOCK],
) {
    for ((hit, span), surface) in hits.iter_mut().zip(spans).zip(surfaces) {
        let places = Ints::new(std::array::from_fn(|lane| span[lane].into()));
        let (x, y) =
            ((places & (TILE - 1)).to_floats(), (places >> TILE.ilog2() as i32).to_floats());
        *hit = surface.hit(paint.rays(x, y));
        // A triangle that is seen edge-on can win a pixel whose ray misses it by far.
        hit.weights = [hit.weights[0].clamp(0.0, 1.0), hit.weights[1].clamp(0.0, 1.0)];
    }
}

#[inline(always)]
fn combine<S: Simd>(
    paint: &Paint,
    spans: &[Eight],
    lights: &[LightPairs<S>],
    texels: &Texels<S>,
    pixels: &mut TileBuffer<i32>,
) {
    let (colors, light_map) =
        (texels.of(&paint.sources, Map::Color), texels.light_map(&paint.sources));
    for (index, (span, &light)) in points::spans(spans.len()).zip(spans.iter().zip(lights)) {
        let mut texels =
            if let Some(colors) = colors { colors[index] } else { Colors::splat(WHITE) };
        if let Some(light_map) = light_map {
            texels = modulate(texels, light_map[index]);
        }
        let light = FixedLight::new(light);
        let shaded = match paint.material.blend {
            Blend::Opaque => light.opaque(texels),
            blend => light.blend(blend, texels, Ints::new(load(span, pixels))),
        };
        store(span, black_box(&shaded.to_array()), pixels);
    }
}

#[inline(always)]
fn show_insides<S: Simd>(points: &Points<S>, spans: &[Eight], pixels: &mut TileBuffer<i32>) {
    for ((_, surface, hit), span) in points.iter().zip(spans) {
        store(span, &inspect::pixels(points.paint, surface, hit, load(span, pixels)), pixels);
    }
}

/// Whether a span is one whole row of a cell.
#[inline(always)]
fn is_row(span: &Eight) -> bool {
    const ONES: u64 = 0x0001_0001_0001_0001;
    let [left, right]: [u64; 2] = bytemuck::cast(*span);
    let first = (left & 0xFFF8) * ONES + 0x0003_0002_0001_0000;
    (left ^ first) | (right ^ (first + 4 * ONES)) == 0
}

#[inline(always)]
fn load(span: &Eight, buffer: &TileBuffer<i32>) -> [i32; 8] {
    if is_row(span) {
        return buffer.0[usize::from(span[0] / 8) % (TILE_PIXELS / 8)];
    }
    std::array::from_fn(|lane| buffer.0.as_flattened()[usize::from(span[lane]) % TILE_PIXELS])
}

#[inline(always)]
fn store(span: &Eight, values: &[i32; 8], buffer: &mut TileBuffer<i32>) {
    if is_row(span) {
        buffer.0[usize::from(span[0] / 8) % (TILE_PIXELS / 8)] = *values;
        return;
    }
    for (&pixel, &value) in span.iter().zip(values) {
        buffer.0.as_flattened_mut()[usize::from(pixel) % TILE_PIXELS] = value;
    }
}
