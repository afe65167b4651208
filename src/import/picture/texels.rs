//! Arithmetic on the pixels of pictures that become textures.

use glam::{Vec3, Vec4, vec3};

use crate::raster::{Image, pack_color};

/// Red, green, blue and alpha, from 0 to 1.
pub fn unpack(pixel: u32) -> Vec4 {
    let [alpha, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    Vec4::new(red, green, blue, alpha) / 255.0
}

/// The pixel of a normal map for a normal of any length.
pub fn pack_normal(normal: Vec3) -> u32 {
    pack_color(normal.normalize_or(Vec3::Z) * 0.5 + 0.5, 1.0)
}

/// The normal map of a repeating picture in which white stands `relief` widths above black.
pub fn normals_from_heights(heights: &Image, relief: f32) -> Image {
    let (width, height) = (heights.width(), heights.height());
    let at = |x: usize, y: usize| unpack(heights.pixel(x % width, y % height)).truncate();
    // Three channels are summed, over two pixels.
    let scale = relief * width as f32 / 6.0;
    Image::from_fn(width, height, |x, y| {
        let rise_right = (at(x + 1, y) - at(x + width - 1, y)).element_sum();
        let rise_up = (at(x, y + height - 1) - at(x, y + 1)).element_sum();
        pack_normal(vec3(-rise_right * scale, -rise_up * scale, 1.0))
    })
}
