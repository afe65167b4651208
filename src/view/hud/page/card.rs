//! A level in a list: its picture over its name, its best time and its medal.

use std::sync::Arc;

use super::Thumbnail;
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::levels::Medal;
use crate::view::hud::medal::{draw_medal, medal_color};
use crate::view::hud::sheet::{AMBER, INK, MUTED, Sheet};

/// The room under the picture.
pub(super) const CAPTION_HEIGHT: f32 = 44.0;
const BORDER: f32 = 4.0;
const MEDAL_RADIUS: f32 = 13.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub picture: Arc<Thumbnail>,
    /// The line under the name.
    pub figures: String,
}

impl Card {
    /// `best` and `is_outdated` are as in [`Widget::Level`](super::Widget::Level).
    pub(super) fn draw(
        &self,
        sheet: &mut Sheet,
        area: Rect,
        name: &str,
        (best, is_outdated): (Option<Option<Medal>>, bool),
        has_focus: bool,
    ) {
        let inside = area.grown(-BORDER);
        let frame = Rect { max: inside.max.with_y(area.max.y - CAPTION_HEIGHT), ..inside };
        match self.picture.image() {
            Some(image) => sheet.picture(frame, image),
            None => sheet.block(frame, INK.faded(0.6)),
        }
        let line = |top| Rect::new(inside.min.x + 2.0, top, inside.size().x - 4.0, 20.0);
        let style = match has_focus {
            true => Style::new(Face::Bold, 16.0).colored(AMBER),
            false => Style::new(Face::Regular, 16.0),
        };
        sheet.fitted_text(line(frame.max.y + 2.0), style, name);
        let color = if best.is_some() && !is_outdated { Color::WHITE } else { MUTED };
        let style = Style::new(Face::Regular, 14.0).colored(color);
        sheet.fitted_text(line(frame.max.y + 21.0), style, &self.figures);

        let Some(medal) = best else { return };
        let centre = frame.max - MEDAL_RADIUS - 5.0;
        sheet.disc(centre, MEDAL_RADIUS + 2.0, INK);
        match medal {
            Some(medal) if is_outdated => {
                draw_medal(sheet, centre, MEDAL_RADIUS, medal, false);
                sheet.ring(centre, MEDAL_RADIUS, 2.0, medal_color(medal));
            }
            Some(medal) => draw_medal(sheet, centre, MEDAL_RADIUS, medal, true),
            None => {
                let style = Style::new(Face::Bold, 18.0).aligned(Align::Centre).colored(color);
                sheet.text(centre, style, "✓");
            }
        }
    }
}
