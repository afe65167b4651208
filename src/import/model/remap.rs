//! A change to every pixel of a picture, as it is decoded.

use std::hash::{Hash, Hasher};

use glam::{Vec3, Vec4, vec3};

use crate::import::picture::{Decoded, texels};
use crate::raster::pack_color;

/// Each channel becomes `base + gain * source`.
#[derive(Clone, Copy, PartialEq)]
pub struct Remap {
    pub source: Source,
    pub base: f32,
    pub gain: f32,
    /// The one channel that gets the result, if the others are to be full.
    pub target: Option<usize>,
}

/// All but the first make an opaque grey.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Color,
    /// Red, green, blue or alpha.
    Channel(usize),
    Luminance,
}

impl Remap {
    pub const NONE: Self = Self { source: Source::Color, base: 0.0, gain: 1.0, target: None };

    pub fn apply(self, picture: &mut Decoded) {
        for pixel in picture.image.frame().pixels_mut() {
            *pixel = self.pixel(texels::unpack(*pixel));
        }
        // It told of the pixels as they were.
        picture.histogram = None;
    }

    fn pixel(self, texel: Vec4) -> u32 {
        let (color, alpha) = match self.source {
            Source::Color => (texel.truncate(), texel.w),
            Source::Channel(channel) => (Vec3::splat(texel[channel]), 1.0),
            Source::Luminance => (texel.truncate().dot_into_vec(vec3(0.2126, 0.7152, 0.0722)), 1.0),
        };
        let color = self.base + self.gain * color;
        let is_kept = |channel| self.target.is_none_or(|target| target == channel);
        pack_color([0, 1, 2].map(|it| if is_kept(it) { color[it] } else { 1.0 }).into(), alpha)
    }
}

/// Its numbers are finite.
impl Eq for Remap {}

impl Hash for Remap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero turns -0 into 0.
        (self.source, self.target, [self.base, self.gain].map(|it| (it + 0.0).to_bits()))
            .hash(state);
    }
}
