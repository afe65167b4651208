//! Eight lanes of numbers, on any processor.
//!
//! A kernel is written once, generic over [`Simd`], with the types of `lanes`. Whatever it calls
//! must be `#[inline(always)]`, so that all of it is compiled inside [`kernel!`] with the back end's
//! instructions switched on. For the same reason, no closure within a kernel touches a vector.
//!
//! # Safety
//!
//! The back ends call intrinsics from safe functions. That is sound because their types are named
//! only in `Backend::run`, and a `Backend` exists only for instructions that the processor has.

/// Defines operations that apply one expression to each register of their arguments, whose indices
/// come first. A loop would be pasted into the kernels thousands of times before it was unrolled,
/// which makes them slow to compile.
#[allow(unused_macros, reason = "some processors have only the portable back end")]
macro_rules! each_register {
    ($indices:tt $(fn $name:ident($($arg:ident: $kind:ident),+ $(; $count:ident)?) -> $out:ident = $body:expr;)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($arg: Self::$kind),+ $(, $count: i32)?) -> Self::$out {
            each_register!(@all $indices ($($arg),+) $body)
        }
    )+};
    (@all [$($index:tt),+] $args:tt $body:expr) => {
        [$(each_register!(@one $index $args $body)),+]
    };
    (@one $index:tt ($($arg:ident),+) $body:expr) => {{
        $(let $arg = $arg[$index];)+
        // SAFETY: see the module's documentation.
        unsafe { $body }
    }};
}

/// Compiles a block as a function of its own, with the instructions of back end `$simd`.
///
/// The function is declared where the macro is used, so that a profile shows it under the name of
/// the one round it, as in `visibility::cluster::Visibility::add_cluster::avx2`.
macro_rules! kernel {
    ($simd:ty, $body:expr) => {
        match $crate::raster::simd::once(
            #[inline(always)]
            || $body,
        ) {
            body => 'kernel: {
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                {
                    use $crate::raster::simd::{Features, Simd};

                    #[inline(never)]
                    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
                    fn avx2<R>(body: impl FnOnce() -> R) -> R {
                        body()
                    }

                    #[inline(never)]
                    #[target_feature(enable = "ssse3")]
                    fn ssse3<R>(body: impl FnOnce() -> R) -> R {
                        body()
                    }

                    // SAFETY: a back end is named only if the processor has its features.
                    #[allow(unused_unsafe)]
                    if const { matches!(<$simd as Simd>::FEATURES, Features::Avx2) } {
                        break 'kernel unsafe { avx2(body) };
                    } else if const { matches!(<$simd as Simd>::FEATURES, Features::Ssse3) } {
                        break 'kernel unsafe { ssse3(body) };
                    }
                }

                #[inline(never)]
                fn baseline<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }

                break 'kernel baseline(body);
            }
        }
    };
}
pub(super) use kernel;

#[cfg(target_arch = "x86_64")]
pub mod avx2;
mod lanes;
#[cfg(target_arch = "aarch64")]
pub mod neon;
pub mod portable;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub mod ssse3;
mod vector;

use bytemuck::{Pod, cast};

pub use lanes::{Colors, Floats, Ints};
pub use vector::Vectors;

/// What a back end's kernels are compiled with, beyond the target's baseline.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 has a choice"))]
pub enum Features {
    Avx2,
    Ssse3,
    Baseline,
}

/// Makes a closure `FnOnce`, so that it may return what it borrows.
#[inline(always)]
pub fn once<R, F: FnOnce() -> R>(body: F) -> F {
    body
}

