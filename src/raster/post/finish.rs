//! The pass that writes: each pixel is scaled, gets its glow, and goes through the gamma curve.

use std::f32::consts::TAU;
use std::hint::black_box;

use bytemuck::cast;
use glam::{Vec2, Vec4};

use super::pyramid::Grid;
use super::{AHEAD, CELL, Post};
use crate::raster::simd::{Colors, Floats, Ints, Simd, kernel};

/// Channels are worked on with this many bits of fraction.
const FRACTION_BITS: i32 = 5;
const WHITE: f32 = (255 << FRACTION_BITS) as f32;
/// The factor that takes a channel, shifted up by 7 bits, to one with such a fraction.
const UNIT_GAIN: f32 = (1 << (15 - 7 + FRACTION_BITS)) as f32;
/// The cells whose corners are found in one loop, where their long sums can overlap.
const RUN: usize = 32;

pub struct Finish<'a> {
    post: Post,
    width: usize,
    /// As a share of half the frame.
    cell_size: Vec2,
    glow: Option<&'a Grid>,
    curve: Option<[u8; 256]>,
}

/// The glow and the gain at one corner of a cell, each ready for `Colors::repeat`.
type Corner = [[i32; 2]; 2];

/// The same along one side of a cell.
#[derive(Clone, Copy)]
struct Shade<S: Simd> {
    gain: Colors<S>,
    glow: Colors<S>,
}

impl<'a> Finish<'a> {
    pub fn new(post: Post, [width, height]: [usize; 2], glow: Option<&'a Grid>) -> Self {
        let bend = |value| (libm::powf(value as f32 / 255.0, 1.0 / post.gamma) * 255.0 + 0.5) as u8;
        let cell_size = (2 * CELL) as f32 / Vec2::new(width as f32, height as f32);
        Self {
            post,
            width,
            cell_size,
            glow,
            curve: (post.gamma != 1.0).then(|| std::array::from_fn(bend)),
        }
    }

