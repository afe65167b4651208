//! Lines of text: measured, aligned, wrapped and drawn.

use std::fmt::{Display, Write};

use glam::Vec2;

use super::glyphs::{Bitmap, Face, Glyphs};
use super::pixel_font::{LARGE, SMALL};
use super::{Canvas, Color, touched};

/// The height of capitals and digits, in ems.
const CAP_HEIGHT: f32 = 0.73;
/// Text outside these sizes is not drawn: it would be a smudge, or cost megabytes a glyph.
const DRAWN_SIZES: std::ops::RangeInclusive<f32> = 2.0..=1024.0;

/// Below this many pixels to the em, the large pixel font is too wide for the room that text has.
const SMALL_PIXEL_FONT_BELOW: f32 = 7.6;

/// Which part of a line sits at its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub face: Face,
    /// The length of an em.
    pub size: f32,
    pub color: Color,
    pub align: Align,
    /// Extra space between letters, in ems.
    pub tracking: f32,
}

impl Style {
    /// White and left-aligned.
    pub const fn new(face: Face, size: f32) -> Self {
        Self { face, size, color: Color::WHITE, align: Align::Left, tracking: 0.0 }
    }

    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    /// The pixel font, and the whole multiple of it, that comes nearest to this style.
    pub fn in_pixel_font(self) -> Self {
        if self.size < SMALL_PIXEL_FONT_BELOW {
            return Self { face: Face::PixelSmall, size: SMALL.em as f32, tracking: 0.0, ..self };
        }
        let scale = (self.size * CAP_HEIGHT / LARGE.cap_height as f32).round().max(1.0);
        let is_bold = matches!(self.face, Face::Bold | Face::PixelBold);
        let (face, size) =
            (if is_bold { Face::PixelBold } else { Face::Pixel }, scale * LARGE.em as f32);
        Self { face, size, tracking: (self.tracking * self.size).floor() / size, ..self }
    }

    /// The next narrower style in a pixel font, if there is one.
    pub fn narrower_pixel_font(self) -> Option<Self> {
        let em = self.face.pixel_font()?.em as f32;
        match self.face {
            Face::PixelSmall => None,
            _ if self.size > em => Some(Self { size: self.size - em, tracking: 0.0, ..self }),
            Face::PixelBold => Some(Self { face: Face::Pixel, tracking: 0.0, ..self }),
            _ => Some(Self { size: 0.0, ..self }.in_pixel_font()),
        }
    }

    /// The height of capitals and digits.
    pub fn cap_height(self) -> f32 {
        let font = self.face.pixel_font();
        self.size * font.map_or(CAP_HEIGHT, |font| font.cap_height as f32 / font.em as f32)
    }
}

/// Draws text. Once it has drawn a character at some size, doing so again allocates nothing.
#[derive(Debug)]
pub struct Typesetter {
    glyphs: Glyphs,
    line: String,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self { glyphs: Glyphs::default(), line: String::with_capacity(256) }
    }
}

impl Typesetter {
    pub fn width(&self, style: Style, text: &str) -> f32 {
        let advances = text.chars().map(|c| self.glyphs.advance(style.face, c) + style.tracking);
        (advances.sum::<f32>() - style.tracking).max(0.0) * style.size
    }

    /// Splits `text` into a first line no wider than `width` and the rest. It breaks at a newline,
    /// or else at the last space that fits, or else inside a word.
    pub fn break_line<'t>(&self, style: Style, text: &'t str, width: f32) -> (&'t str, &'t str) {
        let mut used = 0.0;
        let mut last_space = None;
        for (index, character) in text.char_indices() {
            match character {
                '\n' => return (&text[..index], &text[index + 1..]),
                ' ' => last_space = Some(index),
                _ => {}
            }
            used += (self.glyphs.advance(style.face, character) + style.tracking) * style.size;
            if used > width && index > 0 {
                let (line, rest) = text.split_at(last_space.unwrap_or(index));
                return (line, rest.trim_start_matches(' '));
            }
        }
        (text, "")
    }

    /// Draws one line, with the middle of its capitals at the height of `anchor`.
    pub fn draw(&mut self, canvas: &mut Canvas, anchor: Vec2, style: Style, text: impl Display) {
        self.line.clear();
        if DRAWN_SIZES.contains(&style.size) && write!(self.line, "{text}").is_ok() {
            self.draw_line(canvas, anchor, style);
        }
    }

    fn draw_line(&mut self, canvas: &mut Canvas, anchor: Vec2, style: Style) {
        let mut pen = match style.align {
            Align::Left => anchor.x,
            Align::Centre => anchor.x - self.width(style, &self.line) / 2.0,
            Align::Right => anchor.x - self.width(style, &self.line),
        };
        // A baseline between two rows of pixels would blur every letter's foot.
        let baseline = (anchor.y + style.cap_height() / 2.0).round();
        let is_in_pixels = style.face.pixel_font().is_some();
        for character in self.line.chars() {
            if is_in_pixels {
                pen = pen.round();
            }
            let bitmap = self.glyphs.bitmap(style.face, character, style.size, pen - pen.floor());
            canvas.stamp(&bitmap, Vec2::new(pen.floor(), baseline), style.color);
            pen += (self.glyphs.advance(style.face, character) + style.tracking) * style.size;
        }
    }
}

impl Canvas<'_> {
    fn stamp(&mut self, bitmap: &Bitmap, pen: Vec2, color: Color) {
        let corner = pen + bitmap.offset.as_vec2();
        let height = bitmap.coverage.len() / bitmap.width.max(1);
        let columns = touched(corner.x, corner.x + bitmap.width as f32, self.width);
        if columns.is_empty() {
            return;
        }
        let clipped_left = (columns.start as f32 - corner.x) as usize;
        for y in touched(corner.y, corner.y + height as f32, self.height) {
            let start = (y as f32 - corner.y) as usize * bitmap.width + clipped_left;
            let pixels = &mut self.row(y)[columns.clone()];
            for (pixel, &coverage) in pixels.iter_mut().zip(&bitmap.coverage[start..]) {
                if coverage > 0 {
                    color.cover(std::slice::from_mut(pixel), f32::from(coverage) * (1.0 / 255.0));
                }
            }
        }
    }
}
