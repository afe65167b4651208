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

/// Defines operations that apply one expression to each register of their arguments.
macro_rules! each_register {
    ($(fn $name:ident($($arg:ident: $kind:ident),+ $(; $count:ident)?) -> $out:ident = $body:expr;)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($arg: Self::$kind),+ $(, $count: i32)?) -> Self::$out {
            let mut out: Self::$out = bytemuck::Zeroable::zeroed();
            for (index, register) in out.iter_mut().enumerate() {
                $(let $arg = $arg[index];)+
                // SAFETY: see the module's documentation.
                *register = unsafe { $body };
            }
            out
        }
    )+};
}

/// Compiles a block as a function of its own, with the instructions of back end `$simd`.
macro_rules! kernel {
    ($simd:ty, $body:expr) => {
        <$simd>::enter(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use kernel;

#[cfg(target_arch = "x86_64")]
pub mod avx2;
mod lanes;
#[cfg(target_arch = "aarch64")]
pub mod neon;
pub mod portable;
#[cfg(target_arch = "x86_64")]
pub mod ssse3;
mod vector;

use bytemuck::Pod;

pub use lanes::{Colors, Floats, Ints};
pub use vector::Vectors;

/// The instructions of one kind of processor.
pub trait Simd: Copy + 'static {
    /// Eight `f32`.
    type F: Pod;
    /// Eight `i32`. A mask has all of a lane's bits set, or none.
    type I: Pod;
    /// Eight pixels of four `i16` channels (blue, green, red, alpha), in any order of pixels.
    type C: Pod;

    fn enter<R>(kernel: impl FnOnce() -> R) -> R;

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
    fn shift_left(a: Self::I, count: i32) -> Self::I;
    fn shift_right(a: Self::I, count: i32) -> Self::I;
    fn greater(a: Self::I, b: Self::I) -> Self::I;
    fn equal(a: Self::I, b: Self::I) -> Self::I;
    /// Reads each lane as two `i16` and takes their dot product.
    fn dot_pairs(a: Self::I, b: Self::I) -> Self::I;
    /// Bit `i` is the sign of lane `i`.
    fn signs(a: Self::I) -> u8;

    /// Eight times the pixel whose channels are the four `i16` of `channels`.
    fn splat_color(channels: i64) -> Self::C;
    /// Pixels from lanes that each hold two channels.
    fn join_channels(blue_green: Self::I, red_alpha: Self::I) -> Self::C;
    /// Pixels with the low half of their lane in every channel.
    fn spread(a: Self::I) -> Self::C;
    /// Pixels with their alpha in every channel.
    fn spread_alpha(a: Self::C) -> Self::C;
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
    /// Reads each channel as two bytes, unsigned in `weights` and signed in `values`, and takes
    /// their dot product, which must fit.
    fn dot_bytes(weights: Self::C, values: Self::C) -> Self::C;

    /// For each pixel, the word at its offset and the word after it.
    ///
    /// # Safety
    ///
    /// Both words must be readable for every offset.
    unsafe fn load_pairs(words: *const u64, offsets: &[u32; 8]) -> [Self::C; 2];

    /// Hints that `address`, which need not be valid, will soon be read.
    fn prefetch(_address: *const u64) {}
}

/// Byte shuffles of one 128-bit register, which holds four lanes or two pixels.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod shuffles {
    pub const SPREAD_FIRST: [u8; 16] = [0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5];
    pub const SPREAD_LAST: [u8; 16] = [8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13];
    pub const SPREAD_ALPHA: [u8; 16] = [6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15];
}
