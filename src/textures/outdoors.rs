//! The night and day rooms. Measures are in texels.

use glam::{UVec2, Vec2};

use super::brush::{cell, fbm, grain, noise, ramp, random, rgb, square};
use crate::raster::Image;

const SIDE: f32 = 512.0;

/// One spot in each square of a grid, at a random place within it.
struct Spot {
    /// From the spot to the point asked about.
    offset: Vec2,
    /// 0 to 1, more often small.
    size: f32,
}

impl Spot {
    /// The spot in the square of `point`. It keeps `margin` from the square's edges.
    #[inline]
    fn near(point: Vec2, spacing: f32, margin: f32, seed: u32) -> Self {
        let (index, within) = cell(point, spacing);
        let index = index & ((SIDE / spacing) as u32 - 1);
        let place = Vec2::new(random(index, seed), random(index, seed + 1));
        let offset = within - margin - place * (spacing - 2.0 * margin);
        Self { offset, size: random(index, seed + 2).powi(3) }
    }
}

/// Blue stars before a faint nebula.
pub fn stars() -> Image {
    square(SIDE as u32, |point, uv| {
        let haze = ramp(-0.3, 0.7, fbm(uv, UVec2::splat(4), 3, 10));
        let mut color = rgb(0x03040c).lerp(rgb(0x10163a), haze);
        for (spacing, reach, seed) in [(16.0, 1.0, 20), (64.0, 1.8, 30)] {
            let star = Spot::near(point, spacing, 3.0 * reach, seed);
            let distance = star.offset.length() / (reach * (0.6 + 0.4 * star.size));
            let light = ramp(1.0, 0.0, distance) * 1.5 + ramp(3.0, 0.0, distance) * 0.14;
            color += rgb(0xa8c8ff) * light * (0.1 * reach * reach + star.size);
        }
        color
    })
}

/// Dark rock with craters, lit from the top of the picture.
pub fn craters() -> Image {
    square(SIDE as u32, |point, uv| {
        let mut light = 1.0 + 0.42 * fbm(uv, UVec2::splat(8), 4, 40);
        light += 0.14 * grain(point, 45);
        for (spacing, shift, seed) in [(128.0, 0.0, 50), (64.0, 23.0, 60), (32.0, 9.0, 70)] {
            let crater = Spot::near(point + shift, spacing, 0.32 * spacing, seed);
            let offset = crater.offset / (spacing * (0.06 + 0.17 * crater.size));
            let distance = offset.length();
            let bowl = ramp(1.0, 0.85, distance);
            let rim = ramp(1.38, 1.0, distance) * (1.0 - bowl);
            light *= 1.0 + bowl * (0.42 * offset.y - 0.2) + rim * (0.1 - 0.25 * offset.y);
        }
        rgb(0x40434b) * light
    })
}

/// Clouds on blue, brighter on their upper sides.
pub fn clouds() -> Image {
    square(SIDE as u32, |_, uv| {
        let cells = UVec2::new(4, 8);
        let thickness = fbm(uv, cells, 5, 80);
        let above = fbm(uv + Vec2::new(0.0, 0.985), cells, 2, 80);
        let cloud = rgb(0xffffff).lerp(rgb(0xcfdcf0), ramp(0.0, 0.6, above));
        rgb(0x5aa2ee).lerp(cloud, ramp(-0.12, 0.36, thickness))
    })
}

/// A lawn mown in stripes, with daisies.
pub fn grass() -> Image {
    square(SIDE as u32, |point, uv| {
        let lushness = 0.5 + 0.7 * fbm(uv, UVec2::splat(8), 2, 90);
        let blades = noise(uv, UVec2::new(256, 64), 93) + noise(uv, UVec2::new(128, 256), 94);
        let stripe = ramp(58.0, 70.0, (cell(point, 256.0).1.x - 128.0).abs());
        let green = rgb(0x35712f).lerp(rgb(0x5c9438), lushness);
        let daisy = Spot::near(point, 32.0, 3.0, 95);
        let petals = ramp(2.2, 0.8, daisy.offset.length()) * ramp(0.5, 0.6, daisy.size);
        (green * (0.92 + 0.14 * blades + 0.14 * stripe)).lerp(rgb(0xf4f0d0), petals)
    })
}
