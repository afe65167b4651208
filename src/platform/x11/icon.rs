//! The picture that title bars and task bars show for the window.

use anyhow::Result;

/// 8-bit RGBA, drawn from `.ci/desktop/carom.svg`.
const PNG: &[u8] = include_bytes!("icon.png");

/// The value of `_NET_WM_ICON`: the width, the height, and the pixels as ARGB.
pub(super) fn property() -> Result<Vec<u32>> {
    let icon = image::load_from_memory(PNG)?.into_rgba8();
    let (width, height) = icon.dimensions();
    let pixels = icon.pixels().map(|rgba| u32::from_be_bytes(rgba.0).rotate_right(8));
    Ok([width, height].into_iter().chain(pixels).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_icon_is_an_amber_ball_on_a_disc_with_clear_corners() {
        let property = super::property().unwrap();
        let (size, pixels) = property.split_at(2);
        assert_eq!((size, pixels.len()), (&[128, 128][..], 128 * 128));
        assert_eq!(pixels[0] >> 24, 0);
        let [alpha, red, green, blue] = pixels[49 * 128 + 82].to_be_bytes();
        assert!(alpha == 255 && red > green && green > blue, "{red} {green} {blue}");
    }
}
