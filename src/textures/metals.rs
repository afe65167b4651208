//! Bare and painted metal, glass and glowing panels. Measures are in texels.

use glam::{UVec2, Vec2, Vec3, vec2};

use super::brush::{Plate, cell, coverage, fbm, grain, noise, ramp, random, rgb, square};
use crate::canvas::Rect;
use crate::raster::Image;

const SEAM: Vec3 = rgb(0x2a3038);

/// A square plate with a bolt `inset` from each corner.
fn bolted(within: Vec2, side: f32, inset: f32, color: Vec3) -> Vec3 {
    let middle = Vec2::splat(side / 2.0);
    let plate = Plate::new(Rect::around(middle, Vec2::splat(side - 2.5)), 4.0, 2.0);
    let bolt = middle + (middle - inset).copysign(within - middle);
    Plate::round(bolt, 3.5, 1.5).over(plate.over(SEAM, within, color), within, color * 0.8)
}

/// Nearly white, so that they take any tint.
pub fn panels() -> Image {
    square(512, |point, uv| {
        let (index, within) = cell(point, 256.0);
        let wear = 0.04 * fbm(uv, UVec2::new(8, 4), 3, 600) + 0.015 * grain(point, 604);
        let paint = rgb(0xd6dbe0) * (1.03 - 0.07 * within.y / 256.0 + wear);
        if index.x == index.y {
            let field = Plate::new(Rect::new(34.0, 34.0, 188.0, 188.0), 10.0, 1.5).sunk();
            return field.over(bolted(within, 256.0, 16.0, paint), within, paint * 0.94);
        }
        let (index, within) = cell(point, 128.0);
        let paint = paint * (0.9 + 0.1 * random(index, 605));
        let color = bolted(within, 128.0, 13.0, paint);
        if index != UVec2::new(3, 1) {
            return color;
        }
        let row = ((within.y - 40.0) / 12.0).round().clamp(0.0, 4.0);
        let vent = Rect::new(30.0, 37.5 + 12.0 * row, 68.0, 5.0);
        Plate::new(vent, 2.5, 1.0).sunk().over(color, within, SEAM * 1.6)
    })
}

pub fn hazard() -> Image {
    square(256, |point, uv| {
        let to_edge = ((point.x + point.y) % 128.0 - 64.0).abs() - 32.0;
        let paint = rgb(0xf4bc14).lerp(rgb(0x212226), coverage(to_edge * 0.6));
        let wear = fbm(uv, UVec2::splat(8), 4, 610);
        paint.lerp(rgb(0x77756f), 0.7 * ramp(0.42, 0.55, wear)) * (1.0 + 0.1 * wear)
    })
}

/// Six-sided plates, a few of them with a light in the middle.
pub fn hex() -> Image {
    // Rows are 1% too far apart, so that a whole number of them fits.
    const PERIOD: Vec2 = vec2(512.0 / 7.0, 128.0);
    square(512, |point, uv| {
        let lattice = |shift: f32| {
            let index = (point / PERIOD + shift).floor();
            (index.as_uvec2() % UVec2::new(7, 4), point - (index + 0.5 - shift) * PERIOD)
        };
        let (even, odd) = (lattice(0.0), lattice(0.5));
        let is_even = even.1.length() < odd.1.length();
        let (index, offset) = if is_even { even } else { odd };
        let lot = random(index, 620 + u32::from(is_even));
        let reach = offset.x.abs().max(offset.abs().dot(vec2(0.496, 0.868)));
        let inside = PERIOD.x / 2.0 - reach;
        let steel = rgb(0x66748a) * (0.88 + 0.22 * lot + 0.06 * noise(uv, UVec2::splat(16), 622));
        let bevel = 1.0 - 0.3 * ramp(5.0, 3.0, inside) * offset.y / reach.max(1.0);
        let color = rgb(0x161b24).lerp(steel * bevel, coverage(1.5 - inside));
        let lamp = coverage((reach - 11.0).abs() - 1.8) * f32::from(lot > 0.86);
        color.lerp(rgb(0x7ce4ff), lamp)
    })
}

pub fn rust() -> Image {
    square(512, |point, uv| {
        let within = cell(point, 256.0).1;
        let seams = ramp(90.0, 128.0, (within - 128.0).abs().max_element());
        let decay = fbm(uv, UVec2::splat(8), 5, 630) + 0.25 * seams;
        let runs = noise(uv, UVec2::new(64, 4), 636);
        let crust = rgb(0x5e3420).lerp(rgb(0xb0642c), 0.5 + fbm(uv, UVec2::splat(32), 3, 637));
        let steel = rgb(0x5f7876).lerp(crust, ramp(-0.3, 0.15, decay + 0.14 * runs));
        bolted(within, 256.0, 14.0, steel * (1.0 + 0.12 * grain(point, 641)))
    })
}

/// Bright lines on the dark, a metre apart.
pub fn grid() -> Image {
    square(256, |point, _| {
        let to_line =
            |side: f32| (side / 2.0 - (cell(point, side).1 - side / 2.0).abs()).min_element();
        let (major, minor) = (to_line(128.0), to_line(32.0));
        let glow = 0.22 * ramp(14.0, 0.0, major) + 0.1 * coverage(minor - 0.8);
        (rgb(0x0a1020) + rgb(0x20a0ff) * glow).lerp(rgb(0x58e0ff), coverage(major - 1.8))
    })
}

/// White, with just enough mottle to show its size.
pub fn plain() -> Image {
    square(128, |point, uv| {
        Vec3::splat(0.86 + 0.025 * fbm(uv, UVec2::splat(4), 3, 650) + 0.02 * grain(point, 654))
    })
}

pub fn brushed() -> Image {
    square(128, |_, uv| Vec3::splat(0.92 + 0.07 * noise(uv, UVec2::new(2, 128), 660)))
}

/// White, with the slanting glints by which a pane is seen.
pub fn glass() -> Image {
    square(128, |point, _| {
        let along = (point.x + point.y) % 128.0;
        let glint = |middle: f32, half: f32| ramp(half + 2.0, half, (along - middle).abs());
        rgb(0x86b4c8).lerp(Vec3::ONE, 0.7 * glint(48.0, 7.0) + 0.5 * glint(66.0, 1.0))
    })
}

pub fn white() -> Image {
    square(4, |_, _| Vec3::ONE)
}
