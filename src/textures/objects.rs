//! The surfaces of pillars and balls.

use glam::UVec2;

use super::brush::{cell, coverage, fbm, noise, paint, ramp, rgb, square};
use crate::raster::Image;

/// Brushed blue-grey steel in sections, each joined to the next by a collar with an amber band.
pub fn metal() -> Image {
    let size = UVec2::new(128, 512);
    paint(size, |point| {
        let uv = point / size.as_vec2();
        let brushing = noise(uv, UVec2::new(128, 4), 100) + noise(uv, UVec2::new(16, 2), 101);
        let steel = rgb(0x73808a) * (0.95 + 0.07 * brushing);
        let to_joint = 64.0 - (cell(point, 128.0).1.y - 64.0).abs();
        let shaded = steel * (0.75 + 0.25 * ramp(6.0, 14.0, to_joint));
        let collar = shaded.lerp(rgb(0x1c222b), coverage(to_joint - 7.0));
        collar.lerp(rgb(0xff9a1f), coverage(to_joint - 2.0))
    })
}

/// Rough, mottled sand. The ball's material turns it orange.
pub fn sand() -> Image {
    square(128, |_, uv| rgb(0xfff2cc) * (1.0 + 0.16 * fbm(uv, UVec2::new(8, 16), 3, 110)))
}
