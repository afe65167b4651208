//! Colours, and how they are laid over pixels.

/// A colour and how much of what lies under it it hides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// `0xRRGGBB`.
    pub rgb: u32,
    pub opacity: f32,
}

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self { rgb, opacity: 1.0 }
    }

    /// The same colour, `share` times as opaque.
    pub const fn faded(self, share: f32) -> Self {
        Self { rgb: self.rgb, opacity: self.opacity * share }
    }

    /// Lays this colour over the share `coverage` of each of `pixels`.
    #[inline]
    pub(super) fn cover(self, pixels: &mut [u32], coverage: f32) {
        const EVEN_BYTES: u32 = 0x00ff_00ff;
        const HALVES: u32 = 0x0080_0080;
        let weight = ((self.opacity * coverage * 256.0 + 0.5) as u32).min(256);
        // Every other byte has room for a product, so two channels share a multiplication.
        // Nothing can wrap; saying that it may lets the loop vectorise in checked builds too.
        let mix = |top: u32, under: u32| {
            let under = (under & EVEN_BYTES).wrapping_mul(256 - weight);
            ((top & EVEN_BYTES) * weight + HALVES).wrapping_add(under) & !EVEN_BYTES
        };
        let top = self.rgb | 0xff00_0000;
        for pixel in pixels {
            *pixel = mix(top >> 8, *pixel >> 8) | (mix(top, *pixel) >> 8);
        }
    }
}
