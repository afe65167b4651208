//! Plain Rust on arrays, for any processor. It also defines what the other back ends must do.

use std::array::from_fn;

use bytemuck::cast;

use super::Simd;

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type F = [f32; 8];
    type I = [i32; 8];
    type C = [i16; 32];

    #[inline(never)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    each_register! {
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
            let high_weights = (weights as u16 >> 8) as i16;
            ((weights & 0xFF) * (values << 8 >> 8)).wrapping_add(high_weights * (values >> 8))
        };
    }

    #[inline(always)]
    fn splat(value: i32) -> Self::I {
        [value; 8]
    }

    #[inline(always)]
    fn columns(records: [&[f32; 8]; 8]) -> [Self::F; 8] {
        from_fn(|field| from_fn(|lane| records[lane][field]))
    }

    #[inline(always)]
    fn signs(a: Self::I) -> u8 {
        (0..8).fold(0, |bits, lane| bits | u8::from(a[lane] < 0) << lane)
    }

    // Pixels go channel by channel, which needs no shuffles beyond the loads.

    #[inline(always)]
    fn splat_color(channels: i64) -> Self::C {
        cast::<[[i16; 8]; 4], _>(from_fn(|channel| [(channels >> (16 * channel)) as i16; 8]))
    }

    #[inline(always)]
    fn join_channels(blue_green: Self::I, red_alpha: Self::I) -> Self::C {
        cast([
            halves(blue_green, 0),
            halves(blue_green, 16),
            halves(red_alpha, 0),
            halves(red_alpha, 16),
        ])
    }

    #[inline(always)]
    fn spread(a: Self::I) -> Self::C {
        cast([halves(a, 0); 4])
    }

    #[inline(always)]
    fn spread_alpha(a: Self::C) -> Self::C {
        cast([cast::<_, [[i16; 8]; 4]>(a)[3]; 4])
    }

    #[inline(always)]
    fn unpack(pixels: Self::I) -> Self::C {
        from_fn(|index| (pixels[index % 8] >> (index / 8 * 8) & 0xFF) as i16)
    }

    #[inline(always)]
    fn pack(a: Self::C) -> Self::I {
        let bytes = a.map(|channel| channel.clamp(0, 255));
        from_fn(|lane| {
            (0..4).fold(0, |pixel, at| pixel | i32::from(bytes[at * 8 + lane]) << (8 * at))
        })
    }

    #[inline(always)]
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let mut pairs = [[0; 32]; 2];
        for (next, colors) in pairs.iter_mut().enumerate() {
            for (lane, &offset) in offsets.iter().enumerate() {
                // SAFETY: the caller vouches for the offsets.
                let word = unsafe { *words.add(offset as usize + next) };
                for channel in 0..4 {
                    colors[channel * 8 + lane] = (word >> (16 * channel)) as i16;
                }
            }
        }
        pairs
    }
}

#[inline(always)]
fn halves(lanes: [i32; 8], shift: u32) -> [i16; 8] {
    lanes.map(|lane| (lane >> shift) as i16)
}
