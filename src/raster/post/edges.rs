//! Anti-aliasing in the manner of Lottes's FXAA.
//!
//! A pixel on an edge of high contrast looks both ways along it for the ends of its step, and is
//! mixed with its neighbour across the edge by as much as a straight line between them would cover.

use std::ops::Range;

use super::{CELL, load, row, store};
use crate::raster::Frame;
use crate::raster::simd::{Colors, Floats, Ints, Simd, kernel};

/// How far the ends of a step are looked for, the farthest first.
const PROBES: [isize; 5] = [REACH, 5, 3, 2, 1];
const REACH: isize = 7;
/// An end that is not found is taken to be this far off.
const BEYOND_REACH: f32 = 10.0;
/// Rows kept: a power of two that holds [`REACH`] each way.
const ROWS: usize = 16;
/// An edge's contrast is at least this share of white plus the second share of its lighter side.
const LEAST_CONTRAST: [f32; 2] = [0.08, 0.1];
/// The mix on a diagonal, whose steps are too short to measure.
const DIAGONAL_MIX: f32 = 0.2;
const WHITE: f32 = 255.0 * 128.0;

/// Eight smoothed pixels, and their place in a strip.
#[derive(Debug)]
pub struct Patch {
    x: u32,
    y: u32,
    pixels: [i32; CELL],
}

impl Patch {
    pub fn apply(&self, strip: &mut [u32], width: usize) {
        store(&mut strip[self.y as usize * width..][..width], self.x as usize, self.pixels);
    }
}

/// The lightness of the rows round the one in hand, each with a margin of a cell at both ends.
#[derive(Debug, Default)]
pub struct Lightness {
    stride: usize,
    values: Vec<f32>,
}

/// Replaces `patches` with those for `rows`. Unless `is_first`, the rows above were done just now.
pub fn find<S: Simd>(
    frame: &Frame,
    rows: Range<usize>,
    is_first: bool,
    lightness: &mut Lightness,
    patches: &mut Vec<Patch>,
) {
    patches.clear();
    // Room for the worst case costs no memory until it is used.
    patches.reserve(CELL * frame.width().div_ceil(CELL));
    let top = rows.start as isize;
    for y in (top - REACH..top + REACH).filter(|_| is_first) {
        kernel!(S, lightness.measure::<S>(frame, y));
    }
    for y in top..rows.end as isize {
        kernel!(S, lightness.measure::<S>(frame, y + REACH));
        kernel!(S, lightness.scan::<S>(frame, y, patches));
    }
}

impl Lightness {
    pub fn resize(&mut self, width: usize) {
        self.stride = width.next_multiple_of(CELL) + 2 * CELL;
        if self.values.len() < ROWS * self.stride {
            self.values.resize(ROWS * self.stride, 0.0);
        }
    }

    /// Where row `y` starts, margin included.
    #[inline(always)]
    fn start(&self, y: isize) -> usize {
        y as usize % ROWS * self.stride
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, frame: &Frame, y: isize) {
        let (pixels, start) = (row(frame, y), self.start(y));
        let values = self.values[start..][..self.stride].as_chunks_mut::<CELL>().0;
        let (whole, rest) = pixels.as_chunks::<CELL>();
        for (values, pixels) in values[1..].iter_mut().zip(whole) {
            S::prefetch(pixels.as_ptr().wrapping_add(frame.width()).cast());
            *values = Ints::<S>::new(bytemuck::cast(*pixels)).lightness().to_floats().to_array();
        }
        if !rest.is_empty() {
            values[whole.len() + 1] = load::<S>(rest, 0).lightness().to_floats().to_array();
        }
        let last = values.len() - 1;
        (values[0], values[last]) = ([values[1][0]; CELL], [values[last - 1][CELL - 1]; CELL]);
    }

    /// Row `y` in cells, each moved `shift` pixels to the right.
    #[inline(always)]
    fn cells(&self, y: isize, shift: isize) -> &[[f32; CELL]] {
        let first = (self.start(y) + CELL).wrapping_add_signed(shift);
        self.values[first..][..self.stride - 2 * CELL].as_chunks().0
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, frame: &Frame, y: isize, patches: &mut Vec<Patch>) {
        let (above, below) = (self.cells(y - 1, 0), self.cells(y + 1, 0));
        let (left, middle, right) = (self.cells(y, -1), self.cells(y, 0), self.cells(y, 1));
        let starts = &std::array::from_fn(|row| self.start(y + row as isize - REACH));
        let cells = above.iter().zip(below).zip(left).zip(middle).zip(right).enumerate();
        for (cell, ((((&above, &below), &left), &middle), &right)) in cells {
            let (above, below) = (Floats::<S>::new(above), Floats::new(below));
            let (left, middle, right) =
                (Floats::new(left), Floats::new(middle), Floats::new(right));
            let most = above.max(below).max(left.max(right)).max(middle);
            let least = above.min(below).min(left.min(right)).min(middle);
            let [floor, share] = LEAST_CONTRAST;
            let on_edge =
                least.less(most.mul_add(Floats::splat(1.0 - share), Floats::splat(-floor * WHITE)));
            if on_edge.signs() != 0 {
                let near = Near { values: &self.values, starts, x: cell * CELL };
                near.smooth(frame, y, on_edge, patches);
            }
        }
    }
}

