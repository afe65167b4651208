//! The default room: a shooting range of steel panels. Measures are in texels.

use glam::{UVec2, Vec2, Vec3};

use super::brush::{Plate, cell, fbm, grain, noise, ramp, random, rgb, square};
use crate::canvas::Rect;
use crate::raster::Image;

const SIDE: f32 = 512.0;
const SEAM: Vec3 = rgb(0x14181f);
const AMBER: Vec3 = rgb(0xffa826);
/// The texture coordinates v between which the walls have their rail of lamps.
pub const LAMP_RAIL: [f32; 2] = [1.0 / SIDE, 29.0 / SIDE];

/// A row of slate panels over a row of pale ones. A classic wall shows slate, pale, slate.
pub fn walls() -> Image {
    square(SIDE as u32, |point, uv| {
        let (index, within) = cell(point, 256.0);
        let panel = if index.y == 0 { slate_panel(index.x, within) } else { pale_panel(within) };
        let stains = fbm(uv, UVec2::new(8, 4), 2, 1);
        panel * (1.0 + 0.05 * stains + 0.025 * grain(point, 2))
    })
}

fn pale_panel(point: Vec2) -> Vec3 {
    let paint = rgb(0xd3dbe6) * (1.04 - 0.1 * point.y / 256.0);
    let panel = Plate::new(Rect::new(1.0, 1.0, 254.0, 254.0), 4.0, 2.0);
    let field = Plate::new(Rect::new(36.0, 36.0, 184.0, 184.0), 14.0, 1.5).sunk();
    let color = field.over(panel.over(SEAM, point, paint), point, paint * 0.94);
    let block = point.map(|along| if along < 128.0 { 19.0 } else { 237.0 });
    Plate::new(Rect::around(block, Vec2::splat(12.0)), 2.0, 1.5).over(color, point, paint)
}

fn slate_panel(column: u32, point: Vec2) -> Vec3 {
    let paint = rgb(0x5c7699) * (1.08 - 0.2 * point.y / 256.0);
    if point.y < 30.0 {
        let rail = Plate::new(Rect::new(-8.0, 1.0, 272.0, 28.0), 0.0, 2.0);
        let strip = Plate::new(Rect::new(14.0, 10.0, 228.0, 10.0), 5.0, 1.0).sunk();
        let color = rail.over(SEAM, point, rgb(0x2a3340));
        let glow = ramp(9.0, 0.0, (point.y - 15.0).abs() - 4.0) * 0.22;
        return strip.over(color + AMBER * glow, point, AMBER);
    }
    if point.y > 226.0 {
        let skirting = Plate::new(Rect::new(1.0, 227.0, 254.0, 28.0), 2.0, 2.0);
        return skirting.over(SEAM, point, rgb(0x303947));
    }
    let half = if point.x < 128.0 { 0.0 } else { 128.0 };
    let panel = Plate::new(Rect::new(half + 1.0, 31.0, 126.0, 194.0), 3.0, 2.0);
    let color = panel.over(SEAM, point, paint);
    if column == 0 {
        let row = ((point.y - 150.0) / 14.0).round().clamp(0.0, 3.0);
        let vent = Rect::new(half + 26.0, 147.0 + 14.0 * row, 76.0, 6.0);
        Plate::new(vent, 3.0, 1.0).sunk().over(color, point, rgb(0x222a36))
    } else {
        let place = ((point.x - half - 64.0) / 28.0).round().clamp(-1.0, 1.0);
        let block = Rect::around(Vec2::new(half + 64.0 + 28.0 * place, 64.0), Vec2::splat(16.0));
        Plate::new(block, 2.0, 2.0).over(color, point, paint * 1.12)
    }
}

/// Dark scratched plates, every other one with a tread.
pub fn floor() -> Image {
    square(SIDE as u32, |point, uv| {
        let (index, within) = cell(point, 128.0);
        let has_tread = (index.x + index.y).is_multiple_of(2);
        let scratches = noise(uv, UVec2::new(16, 512), 3) + noise(uv, UVec2::new(512, 16), 4);
        let wear = 0.1 * noise(uv, UVec2::splat(8), 5) + 0.08 * random(index, 6);
        let steel = if has_tread { rgb(0x4c4e55) } else { rgb(0x67625b) };
        let steel = steel * (0.96 + wear + 0.05 * scratches);
        let plate = Plate::new(Rect::new(1.0, 1.0, 126.0, 126.0), 4.0, 1.5);
        let color = plate.over(SEAM, within, steel);
        if has_tread { tread(color, within) } else { color }
    })
}

/// Short ribs, turned alternately.
fn tread(steel: Vec3, point: Vec2) -> Vec3 {
    if !Rect::new(8.0, 8.0, 112.0, 112.0).contains(point) {
        return steel;
    }
    let (index, within) = cell(point - 8.0, 14.0);
    let is_level = (index.x + index.y).is_multiple_of(2);
    let size = if is_level { Vec2::new(10.0, 3.5) } else { Vec2::new(3.5, 10.0) };
    Plate::new(Rect::around(Vec2::splat(7.0), size), 1.75, 0.9).over(steel, within, steel * 1.22)
}

/// Plates round a ring of light, with a lit slot across the disc inside it.
pub fn ceiling() -> Image {
    const LAMP: Vec3 = rgb(0xf2f8ff);
    // The classic ceiling starts at u = -0.15 and ends at 1.25, which puts its middle here.
    let centre = Vec2::new(0.55, 0.55) * SIDE;
    let slot = Rect::around(centre, Vec2::new(16.0, 130.0));
    square(SIDE as u32, |point, _| {
        let (index, within) = cell(point - centre + 2.0 * SIDE, 128.0);
        let steel = rgb(0x333b49) * (0.92 + 0.16 * random(index % 4, 7));
        let plate = Plate::new(Rect::new(1.0, 1.0, 126.0, 126.0), 3.0, 1.5);
        let mut color = plate.over(SEAM, within, steel);
        color = Plate::round(centre, 138.0, 3.0).over(color, point, rgb(0x242a35));
        color = Plate::round(centre, 100.0, 2.5).over(color, point, rgb(0x3d4757));
        let to_ring = (point.distance(centre) - 118.0).abs() - 7.0;
        let to_lamp = to_ring.min(slot.distance(point, 8.0));
        let glow = 0.3 * ramp(16.0, -8.0, to_lamp) + 0.16 * ramp(100.0, -30.0, to_lamp);
        // Seen from close by, a sharper edge would show the texels as steps.
        (color + rgb(0xa9cdff) * glow).lerp(LAMP, ramp(1.6, -1.6, to_lamp))
    })
}
