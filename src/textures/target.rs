//! The faces of targets: rings round a number.

use glam::{UVec2, Vec2, Vec3};

use super::brush::{Plate, coverage, paint, rgb};
use crate::canvas::{Align, Canvas, Color, Face, Rect, Style, Typesetter};
use crate::raster::Image;

/// The outer edge of each ring, and last of the bull, as a share of the face.
const RADII: [f32; 5] = [0.9, 0.8, 0.7, 0.61, 0.53];
/// Half the width of the narrowest ring.
const HALF_RING: f32 = 0.04;

struct Palette {
    frame: Vec3,
    ground: Vec3,
    /// From the outside in, the bull last.
    rings: [Vec3; 5],
    number: Color,
}

const RED: Vec3 = rgb(0xff0008);
const BLUE: Vec3 = rgb(0x1c6cff);
const GREEN: Vec3 = rgb(0x009420);
const YELLOW: Vec3 = rgb(0xffe000);

const FRESH: Palette = Palette {
    frame: rgb(0x10141c),
    ground: Vec3::ONE,
    rings: [RED, BLUE, GREEN, YELLOW, Vec3::ZERO],
    number: Color::WHITE,
};

/// The negative of [`FRESH`], so that it differs in lightness and not just in hue.
const HIT: Palette = Palette {
    frame: YELLOW,
    ground: Vec3::ZERO,
    rings: [YELLOW, GREEN, BLUE, RED, Vec3::ONE],
    number: Color::BLACK,
};

/// A face of `size` texels. The rings stretch to fill it, but the number keeps its shape.
pub fn face(number: usize, size: UVec2, is_hit: bool) -> Image {
    let palette = if is_hit { &HIT } else { &FRESH };
    let mut image = rings(size, palette);
    write_number(&mut image, number, palette.number);
    image
}

/// The face of a target that counts only after `bounces`: a ball that rebounds, over how often it
/// must. The target's own number is small, in a corner.
pub fn carom_face(number: usize, bounces: u32, size: UVec2, is_hit: bool) -> Image {
    let [ground, ink] = if is_hit { [0xffe000, 0x10141c] } else { [0x5a1c9c, 0xffffff] };
    let (half, unit) = (size.as_vec2() / 2.0, size.min_element() as f32);
    let board = Plate::new(Rect::around(half, 2.0 * half - 0.05 * unit), 0.05 * unit, 1.0).sunk();
    let mut image = paint(size, |point| {
        let to_ring = ((point - half).length() - 0.43 * unit).abs() - 0.018 * unit;
        let color = rgb(ground).lerp(rgb(0xff70f0), coverage(to_ring));
        board.over(FRESH.frame, point, color)
    });
    let (mut typesetter, mut frame) = (Typesetter::default(), image.frame());
    let mut canvas = Canvas::new(&mut frame);
    let (at, ink) = (|x, y| half + unit * Vec2::new(x, y), Color::hex(ink));
    canvas.line(&[at(-0.2, -0.27), at(0.0, -0.075), at(0.13, -0.21)], 0.04 * unit, ink);
    canvas.line(&[at(-0.24, -0.035), at(0.24, -0.035)], 0.03 * unit, ink);
    canvas.disc(at(0.17, -0.25), 0.06 * unit, Color::hex(0xffa826));
    let style = |size: f32| Style::new(Face::Bold, size * unit).colored(ink).aligned(Align::Centre);
    let count = if bounces < 10 { style(0.36) } else { style(0.25) };
    typesetter.draw(&mut canvas, at(0.0, 0.17), count, format_args!("×{bounces}"));
    typesetter.draw(&mut canvas, Vec2::splat(0.115 * unit), style(0.12), number);
    image
}

fn rings(size: UVec2, palette: &Palette) -> Image {
    let half = size.as_vec2() / 2.0;
    let border = 0.05 * half.min_element();
    let board = Rect::around(half, 2.0 * (half - border));
    let board = Plate::new(board, 2.0 * border, 0.3 * border).sunk();
    paint(size, |point| {
        let place = (point - half) / half;
        let radius = place.length().max(f32::EPSILON);
        if radius > RADII[0] + HALF_RING {
            return board.over(palette.frame, point, palette.ground);
        }
        let texels_per_radius = radius / (place / half).length().max(f32::EPSILON);
        let nearest = RADII[1..].iter().filter(|&&inner| radius < inner + HALF_RING).count();
        let outer = nearest.checked_sub(1).map_or(palette.ground, |ring| palette.rings[ring]);
        outer.lerp(palette.rings[nearest], coverage((radius - RADII[nearest]) * texels_per_radius))
    })
}

fn write_number(image: &mut Image, number: usize, color: Color) {
    let mut typesetter = Typesetter::default();
    let mut frame = image.frame();
    let mut canvas = Canvas::new(&mut frame);
    let face = canvas.bounds();
    let text = number.to_string();
    let style = Style::new(Face::Bold, 1.0).colored(color).aligned(Align::Centre);
    // As large as it can be with the corners of its box inside the bull.
    let extent = Vec2::new(0.85 * typesetter.width(style, &text), 0.73);
    let size = 0.95 * RADII[4] / (extent / face.size()).length();
    typesetter.draw(&mut canvas, face.centre(), Style { size, ..style }, text);
}
