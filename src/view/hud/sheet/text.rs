//! Words on a sheet: measured, fitted, wrapped and drawn.

use std::fmt::{self, Display, Write};
use std::iter::successors;

use glam::Vec2;

use super::{INK, Sheet};
use crate::canvas::{Align, Rect, Style, Typesetter};
use crate::view::hud::proof::MarkKind;

/// Smaller type cannot be read at 640x480.
const SMALLEST_TYPE: f32 = 12.5;
/// The least distance between two lines of a pixel font, in the heights of its capitals.
const PIXEL_LEADING: f32 = 1.4;

impl Sheet<'_> {
    pub fn text(&mut self, anchor: Vec2, style: Style, text: impl Display) {
        self.set(anchor, self.font(style), text);
    }

    /// Text with a dark edge in place of a card, which would hide the scene.
    pub fn label(&mut self, anchor: Vec2, style: Style, text: impl Display) {
        if self.proof.is_some() {
            let area = self.text_area(anchor, style, &text);
            return self.note(area, || MarkKind::Label(text.to_string()));
        }
        // The four copies overlap, so each must fade faster than the letters do.
        let edge = style.colored(INK.faded(style.color.opacity.powi(3)));
        let step = match self.scale.is_retro() {
            true => Vec2::X / self.scale.pixels_per_unit,
            false => Vec2::splat(1.0 + style.size / 80.0),
        };
        for way in [step, -step, step.perp(), -step.perp()] {
            self.text(anchor + way, edge, &text);
        }
        self.text(anchor, style, text);
    }

    /// One line in `area`. One that is too wide is set smaller, and then loses its middle. A pixel
    /// font, which has few sizes, first takes a second line if there is room.
    pub fn fitted_text(&mut self, area: Rect, style: Style, text: &str) {
        let (anchor, room) = (Vec2::new(anchor_x(area, style), area.centre().y), area.size().x);
        let font = match self.fitting_font(style, text, room) {
            Ok(font) => return self.set(anchor, font, text),
            Err(smallest) => smallest,
        };
        let (first, second) = self.break_line(font, text, room);
        let step = Vec2::Y * self.line_height(font, 0.0) / 2.0;
        let has_two_lines = self.scale.is_retro() && 3.6 * step.y <= area.size().y;
        if has_two_lines && self.width(font, second) <= room {
            self.set(anchor - step, font, first);
            return self.set(anchor + step, font, second);
        }
        let (start, end) = self.ends_within(font, text, room - self.width(font, '…'));
        self.note(area, || MarkKind::Cut(text.into()));
        self.set(anchor, font, format_args!("{start}…{end}"));
    }

    pub fn text_width(&self, style: Style, text: impl Display) -> f32 {
        self.width(self.font(style), text)
    }

    /// What one line covers.
    pub fn text_area(&self, anchor: Vec2, style: Style, text: impl Display) -> Rect {
        self.area(anchor, self.font(style), text)
    }

    /// The size of `text` when it is wrapped at `width`.
    pub fn measure(&self, style: Style, mut text: &str, width: f32, line_height: f32) -> Vec2 {
        let (font, mut size) = (self.font(style), Vec2::ZERO);
        while !text.is_empty() {
            let (line, rest) = self.break_line(font, text, width);
            size.x = size.x.max(self.width(font, line));
            (text, size.y) = (rest, size.y + self.line_height(font, line_height));
        }
        size
    }

    /// The least width at which `text` takes no more lines than at `width`. Wrapped there, it has
    /// lines of much the same length, and no lone word on the last.
    pub fn balanced_width(&self, style: Style, text: &str, width: f32) -> f32 {
        let lines = |width| self.measure(style, text, width, 1.0).y;
        let fewest = lines(width);
        let narrower = (10..20).rev().map(|twentieths| width * twentieths as f32 / 20.0);
        narrower.take_while(|&width| lines(width) == fewest).last().unwrap_or(width)
    }

    /// Wraps as much of `text` as fits into `area`.
    pub fn paragraph(&mut self, area: Rect, style: Style, mut text: &str, line_height: f32) {
        let (x, font) = (anchor_x(area, style), self.font(style));
        let line_height = self.line_height(font, line_height);
        let mut y = area.min.y + line_height / 2.0;
        while !text.is_empty() && y < area.max.y {
            let (line, rest) = self.break_line(font, text, area.size().x);
            self.set(Vec2::new(x, y), font, line);
            (text, y) = (rest, y + line_height);
        }
        if !text.is_empty() {
            self.note(area, || MarkKind::Cut(text.into()));
        }
    }

    /// `style` as it is drawn, with its size in pixels. The methods below take such a `font`, and
    /// all their other measures are in units.
    fn font(&self, style: Style) -> Style {
        let font = Style { size: style.size * self.scale.of_type(), ..style };
        if self.scale.is_retro() { font.in_pixel_font() } else { font }
    }

    /// The largest font up to `style` in which `text` fits into `room`, or else the smallest of all.
    fn fitting_font(&self, style: Style, text: &str, room: f32) -> Result<Style, Style> {
        let smallest = self.font(Style { size: SMALLEST_TYPE, ..style });
        if self.scale.is_retro() {
            let fonts = successors(Some(self.font(style)), |font| font.narrower_pixel_font());
            // Rounding must not refuse a room that was measured from this very text.
            let fits = |&font: &Style| self.width(font, text) <= room + 0.01;
            return fonts.clone().find(fits).ok_or_else(|| fonts.last().unwrap_or(smallest));
        }
        let size = style.size * (room / self.text_width(style, text)).min(1.0);
        if size >= SMALLEST_TYPE { Ok(self.font(Style { size, ..style })) } else { Err(smallest) }
    }

    fn set(&mut self, anchor: Vec2, font: Style, text: impl Display) {
        if self.proof.is_some() {
            let area = self.area(anchor, font, &text);
            return self.note(area, || MarkKind::Words { text: text.to_string(), size: font.size });
        }
        self.typesetter.draw(&mut self.canvas, anchor * self.scale.pixels_per_unit, font, text);
    }

    fn width(&self, font: Style, text: impl Display) -> f32 {
        let mut ruler = Ruler { typesetter: self.typesetter, font, width: 0.0 };
        write!(ruler, "{text}").map_or(0.0, |()| ruler.width / self.scale.pixels_per_unit)
    }

    fn area(&self, anchor: Vec2, font: Style, text: impl Display) -> Rect {
        let height = if self.scale.is_retro() { font.cap_height() + 1.0 } else { font.size };
        let size = Vec2::new(self.width(font, text), height / self.scale.pixels_per_unit);
        let to_centre = match font.align {
            Align::Left => 0.5,
            Align::Centre => 0.0,
            Align::Right => -0.5,
        };
        Rect::around(anchor + Vec2::X * to_centre * size.x, size)
    }

    fn break_line<'t>(&self, font: Style, text: &'t str, width: f32) -> (&'t str, &'t str) {
        self.typesetter.break_line(font, text, width * self.scale.pixels_per_unit)
    }

    /// The lines of a pixel font are a whole number of pixels apart, and never touch.
    fn line_height(&self, font: Style, wanted: f32) -> f32 {
        if !self.scale.is_retro() {
            return wanted;
        }
        let scale = self.scale.pixels_per_unit;
        (wanted * scale).floor().max((PIXEL_LEADING * font.cap_height()).round()) / scale
    }

    /// As much of the two ends of `text` as is no wider than `room` together.
    fn ends_within<'t>(&self, font: Style, text: &'t str, room: f32) -> (&'t str, &'t str) {
        let tracking = font.tracking * font.size / self.scale.pixels_per_unit;
        let bytes_within_half = |letters: &mut dyn Iterator<Item = char>| -> usize {
            let fitting = letters.scan(room / 2.0, |left, letter| {
                *left -= self.width(font, letter) + tracking;
                (*left >= 0.0).then_some(letter.len_utf8())
            });
            fitting.sum()
        };
        let (start, rest) = text.split_at(bytes_within_half(&mut text.chars()));
        (start, &rest[rest.len() - bytes_within_half(&mut rest.chars().rev())..])
    }
}

/// Adds up the width of what is written to it, so that measuring allocates nothing.
struct Ruler<'a> {
    typesetter: &'a Typesetter,
    font: Style,
    width: f32,
}

impl Write for Ruler<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let joint = if self.width > 0.0 { self.font.tracking * self.font.size } else { 0.0 };
        self.width += joint + self.typesetter.width(self.font, piece);
        Ok(())
    }
}

fn anchor_x(area: Rect, style: Style) -> f32 {
    match style.align {
        Align::Left => area.min.x,
        Align::Centre => area.centre().x,
        Align::Right => area.max.x,
    }
}
