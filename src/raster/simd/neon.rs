//! 64-bit Arm, where every processor has NEON. Eight lanes take two registers.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{Features, Simd, shuffles};

#[derive(Clone, Copy, Default)]
pub struct Neon;

#[inline(always)]
fn shuffle(lanes: [int32x4_t; 2], tables: [[u8; 16]; 2]) -> [int16x8_t; 4] {
    let [[a, b], [first, last]]: [[uint8x16_t; 2]; 2] = [cast(lanes), cast(tables)];
    // SAFETY: NEON is part of the target's baseline.
    unsafe {
        cast([vqtbl1q_u8(a, first), vqtbl1q_u8(a, last), vqtbl1q_u8(b, first), vqtbl1q_u8(b, last)])
    }
}

// SAFETY: NEON is part of the target's baseline.
impl Simd for Neon {
    type F = [float32x4_t; 2];
    type I = [int32x4_t; 2];
    type C = [int16x8_t; 4];

    const FEATURES: Features = Features::Baseline;

    each_register! {
        [0, 1]
        fn add(a: F, b: F) -> F = vaddq_f32(a, b);
        fn sub(a: F, b: F) -> F = vsubq_f32(a, b);
        fn mul(a: F, b: F) -> F = vmulq_f32(a, b);
        fn div(a: F, b: F) -> F = vdivq_f32(a, b);
        fn mul_add(a: F, b: F, c: F) -> F = vfmaq_f32(c, a, b);
        fn min(a: F, b: F) -> F = vminnmq_f32(a, b);
        fn max(a: F, b: F) -> F = vmaxnmq_f32(a, b);
        // The estimate has only 8 bits, so it takes one Newton step.
        fn rsqrt(a: F) -> F = {
            let estimate = vrsqrteq_f32(a);
            vmulq_f32(estimate, vrsqrtsq_f32(a, vmulq_f32(estimate, estimate)))
        };
        fn less(a: F, b: F) -> I = cast(vcltq_f32(a, b));
        fn round(a: F) -> I = vcvtnq_s32_f32(a);
        fn to_float(a: I) -> F = vcvtq_f32_s32(a);

        fn add_ints(a: I, b: I) -> I = vaddq_s32(a, b);
        fn sub_ints(a: I, b: I) -> I = vsubq_s32(a, b);
        fn and(a: I, b: I) -> I = vandq_s32(a, b);
        fn or(a: I, b: I) -> I = vorrq_s32(a, b);
        fn xor(a: I, b: I) -> I = veorq_s32(a, b);
        fn select(mask: I, set: I, clear: I) -> I = vbslq_s32(cast(mask), set, clear);
        fn pairs(low: I, high: I) -> I = vsliq_n_s32::<16>(low, high);
        fn shift_left(a: I; count) -> I = vshlq_s32(a, vdupq_n_s32(count));
        fn shift_right(a: I; count) -> I = vshlq_s32(a, vdupq_n_s32(-count));
        fn greater(a: I, b: I) -> I = cast(vcgtq_s32(a, b));
        fn equal(a: I, b: I) -> I = cast(vceqq_s32(a, b));
        fn dot_pairs(a: I, b: I) -> I = {
            let (a, b) = (cast(a), cast(b));
            vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
        };
    }

    each_register! {
        [0, 1, 2, 3]
        fn spread_alpha(a: C) -> C = cast(vqtbl1q_u8(cast(a), cast(shuffles::SPREAD_ALPHA)));
        fn add_colors(a: C, b: C) -> C = vqaddq_s16(a, b);
        fn sub_colors(a: C, b: C) -> C = vsubq_s16(a, b);
        fn min_colors(a: C, b: C) -> C = vminq_s16(a, b);
        fn shift_colors_left(a: C; count) -> C = vshlq_s16(a, vdupq_n_s16(count as i16));
        fn shift_colors_right(a: C; count) -> C = vshlq_s16(a, vdupq_n_s16(-count as i16));
        fn scale_colors(a: C, b: C) -> C = vqrdmulhq_s16(a, b);
        fn dot_bytes(weights: C, values: C) -> C = {
            let low_values = vandq_s16(values, vdupq_n_s16(0xFF));
            let high_values = cast(vshrq_n_u16::<8>(cast(values)));
            let low = vmulq_s16(low_values, vshrq_n_s16::<8>(vshlq_n_s16::<8>(weights)));
            vmlaq_s16(low, high_values, vshrq_n_s16::<8>(weights))
        };
    }

    #[inline(always)]
    fn splat(value: i32) -> Self::I {
        unsafe { [vdupq_n_s32(value); 2] }
    }

