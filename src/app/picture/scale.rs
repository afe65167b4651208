//! Enlarges and copies pictures, on all threads and with no allocation.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::raster::{Frame, parallel};

/// The rows that a thread stretches at a time.
const BAND: usize = 48;
/// The columns that are stretched at a time. Two rows of them live on the stack.
const STRIP: usize = 2048;

/// Maps the pixels along one side of a large picture to places in a small one.
#[derive(Clone, Copy)]
struct Axis {
    /// Both in 2⁻³² of a small pixel.
    first: i64,
    step: i64,
    last_pixel: usize,
}

impl Axis {
    fn new(small: usize, large: usize) -> Self {
        let step = ((small as i64) << 32) / large as i64;
        Self { first: step / 2 - (1 << 31), step, last_pixel: small - 1 }
    }

    /// The two small pixels around the centre of large pixel `index`, and the second's 256ths.
    fn neighbours(self, index: usize) -> (usize, usize, u8) {
        let place = self.first.wrapping_add(self.step.wrapping_mul(index as i64)).max(0);
        let before = (place >> 32) as usize;
        (before, (before + 1).min(self.last_pixel), (place >> 24) as u8)
    }
}

/// Fills `large` from `small` by bilinear interpolation. Neither may be empty.
///
/// Each small row is widened once. Mixing two such rows, which is most of the work, vectorises.
pub(super) fn stretch(small: &Frame, large: &mut Frame) {
    let width = large.width();
    let across = Axis::new(small.width(), width);
    let down = Axis::new(small.height(), large.height());
    let small_row = |y: usize| &small.pixels()[y * small.width()..][..small.width()];
    parallel::for_each(large.pixels_mut().chunks_mut(BAND * width).enumerate(), |(band, rows)| {
        // Even rows are kept in the first place and odd rows in the second.
        let mut widened = [[0; STRIP]; 2];
        for left in (0..width).step_by(STRIP) {
            let count = STRIP.min(width - left);
            let mut held = [None; 2];
            for (y, row) in (band * BAND..).zip(rows.chunks_mut(width)) {
                let (above, below, weight) = down.neighbours(y);
                for y in [above, below] {
                    if held[y % 2].replace(y) != Some(y) {
                        widen(small_row(y), across, left, &mut widened[y % 2][..count]);
                    }
                }
                let (above, below) = (&widened[above % 2], &widened[below % 2]);
                mix_rows(above, below, weight, &mut row[left..][..count]);
            }
        }
    });
}

fn widen(row: &[u32], across: Axis, left: usize, wide: &mut [u32]) {
    // With 16 bits for each channel, one multiplication weighs all three.
    const CHANNELS: u64 = 0xff00_00ff_00ff;
    let spread = |pixel: u32| (u64::from(pixel) << 32 | u64::from(pixel)) & CHANNELS;
    for (offset, pixel) in wide.iter_mut().enumerate() {
        let (before, after, weight) = across.neighbours(left.wrapping_add(offset));
        let (before, after) = (spread(row[before]), spread(row[after]));
        let sum =
            (before << 8).wrapping_add(after.wrapping_sub(before).wrapping_mul(weight.into()));
        let mixed = sum >> 8 & CHANNELS;
        *pixel = (mixed >> 32 | mixed) as u32;
    }
}

fn mix_rows(above: &[u32], below: &[u32], weight: u8, row: &mut [u32]) {
    let (above, below) = (cast_slice::<_, u8>(above), cast_slice::<_, u8>(below));
    for ((mixed, &above), &below) in cast_slice_mut::<_, u8>(row).iter_mut().zip(above).zip(below) {
        let (above, below) = (u16::from(above), u16::from(below));
        let step = below.wrapping_sub(above).wrapping_mul(weight.into());
        *mixed = ((above << 8 | 0x80).wrapping_add(step) >> 8) as u8;
    }
}

/// Fills `large` with a square, `zoom` pixels each way, for each pixel of `small`.
pub(super) fn repeat(small: &Frame, large: &mut Frame, zoom: usize) {
    let width = large.width().max(1);
    let bands = large.pixels_mut().chunks_mut(width * zoom);
    parallel::for_each(
        bands.zip(small.pixels().chunks(width.div_ceil(zoom))),
        |(band, small_row)| {
            let (first, others) = band.split_at_mut(width);
            first.chunks_mut(zoom).zip(small_row).for_each(|(run, &pixel)| run.fill(pixel));
            others.chunks_mut(width).for_each(|row| row.copy_from_slice(first));
        },
    );
}

/// Copies `part` into `whole`, where it must fit, with its top left pixel at `[x, y]`.
pub(super) fn paste(part: &Frame, whole: &mut Frame, [x, y]: [usize; 2]) {
    let (width, part_width) = (whole.width(), part.width().max(1));
    let bands = whole.pixels_mut()[y * width..].chunks_mut(BAND * width.max(1));
    parallel::for_each(bands.zip(part.pixels().chunks(BAND * part_width)), |(band, part)| {
        for (row, part) in band.chunks_mut(width).zip(part.chunks(part_width)) {
            row[x..][..part.len()].copy_from_slice(part);
        }
    });
}
