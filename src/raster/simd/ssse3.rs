//! x86 with SSSE3, which is every processor since the Core 2. Eight lanes take two registers.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Features, Simd, shuffles};

#[derive(Clone, Copy, Default)]
pub struct Ssse3;

impl Ssse3 {
    pub fn is_supported() -> bool {
        is_x86_feature_detected!("ssse3")
    }
}

#[inline(always)]
fn shuffle([a, b]: [__m128i; 2], tables: [[u8; 16]; 2]) -> [__m128i; 4] {
    let [first, last] = cast(tables);
    // SAFETY: see the parent module.
    unsafe {
        [
            _mm_shuffle_epi8(a, first),
            _mm_shuffle_epi8(a, last),
            _mm_shuffle_epi8(b, first),
            _mm_shuffle_epi8(b, last),
        ]
    }
}

// SAFETY: every intrinsic below needs only the feature above; see the parent module.
impl Simd for Ssse3 {
    type F = [__m128; 2];
    type I = [__m128i; 2];
    type C = [__m128i; 4];

    const FEATURES: Features = Features::Ssse3;

    each_register! {
        [0, 1]
        fn add(a: F, b: F) -> F = _mm_add_ps(a, b);
        fn sub(a: F, b: F) -> F = _mm_sub_ps(a, b);
        fn mul(a: F, b: F) -> F = _mm_mul_ps(a, b);
        fn div(a: F, b: F) -> F = _mm_div_ps(a, b);
        fn mul_add(a: F, b: F, c: F) -> F = _mm_add_ps(_mm_mul_ps(a, b), c);
        fn min(a: F, b: F) -> F = _mm_min_ps(a, b);
        fn max(a: F, b: F) -> F = _mm_max_ps(a, b);
        fn rsqrt(a: F) -> F = _mm_rsqrt_ps(a);
        fn less(a: F, b: F) -> I = _mm_castps_si128(_mm_cmplt_ps(a, b));
        fn round(a: F) -> I = _mm_cvtps_epi32(a);
        fn to_float(a: I) -> F = _mm_cvtepi32_ps(a);

        fn add_ints(a: I, b: I) -> I = _mm_add_epi32(a, b);
        fn sub_ints(a: I, b: I) -> I = _mm_sub_epi32(a, b);
        fn and(a: I, b: I) -> I = _mm_and_si128(a, b);
        fn or(a: I, b: I) -> I = _mm_or_si128(a, b);
        fn xor(a: I, b: I) -> I = _mm_xor_si128(a, b);
        fn select(mask: I, set: I, clear: I) -> I = _mm_or_si128(_mm_and_si128(mask, set), _mm_andnot_si128(mask, clear));
        fn pairs(low: I, high: I) -> I = _mm_or_si128(_mm_and_si128(low, _mm_set1_epi32(0xFFFF)), _mm_slli_epi32::<16>(high));
        fn shift_left(a: I; count) -> I = _mm_sll_epi32(a, _mm_cvtsi32_si128(count));
        fn shift_right(a: I; count) -> I = _mm_sra_epi32(a, _mm_cvtsi32_si128(count));
        fn greater(a: I, b: I) -> I = _mm_cmpgt_epi32(a, b);
        fn equal(a: I, b: I) -> I = _mm_cmpeq_epi32(a, b);
        fn dot_pairs(a: I, b: I) -> I = _mm_madd_epi16(a, b);
    }

    each_register! {
        [0, 1, 2, 3]
        fn spread_alpha(a: C) -> C = _mm_shuffle_epi8(a, cast(shuffles::SPREAD_ALPHA));
        fn add_colors(a: C, b: C) -> C = _mm_adds_epi16(a, b);
        fn sub_colors(a: C, b: C) -> C = _mm_sub_epi16(a, b);
        fn min_colors(a: C, b: C) -> C = _mm_min_epi16(a, b);
        fn shift_colors_left(a: C; count) -> C = _mm_sll_epi16(a, _mm_cvtsi32_si128(count));
        fn shift_colors_right(a: C; count) -> C = _mm_sra_epi16(a, _mm_cvtsi32_si128(count));
        fn scale_colors(a: C, b: C) -> C = _mm_mulhrs_epi16(a, b);
        fn dot_bytes(weights: C, values: C) -> C = _mm_maddubs_epi16(values, weights);
    }

    #[inline(always)]
    fn splat(value: i32) -> Self::I {
        unsafe { [_mm_set1_epi32(value); 2] }
    }

    #[inline(always)]
    fn columns(records: [&[f32; 8]; 8]) -> [Self::F; 8] {
        let mut columns: [Self::F; 8] = bytemuck::Zeroable::zeroed();
        for (half, records) in records.as_chunks::<4>().0.iter().enumerate() {
            for first in [0, 4] {
                unsafe {
                    let mut a = _mm_loadu_ps(records[0][first..].as_ptr());
                    let mut b = _mm_loadu_ps(records[1][first..].as_ptr());
                    let mut c = _mm_loadu_ps(records[2][first..].as_ptr());
                    let mut d = _mm_loadu_ps(records[3][first..].as_ptr());
                    _MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
                    for (column, register) in columns[first..].iter_mut().zip([a, b, c, d]) {
                        column[half] = register;
                    }
                }
            }
        }
        columns
    }

    #[inline(always)]
    fn signs([a, b]: Self::I) -> u8 {
        unsafe { (_mm_movemask_ps(cast(a)) | _mm_movemask_ps(cast(b)) << 4) as u8 }
    }

