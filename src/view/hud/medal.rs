//! How medals look.

use glam::Vec2;

use super::sheet::{EDGE, INK, MUTED, Sheet};
use crate::canvas::{Align, Color, Face, Style};
use crate::levels::Medal;

pub(super) fn medal_name(medal: Medal) -> &'static str {
    ["BRONZE", "SILVER", "GOLD", "AUTHOR"][medal as usize]
}

pub(super) fn medal_color(medal: Medal) -> Color {
    Color::hex([0xd98a4e, 0xd5dde8, 0xffd23e, 0x3fe0a8][medal as usize])
}

/// Its place is on it, so that it can be told without colour.
pub(super) fn draw_medal(sheet: &mut Sheet, centre: Vec2, radius: f32, medal: Medal, is_won: bool) {
    let style = Style::new(Face::Bold, 1.1 * radius).aligned(Align::Centre);
    if is_won {
        sheet.disc(centre, radius, medal_color(medal));
        sheet.ring(centre, 0.84 * radius, 0.07 * radius, INK.faded(0.35));
    } else {
        sheet.ring(centre, radius, 2.0, EDGE);
    }
    sheet.text(
        centre,
        style.colored(if is_won { INK } else { MUTED }),
        ["3", "2", "1", "A"][medal as usize],
    );
}
