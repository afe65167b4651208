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

    /// The pixel `under` with this colour laid over the share `coverage` of it.
    #[inline]
    pub(super) fn over(self, under: u32, coverage: f32) -> u32 {
        let weight = ((self.opacity * coverage * 256.0 + 0.5) as u32).min(256);
        // Red and blue are far enough apart to share one multiplication.
        let mix = |mask: u32| {
            (((self.rgb & mask) * weight + (under & mask) * (256 - weight)) >> 8) & mask
        };
        (under & 0xff00_0000) | mix(0x00ff_00ff) | mix(0x0000_ff00)
    }
}
