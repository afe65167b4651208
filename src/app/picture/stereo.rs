//! Two eyes: parallel cameras with no convergence, as in Microsoft's sample.

use glam::Vec3;

use super::Stereo;
use crate::raster::{Camera, Frame, parallel};

/// The pixels that a thread merges at a time.
const SHARE: usize = 1 << 15;

/// Whose view a pane shows.
#[derive(Clone, Copy, Debug)]
pub(super) enum Eye {
    Middle,
    Left,
    Right,
    /// The left eye's in red and the right eye's in cyan.
    Both,
}

impl Eye {
    /// One for each pane, from the left.
    pub fn of(stereo: Stereo) -> &'static [Self] {
        match stereo {
            Stereo::Off => &[Self::Middle],
            Stereo::RedCyan => &[Self::Both],
            Stereo::SideBySide => &[Self::Left, Self::Right],
        }
    }
}

/// How far each eye is from the middle, in metres, for a picture `aspect` times as wide as high.
pub fn eye_offset(aspect: f32) -> f32 {
    // The viewer and the screen that the sample assumes, in inches.
    const DIAGONAL: f32 = 22.0;
    const PIXELS_ACROSS: f32 = 1920.0;
    const HALF_EYE_GAP: f32 = 0.625;
    const FAR_FUSING_DISTANCE: f32 = 85.0;
    const COMFORT_ANGLE: f32 = 0.8_f32.to_radians();

    let width = DIAGONAL * aspect / aspect.hypot(1.0);
    let far = FAR_FUSING_DISTANCE * (1.0 - width / (2.0 * PIXELS_ACROSS * HALF_EYE_GAP));
    let near = HALF_EYE_GAP / libm::tanf(COMFORT_ANGLE / 2.0);
    2.0 / aspect * HALF_EYE_GAP * (near - far) / far
}

pub(super) fn to_right_eye(camera: Camera, [width, height]: [usize; 2]) -> Vec3 {
    camera.up.cross(camera.forward).normalize_or_zero() * eye_offset(width as f32 / height as f32)
}

/// The left eye gets lightness, not its red alone, or blue and green things would be black to it.
pub(super) fn merge_red_cyan(left: &mut Frame, right: &Frame) {
    let shares = left.pixels_mut().chunks_mut(SHARE).zip(right.pixels().chunks(SHARE));
    parallel::for_each(shares, |(left, right)| {
        for (left, right) in left.iter_mut().zip(right) {
            let [red, green, blue] = [16, 8, 0].map(|shift| *left >> shift & 0xff);
            let lightness = (77 * red + 150 * green + 29 * blue) >> 8;
            *left = lightness << 16 | right & 0xffff;
        }
    });
}
