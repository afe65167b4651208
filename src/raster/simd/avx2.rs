//! x86-64 with AVX2 and FMA. Colours hold pixels 0, 1, 4, 5 in one register and the rest in another.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Features, Simd, shuffles};

#[derive(Clone, Copy, Default)]
pub struct Avx2;

impl Avx2 {
    pub fn is_supported() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }
}

#[inline(always)]
fn shuffle([a]: [__m256i; 1], [first, last]: [[u8; 16]; 2]) -> [__m256i; 2] {
    // SAFETY: see the parent module.
    unsafe { [_mm256_shuffle_epi8(a, cast([first; 2])), _mm256_shuffle_epi8(a, cast([last; 2]))] }
}

/// Stops LLVM from merging steps into something slower, such as a load, a blend and a store into a
/// masked store, or one shuffle and the next into three.
#[inline]
#[target_feature(enable = "avx")]
fn conceal(mut a: __m256i) -> __m256i {
    // SAFETY: it has no instructions.
    unsafe {
        std::arch::asm!("/* {} */", inout(ymm_reg) a, options(pure, nomem, nostack, preserves_flags))
    };
    a
}

// SAFETY: every intrinsic below needs only the features above; see the parent module.
impl Simd for Avx2 {
    type F = [__m256; 1];
    type I = [__m256i; 1];
    type C = [__m256i; 2];

    const FEATURES: Features = Features::Avx2;

    each_register! {
        [0]
        fn add(a: F, b: F) -> F = _mm256_add_ps(a, b);
        fn sub(a: F, b: F) -> F = _mm256_sub_ps(a, b);
        fn mul(a: F, b: F) -> F = _mm256_mul_ps(a, b);
        fn div(a: F, b: F) -> F = _mm256_div_ps(a, b);
        fn mul_add(a: F, b: F, c: F) -> F = _mm256_fmadd_ps(a, b, c);
        fn min(a: F, b: F) -> F = _mm256_min_ps(a, b);
        fn max(a: F, b: F) -> F = _mm256_max_ps(a, b);
        fn rsqrt(a: F) -> F = _mm256_rsqrt_ps(a);
        fn less(a: F, b: F) -> I = _mm256_castps_si256(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b));
        fn round(a: F) -> I = _mm256_cvtps_epi32(a);
        fn to_float(a: I) -> F = _mm256_cvtepi32_ps(a);

