//! The game's sign: a ball glancing off a cushion.

use glam::Vec2;

use super::sheet::{AMBER, Sheet};
use crate::canvas::Color;

pub(super) fn draw_logo(sheet: &mut Sheet, centre: Vec2, scale: f32) {
    let at = |x, y| centre + Vec2::new(x, y) * scale;
    sheet.ring(centre, 20.0 * scale, 2.5 * scale, Color::WHITE);
    sheet.line(&[at(-12.0, -3.0), at(-3.0, 11.0), at(3.0, 1.0)], 2.5 * scale, Color::WHITE);
    sheet.disc(at(6.5, -5.5), 6.0 * scale, AMBER);
}