/// The lightness round eight pixels in a row.
struct Near<'a> {
    values: &'a [f32],
    /// Where each row within reach starts, margin included.
    starts: &'a [usize; ROWS],
    x: usize,
}

impl Near<'_> {
    /// That of the pixels `along` and `across` an edge, which is level or else upright.
    #[inline(always)]
    fn at<S: Simd, const LEVEL: bool>(&self, along: isize, across: isize) -> Floats<S> {
        let (right, down) = if LEVEL { (along, across) } else { (across, along) };
        // All loads from one row share this check of bounds.
        let cells = &self.values[self.starts[(down + REACH) as usize] + self.x..][..3 * CELL];
        let first = CELL.wrapping_add_signed(right);
        Floats::new(cells[first..first + CELL].try_into().unwrap_or_default())
    }

    /// How sharply the lightness bends across such an edge.
    #[inline(always)]
    fn bend<S: Simd, const LEVEL: bool>(&self) -> Floats<S> {
        let mut sum = Floats::default();
        for (along, weight) in [(-1, 1.0), (0, 2.0), (1, 1.0)] {
            let sides = self.at::<S, LEVEL>(along, -1) + self.at::<S, LEVEL>(along, 1);
            let bend = self.at::<S, LEVEL>(along, 0).mul_add(Floats::splat(-2.0), sides);
            sum = sum + bend.abs() * weight;
        }
        sum
    }

    /// A mask of the pixels whose edge is above or left of them, and how much to take from there
    /// or else from the other side.
    #[inline(always)]
    fn mix<S: Simd, const LEVEL: bool>(&self) -> (Ints<S>, Floats<S>) {
        let own = self.at::<S, LEVEL>(0, 0);
        let (before, after) = (self.at::<S, LEVEL>(0, -1), self.at::<S, LEVEL>(0, 1));
        let is_before = (after - own).abs().less((before - own).abs());
        let other = pick(is_before, before, after);
        let (pair, limit) = (own + other, (other - own).abs() * 0.5);

        let mut ends = [(Floats::splat(BEYOND_REACH), Floats::default()); 2];
        for (way, (distance, change)) in [-1, 1].into_iter().zip(&mut ends) {
            for probe in PROBES {
                let along = way * probe;
                let (before, after) =
                    (self.at::<S, LEVEL>(along, -1), self.at::<S, LEVEL>(along, 1));
                let here = self.at::<S, LEVEL>(along, 0) + pick(is_before, before, after) - pair;
                let has_ended = limit.less(here.abs());
                *distance = pick(has_ended, Floats::splat(probe as f32 - 0.5), *distance);
                *change = pick(has_ended, here, *change);
            }
        }
        let [(back, back_change), (ahead, ahead_change)] = ends;
        let length = back + ahead;
        // Only the half of a step next to where the other side takes over is partly covered by it.
        let nearer_change = pick(back.less(ahead), back_change, ahead_change);
        let is_covered = Floats::default().less(nearer_change * (other - own));
        let mix =
            pick(is_covered, Floats::splat(0.5) - back.min(ahead) / length, Floats::default());
        (is_before, pick(length.less(Floats::splat(1.5)), Floats::splat(DIAGONAL_MIX), mix))
    }

    #[inline(always)]
    fn smooth<S: Simd>(&self, frame: &Frame, y: isize, on_edge: Ints<S>, patches: &mut Vec<Patch>) {
        let upright = self.bend::<S, true>().less(self.bend::<S, false>()) & on_edge;
        let level = upright ^ on_edge;
        let (mut is_before, mut mix) = (Ints::default(), Floats::default());
        if level.signs() != 0 {
            (is_before, mix) = self.mix::<S, true>();
        }
        if upright.signs() != 0 {
            let (is_left, amount) = self.mix::<S, false>();
            (is_before, mix) = (upright.select(is_left, is_before), pick(upright, amount, mix));
        }
        let mix = (mix * 32768.0).round() & on_edge;
        if mix.greater(Ints::default()).signs() == 0 {
            return;
        }
        let (pixels, x) = (row(frame, y), self.x);
        let left = if x > 0 { load::<S>(pixels, x - 1) } else { Ints::new(first_shifted(pixels)) };
        let right = load::<S>(pixels, (x + 1).min(pixels.len() - 1));
        let before = upright.select(left, load(row(frame, y - 1), x));
        let after = upright.select(right, load(row(frame, y + 1), x));
        let other = Colors::unpack(is_before.select(before, after));
        let mixed = Colors::unpack(load(pixels, x)).lerp(other, Colors::spread(mix));
        let (x, y) = (x as u32, (y as usize % CELL) as u32);
        patches.push(Patch { x, y, pixels: mixed.pack().to_array() });
    }
}

/// The left neighbours of a row's first eight pixels.
fn first_shifted(row: &[u32]) -> [i32; CELL] {
    std::array::from_fn(|x| row[x.saturating_sub(1).min(row.len() - 1)] as i32)
}

#[inline(always)]
fn pick<S: Simd>(mask: Ints<S>, set: Floats<S>, clear: Floats<S>) -> Floats<S> {
    mask.select(set.to_bits(), clear.to_bits()).as_floats()
}
