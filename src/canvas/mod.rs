//! Text and 2D shapes on a frame: anti-aliased, or in whole pixels for the retro look.
//!
//! Coordinates are in pixels from the top left, with pixel centres at +0.5. Whatever falls outside
//! the frame is clipped.

mod color;
mod fallback;
mod glyphs;
mod picture;
mod pixel_font;
mod rect;
mod shapes;
mod text;

use std::ops::Range;

pub use color::Color;
#[cfg(feature = "internals")]
pub use fallback::add_font;
pub use fallback::use_system_fonts;
pub use glyphs::Face;
pub use rect::Rect;
pub use text::{Align, Style, Typesetter};

use crate::raster::Frame;

/// A frame borrowed for drawing on.
#[derive(Debug)]
pub struct Canvas<'a> {
    width: usize,
    height: usize,
    pixels: &'a mut [u32],
    /// Shapes cover a pixel wholly or not at all.
    pub has_hard_edges: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(frame: &'a mut Frame) -> Self {
        let (width, height) = (frame.width(), frame.height());
        Self { width, height, pixels: frame.pixels_mut(), has_hard_edges: false }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f32, self.height as f32)
    }

    fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.width..][..self.width]
    }
}

/// Those of `count` pixels in a line that `from..to` touches.
fn touched(from: f32, to: f32, count: usize) -> Range<usize> {
    // The casts saturate, and turn NaN into 0.
    let end = (to.ceil() as usize).min(count);
    (from as usize).min(end)..end
}
