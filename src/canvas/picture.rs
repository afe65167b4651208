//! A picture, laid over a rectangle.

use glam::Vec2;

use super::{Canvas, Rect, touched};
use crate::raster::Image;

impl Canvas<'_> {
    /// Filters bilinearly, and crops what does not fit. `image` must have pixels.
    pub fn picture(&mut self, rect: Rect, image: &Image) {
        // The two texels that a pixel lies between, and the second's weight in 256.
        let between = |pixel: usize, start: f32, length: f32, texels: usize| {
            let at = ((pixel as f32 + 0.5 - start) / length * texels as f32 - 0.5).max(0.0);
            let at = (at * 256.0) as usize;
            let first = (at >> 8).min(texels - 1);
            (first, (first + 1).min(texels - 1), at as u32 & 255)
        };
        let size = Vec2::new(image.width() as f32, image.height() as f32);
        let whole = Rect::around(rect.centre(), size * (rect.size() / size).max_element());
        let columns = touched(rect.min.x, rect.max.x, self.width);
        for y in touched(rect.min.y, rect.max.y, self.height) {
            let (top, bottom, down) = between(y, whole.min.y, whole.size().y, image.height());
            let rows = [top, bottom].map(|row| &image.pixels()[row * image.width()..]);
            for (x, pixel) in columns.clone().zip(&mut self.row(y)[columns.clone()]) {
                let (left, right, across) = between(x, whole.min.x, whole.size().x, image.width());
                let [upper, lower] = rows.map(|row| mix(row[left], row[right], across));
                *pixel = mix(upper, lower, down) | 0xff00_0000;
            }
        }
    }
}

/// Red and blue share a multiplication.
fn mix(from: u32, to: u32, weight: u32) -> u32 {
    let part = |mask: u32| ((from & mask) * (256 - weight) + (to & mask) * weight) >> 8 & mask;
    part(0x00ff_00ff) | part(0x0000_ff00)
}
