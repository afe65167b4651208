//! Texel times light, onto the frame, in 16-bit integers.

use super::sample::WHITE;
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors};

/// Diffuse light of strength 1, whose sign cancels that of [`WHITE`].
const FULL_DIFFUSE: i32 = -4096;
/// A channel of strength 1 before it is rounded to a byte.
const FULL_CHANNEL: i16 = 255 * 16;
/// Light is clamped to this range, so that the difference of any two fits an `i16`. It goes below
/// zero only at grid points outside their triangle.
const LIGHT_RANGE: (f32, f32) = (-1.99, 5.99);

/// The diffuse and the specular light at eight points, each ready for `Colors::join`.
pub type LightPairs<S> = [[Ints<S>; 2]; 2];

/// The light at eight pixels.
#[derive(Clone, Copy)]
pub struct FixedLight<S: Simd> {
    pub diffuse: Colors<S>,
    pub specular: Option<Colors<S>>,
}

impl<S: Simd> FixedLight<S> {
    #[inline(always)]
    pub fn new([diffuse, specular]: LightPairs<S>) -> Self {
        Self { diffuse: Colors::join(diffuse), specular: Some(Colors::join(specular)) }
    }

    /// The pixels of an opaque surface.
    #[inline(always)]
    pub fn opaque(self, texels: Colors<S>) -> Ints<S> {
        self.apply(texels).scale(Colors::splat(2048)).pack()
    }

    /// The pixels of a surface that is mixed with `behind` by its texels' alpha.
    #[inline(always)]
    pub fn over(self, texels: Colors<S>, behind: Ints<S>) -> Ints<S> {
        let behind = Colors::unpack(behind);
        let difference = self.apply(texels).at_most(FULL_CHANNEL) - (behind << 4);
        // An alpha of 1 is 2048, so that scaling by it also rounds sixteenths to a byte.
        let alpha = texels.alpha().scale(Colors::splat((2048 * 32768 / WHITE as i32) as i16));
        (behind + difference.scale(alpha)).pack()
    }

    #[inline(always)]
    fn apply(self, texels: Colors<S>) -> Colors<S> {
        let diffuse = texels.scale(self.diffuse);
        if let Some(specular) = self.specular { diffuse + specular } else { diffuse }
    }
}

#[inline(always)]
pub fn to_pairs<S: Simd>(diffuse: Vectors<S>, specular: Vectors<S>) -> LightPairs<S> {
    [to_fixed(diffuse, FULL_DIFFUSE as f32), to_fixed(specular, FULL_CHANNEL.into())]
}

#[inline(always)]
fn to_fixed<S: Simd>(color: Vectors<S>, full: f32) -> [Ints<S>; 2] {
    [Ints::pairs(channel(color.z, full), channel(color.y, full)), channel(color.x, full) & 0xFFFF]
}

#[inline(always)]
fn channel<S: Simd>(light: Floats<S>, full: f32) -> Ints<S> {
    (light.clamp(LIGHT_RANGE.0, LIGHT_RANGE.1) * full).round()
}