    /// Finishes the rows of the strip at `index`.
    pub fn strip<S: Simd>(&self, index: usize, pixels: &mut [u32]) {
        if self.post.shades() {
            kernel!(S, self.shade::<S>(index, pixels));
        }
        // A table is exact, and no slower than a power in vectors.
        if let Some(curve) = &self.curve {
            for pixel in pixels {
                let [blue, green, red, _] = pixel.to_le_bytes();
                let [blue, green, red] = [blue, green, red].map(|it| curve[usize::from(it)]);
                *pixel = u32::from_le_bytes([blue, green, red, 0]);
            }
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, index: usize, pixels: &mut [u32]) {
        let mut lines = [Colors::default(); CELL];
        for (y, line) in (index * CELL..).zip(&mut lines) {
            *line = Colors::splat(self.scanline(y));
        }
        let spares_white = self.post.bloom.is_some_and(|bloom| bloom.limit.is_some());
        let whole_cells = if pixels.len() == CELL * self.width { self.width / CELL } else { 0 };
        let mut part = [[0; CELL]; CELL];
        let (cells, mut corners) = (self.width.div_ceil(CELL), [[Default::default(); RUN + 1]; 2]);
        for first in (0..cells).step_by(RUN) {
            let count = RUN.min(cells - first);
            for (row, corners) in (index..).zip(&mut corners) {
                self.find_corners::<S>(first, row, &mut corners[..count + 1]);
            }
            // Loading the corners again is cheaper than carrying them in registers.
            let [tops, bottoms] = black_box(&corners);
            for cell in 0..count {
                let top = Shade::<S>::between(tops[cell], tops[cell + 1]);
                let sides = [top, Shade::between(bottoms[cell], bottoms[cell + 1])];
                let x = (first + cell) * CELL;
                if first + cell >= whole_cells {
                    swap_part(pixels, self.width, x, &mut part);
                    shade_cell(sides, spares_white, &lines, (part.as_flattened_mut(), CELL));
                    swap_part(pixels, self.width, x, &mut part);
                } else if spares_white {
                    shade_cell(sides, true, &lines, (&mut pixels[x..], self.width));
                } else {
                    shade_cell(sides, false, &lines, (&mut pixels[x..], self.width));
                }
            }
        }
    }

    /// Sets some corners of one row, from column `first` on.
    #[inline(always)]
    fn find_corners<S: Simd>(&self, first: usize, row: usize, corners: &mut [Corner]) {
        let (glows, unit) = (self.glow.map_or(&[][..], |grid| grid.row(row)), UNIT_GAIN / WHITE);
        for (column, corner) in (first..).zip(corners) {
            let glow = glows.get(column).unwrap_or(&Vec4::ZERO);
            let both = Floats::<S>::new([glow.x, glow.y, glow.z, glow.w, unit, unit, unit, unit]);
            let white = self.gain(column as i32, row as i32) * WHITE;
            *corner = (both * white).clamp(0.0, 32767.0).round().narrow();
        }
    }

    /// At the top left corner of a cell.
    #[inline(always)]
    fn gain(&self, column: i32, row: i32) -> f32 {
        let place = Vec2::new(column as f32, row as f32) * self.cell_size - 1.0;
        self.post.brightness * (1.0 - 0.5 * self.post.vignette * place.length_squared())
    }

    /// What row `y` is scaled by, in 32768ths.
    fn scanline(&self, y: usize) -> i16 {
        let period = self.post.scanline_period as usize;
        let darkness = 0.5 + 0.5 * libm::cosf(TAU * ((y + 1) % period) as f32 / period as f32);
        ((1.0 - self.post.scanlines * darkness) * 32768.0) as i16
    }
}

/// Shades the cell that `pixels` start with, whose rows are `stride` apart.
#[inline(always)]
fn shade_cell<S: Simd>(
    [top, bottom]: [Shade<S>; 2],
    spares_white: bool,
    lines: &[Colors<S>; CELL],
    (pixels, stride): (&mut [u32], usize),
) {
    let (gain_step, glow_step) = ((bottom.gain - top.gain) >> 3, (bottom.glow - top.glow) >> 3);
    let mut gain = top.gain + (gain_step >> 1);
    let mut glow = top.glow + (glow_step >> 1);
    for (y, &line) in lines.iter().enumerate() {
        let span: &mut [u32; CELL] = &mut pixels[y * stride..][..CELL].as_chunks_mut().0[0];
        S::prefetch(span.as_ptr().wrapping_add(AHEAD).cast());
        let own = Colors::unpack(Ints::<S>::new(cast(*span))) << 7;
        let added = if spares_white { glow.scale(Colors::splat(255 << 7) - own) } else { glow };
        let colors = (own.scale(gain) + added + (1 << (FRACTION_BITS - 1))).scale(line);
        *span = cast((colors >> FRACTION_BITS).pack().to_array());
        (gain, glow) = (gain + gain_step, glow + glow_step);
    }
}

/// Swaps as much of the cell at column `x` of a strip as there is with `cell`.
#[cold]
fn swap_part(strip: &mut [u32], width: usize, x: usize, cell: &mut [[u32; CELL]; CELL]) {
    for (row, span) in strip.chunks_exact_mut(width).zip(cell) {
        row[x..].iter_mut().zip(span).for_each(|(pixel, other)| std::mem::swap(pixel, other));
    }
}

impl<S: Simd> Shade<S> {
    #[inline(always)]
    fn between(left: Corner, right: Corner) -> Self {
        let across = Colors::spread(Ints::steps(4096) + 2048);
        Self {
            glow: Colors::repeat(left[0]).lerp(Colors::repeat(right[0]), across),
            gain: Colors::repeat(left[1]).lerp(Colors::repeat(right[1]), across),
        }
    }
}