/// The instructions of one kind of processor.
pub trait Simd: Copy + Default + 'static {
    /// Eight `f32`.
    type F: Pod;
    /// Eight `i32`. A mask has all of a lane's bits set, or none.
    type I: Pod;
    /// Eight pixels of four `i16` channels (blue, green, red, alpha), in any order of pixels.
    type C: Pod;

    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 has a choice"))]
    const FEATURES: Features;

    fn splat(value: i32) -> Self::I;
    /// Transposes eight records, so that result `i` holds field `i` of each.
    fn columns(records: [&[f32; 8]; 8]) -> [Self::F; 8];

    fn add(a: Self::F, b: Self::F) -> Self::F;
    fn sub(a: Self::F, b: Self::F) -> Self::F;
    fn mul(a: Self::F, b: Self::F) -> Self::F;
    fn div(a: Self::F, b: Self::F) -> Self::F;
    fn mul_add(a: Self::F, b: Self::F, c: Self::F) -> Self::F;
    /// `b` where `a` is NaN.
    fn min(a: Self::F, b: Self::F) -> Self::F;
    /// `b` where `a` is NaN.
    fn max(a: Self::F, b: Self::F) -> Self::F;
    /// `1 / sqrt(a)`, to at least 11 bits.
    fn rsqrt(a: Self::F) -> Self::F;
    fn less(a: Self::F, b: Self::F) -> Self::I;
    /// To the nearest integer; any value where that does not fit.
    fn round(a: Self::F) -> Self::I;
    fn to_float(a: Self::I) -> Self::F;

    fn add_ints(a: Self::I, b: Self::I) -> Self::I;
    fn sub_ints(a: Self::I, b: Self::I) -> Self::I;
    fn and(a: Self::I, b: Self::I) -> Self::I;
    fn or(a: Self::I, b: Self::I) -> Self::I;
    fn xor(a: Self::I, b: Self::I) -> Self::I;
    /// `set` where `mask` is, and `clear` elsewhere.
    fn select(mask: Self::I, set: Self::I, clear: Self::I) -> Self::I;
    /// The low half of each lane of `low`, under that of `high`.
    fn pairs(low: Self::I, high: Self::I) -> Self::I;
    fn shift_left(a: Self::I, count: i32) -> Self::I;
    fn shift_right(a: Self::I, count: i32) -> Self::I;
    fn greater(a: Self::I, b: Self::I) -> Self::I;
    fn equal(a: Self::I, b: Self::I) -> Self::I;
    /// Reads each lane as two `i16` and takes their dot product.
    fn dot_pairs(a: Self::I, b: Self::I) -> Self::I;
    /// The entries of `table` at `indices`, which are from 0 to 15.
    #[inline(always)]
    fn look_up(table: &[i32; 16], indices: Self::I) -> Self::I {
        let lanes: [i32; 8] = cast(indices);
        // Neighbouring pixels mostly want the same entry.
        if Self::signs(Self::equal(indices, Self::splat(lanes[0]))) == 0xFF {
            return Self::splat(table[lanes[0] as usize % 16]);
        }
        cast(lanes.map(|index| table[index as usize % 16]))
    }
    /// For each pixel, 15 times its blue, 75 times its green and 38 times its red.
    #[inline(always)]
    fn lightness(pixels: Self::I) -> Self::I {
        let low_bytes = Self::splat(0x00FF_00FF);
        let blue_red = Self::and(pixels, low_bytes);
        let green_alpha = Self::and(Self::shift_right(pixels, 8), low_bytes);
        let green = Self::dot_pairs(green_alpha, Self::splat(75));
        Self::add_ints(Self::dot_pairs(blue_red, Self::splat(38 << 16 | 15)), green)
    }
    /// The least of the lanes.
    #[inline(always)]
    fn least(a: Self::I) -> i32 {
        cast::<_, [i32; 8]>(a).into_iter().fold(i32::MAX, i32::min)
    }
    /// Bit `i` is the sign of lane `i`.
    fn signs(a: Self::I) -> u8;
    /// The same for four, with a byte for each.
    #[inline(always)]
    fn four_signs([a, b, c, d]: [Self::I; 4]) -> u32 {
        u32::from_le_bytes([Self::signs(a), Self::signs(b), Self::signs(c), Self::signs(d)])
    }

    /// Eight times the pixel whose channels are the four `i16` of `channels`.
    fn splat_color(channels: i64) -> Self::C;
    /// For lanes that each fit an `i16`.
    #[inline(always)]
    fn narrow(a: Self::I) -> [i16; 8] {
        cast::<_, [i32; 8]>(a).map(|lane| lane as i16)
    }
    /// Pixels from lanes that each hold two channels.
    fn join_channels(blue_green: Self::I, red_alpha: Self::I) -> Self::C;
    /// The reverse of [`join_channels`](Self::join_channels).
    #[inline(always)]
    fn split_channels(a: Self::C) -> [Self::I; 2] {
        let pixels: [[i32; 2]; 8] = cast(a);
        [cast(pixels.map(|pixel| pixel[0])), cast(pixels.map(|pixel| pixel[1]))]
    }
    /// Pixels with the low half of their lane in every channel.
    fn spread(a: Self::I) -> Self::C;
    /// Pixels with their alpha in every channel.
    fn spread_alpha(a: Self::C) -> Self::C;
    /// From pairs of fractions (x, y) below 128: pixels with x * 256 in every channel, and pixels
    /// with the bytes y - 128 and -y in every channel.
    fn texel_weights(fractions: Self::I) -> [Self::C; 2];
    fn unpack(pixels: Self::I) -> Self::C;
    /// Clamps each channel to a byte.
    fn pack(a: Self::C) -> Self::I;
    /// Saturates.
    fn add_colors(a: Self::C, b: Self::C) -> Self::C;
    fn sub_colors(a: Self::C, b: Self::C) -> Self::C;
    fn min_colors(a: Self::C, b: Self::C) -> Self::C;
    fn shift_colors_left(a: Self::C, count: i32) -> Self::C;
    fn shift_colors_right(a: Self::C, count: i32) -> Self::C;
    /// `a * b / 32768`, rounded.
    fn scale_colors(a: Self::C, b: Self::C) -> Self::C;
    /// Reads each channel as two bytes, signed in `weights` and unsigned in `values`, and takes
    /// their dot product, which must fit.
    fn dot_bytes(weights: Self::C, values: Self::C) -> Self::C;

    /// For each pixel, the word at its offset and the word after it.
    ///
    /// # Safety
    ///
    /// Both words must be readable for every offset.
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2];

    /// For each pixel, the texel at its offset and the one after it, as the low and the high bytes
    /// of its channels.
    ///
    /// # Safety
    ///
    /// Both texels must be readable for every offset.
    #[inline(always)]
    unsafe fn load_narrow(texels: *const u32, offsets: &[u32; 8]) -> Self::C {
        // SAFETY: the caller vouches for the offsets.
        let read = |offset: u32| unsafe { texels.add(offset as usize).cast::<[u8; 8]>().read() };
        cast(offsets.map(read).map(|bytes| [0, 4, 1, 5, 2, 6, 3, 7].map(|at| bytes[at])))
    }

    /// The same for each half of texels that are twice as large.
    ///
    /// # Safety
    ///
    /// Both texels must be readable for every offset.
    #[inline(always)]
    unsafe fn load_wide(texels: *const u64, offsets: &[u32; 8]) -> [Self::C; 2] {
        // SAFETY: the caller vouches for the offsets.
        let read = |offset: u32| unsafe { texels.add(offset as usize).cast::<[u8; 16]>().read() };
        let pairs = offsets.map(read);
        let half = |first: usize| {
            pairs.map(|bytes| [0, 8, 1, 9, 2, 10, 3, 11].map(|at| bytes[first + at]))
        };
        [cast(half(0)), cast(half(4))]
    }

    /// `a`, of which the compiler then knows nothing.
    #[inline(always)]
    fn conceal(a: Self::I) -> Self::I {
        a
    }

    /// Writes eight pixels, past the cache if the processor can.
    ///
    /// # Safety
    ///
    /// `target` must be writable and aligned to 32 bytes, and this thread must call
    /// [`end_streaming`](Self::end_streaming) before anything else touches it.
    #[inline(always)]
    unsafe fn stream(target: *mut [u32; 8], pixels: [u32; 8]) {
        // SAFETY: the caller vouches for the target.
        unsafe { target.write(pixels) }
    }

    fn end_streaming() {}

    /// Hints that `address`, which need not be valid, will soon be read.
    fn prefetch(_address: *const u64) {}
}

