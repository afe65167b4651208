//! Plain Rust on arrays, for any little-endian processor. It also defines what the other back ends must do.

use std::array::from_fn;

use bytemuck::cast;

use super::{Features, Simd};

#[derive(Clone, Copy, Default)]
pub struct Portable;

/// Defines operations that apply one expression to each lane of their arguments. They need no
/// features, so none is `inline(always)`: each is then optimised once, before it is inlined.
macro_rules! each_lane {
    ($(fn $name:ident($($arg:ident: $kind:ident),+ $(; $count:ident)?) -> $out:ident = $body:expr;)+) => {$(
        #[inline]
        fn $name($($arg: Self::$kind),+ $(, $count: i32)?) -> Self::$out {
            let mut out: Self::$out = bytemuck::Zeroable::zeroed();
            for (index, lane) in out.iter_mut().enumerate() {
                $(let $arg = $arg[index];)+
                *lane = $body;
            }
            out
        }
    )+};
}

impl Simd for Portable {
    type F = [f32; 8];
    type I = [i32; 8];
    type C = [i16; 32];

    const FEATURES: Features = Features::Baseline;

    each_lane! {
        fn add(a: F, b: F) -> F = a + b;
        fn sub(a: F, b: F) -> F = a - b;
        fn mul(a: F, b: F) -> F = a * b;
        fn div(a: F, b: F) -> F = a / b;
        fn mul_add(a: F, b: F, c: F) -> F = a * b + c;
        fn min(a: F, b: F) -> F = if a < b { a } else { b };
        fn max(a: F, b: F) -> F = if a > b { a } else { b };
        fn rsqrt(a: F) -> F = 1.0 / a.sqrt();
        fn less(a: F, b: F) -> I = -i32::from(a < b);
        // The sum has no bits left for a fraction. `round` and `as` would not be vectorised.
        fn round(a: F) -> I = (f64::from(a) + (3_u64 << 51) as f64).to_bits() as i32;
        fn to_float(a: I) -> F = a as f32;

        fn add_ints(a: I, b: I) -> I = a.wrapping_add(b);
        fn sub_ints(a: I, b: I) -> I = a.wrapping_sub(b);
        fn and(a: I, b: I) -> I = a & b;
        fn or(a: I, b: I) -> I = a | b;
        fn xor(a: I, b: I) -> I = a ^ b;
        fn select(mask: I, set: I, clear: I) -> I = (mask & set) | (!mask & clear);
        fn pairs(low: I, high: I) -> I = (low & 0xFFFF) | (high << 16);
        fn shift_left(a: I; count) -> I = a << count;
        fn shift_right(a: I; count) -> I = a >> count;
        fn greater(a: I, b: I) -> I = -i32::from(a > b);
        fn equal(a: I, b: I) -> I = -i32::from(a == b);
        fn dot_pairs(a: I, b: I) -> I =
            (i32::from(a as i16) * i32::from(b as i16)).wrapping_add((a >> 16) * (b >> 16));

        fn add_colors(a: C, b: C) -> C = a.saturating_add(b);
        fn sub_colors(a: C, b: C) -> C = a.wrapping_sub(b);
        fn min_colors(a: C, b: C) -> C = a.min(b);
        fn shift_colors_left(a: C; count) -> C = a << count;
        fn shift_colors_right(a: C; count) -> C = a >> count;
        fn scale_colors(a: C, b: C) -> C = ((i32::from(a) * i32::from(b) + 0x4000) >> 15) as i16;
        fn dot_bytes(weights: C, values: C) -> C = {
            let high_values = (values as u16 >> 8) as i16;
            ((values & 0xFF) * (weights << 8 >> 8)).wrapping_add(high_values * (weights >> 8))
        };
    }

    #[inline]
    fn splat(value: i32) -> Self::I {
        [value; 8]
    }

    #[inline]
    fn columns(records: [&[f32; 8]; 8]) -> [Self::F; 8] {
        from_fn(|field| from_fn(|lane| records[lane][field]))
    }

    #[inline]
    fn signs(a: Self::I) -> u8 {
        (0..8).fold(0, |bits, lane| bits | u8::from(a[lane] < 0) << lane)
    }

    #[inline]
    fn splat_color(channels: i64) -> Self::C {
        cast([channels; 8])
    }

    #[inline]
    fn join_channels(blue_green: Self::I, red_alpha: Self::I) -> Self::C {
        cast::<[[i32; 2]; 8], _>(from_fn(|lane| [blue_green[lane], red_alpha[lane]]))
    }

    #[inline]
    fn spread(a: Self::I) -> Self::C {
        let twice = Self::pairs(a, a);
        Self::join_channels(twice, twice)
    }

    #[inline]
    fn spread_alpha(a: Self::C) -> Self::C {
        from_fn(|channel| a[channel | 3])
    }

    #[inline]
    fn texel_weights(fractions: Self::I) -> [Self::C; 2] {
        let down = fractions.map(|pair| pair >> 16).map(|y| (-y << 8) | (y + 128));
        [Self::spread(fractions.map(|pair| pair << 8)), Self::spread(down)]
    }

    #[inline]
    fn unpack(pixels: Self::I) -> Self::C {
        cast::<_, [u8; 32]>(pixels).map(i16::from)
    }

    #[inline]
    fn pack(a: Self::C) -> Self::I {
        cast(a.map(|channel| channel.clamp(0, 255) as u8))
    }

    #[inline]
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        // SAFETY: the caller vouches for the offsets.
        let words_at = |next| offsets.map(|offset| unsafe { *words.add(offset as usize + next) });
        cast([words_at(0), words_at(1)])
    }
}
