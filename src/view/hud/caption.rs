//! The words over the viewer's picture.

use glam::{Vec2, vec2};

use super::sheet::{ALARM, AMBER, MARGIN, MUTED, Sheet};
use crate::canvas::{Face, Rect, Style, Typesetter};
use crate::raster::Frame;

const TITLE: Style = Style::new(Face::Bold, 17.0);
const TEXT: Style = Style::new(Face::Regular, 14.0);
const ERROR: Style = Style::new(Face::Regular, 15.0).colored(ALARM);
const LINE: f32 = 19.0;
const PADDING: f32 = 10.0;
/// A long name is set smaller, to keep its card from covering the model.
const WIDEST: f32 = 280.0;

#[derive(Debug)]
pub struct Caption {
    pub title: String,
    pub detail: String,
    /// Each key, and what it does.
    pub keys: Vec<(String, String)>,
    /// What has just happened, or is going on.
    pub news: Option<String>,
    pub errors: Vec<String>,
}

impl Caption {
    pub fn draw(&self, typesetter: &mut Typesetter, frame: &mut Frame) {
        let Some(mut sheet) = Sheet::new(frame, typesetter) else { return };
        let width = sheet.text_width(TITLE, &self.title).max(sheet.text_width(TEXT, &self.detail));
        let width = width.min(WIDEST);
        let corner = card(&mut sheet, MARGIN, vec2(width, 2.0 * LINE));
        sheet.fitted_text(line(corner, 0, width), TITLE, &self.title);
        sheet.fitted_text(line(corner, 1, width), TEXT.colored(MUTED), &self.detail);
        self.draw_keys(&mut sheet);
        if let Some(news) = &self.news {
            let left = 2.0 * (MARGIN + PADDING) + width + PADDING;
            let room = (sheet.size().x - left - MARGIN - PADDING).max(0.0);
            let width = sheet.text_width(TEXT, news).min(room);
            let place = line(vec2(left + room - width, MARGIN + PADDING), 0, width);
            sheet.card(place.grown(PADDING));
            sheet.fitted_text(place, TEXT.colored(AMBER), news);
        }
        if !self.errors.is_empty() {
            let text = self.errors.join("\n");
            let room = sheet.size().x - 2.0 * (MARGIN + PADDING);
            let height = sheet.measure(ERROR, &text, room, LINE).y;
            let corner = card(&mut sheet, 2.0 * (MARGIN + PADDING + LINE), vec2(room, height));
            sheet.paragraph(Rect::new(corner.x, corner.y, room, height), ERROR, &text, LINE);
        }
    }

    fn draw_keys(&self, sheet: &mut Sheet) {
        let widths = self.keys.iter().map(|(key, does)| {
            vec2(sheet.text_width(TEXT, key) + PADDING, sheet.text_width(TEXT, does).min(WIDEST))
        });
        let widths = widths.fold(Vec2::ZERO, Vec2::max);
        let size = vec2(widths.element_sum(), self.keys.len() as f32 * LINE);
        let corner = card(sheet, sheet.size().y - MARGIN - 2.0 * PADDING - size.y, size);
        for (index, (key, does)) in self.keys.iter().enumerate() {
            sheet.fitted_text(line(corner, index, widths.x), TEXT.colored(AMBER), key);
            sheet.fitted_text(line(corner + Vec2::X * widths.x, index, widths.y), TEXT, does);
        }
    }
}

/// Draws a card at the left edge with room for `size`, and returns where that room starts.
fn card(sheet: &mut Sheet, top: f32, size: Vec2) -> Vec2 {
    let inside = Rect::new(MARGIN + PADDING, top + PADDING, size.x, size.y);
    sheet.card(inside.grown(PADDING));
    inside.min
}

fn line(corner: Vec2, index: usize, width: f32) -> Rect {
    Rect::new(corner.x, corner.y + index as f32 * LINE, width, LINE)
}
