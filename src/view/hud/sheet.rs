//! Drawing in units that scale with the window, and the colours that the HUD shares.

use std::fmt::Display;

use glam::Vec2;

use crate::canvas::{Align, Canvas, Color, Rect, Style, Typesetter};
use crate::raster::Frame;

/// Every window is at least this many units wide and high: room for the panel below the status.
const LEAST_SIZE: Vec2 = Vec2::new(800.0, 680.0);
/// Between the window's edge and what is drawn there.
pub const MARGIN: f32 = 12.0;

pub const INK: Color = Color::hex(0x0a0d14);
pub const MUTED: Color = Color::hex(0xb4c0d0);
pub const AMBER: Color = Color::hex(0xffa226);
pub const ALARM: Color = Color::hex(0xff6a5a);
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
}

impl<'a> Sheet<'a> {
    /// `None` for a frame with no pixels.
    pub fn new(frame: &'a mut Frame, typesetter: &'a mut Typesetter) -> Option<Self> {
        let canvas = Canvas::new(frame);
        let pixels_per_unit = pixels_per_unit(canvas.bounds().size());
        (pixels_per_unit > 0.0).then_some(Self { canvas, typesetter, pixels_per_unit })
    }

    pub fn size(&self) -> Vec2 {
        self.canvas.bounds().size() / self.pixels_per_unit
    }

    /// A dark backing that makes white text readable on any scene.
    pub fn card(&mut self, rect: Rect) {
        self.rect(rect, 10.0, INK.faded(0.72));
    }

    /// A rectangle with square corners.
    pub fn block(&mut self, rect: Rect, color: Color) {
        self.canvas.fill_pixels(self.snapped(rect), color);
    }

    pub fn rect(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        self.canvas.fill_rect(self.snapped(rect), corner_radius * self.pixels_per_unit, color);
    }

    pub fn outline(&mut self, rect: Rect, corner_radius: f32, color: Color) {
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
        let style = Style { size: style.size * self.pixels_per_unit, ..style };
        self.typesetter.draw(&mut self.canvas, anchor * self.pixels_per_unit, style, text);
    }

    /// One line in `area`, set smaller if it would be too wide.
    pub fn fitted_text(&mut self, area: Rect, style: Style, text: &str) {
        let size = style.size * (area.size().x / self.text_width(style, text)).min(1.0);
        self.text(Vec2::new(anchor_x(area, style), area.centre().y), Style { size, ..style }, text);
    }

    pub fn text_width(&self, style: Style, text: &str) -> f32 {
        self.typesetter.width(style, text)
    }

    /// The first line of `text` when it is wrapped at `width`.
    pub fn first_line<'t>(&self, style: Style, text: &'t str, width: f32) -> &'t str {
        self.typesetter.break_line(style, text, width).0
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
    }

    /// `rect` in whole pixels, for sharp edges, and at least one each way.
    fn snapped(&self, rect: Rect) -> Rect {
        let min = (rect.min * self.pixels_per_unit).round();
        Rect { min, max: (rect.max * self.pixels_per_unit).round().max(min + 1.0) }
    }
}

fn anchor_x(area: Rect, style: Style) -> f32 {
    match style.align {
        Align::Left => area.min.x,
        Align::Centre => area.centre().x,
        Align::Right => area.max.x,
    }
}
