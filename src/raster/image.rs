//! Pixels in memory: `0xAARRGGBB`, row by row from the top left.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use glam::Vec3;

/// The pixels of one cache line. A frame that starts on a line is written faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u32; 16]);

/// A picture that owns its pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    width: usize,
    height: usize,
    lines: Vec<Line>,
}

impl Image {
    /// A picture of zeros: black, and as a texture transparent.
    pub fn new(width: usize, height: usize) -> Self {
        let lines = vec![Line::zeroed(); width.saturating_mul(height).div_ceil(16)];
        Self { width, height, lines }
    }

    /// A picture whose pixel at (x, y) is `paint(x, y)`.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut paint: impl FnMut(usize, usize) -> u32,
    ) -> Self {
        let mut image = Self::new(width, height);
        for (y, row) in image.frame().pixels.chunks_mut(width.max(1)).enumerate() {
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = paint(x, y));
        }
        image
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// `0xAARRGGBB`, row by row from the top left.
    pub fn pixels(&self) -> &[u32] {
        &cast_slice(&self.lines)[..self.width * self.height]
    }

    /// The pixel in column `x` of row `y`, which must be in the picture.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels()[y * self.width + x]
    }

    /// Borrows the picture for drawing.
    pub fn frame(&mut self) -> Frame<'_> {
        let pixels = &mut cast_slice_mut(&mut self.lines)[..self.width * self.height];
        Frame { width: self.width, height: self.height, pixels }
    }
}

/// Pixels to draw into, wherever they live. The top byte of a drawn pixel means nothing.
#[derive(Debug)]
pub struct Frame<'a> {
    width: usize,
    height: usize,
    pixels: &'a mut [u32],
}

impl<'a> Frame<'a> {
    /// The first `width * height` of `pixels`, or `None` if there are too few.
    pub fn new(pixels: &'a mut [u32], width: usize, height: usize) -> Option<Self> {
        let pixels = pixels.get_mut(..width.checked_mul(height)?)?;
        Some(Self { width, height, pixels })
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// `0xAARRGGBB`, row by row from the top left.
    pub fn pixels(&self) -> &[u32] {
        self.pixels
    }

    /// The same, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.pixels
    }
}

/// One pixel from a colour and an alpha, each clamped to 0..1.
pub fn pack_color(color: Vec3, alpha: f32) -> u32 {
    let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
    u32::from_be_bytes([byte(alpha), byte(color.x), byte(color.y), byte(color.z)])
}