        fn add_ints(a: I, b: I) -> I = _mm256_add_epi32(a, b);
        fn sub_ints(a: I, b: I) -> I = _mm256_sub_epi32(a, b);
        fn and(a: I, b: I) -> I = _mm256_and_si256(a, b);
        fn or(a: I, b: I) -> I = _mm256_or_si256(a, b);
        fn xor(a: I, b: I) -> I = _mm256_xor_si256(a, b);
        fn select(mask: I, set: I, clear: I) -> I = _mm256_blendv_epi8(clear, set, mask);
        fn pairs(low: I, high: I) -> I = _mm256_blend_epi16::<0xAA>(low, _mm256_slli_epi32::<16>(high));
        fn shift_left(a: I; count) -> I = _mm256_sll_epi32(a, _mm_cvtsi32_si128(count));
        fn shift_right(a: I; count) -> I = _mm256_sra_epi32(a, _mm_cvtsi32_si128(count));
        fn greater(a: I, b: I) -> I = _mm256_cmpgt_epi32(a, b);
        fn equal(a: I, b: I) -> I = _mm256_cmpeq_epi32(a, b);
        fn dot_pairs(a: I, b: I) -> I = _mm256_madd_epi16(a, b);
    }

    each_register! {
        [0, 1]
        fn spread_alpha(a: C) -> C = _mm256_shuffle_epi8(a, conceal(cast([shuffles::SPREAD_ALPHA; 2])));
        fn add_colors(a: C, b: C) -> C = _mm256_adds_epi16(a, b);
        fn sub_colors(a: C, b: C) -> C = _mm256_sub_epi16(a, b);
        fn min_colors(a: C, b: C) -> C = _mm256_min_epi16(a, b);
        fn shift_colors_left(a: C; count) -> C = _mm256_sll_epi16(a, _mm_cvtsi32_si128(count));
        fn shift_colors_right(a: C; count) -> C = _mm256_sra_epi16(a, _mm_cvtsi32_si128(count));
        fn scale_colors(a: C, b: C) -> C = _mm256_mulhrs_epi16(a, b);
        fn dot_bytes(weights: C, values: C) -> C = _mm256_maddubs_epi16(values, weights);
    }

    #[inline(always)]
    fn splat(value: i32) -> Self::I {
        unsafe { [_mm256_set1_epi32(value)] }
    }

    #[inline(always)]
    fn columns(records: [&[f32; 8]; 8]) -> [Self::F; 8] {
        let mut columns = [bytemuck::Zeroable::zeroed(); 8];
        for first in [0, 4] {
            let mut rows: [__m256; 4] = bytemuck::Zeroable::zeroed();
            for (index, row) in rows.iter_mut().enumerate() {
                let (low, high) = (&records[index][first..], &records[index + 4][first..]);
                *row = unsafe { _mm256_loadu2_m128(high.as_ptr(), low.as_ptr()) };
            }
            let [a, b, c, d] = rows;
            unsafe {
                let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
                let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
                columns[first] = [_mm256_shuffle_ps::<0x44>(ab_low, cd_low)];
                columns[first + 1] = [_mm256_shuffle_ps::<0xEE>(ab_low, cd_low)];
                columns[first + 2] = [_mm256_shuffle_ps::<0x44>(ab_high, cd_high)];
                columns[first + 3] = [_mm256_shuffle_ps::<0xEE>(ab_high, cd_high)];
            }
        }
        columns
    }

    #[inline(always)]
    fn look_up(table: &[i32; 16], [indices]: Self::I) -> Self::I {
        let [low, high]: [__m256; 2] = cast(*table);
        unsafe {
            let (low, high) =
                (_mm256_permutevar8x32_ps(low, indices), _mm256_permutevar8x32_ps(high, indices));
            cast(_mm256_blendv_ps(low, high, cast(_mm256_slli_epi32::<28>(indices))))
        }
    }

    #[inline(always)]
    fn lightness([pixels]: Self::I) -> Self::I {
        let [weights] = Self::splat(i32::from_le_bytes([15, 75, 38, 0]));
        Self::dot_pairs([unsafe { _mm256_maddubs_epi16(pixels, weights) }], Self::splat(0x1_0001))
    }

    #[inline(always)]
    fn least([a]: Self::I) -> i32 {
        let [low, high]: [__m128i; 2] = cast(a);
        unsafe {
            let four = _mm_min_epi32(low, high);
            let two = _mm_min_epi32(four, _mm_shuffle_epi32::<0x4E>(four));
            _mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32::<0xB1>(two)))
        }
    }

    #[inline(always)]
    fn signs([a]: Self::I) -> u8 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(a)) as u8 }
    }

    #[inline(always)]
    fn four_signs([[a], [b], [c], [d]]: [Self::I; 4]) -> u32 {
        unsafe {
            let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let in_order = _mm256_permutevar8x32_epi32(bytes, cast([0, 4, 1, 5, 2, 6, 3, 7]));
            _mm256_movemask_epi8(in_order) as u32
        }
    }

    #[inline(always)]
    fn splat_color(channels: i64) -> Self::C {
        unsafe { [_mm256_set1_epi64x(channels); 2] }
    }

    #[inline(always)]
    fn narrow([a]: Self::I) -> [i16; 8] {
        let [low, high]: [__m128i; 2] = cast(a);
        cast(unsafe { _mm_packs_epi32(low, high) })
    }

    #[inline(always)]
    fn join_channels([a]: Self::I, [b]: Self::I) -> Self::C {
        unsafe { [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)] }
    }

    #[inline(always)]
    fn split_channels(a: Self::C) -> [Self::I; 2] {
        let [a, b] = cast(a);
        cast(unsafe { [_mm256_shuffle_ps::<0x88>(a, b), _mm256_shuffle_ps::<0xDD>(a, b)] })
    }

    #[inline(always)]
    fn spread(a: Self::I) -> Self::C {
        let [first, last] = shuffles::SPREAD;
        // SAFETY: see the parent module.
        unsafe {
            [
                _mm256_shuffle_epi8(a[0], conceal(cast([first; 2]))),
                _mm256_shuffle_epi8(a[0], conceal(cast([last; 2]))),
            ]
        }
    }

    #[inline(always)]
    fn texel_weights([fractions]: Self::I) -> [Self::C; 2] {
        let copied = unsafe { _mm256_mullo_epi16(fractions, _mm256_set1_epi32(shuffles::COPY_Y)) };
        let signed = unsafe { _mm256_sign_epi8(copied, _mm256_set1_epi32(shuffles::NEGATE_Y)) };
        let bytes = Self::xor([signed], Self::splat(i32::MIN));
        [shuffle(bytes, shuffles::ACROSS), shuffle(bytes, shuffles::DOWN)]
    }

    #[inline(always)]
    fn unpack([pixels]: Self::I) -> Self::C {
        let [zero] = Self::splat(0);
        unsafe { [_mm256_unpacklo_epi8(pixels, zero), _mm256_unpackhi_epi8(pixels, zero)] }
    }

    #[inline(always)]
    fn pack([a, b]: Self::C) -> Self::I {
        unsafe { [_mm256_packus_epi16(a, b)] }
    }

    #[inline(always)]
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let mut pairs: [__m256i; 4] = bytemuck::Zeroable::zeroed();
        // SAFETY: the caller vouches for the offsets.
        unsafe {
            for (index, pair) in pairs.iter_mut().enumerate() {
                let low = words.add(offsets[index] as usize);
                let high = words.add(offsets[index + 4] as usize);
                *pair = _mm256_loadu2_m128i(high.cast(), low.cast());
            }
            let [a, b, c, d] = pairs;
            [
                [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)],
                [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)],
            ]
        }
    }

    #[inline(always)]
    unsafe fn load_narrow(texels: *const u32, offsets: &[u32; 8]) -> Self::C {
        let mut colors: Self::C = bytemuck::Zeroable::zeroed();
        for (register, first) in colors.iter_mut().zip([0, 2]) {
            let mut pairs: [__m256i; 4] = bytemuck::Zeroable::zeroed();
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                // Broadcasts and blends leave the shuffle unit to the filter.
                for (pair, lane) in pairs.iter_mut().zip([0, 1, 4, 5]) {
                    let address = texels.add(offsets[first + lane] as usize).cast::<i64>();
                    *pair = conceal(_mm256_set1_epi64x(address.read_unaligned()));
                }
                let low = _mm256_blend_epi32::<0x0C>(pairs[0], pairs[1]);
                let high = _mm256_blend_epi32::<0xC0>(pairs[2], pairs[3]);
                let all = _mm256_blend_epi32::<0xF0>(low, high);
                *register = _mm256_shuffle_epi8(all, cast([shuffles::NARROW; 2]));
            }
        }
        colors
    }

    #[inline(always)]
    unsafe fn load_wide(texels: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let mut pairs: [__m256i; 4] = bytemuck::Zeroable::zeroed();
        // SAFETY: the caller vouches for the offsets.
        unsafe {
            for (index, pair) in pairs.iter_mut().enumerate() {
                let low = texels.add(offsets[index] as usize);
                let high = texels.add(offsets[index + 4] as usize);
                let both = _mm256_loadu2_m128i(high.cast(), low.cast());
                *pair = conceal(_mm256_shuffle_epi8(both, cast([shuffles::WIDE; 2])));
            }
            let [a, b, c, d] = pairs;
            [
                [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)],
                [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)],
            ]
        }
    }

    #[inline(always)]
    fn conceal([a]: Self::I) -> Self::I {
        unsafe { [conceal(a)] }
    }

    #[inline(always)]
    unsafe fn stream(target: *mut [u32; 8], pixels: [u32; 8]) {
        // SAFETY: the caller vouches for the target.
        unsafe { _mm256_stream_si256(target.cast(), cast(pixels)) }
    }

    fn end_streaming() {
        unsafe { _mm_sfence() }
    }

    #[inline(always)]
    fn prefetch(address: *const u64) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
