//! Shades any pixels of one draw, in blocks of spans of eight.
//!
//! A *fragment* is the part of one large triangle that shows in a tile. Its triangle is set up once,
//! and serves all its spans. The pixels of small triangles are packed together instead, with any
//! triangle in any lane, so that they waste no lanes.

use std::hint::black_box;

use super::combine::{FixedLight, LightPairs};
use super::maps::Texels;
use super::pixel_list::{Eight, PixelList, TILE_PIXELS, in_lanes};
use super::points::{self, Points};
use super::sample::{WHITE, modulate};
use super::{Paint, Shader, inspect};
use crate::raster::cells::TileBuffer;
use crate::raster::simd::{Colors, Ints, Simd, kernel};
use crate::raster::visibility::Sample;
use crate::raster::{Blend, Map};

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
        shader.queue.clear();
        Self { shader, pixels, paint }
    }

    /// Adds pixels that all show triangle `number`.
    pub fn add_fragment(&mut self, number: usize, list: &mut PixelList) {
        let (mut first, len) = (0, list.eights().len());
        if len == 0 {
            return;
        }
        kernel!(S, {
            self.shader.queue.new_surface().splat(self.paint, number);
            while first < len {
                first += self.shader.queue.push_many(list.block_from(first), len - first);
                if self.shader.queue.is_full() {
                    self.advance();
                }
            }
        });
    }

    /// Adds pixels that each show the triangle whose number `number_at` gives.
    pub fn add_mixed(&mut self, spans: &[Eight], number_at: impl Fn(u16) -> usize) {
        kernel!(S, {
            for &pixel in spans.as_flattened() {
                self.paint.mesh.prefetch::<S>(number_at(pixel));
            }
            for &span in spans {
                let mut numbers = [0; 8];
                for (number, pixel) in numbers.iter_mut().zip(span) {
                    *number = number_at(pixel);
                }
                self.add_span(span, numbers);
            }
        });
    }

    /// Adds samples of which no two are at one pixel.
    pub fn add_samples(&mut self, samples: &[Sample]) {
        kernel!(S, {
            for eight in samples.chunks(8) {
                let eight: [_; 8] = std::array::from_fn(|lane| eight[lane.min(eight.len() - 1)]);
                self.add_span(eight.map(|it| it.pixel), eight.map(|it| it.number as usize));
            }
        });
    }

    #[inline(always)]
    fn add_span(&mut self, span: Eight, numbers: [usize; 8]) {
        self.shader.queue.new_surface().gather(self.paint, numbers);
        self.shader.queue.push(span);
        if self.shader.queue.is_full() {
            self.advance();
        }
    }

    /// Shades all that has been added.
    pub fn flush(&mut self) {
        while !self.shader.queue.is_empty() {
            self.advance();
        }
    }

    /// Aims the block that was being filled, and shades the one before it.
    #[inline(never)]
    fn advance(&mut self) {
        let (Shader { queue, texels, lighter, .. }, paint) = (&mut *self.shader, self.paint);
        let pixels = &mut *self.pixels;
        queue.advance(paint, texels, |points, spans, texels| {
            if !paint.context.options.view.shows_materials() {
                kernel!(S, show_insides(points, spans, pixels));
            } else if let Some(shaded) = lighter.light_pixels(points, texels) {
                kernel!(S, {
                    for (span, shaded) in spans.iter().zip(shaded) {
                        store::<S>(span, shaded, pixels);
                    }
                });
            } else if paint.material.transmits() {
                lighter.light_glass(points, texels);
                kernel!(S, {
                    for (index, span) in points.spans().zip(spans) {
                        let shaded = lighter.glass_over(index, Ints::new(load::<S>(span, pixels)));
                        store::<S>(span, &shaded.to_array(), pixels);
                    }
                });
            } else {
                let lights = lighter.light(points, texels);
                kernel!(S, combine(paint, spans, lights, texels, pixels));
            }
        });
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
            blend => light.blend(blend, texels, Ints::new(load::<S>(span, pixels))),
        };
        store::<S>(span, black_box(&shaded.to_array()), pixels);
    }
}

#[inline(always)]
fn show_insides<S: Simd>(points: &Points<S>, spans: &[Eight], pixels: &mut TileBuffer<i32>) {
    for ((_, surface, hit), span) in points.iter().zip(spans) {
        store::<S>(
            span,
            &inspect::pixels(points.paint, surface, hit, load::<S>(span, pixels)),
            pixels,
        );
    }
}

/// Whether a span is one whole row of a cell.
#[inline(always)]
fn is_row<S: Simd>(span: &Eight) -> bool {
    in_lanes::<S>(span).equal(Ints::steps(1) + i32::from(span[0] & !7)).signs() == 0xFF
}

#[inline(always)]
fn load<S: Simd>(span: &Eight, buffer: &TileBuffer<i32>) -> [i32; 8] {
    if is_row::<S>(span) {
        return buffer.0[usize::from(span[0] / 8) % (TILE_PIXELS / 8)];
    }
    let mut values = [0; 8];
    for (&pixel, value) in span.iter().zip(&mut values) {
        *value = buffer.0.as_flattened()[usize::from(pixel) % TILE_PIXELS];
    }
    values
}

#[inline(always)]
fn store<S: Simd>(span: &Eight, values: &[i32; 8], buffer: &mut TileBuffer<i32>) {
    if is_row::<S>(span) {
        buffer.0[usize::from(span[0] / 8) % (TILE_PIXELS / 8)] = *values;
        return;
    }
    for (&pixel, &value) in span.iter().zip(values) {
        buffer.0.as_flattened_mut()[usize::from(pixel) % TILE_PIXELS] = value;
    }
}
