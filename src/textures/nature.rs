//! Rock, snow, sand, lava, cloth and water. Measures are in texels.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, vec2};

use super::brush::{Voronoi, fbm, grain, noise, ramp, rgb, square, warp};
use crate::raster::Image;

/// The height of rough ground, and how much it leans toward the top of the picture.
fn bumps(uv: Vec2, cells: u32, layers: u32, seed: u32) -> (f32, f32) {
    let height = |uv| fbm(uv, UVec2::splat(cells), layers, seed);
    let here = height(uv);
    (here, height(uv + vec2(0.002, 0.005)) - here)
}

pub fn rock() -> Image {
    square(512, |point, uv| {
        let slab = Voronoi::at(warp(uv, 8, 0.035, 700), 4, 710);
        let (height, lean) = bumps(uv, 8, 5, 715);
        let facet = slab.offset.dot(vec2(0.25 * (slab.random - 0.5), -0.24));
        let crack = 0.45 * ramp(0.03, 0.0, slab.depth) + 0.12 * ramp(0.2, 0.0, slab.depth);
        let stone = rgb(0x84807c).lerp(rgb(0xa09484), slab.random + height);
        stone * (1.0 + facet + 0.1 * height + 0.7 * lean - crack + 0.07 * grain(point, 721))
    })
}

pub fn snow() -> Image {
    square(512, |point, uv| {
        let (height, lean) = bumps(uv, 4, 5, 730);
        let glitter = 0.12 * ramp(0.49, 0.5, grain(point, 736)) + 0.03 * grain(point, 737);
        rgb(0xb4c4dc).lerp(rgb(0xe8ecf2), 0.72 + 0.3 * height + 2.6 * lean) + glitter
    })
}

/// Sand that the wind has rippled.
pub fn dunes() -> Image {
    square(512, |point, uv| {
        let bent = warp(uv, 4, 0.07, 740);
        let phase = TAU * (14.0 * bent.y + 3.0 * bent.x);
        let ripple =
            (phase + 0.6 * phase.sin()).sin() * (0.6 + 0.4 * noise(uv, UVec2::splat(4), 750));
        let sand = rgb(0xcfa468).lerp(rgb(0xe2c088), 0.5 + fbm(uv, UVec2::splat(4), 2, 751));
        sand * (1.0 + 0.085 * ripple + 0.08 * grain(point, 754))
    })
}

/// Dark crust, adrift on what glows.
pub fn lava() -> Image {
    square(512, |_, uv| {
        let slab = Voronoi::at(warp(uv, 8, 0.04, 760), 8, 770);
        let rough = fbm(uv, UVec2::splat(32), 3, 775);
        let melt = 0.34 + 0.26 * noise(uv, UVec2::splat(4), 779);
        let heat = ramp(melt + 0.2, -0.05, slab.depth + 0.1 * rough);
        let crust = rgb(0x381410) * (1.0 + 0.7 * rough);
        let glow = rgb(0xe03808).lerp(rgb(0xffd040), ramp(0.55, 1.05, heat));
        crust.lerp(glow, ramp(0.0, 0.6, heat))
    })
}

/// The green cloth of a billiard table.
pub fn baize() -> Image {
    square(256, |point, uv| {
        let nap = 0.06 * fbm(uv, UVec2::splat(4), 4, 780) + 0.1 * grain(point, 785);
        rgb(0x1f8050) * (1.0 + nap)
    })
}

/// The net of light in shallow water.
pub fn ripples() -> Image {
    square(256, |_, uv| {
        let net = Voronoi::at(warp(uv, 4, 0.09, 790), 4, 800).depth;
        let light = 0.45 * ramp(0.1, 0.0, net) + 0.3 * ramp(0.5, 0.0, net);
        rgb(0x1470b4).lerp(Vec3::new(0.6, 0.9, 1.0), light)
    })
}
