//! Shades any pixels of one draw, in blocks of eight spans of eight.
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
use super::sample::{WHITE, modulate};
use super::surface::{Hit, Points, Surface};
use super::{BLOCK, Paint, Shader, inspect};
use crate::raster::cells::{TILE, TileBuffer};
use crate::raster::simd::{Colors, Ints, Simd, kernel};
use crate::raster::{Blend, Map};

/// Enough for two blocks in which every span has its own.
const SURFACES: usize = 2 * BLOCK;

/// The blocks that are under way.
#[derive(Default)]
pub struct Queue<S: Simd> {
    /// A ring.
    surfaces: [Surface<S>; SURFACES],
    latest_surface: usize,
    blocks: [Block<S>; 2],
    /// The block that spans are added to. The other is aimed at its texels, or empty.
    filling: usize,
}

#[derive(Default)]
pub struct Block<S: Simd> {
    pixels: [Eight; BLOCK],
    /// Each span's place in the ring.
    surfaces: [usize; BLOCK],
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
    pub fn add_fragment(&mut self, number: usize, spans: &[Eight]) {
        if !spans.is_empty() {
            kernel!(S, self.shader.queue.new_surface().splat(self.paint, number));
            spans.iter().for_each(|&span| self.push(span));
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
                self.push(span);
            }
        });
    }

    /// Shades all that has been added.
    pub fn flush(&mut self) {
        self.advance();
        self.advance();
    }

    #[inline(always)]
    fn push(&mut self, span: Eight) {
        if self.shader.queue.push(span) {
            self.advance();
        }
    }

    /// Aims the block that was being filled, and shades the one before it.
    fn advance(&mut self) {
        let (Shader { queue, texels, lighter, .. }, paint) = (&mut *self.shader, self.paint);
        queue.aim(paint);
        let Some((points, spans)) = queue.read(paint, texels) else { return };
        if !paint.context.options.view.shows_materials() {
            return kernel!(S, show_insides(&points, spans, self.pixels));
        }
        let mut shaded = [[0; 8]; BLOCK];
        if lighter.light_pixels(&points, texels, &mut shaded) {
            spans.iter().zip(&shaded).for_each(|(span, shaded)| store(span, shaded, self.pixels));
        } else {
            let lights = lighter.light(&points, texels);
            kernel!(S, combine(paint, spans, lights, texels, self.pixels));
        }
    }
}

impl<S: Simd> Queue<S> {
    /// Room for the triangles of the spans that are pushed next.
    #[inline(always)]
    pub fn new_surface(&mut self) -> &mut Surface<S> {
        self.latest_surface = (self.latest_surface + 1) % SURFACES;
        &mut self.surfaces[self.latest_surface]
    }

    /// Adds a span to the block that is being filled, and returns whether that is now full.
    #[inline(always)]
    pub fn push(&mut self, span: Eight) -> bool {
        let block = &mut self.blocks[self.filling % 2];
        block.pixels[block.len % BLOCK] = span;
        block.surfaces[block.len % BLOCK] = self.latest_surface;
        block.len += 1;
        block.len == BLOCK
    }

    /// Finds the points and the texels of the block that was being filled, and turns to the other.
    #[inline(always)]
    pub fn aim(&mut self, paint: &Paint) {
        let Block { pixels, surfaces, len, hits, samplers } = &mut self.blocks[self.filling % 2];
        self.filling ^= 1;
        if *len != 0 {
            let surfaces = surfaces.map(|index| &self.surfaces[index % SURFACES]);
            kernel!(S, find_hits(paint, &pixels[..*len], surfaces, hits));
            samplers.aim(&Points::new(paint, &hits[..*len], surfaces));
        }
    }

    /// Empties the block that is to be filled next, and reads its texels. It was aimed for `paint`.
    #[inline(always)]
    pub fn read<'a>(
        &'a mut self,
        paint: &'a Paint,
        texels: &mut Texels<S>,
    ) -> Option<(Points<'a, S>, &'a [Eight])> {
        let Block { pixels, surfaces, len, hits, samplers } = &mut self.blocks[self.filling % 2];
        let len = Some(std::mem::take(len)).filter(|&len| len != 0)?;
        let surfaces = surfaces.map(|index| &self.surfaces[index % SURFACES]);
        let points = Points::new(paint, &hits[..len], surfaces);
        // SAFETY: a block that is not empty was aimed by the call before the latest one to `aim`,
        // and the queue's users empty it before they change `paint`.
        unsafe { samplers.read(&points, texels) };
        Some((points, &pixels[..len]))
    }
}

#[inline(always)]
fn find_hits<S: Simd>(
    paint: &Paint,
    spans: &[Eight],
    surfaces: [&Surface<S>; BLOCK],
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
    for (index, (span, &light)) in spans.iter().zip(lights).enumerate().take(BLOCK) {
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

#[inline(always)]
fn load(span: &Eight, buffer: &TileBuffer<i32>) -> [i32; 8] {
    std::array::from_fn(|lane| buffer.0.as_flattened()[usize::from(span[lane]) % TILE_PIXELS])
}

#[inline(always)]
fn store(span: &Eight, values: &[i32; 8], buffer: &mut TileBuffer<i32>) {
    for (&pixel, &value) in span.iter().zip(values) {
        buffer.0.as_flattened_mut()[usize::from(pixel) % TILE_PIXELS] = value;
    }
}
