//! Stone, brick and wood. Measures are in texels.

use glam::{UVec2, Vec2, Vec3, vec2};

use super::brush::{Plate, cell, coverage, fbm, grain, noise, ramp, random, rgb, square, warp};
use crate::canvas::Rect;
use crate::raster::Image;

/// Which piece of a running bond `point` is in, and where in it.
fn bond(point: Vec2, size: Vec2) -> (UVec2, Vec2) {
    let row = (point.y / size.y) as u32;
    let shifted = vec2((point.x + (row % 2) as f32 * size.x / 2.0) % 512.0, point.y);
    let index = (shifted / size).as_uvec2();
    (index, shifted - index.as_vec2() * size)
}

/// A piece of this size, with half a `joint` all round it.
fn piece(size: Vec2, joint: f32, bevel: f32) -> Plate {
    Plate::new(Rect::around(size / 2.0, size - joint), bevel, bevel)
}

/// Cast in forms, with the holes that their ties leave.
pub fn concrete() -> Image {
    square(512, |point, uv| {
        let size = vec2(256.0, 128.0);
        let index = (point / size).as_uvec2();
        let within = point - index.as_vec2() * size;
        let stains = 0.11 * fbm(uv, UVec2::splat(4), 5, 500)
            + 0.05 * noise(uv, UVec2::new(64, 4), 506) * ramp(128.0, 0.0, within.y);
        let pores = 0.07 * grain(point, 507) - 0.25 * ramp(0.494, 0.5, grain(point, 508));
        let cement = rgb(0xb6b4ae) * (0.96 + 0.07 * random(index, 509) + stains + pores);
        let color = piece(size, 1.2, 1.0).over(cement * 0.62, within, cement);
        let hole = vec2(if within.x < 128.0 { 48.0 } else { 208.0 }, 64.0);
        Plate::round(hole, 4.5, 2.0).sunk().over(color, within, cement * 0.6)
    })
}

pub fn bricks() -> Image {
    square(512, |point, uv| {
        let size = vec2(64.0, 32.0);
        let (index, within) = bond(point, size);
        let rough = fbm(uv, UVec2::splat(64), 2, 510);
        let clay = rgb(0x9a4430).lerp(rgb(0xc8764c), random(index, 512));
        let clay = clay * (1.0 - 0.3 * ramp(0.8, 1.0, random(index, 513)) + 0.13 * rough);
        let color = piece(size, 3.6, 1.6).over(rgb(0xb0a490), within + 0.8 * rough, clay);
        color * (1.0 + 0.1 * noise(uv, UVec2::splat(4), 514) + 0.09 * grain(point, 515))
    })
}

/// Large, worn blocks of sandstone.
pub fn blocks() -> Image {
    square(512, |point, uv| {
        let size = vec2(128.0, 64.0);
        let (index, within) = bond(point, size);
        let rough = fbm(uv, UVec2::splat(16), 4, 520);
        let relief = fbm(uv + vec2(0.0, 0.004), UVec2::splat(16), 4, 520) - rough;
        let stone = rgb(0xb8a484).lerp(rgb(0xdac8a4), random(index, 525));
        let stone = stone * (1.0 + 0.09 * rough + 0.3 * relief + 0.05 * grain(point, 526));
        piece(size, 3.0, 3.0).over(rgb(0x6e6250), within + 1.8 * rough, stone)
    })
}

/// Glazed, as in a swimming bath.
pub fn tiles() -> Image {
    square(256, |point, _| {
        let (index, within) = cell(point, 32.0);
        let glaze = rgb(0xdfe9ec).lerp(rgb(0x6cb4cc), random(index, 530).powi(5));
        let glaze = glaze * (1.02 - 0.07 * within.y / 32.0);
        piece(Vec2::splat(32.0), 1.6, 1.2).over(rgb(0x84949a), within, glaze)
    })
}

