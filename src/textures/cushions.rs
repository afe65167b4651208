//! The surfaces of lively and dead cushions. Measures are in texels.

use glam::{UVec2, Vec2};

use super::brush::{cell, coverage, fbm, grain, ramp, rgb, square};
use crate::raster::Image;

/// Bright green rubber with raised pimples, as on a table-tennis bat.
pub fn rubber() -> Image {
    square(256, |point, uv| {
        let row = (point.y / 64.0).floor();
        let offset = cell(point + Vec2::X * 32.0 * row, 64.0).1 - 32.0;
        let sheet = rgb(0x12b84e) * (1.0 + 0.08 * fbm(uv, UVec2::splat(4), 3, 900));
        let shadow = ramp(25.0, 17.0, (offset - Vec2::new(2.0, 4.0)).length());
        let shine = ramp(16.0, 0.0, (offset + Vec2::new(5.0, 7.0)).length());
        let pimple = rgb(0x52ec70).lerp(rgb(0xc8ffb0), 0.8 * shine);
        (sheet * (1.0 - 0.3 * shadow)).lerp(pimple, coverage(offset.length() - 18.0))
    })
}

/// Dark felt, quilted in diamonds with a button at each crossing.
pub fn felt() -> Image {
    square(256, |point, uv| {
        let slanted = Vec2::new(point.x + point.y, point.x - point.y + 256.0);
        let to_seams = 64.0 - (cell(slanted, 128.0).1 - 64.0).abs();
        let puff = ramp(-8.0, 44.0, to_seams.x) * ramp(-8.0, 44.0, to_seams.y);
        let from_above = (cell(slanted, 128.0).1 - 64.0).dot(Vec2::new(-1.0, 1.0)) / 128.0;
        let nap = 0.1 * fbm(uv, UVec2::splat(16), 3, 910) + 0.12 * grain(point, 915);
        let cloth = rgb(0x5a5668) * (0.55 + puff.sqrt() * (0.45 + 0.25 * from_above) + nap);
        cloth.lerp(rgb(0x1c1a22), coverage(0.7 * (to_seams.length() - 7.0)))
    })
}
