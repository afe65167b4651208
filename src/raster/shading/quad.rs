//! Draws billboards and sprites, which each have one depth and one colour.
//!
//! The spans of many quads queue up to be textured and blended together, because the short loops of
//! a small quad would cost as much in mispredicted branches as in work.

use glam::{Affine2, Vec2, Vec4};

use super::combine::{EvenLight, FixedLight};
use super::quad_outline::{Band, Outline};
use super::quad_sampler::{QUEUE, QuadMapping, QuadSampler};
use super::sample::WHITE;
use crate::raster::cells::{TILE, TileBuffer};
use crate::raster::geometry::Quad;
use crate::raster::simd::{Colors, Floats, Ints, Simd, kernel};
use crate::raster::{Blend, Filter, Material};

const SIDE: usize = TILE as usize;

/// Every column or row of a tile as a float, with room to read eight from the last.
static NUMBERS: [f32; SIDE + 8] = {
    let mut numbers = [0.0; _];
    let mut number = 0;
    while number < numbers.len() {
        numbers[number] = number as f32;
        number += 1;
    }
    numbers
};

/// Draws quads of one material into one tile, in order.
pub struct QuadShader<'a, S: Simd> {
    outline: Outline,
    queue: Queue<'a, S>,
}

/// Spans that have been aimed at their texels, and are yet to be drawn.
struct Queue<'a, S: Simd> {
    blend: Blend,
    sampler: Option<QuadSampler<'a, S>>,
    pixels: &'a mut TileBuffer<i32>,
    spans: [Span<S>; QUEUE],
    texels: [Colors<S>; QUEUE],
    len: usize,
}

#[derive(Clone, Copy, Default)]
struct Span<S: Simd> {
    shown: Ints<S>,
    light: EvenLight,
    first_pixel: u16,
}

/// One quad, against the depths of its tile.
struct Placed<'a> {
    outline: &'a Outline,
    light: EvenLight,
    depth: f32,
    depths: &'a TileBuffer<f32>,
}

impl<'a, S: Simd> QuadShader<'a, S> {
    #[inline(always)]
    pub fn new(material: &'a Material, filter: Filter, pixels: &'a mut TileBuffer<i32>) -> Self {
        let mut sampler = None;
        if let Some(texture) = &material.texture {
            sampler = Some(QuadSampler::new(texture, filter));
        }
        let (spans, texels) = ([Span::default(); QUEUE], [Colors::splat(WHITE); QUEUE]);
        let queue = Queue { blend: material.blend, sampler, pixels, spans, texels, len: 0 };
        Self { outline: Outline::default(), queue }
    }

    /// Queues the part of `quad` that is in front of `depths`, in the tile whose top left is (x, y).
    #[inline(always)]
    pub fn add(&mut self, quad: &Quad, (x, y): (i32, i32), depths: &TileBuffer<f32>) {
        let Some(rect) = quad.pixels.relative_to(x, y).within(TILE, TILE) else { return };
        let Self { outline, queue } = self;
        let to_square = quad.to_square * Affine2::from_translation(Vec2::new(x as f32, y as f32));
        let sides = Band::sides(&to_square);
        let mut mapping = None;
        if let Some(sampler) = &queue.sampler {
            mapping = Some(sampler.map(quad, &to_square));
        }
        match mapping.as_ref().and_then(|mapping| mapping.visible) {
            Some([rising, falling]) if queue.blend != Blend::Opaque => {
                outline.trace::<S, 4>(rect, [sides[0], sides[1], rising, falling]);
            }
            _ => outline.trace::<S, 2>(rect, sides),
        }
        let light = EvenLight::new::<S>(quad.color, Vec4::from((quad.glow, 0.0)));
        let placed = &Placed { outline, light, depth: quad.depth, depths };
        match &mapping {
            Some(it) if it.blends() && it.is_usual() => queue.add::<true, true>(placed, Some(it)),
            Some(it) if it.blends() => queue.add::<true, false>(placed, Some(it)),
            Some(it) if it.is_usual() => queue.add::<false, true>(placed, Some(it)),
            _ => queue.add::<false, false>(placed, mapping.as_ref()),
        }
    }

    /// Draws what is still queued.
    #[inline(always)]
    pub fn finish(&mut self) {
        self.queue.draw();
    }
}

impl<S: Simd> Queue<'_, S> {
    /// `mapping` is from its own sampler, and the flags are true of it.
    #[inline(always)]
    fn add<const BLENDS: bool, const USUAL: bool>(
        &mut self,
        quad: &Placed,
        mapping: Option<&QuadMapping<S>>,
    ) {
        let mut firsts = quad.outline.spans().iter();
        loop {
            let mut len = self.len;
            while len < QUEUE
                && let Some(&first_pixel) = firsts.next()
            {
                let first = usize::from(first_pixel);
                let columns = Floats::new(*eight(&NUMBERS, first % SIDE));
                let behind = Floats::new(*eight(quad.depths.0.as_flattened(), first));
                let shown = quad.outline.covers(columns, first / SIDE)
                    & behind.less(Floats::splat(quad.depth));
                if shown.signs() == 0 {
                    continue;
                }
                self.spans[len] = Span { shown, light: quad.light, first_pixel };
                if let (Some(sampler), Some(mapping)) = (&mut self.sampler, mapping) {
                    let pixels = [columns, Floats::splat(NUMBERS[first / SIDE])];
                    // SAFETY: the mapping is this sampler's, and `USUAL` is true of it.
                    unsafe { sampler.aim::<BLENDS, USUAL>(len, mapping, pixels) };
                }
                len += 1;
            }
            self.len = len;
            if len < QUEUE {
                return;
            }
            self.draw();
        }
    }

    fn draw(&mut self) {
        kernel!(S, {
            let len = std::mem::take(&mut self.len);
            if let Some(sampler) = &mut self.sampler {
                sampler.read(&mut self.texels[..len]);
            }
            // Each arm compiles to a loop with no choice in it.
            match self.blend {
                Blend::Alpha => self.blend(Blend::Alpha, len),
                Blend::Add => self.blend(Blend::Add, len),
                blend => self.blend(blend, len),
            }
        });
    }

    #[inline(always)]
    fn blend(&mut self, blend: Blend, len: usize) {
        let pixels = self.pixels.0.as_flattened_mut();
        for (span, &texels) in self.spans[..len].iter().zip(&self.texels) {
            let first = usize::from(span.first_pixel);
            let behind = Ints::new(*eight(pixels, first));
            let drawn = FixedLight::even(span.light).blend(blend, texels, behind);
            pixels[first..first + 8].copy_from_slice(&span.shown.select(drawn, behind).to_array());
        }
    }
}

#[inline(always)]
fn eight<T>(values: &[T], first: usize) -> &[T; 8] {
    &values[first..first + 8].as_chunks().0[0]
}