    #[inline(always)]
    fn columns(records: [&[f32; 8]; 8]) -> [Self::F; 8] {
        let mut columns: [Self::F; 8] = bytemuck::Zeroable::zeroed();
        for (half, records) in records.as_chunks::<4>().0.iter().enumerate() {
            let rows: [Self::F; 4] = cast([*records[0], *records[1], *records[2], *records[3]]);
            for (part, columns) in columns.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                unsafe {
                    let even = vzipq_f32(rows[0][part], rows[2][part]);
                    let odd = vzipq_f32(rows[1][part], rows[3][part]);
                    columns[0][half] = vzip1q_f32(even.0, odd.0);
                    columns[1][half] = vzip2q_f32(even.0, odd.0);
                    columns[2][half] = vzip1q_f32(even.1, odd.1);
                    columns[3][half] = vzip2q_f32(even.1, odd.1);
                }
            }
        }
        columns
    }

    #[inline(always)]
    fn signs([a, b]: Self::I) -> u8 {
        let bits = cast([1_u16, 2, 4, 8, 16, 32, 64, 128]);
        unsafe { vaddvq_u16(vandq_u16(vcltzq_s16(vuzp2q_s16(cast(a), cast(b))), bits)) as u8 }
    }

    #[inline(always)]
    fn splat_color(channels: i64) -> Self::C {
        unsafe { [cast(vdupq_n_s64(channels)); 4] }
    }

    #[inline(always)]
    fn join_channels([a, c]: Self::I, [b, d]: Self::I) -> Self::C {
        unsafe { cast([vzip1q_s32(a, b), vzip2q_s32(a, b), vzip1q_s32(c, d), vzip2q_s32(c, d)]) }
    }

    #[inline(always)]
    fn spread(a: Self::I) -> Self::C {
        shuffle(a, shuffles::SPREAD)
    }

    #[inline(always)]
    fn texel_weights(mut fractions: Self::I) -> [Self::C; 2] {
        for half in &mut fractions {
            let copied = unsafe { vmulq_s16(cast(*half), cast([shuffles::COPY_Y; 4])) };
            *half = unsafe { cast(vmulq_s8(cast(copied), cast([shuffles::NEGATE_Y; 4]))) };
        }
        let bytes = Self::xor(fractions, Self::splat(i32::MIN));
        [shuffle(bytes, shuffles::ACROSS), shuffle(bytes, shuffles::DOWN)]
    }

    #[inline(always)]
    fn unpack(pixels: Self::I) -> Self::C {
        let [a, b, c, d]: [uint8x8_t; 4] = cast(pixels);
        unsafe { cast([vmovl_u8(a), vmovl_u8(b), vmovl_u8(c), vmovl_u8(d)]) }
    }

    #[inline(always)]
    fn pack([a, b, c, d]: Self::C) -> Self::I {
        unsafe { cast([vqmovun_high_s16(vqmovun_s16(a), b), vqmovun_high_s16(vqmovun_s16(c), d)]) }
    }

    #[inline(always)]
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let mut pairs: [Self::C; 2] = bytemuck::Zeroable::zeroed();
        for (index, [even, odd]) in offsets.as_chunks().0.iter().enumerate() {
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                let a = vld1q_u64(words.add(*even as usize));
                let b = vld1q_u64(words.add(*odd as usize));
                pairs[0][index] = cast(vzip1q_u64(a, b));
                pairs[1][index] = cast(vzip2q_u64(a, b));
            }
        }
        pairs
    }

    #[inline(always)]
    unsafe fn load_narrow(texels: *const u32, offsets: &[u32; 8]) -> Self::C {
        let mut colors: Self::C = bytemuck::Zeroable::zeroed();
        for (register, [even, odd]) in colors.iter_mut().zip(offsets.as_chunks().0) {
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                let a = vld1_u8(texels.add(*even as usize).cast());
                let b = vld1_u8(texels.add(*odd as usize).cast());
                *register = cast(vqtbl1q_u8(vcombine_u8(a, b), cast(shuffles::NARROW)));
            }
        }
        colors
    }

    #[inline(always)]
    unsafe fn load_wide(texels: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let mut halves: [Self::C; 2] = bytemuck::Zeroable::zeroed();
        for (index, [even, odd]) in offsets.as_chunks().0.iter().enumerate() {
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                let a = vld1q_u8(texels.add(*even as usize).cast());
                let b = vld1q_u8(texels.add(*odd as usize).cast());
                let a = cast(vqtbl1q_u8(a, cast(shuffles::WIDE)));
                let b = cast(vqtbl1q_u8(b, cast(shuffles::WIDE)));
                halves[0][index] = cast(vzip1q_u64(a, b));
                halves[1][index] = cast(vzip2q_u64(a, b));
            }
        }
        halves
    }
}