    #[inline(always)]
    fn four_signs([a, b, c, d]: [Self::I; 4]) -> u32 {
        unsafe {
            let upper = _mm_packs_epi16(_mm_packs_epi32(a[0], a[1]), _mm_packs_epi32(b[0], b[1]));
            let lower = _mm_packs_epi16(_mm_packs_epi32(c[0], c[1]), _mm_packs_epi32(d[0], d[1]));
            (_mm_movemask_epi8(upper) | _mm_movemask_epi8(lower) << 16) as u32
        }
    }

    #[inline(always)]
    fn splat_color(channels: i64) -> Self::C {
        unsafe { [_mm_set1_epi64x(channels); 4] }
    }

    #[inline(always)]
    fn join_channels([a, c]: Self::I, [b, d]: Self::I) -> Self::C {
        unsafe {
            [
                _mm_unpacklo_epi32(a, b),
                _mm_unpackhi_epi32(a, b),
                _mm_unpacklo_epi32(c, d),
                _mm_unpackhi_epi32(c, d),
            ]
        }
    }

    #[inline(always)]
    fn split_channels(a: Self::C) -> [Self::I; 2] {
        let [a, b, c, d] = cast(a);
        cast(unsafe {
            [
                [_mm_shuffle_ps::<0x88>(a, b), _mm_shuffle_ps::<0x88>(c, d)],
                [_mm_shuffle_ps::<0xDD>(a, b), _mm_shuffle_ps::<0xDD>(c, d)],
            ]
        })
    }

    #[inline(always)]
    fn spread(a: Self::I) -> Self::C {
        shuffle(a, shuffles::SPREAD)
    }

    #[inline(always)]
    fn texel_weights(mut fractions: Self::I) -> [Self::C; 2] {
        for half in &mut fractions {
            let copied = unsafe { _mm_mullo_epi16(*half, _mm_set1_epi32(shuffles::COPY_Y)) };
            *half = unsafe { _mm_sign_epi8(copied, _mm_set1_epi32(shuffles::NEGATE_Y)) };
        }
        let bytes = Self::xor(fractions, Self::splat(i32::MIN));
        [shuffle(bytes, shuffles::ACROSS), shuffle(bytes, shuffles::DOWN)]
    }

    #[inline(always)]
    fn unpack([a, b]: Self::I) -> Self::C {
        let [zero, _] = Self::splat(0);
        unsafe {
            [
                _mm_unpacklo_epi8(a, zero),
                _mm_unpackhi_epi8(a, zero),
                _mm_unpacklo_epi8(b, zero),
                _mm_unpackhi_epi8(b, zero),
            ]
        }
    }

    #[inline(always)]
    fn pack([a, b, c, d]: Self::C) -> Self::I {
        unsafe { [_mm_packus_epi16(a, b), _mm_packus_epi16(c, d)] }
    }

    #[inline(always)]
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let [mut firsts, mut seconds]: [Self::C; 2] = bytemuck::Zeroable::zeroed();
        for (index, [even, odd]) in offsets.as_chunks().0.iter().enumerate() {
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                let a = _mm_loadu_si128(words.add(*even as usize).cast());
                let b = _mm_loadu_si128(words.add(*odd as usize).cast());
                firsts[index] = _mm_unpacklo_epi64(a, b);
                seconds[index] = _mm_unpackhi_epi64(a, b);
            }
        }
        [firsts, seconds]
    }

    #[inline(always)]
    unsafe fn load_narrow(texels: *const u32, offsets: &[u32; 8]) -> Self::C {
        let mut colors: Self::C = bytemuck::Zeroable::zeroed();
        for (register, [even, odd]) in colors.iter_mut().zip(offsets.as_chunks().0) {
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                let a = texels.add(*even as usize).cast::<i64>().read_unaligned();
                let b = texels.add(*odd as usize).cast::<i64>().read_unaligned();
                *register = _mm_shuffle_epi8(_mm_set_epi64x(b, a), cast(shuffles::NARROW));
            }
        }
        colors
    }

    #[inline(always)]
    unsafe fn load_wide(texels: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        let [mut firsts, mut seconds]: [Self::C; 2] = bytemuck::Zeroable::zeroed();
        for (index, [even, odd]) in offsets.as_chunks().0.iter().enumerate() {
            // SAFETY: the caller vouches for the offsets.
            unsafe {
                let a = _mm_loadu_si128(texels.add(*even as usize).cast());
                let b = _mm_loadu_si128(texels.add(*odd as usize).cast());
                let a = _mm_shuffle_epi8(a, cast(shuffles::WIDE));
                let b = _mm_shuffle_epi8(b, cast(shuffles::WIDE));
                firsts[index] = _mm_unpacklo_epi64(a, b);
                seconds[index] = _mm_unpackhi_epi64(a, b);
            }
        }
        [firsts, seconds]
    }

    #[inline(always)]
    unsafe fn stream(target: *mut [u32; 8], pixels: [u32; 8]) {
        // SAFETY: the caller vouches for the target.
        let [low, high] = cast(pixels);
        unsafe {
            _mm_stream_si128(target.cast(), low);
            _mm_stream_si128(target.cast::<__m128i>().add(1), high);
        }
    }

    fn end_streaming() {
        unsafe { _mm_sfence() }
    }

    #[inline(always)]
    fn prefetch(address: *const u64) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
