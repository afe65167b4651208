//! The retro look's 256 colours, and a frame brought into them.

mod fit;

use glam::Vec3;

pub(super) use fit::Histogram;

use crate::raster::Frame;

const SIZE: usize = 256;
/// The colours of the HUD, which should not depend on the level: its inks, its medals, the marks on
/// targets and the crosshairs.
const HUD_COLORS: [u32; 20] = [
    0x0a0d14, 0x1d2533, 0x2c3647, 0x3c4759, 0xb4c0d0, 0xffa226, 0xff6a5a, 0x6fee96, 0x48d0ff,
    0xd98a4e, 0xd5dde8, 0xffd23e, 0xffe94d, 0x30ff50, 0x30f0ff, 0xff3030, 0xff48f0, 0x0e1219,
    0xffb551, 0x805113,
];
/// Every mixture of these stands by for what the level did not show when it was looked at.
const SPARE_LEVELS: [u32; 4] = [0, 72, 160, 255];
/// The bits of each channel that choose a pixel's colour.
const BITS: u32 = 6;
/// No colour has its top byte set.
const UNKNOWN: u32 = u32::MAX;
/// What the dither adds to each channel. It only roughens the border between two near colours.
const DITHER: [[i16; 2]; 2] = [[-3, 1], [3, -1]];

#[derive(Debug, Default)]
pub(super) struct Palette {
    /// Each as `0xRRGGBB`, and as [`perceived`].
    colors: Vec<(u32, Vec3)>,
    /// The nearest colour to each [`cell`], once a pixel has asked for it.
    nearest: Vec<u32>,
}

impl Palette {
    pub fn fitted_to(histogram: &Histogram) -> Self {
        let spare = (0..64).map(|it| {
            [4, 2, 0].iter().fold(0, |rgb, shift| rgb << 8 | SPARE_LEVELS[it >> shift & 3])
        });
        let fixed = Vec::from_iter(HUD_COLORS.into_iter().chain(spare));
        let fitted = histogram.best_colors(&fixed, SIZE - fixed.len());
        let colors = Vec::from_iter(fixed.iter().chain(&fitted).map(|&rgb| (rgb, perceived(rgb))));
        let mut nearest = vec![UNKNOWN; 1 << (3 * BITS)];
        fixed.iter().for_each(|&rgb| nearest[cell(rgb)] = rgb);
        Self { colors, nearest }
    }

    pub fn is_empty(&self) -> bool {
        self.colors.is_empty()
    }

    /// Gives each pixel the nearest of its colours.
    pub fn apply(&mut self, frame: &mut Frame) {
        for pixel in frame.pixels_mut() {
            let known = &mut self.nearest[cell(*pixel)];
            if *known == UNKNOWN {
                // The middle of the cell, so that the answer does not depend on which pixel asked.
                let wanted = perceived(*pixel & 0xfc_fcfc | 0x02_0202);
                *known = self.colors[nearest(self.colors.iter().map(|it| it.1), wanted).0].0;
            }
            *pixel = *known;
        }
    }
}

/// Adds a faint checkerboard, which breaks up the bands that [`Palette::apply`] leaves in a gradient.
pub(super) fn dither(frame: &mut Frame) {
    let width = frame.width().max(1);
    for (row, steps) in frame.pixels_mut().chunks_mut(width).zip(DITHER.iter().cycle()) {
        for (x, pixel) in row.iter_mut().enumerate() {
            let nudged = |channel: u8| (i16::from(channel) + steps[x % 2]).clamp(0, 255) as u8;
            *pixel = u32::from_le_bytes(pixel.to_le_bytes().map(nudged));
        }
    }
}

fn cell(rgb: u32) -> usize {
    let channel = |shift: u32| rgb >> (shift + 8 - BITS) & ((1 << BITS) - 1);
    ((channel(16) << BITS | channel(8)) << BITS | channel(0)) as usize
}

/// How much the eye minds an error in red, green and blue.
const WEIGHTS: Vec3 = Vec3::new(0.9, 1.2, 0.75);

/// A colour in a space where distances are about as they look.
fn perceived(rgb: u32) -> Vec3 {
    WEIGHTS * Vec3::from([16, 8, 0].map(|shift| (rgb >> shift & 0xff) as f32))
}

fn packed(perceived: Vec3) -> u32 {
    let channels = (perceived / WEIGHTS).round().to_array();
    channels.iter().fold(0, |rgb, &channel| rgb << 8 | u32::from(channel as u8))
}

/// The index of the nearest of `colors`, and the square of its distance.
fn nearest(colors: impl Iterator<Item = Vec3>, wanted: Vec3) -> (usize, f32) {
    let distances = colors.map(|color| color.distance_squared(wanted)).enumerate();
    distances.fold((0, f32::INFINITY), |best, it| if it.1 < best.1 { it } else { best })
}
