//! Texel times light, onto the frame, in 16-bit integers.

use glam::Vec4;

use crate::raster::Blend;
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors};

/// Diffuse light of strength 1, whose sign cancels that of a filtered texel.
const FULL_DIFFUSE: i32 = -4096;
/// A channel of strength 1 before it is rounded to a byte.
const FULL_CHANNEL: i16 = 255 * 16;
/// Light is clamped to this range, so that the difference of any two fits an `i16`. It goes below
/// zero only at grid points outside their triangle.
const LIGHT_RANGE: (f32, f32) = (-1.99, 5.99);

/// The diffuse light with the alpha, and the added light, at eight points, each ready for `Colors::join`.
pub type LightPairs<S> = [[Ints<S>; 2]; 2];

/// The light at eight pixels.
#[derive(Clone, Copy)]
pub struct FixedLight<S: Simd> {
    pub diffuse: Colors<S>,
    pub specular: Option<Colors<S>>,
}

/// One light for all of a span's pixels: its two terms, each ready for `Colors::repeat`.
#[derive(Clone, Copy, Default)]
pub struct EvenLight([[i32; 2]; 2]);

impl EvenLight {
    #[inline(always)]
    pub fn new<S: Simd>(diffuse: Vec4, added: Vec4) -> Self {
        let (a, b) = (diffuse, added);
        let (first, second) = (FULL_DIFFUSE as f32, FULL_CHANNEL as f32);
        let light = Floats::<S>::new([a.z, a.y, a.x, a.w, b.z, b.y, b.x, b.w]);
        let full = Floats::new([first, first, first, first, second, second, second, second]);
        let fixed = (light.clamp(LIGHT_RANGE.0, LIGHT_RANGE.1) * full).round();
        Self(fixed.narrow())
    }
}

impl<S: Simd> FixedLight<S> {
    #[inline(always)]
    pub fn even(EvenLight([diffuse, added]): EvenLight) -> Self {
        Self { diffuse: Colors::repeat(diffuse), specular: Some(Colors::repeat(added)) }
    }

    #[inline(always)]
    pub fn new([diffuse, specular]: LightPairs<S>) -> Self {
        Self { diffuse: Colors::join(diffuse), specular: Some(Colors::join(specular)) }
    }

    /// The pixels of an opaque surface.
    #[inline(always)]
    pub fn opaque(self, texels: Colors<S>) -> Ints<S> {
        self.apply(texels).scale(Colors::splat(2048)).pack()
    }

    /// The pixels of any surface, over `behind`.
    #[inline(always)]
    pub fn blend(self, blend: Blend, texels: Colors<S>, behind: Ints<S>) -> Ints<S> {
        let (color, behind) = (self.apply(texels).at_most(FULL_CHANNEL), Colors::unpack(behind));
        let difference = match blend {
            Blend::Opaque => return self.opaque(texels),
            Blend::Alpha => color - (behind << 4),
            Blend::Add => color,
            Blend::Multiply => color.scale((behind << 7) + (behind >> 1)) - (behind << 4),
        };
        // An alpha of 1 is 2048, so that scaling by it also rounds sixteenths to a byte.
        let alpha = color.alpha().scale(Colors::splat((2048 * 32768 / FULL_CHANNEL as i32) as i16));
        (behind + difference.scale(alpha)).pack()
    }

    #[inline(always)]
    fn apply(self, texels: Colors<S>) -> Colors<S> {
        let diffuse = texels.scale(self.diffuse);
        if let Some(specular) = self.specular { diffuse + specular } else { diffuse }
    }
}

/// `alpha` is from [`fixed_alpha`].
#[inline(always)]
pub fn to_pairs<S: Simd>(diffuse: Vectors<S>, alpha: Ints<S>, added: Vectors<S>) -> LightPairs<S> {
    let [diffuse, added] =
        [to_fixed(diffuse, FULL_DIFFUSE as f32), to_fixed(added, FULL_CHANNEL.into())];
    [[diffuse[0], diffuse[1] | alpha], added]
}

#[inline(always)]
pub fn fixed_alpha<S: Simd>(alpha: Floats<S>) -> Ints<S> {
    channel(alpha, FULL_DIFFUSE as f32) << 16
}

#[inline(always)]
fn to_fixed<S: Simd>(color: Vectors<S>, full: f32) -> [Ints<S>; 2] {
    [Ints::pairs(channel(color.z, full), channel(color.y, full)), channel(color.x, full) & 0xFFFF]
}

#[inline(always)]
fn channel<S: Simd>(light: Floats<S>, full: f32) -> Ints<S> {
    (light.clamp(LIGHT_RANGE.0, LIGHT_RANGE.1) * full).round()
}