/// Marble of the two colours, whose figure differs with `index`.
fn veined(uv: Vec2, index: UVec2, [ground, vein]: [Vec3; 2]) -> Vec3 {
    let uv = uv + vec2(random(index, 540), random(index, 541));
    let swirl = fbm(vec2(uv.x + uv.y, uv.y), UVec2::new(4, 2), 5, 542);
    let veins = 0.5 * ramp(0.025, 0.0, swirl.abs()) + 0.3 * ramp(0.25, 0.0, swirl.abs());
    ground.lerp(vein, veins * (0.7 + 0.5 * noise(uv, UVec2::splat(8), 548)))
}

const WHITE_MARBLE: [Vec3; 2] = [rgb(0xe2dfd8), rgb(0x868c98)];
const BLACK_MARBLE: [Vec3; 2] = [rgb(0x272c34), rgb(0x66767a)];

pub fn marble() -> Image {
    square(512, |point, uv| {
        let (index, within) = cell(point, 256.0);
        let stone = veined(uv, index, WHITE_MARBLE);
        piece(Vec2::splat(256.0), 1.2, 0.8).over(rgb(0x8c8a86), within, stone)
    })
}

pub fn checker() -> Image {
    square(512, |point, uv| {
        let (index, within) = cell(point, 128.0);
        let is_white = (index.x + index.y).is_multiple_of(2);
        let stone = veined(uv, index, if is_white { WHITE_MARBLE } else { BLACK_MARBLE });
        piece(Vec2::splat(128.0), 1.2, 0.8).over(rgb(0x605e5c), within, stone)
    })
}

/// Timber whose grain runs along x. Each `lot` is another board.
fn timber(uv: Vec2, lot: f32) -> Vec3 {
    let uv = uv + lot;
    let rings = noise(warp(uv, 4, 0.012, 550), UVec2::new(2, 128), 552);
    let wood = rgb(0x94602f).lerp(rgb(0xc4945a), lot);
    wood * (1.0 + 0.11 * rings + 0.05 * noise(uv, UVec2::new(32, 256), 553))
}

fn nail(under: Vec3, point: Vec2, at: Vec2, radius: f32) -> Vec3 {
    Plate::round(at, radius, 0.8).over(under, point, rgb(0x4a4642))
}

pub fn planks() -> Image {
    square(512, |point, uv| {
        let (size, row) = (vec2(256.0, 32.0), (point.y / 32.0) as u32);
        let along = (point.x + (row * 5 % 8 * 32) as f32) % 512.0;
        let within = vec2(along % 256.0, point.y % 32.0);
        let wood = timber(uv, random(UVec2::new((along / 256.0) as u32, row), 555));
        let color = piece(size, 1.4, 1.0).over(rgb(0x30200f), within, wood);
        nail(color, (within - size / 2.0).abs(), vec2(120.0, 7.0), 1.5)
    })
}

/// One side of a crate: boards behind a frame and a brace.
pub fn crate_side() -> Image {
    const GAP: Vec3 = rgb(0x2a1a0c);
    square(256, |point, uv| {
        let (across, down) = (uv / 2.0, vec2(uv.y, uv.x) / 2.0);
        let (index, within) = cell(point + 20.0, 42.0);
        let board = timber(down, 0.2 + 0.4 * random(UVec2::splat(index.x), 560)) * 0.86;
        let mut color = GAP.lerp(board, coverage(1.0 - within.x.min(42.0 - within.x)));
        let slant = vec2(point.x - point.y + 256.0, point.x + point.y) * 0.707;
        let brace = Plate::new(Rect::new(0.0, 164.0, 362.0, 34.0), 0.0, 2.5);
        color = brace.over(color, slant, timber(slant / 512.0, 0.8));
        let folded = 128.0 - (point - 128.0).abs();
        let post = Plate::new(Rect::new(1.0, 0.0, 33.0, 256.0), 1.0, 2.5);
        color = post.over(color, folded, timber(down, 0.95));
        let rail = Plate::new(Rect::new(0.0, 1.0, 256.0, 33.0), 1.0, 2.5);
        color = rail.over(color, folded, timber(across, 0.9));
        let cap = Plate::new(Rect::new(0.0, 0.0, 42.0, 42.0), 5.0, 2.0);
        color = cap.over(color, folded, rgb(0x76808c) * (1.0 + 0.1 * grain(point, 561)));
        nail(color, folded, Vec2::splat(21.0), 5.0)
    })
}
