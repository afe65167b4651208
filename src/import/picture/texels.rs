//! Arithmetic on the pixels of pictures that become textures.

use std::sync::LazyLock;

use glam::{Vec3, Vec4, vec3};

use crate::raster::{Image, pack_color, srgb};

/// The steps of linear light that are told apart. The darkest level of 255 is 5 of them.
const LINEAR_STEPS: usize = 1 << 14;

/// Red, green, blue and alpha, from 0 to 1.
pub fn unpack(pixel: u32) -> Vec4 {
    let [alpha, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    Vec4::new(red, green, blue, alpha) / 255.0
}

/// The linear light of each byte of an sRGB colour.
fn linear_bytes() -> &'static [f32; 256] {
    static LIGHTS: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| srgb::to_linear(byte as f32 / 255.0)));
    &LIGHTS
}

/// As [`unpack`], with the colour in linear light.
pub fn to_linear(pixel: u32) -> Vec4 {
    let ([alpha, color @ ..], lights) = (pixel.to_be_bytes(), linear_bytes());
    Vec3::from(color.map(|byte| lights[usize::from(byte)])).extend(f32::from(alpha) / 255.0)
}

/// The reverse of [`to_linear`].
pub fn from_linear(color: Vec3, alpha: f32) -> u32 {
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let shown = |step| srgb::to_shown(step as f32 / LINEAR_STEPS as f32);
        (0..=LINEAR_STEPS).map(|step| (shown(step) * 255.0 + 0.5) as u8).collect()
    });
    let step = |light: f32| ((light * LINEAR_STEPS as f32 + 0.5) as usize).min(LINEAR_STEPS);
    let [red, green, blue] = color.to_array().map(|light| BYTES[step(light)]);
    u32::from_be_bytes([(alpha * 255.0 + 0.5) as u8, red, green, blue])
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