/// Byte shuffles of one 128-bit register, which holds four lanes or two pixels.
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
mod shuffles {
    const ZERO: u8 = 0x80;

    // Each of these is for the first two lanes, and then for the last two.
    pub const SPREAD: [[u8; 16]; 2] = [repeat([0, 1], [4, 5]), repeat([8, 9], [12, 13])];
    pub const ACROSS: [[u8; 16]; 2] = [repeat([ZERO, 0], [ZERO, 4]), repeat([ZERO, 8], [ZERO, 12])];
    pub const DOWN: [[u8; 16]; 2] = [repeat([3, 2], [7, 6]), repeat([11, 10], [15, 14])];

    pub const SPREAD_ALPHA: [u8; 16] = repeat([6, 7], [14, 15]);

    /// Interleaves each two texels of four bytes, and the two texels of eight.
    pub const NARROW: [u8; 16] = [0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15];
    pub const WIDE: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];

    /// A pair of fractions times this has the bytes x, 0, y, y.
    pub const COPY_Y: i32 = 0x0101_0001;
    /// Those times the signs of these bytes are x, 0, -y, y, and with the top bit flipped are what
    /// `ACROSS` and `DOWN` pick from.
    pub const NEGATE_Y: i32 = 0x01FF_0101;

    const fn repeat([a, b]: [u8; 2], [c, d]: [u8; 2]) -> [u8; 16] {
        [a, b, a, b, a, b, a, b, c, d, c, d, c, d, c, d]
    }
}
