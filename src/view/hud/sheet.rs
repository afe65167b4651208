//! Drawing in units that scale with the window, and the colours that the HUD shares.

use std::fmt::{self, Display, Write};

use glam::Vec2;

use super::proof::{Mark, MarkKind};
use crate::canvas::{Align, Canvas, Color, Rect, Style, Typesetter};
use crate::raster::Frame;

/// Every window is at least this many units wide and high: room for the panel below the status.
const LEAST_SIZE: Vec2 = Vec2::new(800.0, 680.0);
/// Between the window's edge and what is drawn there, and between one card and the next.
pub const MARGIN: f32 = 12.0;
/// The corners of a window that is wider than this many heights are too far from the crosshair.
const WIDEST_BOARD: f32 = 2.0;
/// Smaller type cannot be read at 640x480.
const SMALLEST_TYPE: f32 = 12.5;

pub const INK: Color = Color::hex(0x0a0d14);
pub const MUTED: Color = Color::hex(0xb4c0d0);
pub const AMBER: Color = Color::hex(0xffa226);
pub const ALARM: Color = Color::hex(0xff6a5a);
pub const GOOD: Color = Color::hex(0x6fee96);
pub const TILE: Color = Color::hex(0x1d2533);
pub const RULE: Color = Color::hex(0x2c3647);
pub const EDGE: Color = Color::hex(0x3c4759);

/// The scale of a sheet on a frame of this many pixels.
pub fn pixels_per_unit(frame: Vec2) -> f32 {
    (frame / LEAST_SIZE).min_element()
}

/// A canvas measured in units.
pub struct Sheet<'a> {
    canvas: Canvas<'a>,
    typesetter: &'a mut Typesetter,
    pixels_per_unit: f32,
    size: Vec2,
    /// While there is one, text is noted here in place of being drawn.
    proof: Option<&'a mut Vec<Mark>>,
}

impl<'a> Sheet<'a> {
    /// `None` for a frame with no pixels.
    pub fn new(frame: &'a mut Frame, typesetter: &'a mut Typesetter) -> Option<Self> {
        let canvas = Canvas::new(frame);
        let pixels = canvas.bounds().size();
        let pixels_per_unit = pixels_per_unit(pixels);
        let size = pixels / pixels_per_unit;
        let sheet = Self { canvas, typesetter, pixels_per_unit, size, proof: None };
        (pixels_per_unit > 0.0).then_some(sheet)
    }

    /// Lays things out as on a frame of this many `pixels`, and notes them in `proof`.
    #[cfg(feature = "internals")]
    pub fn proofing(self, pixels: Vec2, proof: &'a mut Vec<Mark>) -> Self {
        let pixels_per_unit = pixels_per_unit(pixels);
        Self { pixels_per_unit, size: pixels / pixels_per_unit, proof: Some(proof), ..self }
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }

    /// The part of the sheet in which cards may lie.
    pub fn board(&self) -> Rect {
        let width = self.size.x.min(WIDEST_BOARD * self.size.y);
        Rect::around(self.size / 2.0, self.size.with_x(width)).grown(-MARGIN)
    }

    /// A dark backing that makes white text readable on any scene.
    pub fn card(&mut self, rect: Rect) {
        self.rect(rect, 10.0, INK.faded(0.72));
    }

    /// A track that is filled from the left as far as `share`.
    pub fn gauge(&mut self, track: Rect, share: f32, color: Color) {
        let Vec2 { x: width, y: height } = track.size();
        self.rect(track, height / 2.0, EDGE);
        if share > 0.0 {
            let filled = Rect::new(track.min.x, track.min.y, width * share.min(1.0), height);
            self.rect(filled, height / 2.0, color);
        }
    }

    /// A rectangle with square corners.
    pub fn block(&mut self, rect: Rect, color: Color) {
        self.canvas.fill_pixels(self.snapped(rect), color);
    }

    pub fn rect(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        self.note(rect, || MarkKind::Backing);
        self.canvas.fill_rect(self.snapped(rect), corner_radius * self.pixels_per_unit, color);
    }

    pub fn outline(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        self.note(rect, || MarkKind::Backing);
        let thickness = self.pixels_per_unit.round().max(1.0);
        let radius = corner_radius * self.pixels_per_unit;
        self.canvas.outline_rect(self.snapped(rect), radius, thickness, color);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.canvas.disc(centre * self.pixels_per_unit, radius * self.pixels_per_unit, color);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, thickness: f32, color: Color) {
        let scale = self.pixels_per_unit;
        self.canvas.ring(centre * scale, radius * scale, thickness * scale, color);
    }

    pub fn line<const N: usize>(&mut self, points: &[Vec2; N], thickness: f32, color: Color) {
        let scale = self.pixels_per_unit;
        self.canvas.line(&points.map(|point| point * scale), thickness * scale, color);
    }

    pub fn triangle(&mut self, corners: [Vec2; 3], margin: f32, color: Color) {
        let scale = self.pixels_per_unit;
        self.canvas.triangle(corners.map(|corner| corner * scale), margin * scale, color);
    }

