//! Cards that come and go: notices, hints and the progress of a load.

use glam::Vec2;

use super::sheet::{AMBER, EDGE, INK, MARGIN, Sheet};
use crate::canvas::{Align, Face, Rect, Style};

const PADDING: Vec2 = Vec2::new(16.0, 7.0);
/// Longer lines are hard to follow.
const WIDEST: f32 = 900.0;
/// A hint is no wider than this, unless it would then reach up into the middle third of the window.
const HINT_WIDTH: f32 = 430.0;
const NOTICE_SIZE: f32 = 16.0;

/// A text on a card. Notices name files, so a long one takes more lines rather than lose its end.
struct TextCard<'a> {
    text: &'a str,
    style: Style,
    line_height: f32,
    wrapped_at: f32,
    size: Vec2,
}

impl<'a> TextCard<'a> {
    fn new(sheet: &Sheet, text: &'a str, type_size: f32, room: Rect) -> Self {
        let style = Style::new(Face::Regular, type_size).aligned(Align::Centre);
        let widest = room.size().x.min(WIDEST) - 2.0 * PADDING.x;
        let (line_height, wrapped_at) =
            (type_size + 5.0, sheet.balanced_width(style, text, widest));
        let size = sheet.measure(style, text, wrapped_at, line_height) + 2.0 * PADDING;
        Self { text, style, line_height, wrapped_at, size }
    }

    fn at_foot_of(&self, room: Rect) -> Rect {
        Rect::around(room.centre().with_y(room.max.y - self.size.y / 2.0), self.size)
    }

    fn write_on(&self, sheet: &mut Sheet, card: Rect) {
        let area = Vec2::new(self.wrapped_at, self.size.y - 2.0 * PADDING.y);
        sheet.paragraph(Rect::around(card.centre(), area), self.style, self.text, self.line_height);
    }
}

/// Takes its room from the foot of `free`.
pub(super) fn draw_hint(sheet: &mut Sheet, hint: &str, type_size: f32, free: &mut Rect) {
    let text = TextCard::new(sheet, hint, type_size, *free);
    let card = text.at_foot_of(*free);
    sheet.card(card);
    text.write_on(sheet, card);
    free.max.y = card.min.y - MARGIN;
}

/// In the lower left corner of `room`, with a bar down its side to catch the eye. Returns its card.
pub(super) fn draw_side_hint(sheet: &mut Sheet, hint: &str, room: Rect) -> Rect {
    let narrow = Rect { max: room.max.with_x(room.max.x.min(room.min.x + HINT_WIDTH)), ..room };
    let mut text = TextCard::new(sheet, hint, 18.0, narrow);
    if room.max.y - text.size.y < sheet.size().y * 2.0 / 3.0 {
        text = TextCard::new(sheet, hint, 16.0, room);
    }
    text.style = text.style.aligned(Align::Left);
    let card = Rect::new(room.min.x, room.max.y - text.size.y, text.size.x, text.size.y);
    sheet.card(card);
    sheet.rect(Rect::new(card.min.x + 6.0, card.min.y + 8.0, 3.0, text.size.y - 16.0), 1.5, AMBER);
    let area = Vec2::new(text.wrapped_at, text.size.y - 2.0 * PADDING.y);
    let area = Rect { min: card.min + PADDING, max: card.min + PADDING + area };
    sheet.paragraph(area, text.style, text.text, text.line_height);
    card
}

/// At the foot of `free`. One that is too long for that hangs from the top of the window, where it
/// may hide a page's heading but not its buttons.
pub(super) fn draw_notice(sheet: &mut Sheet, notice: &str, free: Rect) {
    let text = TextCard::new(sheet, notice, NOTICE_SIZE, free);
    let mut room = free;
    if text.size.y > free.size().y {
        room.max.y = MARGIN + text.size.y;
    }
    let card = text.at_foot_of(room);
    sheet.rect(card, 10.0, INK);
    sheet.outline(card, 10.0, EDGE);
    text.write_on(sheet, card);
}

pub(super) fn draw_progress(sheet: &mut Sheet, share: f32) {
    // A retro page leaves no room for a card above it.
    if sheet.scale().is_retro() {
        return sheet.gauge(Rect::new(0.0, 0.0, sheet.size().x, 6.0), share, AMBER);
    }
    let card = Rect::new(sheet.size().x / 2.0 - 100.0, MARGIN, 200.0, 46.0);
    sheet.card(card);
    let style = Style::new(Face::Regular, 15.0).aligned(Align::Centre);
    sheet.text(card.centre() - Vec2::Y * 7.0, style, "Loading");
    sheet.gauge(Rect::new(card.min.x + 16.0, card.max.y - 14.0, 168.0, 4.0), share, AMBER);
}
