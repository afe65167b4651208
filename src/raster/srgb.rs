//! Between colours as they are shown, in sRGB, and linear light.

use glam::Vec3A;

use super::simd::{Floats, Ints, Simd, Vectors};

/// The linear light of one channel. The curve goes on beyond white.
pub fn to_linear(shown: f32) -> f32 {
    match shown {
        1.0 => 1.0,
        0.040_45.. => libm::powf((shown + 0.055) / 1.055, 2.4),
        _ => shown / 12.92,
    }
}

/// The reverse of [`to_linear`].
pub fn to_shown(linear: f32) -> f32 {
    match linear {
        1.0 => 1.0,
        0.003_130_8.. => 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055,
        _ => linear * 12.92,
    }
}

/// [`to_linear`] from black to white, within 0.7 of a shown level of 255, and then times a colour.
pub struct Decoder<S: Simd> {
    /// Of a polynomial, from its fourth power down to its first.
    terms: [Vectors<S>; 4],
}

impl<S: Simd> Decoder<S> {
    /// For channels that go from 0 to `white`.
    #[inline(always)]
    pub fn new(white: f32, color: Vec3A) -> Self {
        let squared = white * white;
        Self {
            terms: [
                Vectors::splat(&(color * (-0.321_498 / (squared * squared)))),
                Vectors::splat(&(color * (0.900_664_6 / (squared * white)))),
                Vectors::splat(&(color * (0.361_289_3 / squared))),
                Vectors::splat(&(color * (0.059_544_1 / white))),
            ],
        }
    }

    #[inline(always)]
    pub fn decode(&self, shown: Vectors<S>) -> Vectors<S> {
        let [a, b, c, d] = self.terms;
        a.times_add(shown, b).times_add(shown, c).times_add(shown, d).times(shown)
    }
}

/// For channels from 0 to 1.
#[inline(always)]
pub fn decode_color<S: Simd>(shown: Vectors<S>) -> Vectors<S> {
    Decoder::new(1.0, Vec3A::ONE).decode(shown)
}

/// [`to_shown`] as a level of 255, within 0.45. Light beyond white is cut off.
#[inline(always)]
pub fn encode<S: Simd>(linear: Floats<S>) -> Floats<S> {
    let lifted = linear.clamp(0.0, 1.0) + 0.007_004_4;
    let curve = lifted.mul_add(Floats::splat(258.647), Floats::splat(-3.182_63));
    let line = lifted.mul_add(Floats::splat(-16.985_8), Floats::splat(16.131_7));
    curve.mul_add(lifted.rough_rsqrt(), line)
}

#[inline(always)]
pub fn encode_color<S: Simd>(Vectors { x, y, z }: Vectors<S>) -> Vectors<S> {
    Vectors::new(encode(x), encode(y), encode(z))
}

#[inline(always)]
pub fn encode_pixels<S: Simd>(linear: Vectors<S>) -> Ints<S> {
    pack(encode_color(linear))
}

/// For levels from 0 to 255.
#[inline(always)]
pub fn pack<S: Simd>(Vectors { x, y, z }: Vectors<S>) -> Ints<S> {
    x.round() << 16 | y.round() << 8 | z.round()
}
