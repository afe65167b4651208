//! Between colours as they are shown, in sRGB, and linear light.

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

/// [`to_linear`] from 0 to 1, within 0.7 of a shown level of 255.
#[inline(always)]
fn decode<S: Simd>(shown: Floats<S>) -> Floats<S> {
    let mut sum = Floats::splat(-0.321_498);
    for term in [0.900_664_6, 0.361_289_3, 0.059_544_1] {
        sum = sum.mul_add(shown, Floats::splat(term));
    }
    sum * shown
}

#[inline(always)]
pub fn decode_color<S: Simd>(shown: Vectors<S>) -> Vectors<S> {
    Vectors::new(decode(shown.x), decode(shown.y), decode(shown.z))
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
pub fn encode_pixels<S: Simd>(Vectors { x, y, z }: Vectors<S>) -> Ints<S> {
    encode(x).round() << 16 | encode(y).round() << 8 | encode(z).round()
}
