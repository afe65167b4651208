//! Spreads gathered light: it is halved several times, and summed again on the way back up.

use glam::{U16Vec4, Vec4};

use super::bloom::{FULL_WEIGHT, level};
use super::{Bloom, CELL, Strip};
use crate::raster::parallel;

const MAX_LEVELS: usize = 10;
/// About as many points as a thread takes at a time.
const SHARE: usize = 4096;

/// Blue, green and red at the corners of cells, row by row. A level's point `i` lies on point `2 i`
/// of the finer one.
#[derive(Debug, Default)]
pub struct Grid {
    width: usize,
    height: usize,
    points: Vec<Vec4>,
}

#[derive(Debug, Default)]
pub struct Pyramid {
    levels: [Grid; MAX_LEVELS],
    spare: Grid,
}

impl Pyramid {
    /// What to add at each corner, with 1 for white, in a frame that is `height` pixels high.
    pub fn spread(&mut self, strips: &[Strip], bloom: Bloom, height: usize) -> &Grid {
        // The widest level counts in part, so that the look changes smoothly with the frame's size.
        let depth = 1.0 + libm::log2f((bloom.radius * height as f32 / CELL as f32).max(1.0));
        let depth = depth.min(MAX_LEVELS as f32);
        let Self { levels, spare } = self;
        let levels = &mut levels[..depth.ceil() as usize];
        let white = FULL_WEIGHT * f32::from(255 - level(bloom.threshold));
        levels[0].collect(strips, bloom.strength / (white * depth));
        if let Some(limit) = bloom.limit {
            levels[0].limit(limit / depth);
        }
        for index in 1..levels.len() {
            let (finer, coarser) = levels.split_at_mut(index);
            coarser[0].halve(&finer[index - 1], (depth - index as f32).min(1.0));
        }
        for index in (0..levels.len()).rev() {
            let (finer, coarser) = levels.split_at_mut(index + 1);
            spare.sum_and_blur_across(&finer[index], coarser.first());
            finer[index].blur_down(spare);
        }
        &levels[0]
    }
}

impl Grid {
    /// Row `y`, or the last if there are fewer.
    pub fn row(&self, y: usize) -> &[Vec4] {
        &self.points[y.min(self.height - 1) * self.width..][..self.width]
    }

    /// Rows `y - 1` to `y + 1`.
    fn rows_round(&self, y: usize) -> [&[Vec4]; 3] {
        [self.row(y.saturating_sub(1)), self.row(y), self.row(y + 1)]
    }

    fn fill(
        &mut self,
        [width, height]: [usize; 2],
        fill_row: &(dyn Fn(usize, &mut [Vec4]) + Sync),
    ) {
        (self.width, self.height) = (width, height);
        if self.points.len() < width * height {
            self.points.resize(width * height, Vec4::ZERO);
        }
        let rows = SHARE.div_ceil(width);
        let shares = self.points[..width * height].chunks_mut(rows * width).enumerate();
        parallel::for_each(shares, |(share, points)| {
            (share * rows..).zip(points.chunks_mut(width)).for_each(|(y, row)| fill_row(y, row));
        });
    }

    /// A corner on the frame's border has fewer cells round it, so those count twice.
    fn collect(&mut self, strips: &[Strip], scale: f32) {
        let width = strips[0].glow.0[0].len();
        self.fill([width, strips.len() + 1], &|y, row| {
            let above = y.checked_sub(1).map_or(&strips[0].glow.0[0], |y| &strips[y].glow.0[1]);
            let below = strips.get(y).map_or(above, |strip| &strip.glow.0[0]);
            for ((point, above), below) in row.iter_mut().zip(above).zip(below) {
                let channels = [0, 16, 32, 48].map(|shift| ((above + below) >> shift) as u16);
                *point = U16Vec4::from_array(channels).as_vec4() * scale;
            }
            row[0] *= 2.0;
            row[width - 1] *= 2.0;
        });
    }

    /// Scales all points alike, so that no channel's mean is over `most`.
    fn limit(&mut self, most: f32) {
        let points = &mut self.points[..self.width * self.height];
        let mean = points.iter().sum::<Vec4>().max_element() / points.len() as f32;
        if mean > most {
            points.iter_mut().for_each(|point| *point *= most / mean);
        }
    }

    fn halve(&mut self, finer: &Self, scale: f32) {
        self.fill([finer.width / 2 + 1, finer.height / 2 + 1], &|y, row| {
            let [above, middle, below] = finer.rows_round(2 * y);
            let column = |x: usize| {
                let x = x.min(finer.width - 1);
                tent(above[x], middle[x], below[x]) * scale
            };
            let mut left = column(0);
            for (x, point) in row.iter_mut().enumerate() {
                let right = column(2 * x + 1);
                *point = tent(left, column(2 * x), right);
                left = right;
            }
        });
    }

    fn sum_and_blur_across(&mut self, own: &Self, coarser: Option<&Self>) {
        self.fill([own.width, own.height], &|y, row| {
            row.copy_from_slice(own.row(y));
            if let Some(coarser) = coarser {
                let rows = coarser.row(y / 2).iter().zip(coarser.row(y.div_ceil(2)));
                let mut halves = rows.map(|(above, below)| (above + below) * 0.25);
                let mut left = halves.next().unwrap_or_default();
                for pair in row.chunks_mut(2) {
                    let right = halves.next().unwrap_or(left);
                    pair[0] += left + left;
                    pair[1..].iter_mut().for_each(|between| *between += left + right);
                    left = right;
                }
            }
            let (mut left, mut middle) = (row[0], row[0]);
            for x in 1..row.len() {
                let right = row[x];
                row[x - 1] = tent(left, middle, right);
                (left, middle) = (middle, right);
            }
            row[own.width - 1] = tent(left, middle, middle);
        });
    }

    fn blur_down(&mut self, source: &Self) {
        self.fill([source.width, source.height], &|y, row| {
            let [above, middle, below] = source.rows_round(y);
            for (((point, &above), &middle), &below) in
                row.iter_mut().zip(above).zip(middle).zip(below)
            {
                *point = tent(above, middle, below);
            }
        });
    }
}

#[inline(always)]
fn tent(before: Vec4, middle: Vec4, after: Vec4) -> Vec4 {
    ((before + after) + (middle + middle)) * 0.25
}