    pub fn text(&mut self, anchor: Vec2, style: Style, text: impl Display) {
        let size = style.size * self.pixels_per_unit;
        if self.proof.is_some() {
            let area = self.text_area(anchor, style, &text);
            return self.note(area, || MarkKind::Words { text: text.to_string(), size });
        }
        let anchor = anchor * self.pixels_per_unit;
        self.typesetter.draw(&mut self.canvas, anchor, Style { size, ..style }, text);
    }

    /// Text with a dark edge in place of a card, which would hide the scene.
    pub fn label(&mut self, anchor: Vec2, style: Style, text: impl Display) {
        if self.proof.is_some() {
            let area = self.text_area(anchor, style, &text);
            return self.note(area, || MarkKind::Label(text.to_string()));
        }
        // The four copies overlap, so each must fade faster than the letters do.
        let edge = style.colored(INK.faded(style.color.opacity.powi(3)));
        for way in [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp()] {
            self.text(anchor + way * (1.0 + style.size / 80.0), edge, &text);
        }
        self.text(anchor, style, text);
    }

    /// One line in `area`. One that is too wide is set smaller, and then loses its middle.
    pub fn fitted_text(&mut self, area: Rect, style: Style, text: &str) {
        let (anchor, room) = (Vec2::new(anchor_x(area, style), area.centre().y), area.size().x);
        let size = style.size * (room / self.text_width(style, text)).min(1.0);
        if size >= SMALLEST_TYPE {
            return self.text(anchor, Style { size, ..style }, text);
        }
        let style = Style { size: SMALLEST_TYPE, ..style };
        let (start, end) = self.ends_within(style, text, room - self.text_width(style, '…'));
        self.note(area, || MarkKind::Cut(text.into()));
        self.text(anchor, style, format_args!("{start}…{end}"));
    }

    /// As much of the two ends of `text` as is no wider than `room` together.
    fn ends_within<'t>(&self, style: Style, text: &'t str, room: f32) -> (&'t str, &'t str) {
        let bytes_within_half = |letters: &mut dyn Iterator<Item = char>| -> usize {
            let fitting = letters.scan(room / 2.0, |left, letter| {
                *left -= self.text_width(style, letter) + style.tracking * style.size;
                (*left >= 0.0).then_some(letter.len_utf8())
            });
            fitting.sum()
        };
        let (start, rest) = text.split_at(bytes_within_half(&mut text.chars()));
        (start, &rest[rest.len() - bytes_within_half(&mut rest.chars().rev())..])
    }

    pub fn text_width(&self, style: Style, text: impl Display) -> f32 {
        let mut ruler = Ruler { typesetter: self.typesetter, style, width: 0.0 };
        write!(ruler, "{text}").map_or(0.0, |()| ruler.width)
    }

    /// What one line covers.
    pub fn text_area(&self, anchor: Vec2, style: Style, text: impl Display) -> Rect {
        let size = Vec2::new(self.text_width(style, text), style.size);
        let to_centre = match style.align {
            Align::Left => 0.5,
            Align::Centre => 0.0,
            Align::Right => -0.5,
        };
        Rect::around(anchor + Vec2::X * to_centre * size.x, size)
    }

    /// The size of `text` when it is wrapped at `width`.
    pub fn measure(&self, style: Style, mut text: &str, width: f32, line_height: f32) -> Vec2 {
        let mut size = Vec2::ZERO;
        while !text.is_empty() {
            let (line, rest) = self.typesetter.break_line(style, text, width);
            size = Vec2::new(size.x.max(self.text_width(style, line)), size.y + line_height);
            text = rest;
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
        let x = anchor_x(area, style);
        let mut y = area.min.y + line_height / 2.0;
        while !text.is_empty() && y < area.max.y {
            let (line, rest) = self.typesetter.break_line(style, text, area.size().x);
            self.text(Vec2::new(x, y), style, line);
            (text, y) = (rest, y + line_height);
        }
        if !text.is_empty() {
            self.note(area, || MarkKind::Cut(text.into()));
        }
    }

    fn note(&mut self, area: Rect, kind: impl FnOnce() -> MarkKind) {
        let area =
            Rect { min: area.min * self.pixels_per_unit, max: area.max * self.pixels_per_unit };
        if let Some(proof) = &mut self.proof {
            proof.push(Mark { area, kind: kind() });
        }
    }

    /// `rect` in whole pixels, for sharp edges, and at least one each way.
    fn snapped(&self, rect: Rect) -> Rect {
        let min = (rect.min * self.pixels_per_unit).round();
        Rect { min, max: (rect.max * self.pixels_per_unit).round().max(min + 1.0) }
    }
}

/// Adds up the width of what is written to it, so that measuring allocates nothing.
struct Ruler<'a> {
    typesetter: &'a Typesetter,
    style: Style,
    width: f32,
}

impl Write for Ruler<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let joint = if self.width > 0.0 { self.style.tracking * self.style.size } else { 0.0 };
        self.width += joint + self.typesetter.width(self.style, piece);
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
