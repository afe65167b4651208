//! What is done to a finished frame.

/// The effects, in the order that they are applied. By default all are off, and one that is off
/// costs nothing. A number beyond its limits counts as the nearer one, and NaN as its default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Post {
    /// Smooths the steps in edges of high contrast, as FXAA does. Level and upright edges stay sharp.
    pub anti_aliasing: bool,
    /// A glow round what is bright.
    pub bloom: Option<Bloom>,
    /// From 0 to 1. Scales pixels by `1 - vignette * r²`, where `r` is 0 in the middle of the frame
    /// and 1 in its corners.
    pub vignette: f32,
    /// From 0 to 3.9. Scales every pixel; 1 by default.
    pub brightness: f32,
    /// From 0 to 1: how much darker the last row of each `scanline_period` is. The rows between
    /// follow a cosine.
    pub scanlines: f32,
    /// In rows, at least 2, which is the default.
    pub scanline_period: u32,
    /// From 0.1 to 10. Raises each channel to the power `1 / gamma`, so more than the default of 1
    /// lightens the shades.
    pub gamma: f32,
}

builders!(Post {
    with_anti_aliasing(anti_aliasing: bool),
    with_bloom(bloom: Option<Bloom>),
    with_vignette(vignette: f32),
    with_brightness(brightness: f32),
    with_scanlines(scanlines: f32),
    with_scanline_period(scanline_period: u32),
    with_gamma(gamma: f32),
});

impl Default for Post {
    fn default() -> Self {
        Self {
            anti_aliasing: false,
            bloom: None,
            vignette: 0.0,
            brightness: 1.0,
            scanlines: 0.0,
            scanline_period: 2,
            gamma: 1.0,
        }
    }
}

/// The part of each channel above a threshold, blurred at several widths and added to the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bloom {
    /// From 0 to 0.99; 0.75 by default.
    pub threshold: f32,
    /// What is added in the middle of a wide white area. From 0 to 16; 0.5 by default.
    pub strength: f32,
    /// The width of the widest blur, as a share of the frame's height. From 0 to 1; 0.1 by default.
    /// The narrowest is about 8 pixels.
    pub radius: f32,
    /// The most light that it adds, as a mean over the frame with 1 for white; `None` by default.
    /// Where more would glow, such as a field of snow, all of the glow is weaker. With a limit, a
    /// pixel also gets less glow the nearer it is to white, so that bright surfaces keep their detail.
    pub limit: Option<f32>,
}

builders!(Bloom {
    with_threshold(threshold: f32),
    with_strength(strength: f32),
    with_radius(radius: f32),
    with_limit(limit: Option<f32>),
});

impl Default for Bloom {
    fn default() -> Self {
        Self { threshold: 0.75, strength: 0.5, radius: 0.1, limit: None }
    }
}

impl Post {
    pub(super) fn within_limits(&self) -> Self {
        let usual = Bloom::default();
        let bloom = self.bloom.map(|bloom| Bloom {
            threshold: limit(bloom.threshold, [0.0, 0.99], usual.threshold),
            strength: limit(bloom.strength, [0.0, 16.0], usual.strength),
            radius: limit(bloom.radius, [0.0, 1.0], usual.radius),
            limit: bloom.limit.filter(|it| !it.is_nan()).map(|it| it.max(0.0)),
        });
        Self {
            anti_aliasing: self.anti_aliasing,
            bloom: bloom.filter(|bloom| bloom.strength > 0.0),
            vignette: limit(self.vignette, [0.0, 1.0], 0.0),
            brightness: limit(self.brightness, [0.0, 3.9], 1.0),
            scanlines: limit(self.scanlines, [0.0, 1.0], 0.0),
            scanline_period: self.scanline_period.max(2),
            gamma: limit(self.gamma, [0.1, 10.0], 1.0),
        }
    }

    /// Whether anything scales or adds to every pixel.
    pub(super) fn shades(&self) -> bool {
        self.bloom.is_some() || self.vignette + self.scanlines > 0.0 || self.brightness != 1.0
    }

    pub(super) fn changes_pixels(&self) -> bool {
        self.shades() || self.anti_aliasing || self.gamma != 1.0
    }
}

fn limit(value: f32, [least, most]: [f32; 2], usual: f32) -> f32 {
    if value.is_nan() { usual } else { value.clamp(least, most) }
}
