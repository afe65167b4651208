//! The pass that writes: each pixel is scaled, gets its glow, and goes through the gamma curve.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::pyramid::Grid;
use super::{CELL, Post, load, store};
use crate::raster::simd::{Colors, Floats, Ints, Simd, kernel};

/// Channels are worked on with this many bits of fraction.
const FRACTION_BITS: i32 = 5;
const WHITE: f32 = (255 << FRACTION_BITS) as f32;
/// The factor that takes a channel, shifted up by 7 bits, to one with such a fraction.
const UNIT_GAIN: f32 = (1 << (15 - 7 + FRACTION_BITS)) as f32;

pub struct Finish<'a> {
    post: Post,
    width: usize,
    /// As a share of half the frame.
    cell_size: Vec2,
    glow: Option<&'a Grid>,
    curve: Option<[u8; 256]>,
}

/// The gain and the glow at one corner of a cell, in every pixel.
#[derive(Clone, Copy)]
struct Corner<S: Simd> {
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
        let width = self.width;
        let has_lines = self.post.scanlines > 0.0;
        let lines: [i16; CELL] = std::array::from_fn(|y| self.scanline(index * CELL + y));
        let glow = self.glow.map(|grid| [grid.row(index), grid.row(index + 1)]);
        let mut rows = pixels.chunks_exact_mut(width);
        let mut rows: [_; CELL] = std::array::from_fn(|_| rows.next().unwrap_or_default());
        let across = Colors::<S>::spread(Ints::steps(4096) + 2048);

        let mut left = self.corners::<S>(0, index, glow);
        for cell in 0..width.div_ceil(CELL) {
            let right = self.corners::<S>(cell + 1, index, glow);
            let (top, bottom) = (left[0].lerp(right[0], across), left[1].lerp(right[1], across));
            left = right;
            let (gain_step, glow_step) =
                ((bottom.gain - top.gain) >> 3, (bottom.glow - top.glow) >> 3);
            let mut gain = top.gain + (gain_step >> 1);
            let mut glow = top.glow + (glow_step >> 1) + (1 << (FRACTION_BITS - 1));
            let x = cell * CELL;
            for (row, &line) in rows.iter_mut().zip(&lines) {
                if x >= row.len() {
                    break;
                }
                let mut colors = (Colors::unpack(load::<S>(row, x)) << 7).scale(gain) + glow;
                if has_lines {
                    colors = colors.scale(Colors::splat(line));
                }
                store(row, x, (colors >> FRACTION_BITS).pack().to_array());
                (gain, glow) = (gain + gain_step, glow + glow_step);
            }
        }
    }

    /// The two corners left of a strip's cell: the upper one, and the lower.
    #[inline(always)]
    fn corners<S: Simd>(
        &self,
        cell: usize,
        strip: usize,
        glow: Option<[&[Vec4]; 2]>,
    ) -> [Corner<S>; 2] {
        let [upper, lower] = glow.map_or([Vec4::ZERO; 2], |rows| [rows[0][cell], rows[1][cell]]);
        [self.corner(upper, cell, strip), self.corner(lower, cell, strip + 1)]
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, glow: Vec4, column: usize, row: usize) -> Corner<S> {
        let gain = Floats::splat(self.gain(column as i32, row as i32));
        let white = gain * WHITE;
        let blue_green = Ints::pairs(channel(white * glow.x), channel(white * glow.y));
        Corner {
            gain: Colors::spread(channel(gain * UNIT_GAIN)),
            glow: Colors::join([blue_green, channel(white * glow.z)]),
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

#[inline(always)]
fn channel<S: Simd>(value: Floats<S>) -> Ints<S> {
    value.clamp(0.0, 32767.0).round()
}

impl<S: Simd> Corner<S> {
    #[inline(always)]
    fn lerp(self, other: Self, amount: Colors<S>) -> Self {
        Self { gain: self.gain.lerp(other.gain, amount), glow: self.glow.lerp(other.glow, amount) }
    }
}
