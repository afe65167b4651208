//! Makes a picture smaller as its rows arrive, so that it need never be whole in memory.

use std::ops::Range;

use glam::Vec4;

use crate::raster::{Image, Mean};

/// Gives each new pixel the mean of the area that it covers.
pub struct Shrinker {
    mean: Mean,
    /// For each new column, the first old one that it covers and which `shares` are theirs.
    spans: Vec<(usize, Range<usize>)>,
    shares: Vec<f32>,
    old_height: usize,
    rows_taken: usize,
    /// The sums for the new row that is being made, and for the one after it.
    sums: Vec<[Vec4; 2]>,
    image: Image,
}

impl Shrinker {
    /// No side of `new` is 0, or longer than that of `old`.
    pub fn new(old: [usize; 2], new: [usize; 2], mean: Mean) -> Self {
        let (mut spans, mut shares) = (Vec::new(), Vec::new());
        for column in 0..new[0] {
            let (first, start) = (column * old[0] / new[0], shares.len());
            let covered = first..((column + 1) * old[0]).div_ceil(new[0]);
            shares.extend(covered.map(|at| share(at, old[0], column, new[0])));
            spans.push((first, start..shares.len()));
        }
        Self {
            mean,
            spans,
            shares,
            old_height: old[1],
            rows_taken: 0,
            sums: vec![[Vec4::ZERO; 2]; new[0]],
            image: Image::new(new[0], new[1]),
        }
    }

    /// Takes the next row of the old picture.
    pub fn push(&mut self, row: &[u32]) {
        let (old, new) = (self.old_height, self.image.height());
        let y = self.rows_taken * new / old;
        let [upper, lower] = [y, y + 1].map(|y| share(self.rows_taken, old, y, new));
        for (column, (first, shares)) in self.spans.iter().enumerate() {
            let pixels = row[*first..].iter().zip(&self.shares[shares.clone()]);
            let across: Vec4 = pixels.map(|(&pixel, &share)| self.mean.unpack(pixel) * share).sum();
            let [this, next] = &mut self.sums[column];
            (*this, *next) = (*this + across * upper, *next + across * lower);
        }
        self.rows_taken += 1;
        if self.rows_taken * new / old > y {
            let mut frame = self.image.frame();
            let pixels = &mut frame.pixels_mut()[y * self.sums.len()..];
            for (pixel, sums) in pixels.iter_mut().zip(&mut self.sums) {
                *pixel = self.mean.pack(sums[0], 1.0);
                *sums = [sums[1], Vec4::ZERO];
            }
        }
    }

    pub fn finish(self) -> Image {
        self.image
    }
}

/// How much of new pixel `to` is old pixel `from`, along a side of `old` pixels that becomes `new`.
fn share(from: usize, old: usize, to: usize, new: usize) -> f32 {
    let (start, end) = ((from * new).max(to * old), ((from + 1) * new).min((to + 1) * old));
    end.saturating_sub(start) as f32 / old as f32
}
