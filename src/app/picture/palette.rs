//! The retro look's fixed palette: 6 levels of red, 7 of green and 6 of blue, 252 colours in all.

use rayon::prelude::*;

use crate::raster::Frame;

/// Closer together in the dark, where the eye minds a step most and the room has most of its tones.
const RED_OR_BLUE: [u8; 6] = [0, 36, 78, 128, 188, 255];
const GREEN: [u8; 7] = [0, 36, 78, 128, 166, 208, 255];
const BAYER: [[usize; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// The level that stands for each value of a channel.
#[derive(Clone, Copy)]
struct Rounding {
    red_or_blue: [u8; 256],
    green: [u8; 256],
}

/// By the numbers in [`BAYER`].
static ROUNDINGS: [Rounding; 16] = {
    let mut all = [Rounding::new(1); 16];
    let mut index = 1;
    while index < all.len() {
        all[index] = Rounding::new(2 * index + 1);
        index += 1;
    }
    all
};

impl Rounding {
    /// A value rounds up if it is more than `threshold` 32nds of the way to the next level.
    const fn new(threshold: usize) -> Self {
        Self { red_or_blue: table(&RED_OR_BLUE, threshold), green: table(&GREEN, threshold) }
    }

    fn apply(&self, pixel: &mut u32) {
        let [_, red, green, blue] = pixel.to_be_bytes().map(usize::from);
        let rounded = [0, self.red_or_blue[red], self.green[green], self.red_or_blue[blue]];
        *pixel = u32::from_be_bytes(rounded);
    }
}

const fn table(levels: &[u8], threshold: usize) -> [u8; 256] {
    let mut table = [0; 256];
    let (mut value, mut below) = (0, 0);
    while value < table.len() {
        if value > levels[below + 1] as usize {
            below += 1;
        }
        let (low, high) = (levels[below] as usize, levels[below + 1] as usize);
        table[value] = if (value - low) * 32 > (high - low) * threshold { high } else { low } as u8;
        value += 1;
    }
    table
}

/// Brings `frame` into the palette with an ordered dither, which keeps the mean colour of an area.
/// The pattern's cells are `zoom` pixels each way.
pub(super) fn dither(frame: &mut Frame, zoom: usize) {
    let width = frame.width().max(1);
    frame.pixels_mut().par_chunks_mut(width * zoom).enumerate().for_each(|(y, mut band)| {
        let pattern = BAYER[y % 4].map(|number| &ROUNDINGS[number]);
        while let Some(row) = band.split_off_mut(..width) {
            // Except under the HUD the rows of a band are alike, and one serves for all.
            let alike = band.chunks(width).take_while(|next| *next == row).count();
            for (cell, rounding) in row.chunks_mut(zoom).zip(pattern.iter().cycle()) {
                cell.iter_mut().for_each(|pixel| rounding.apply(pixel));
            }
            let (copies, rest) = band.split_at_mut(alike * width);
            copies.chunks_mut(width).for_each(|copy| copy.copy_from_slice(row));
            band = rest;
        }
    });
}
