//! The types that kernels compute with.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use bytemuck::cast;

use super::Simd;

/// Eight `f32`.
#[derive(Clone, Copy)]
pub struct Floats<S: Simd>(S::F);

/// Eight `i32`, or a mask. Arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Ints<S: Simd>(S::I);

/// Eight pixels of four `i16` channels.
#[derive(Clone, Copy)]
pub struct Colors<S: Simd>(S::C);

/// Defines operators between two `$lanes`, and between `$lanes` and a `$scalar` for every lane.
macro_rules! operators {
    ($lanes:ident, $scalar:ty: $($operator:ident::$method:ident = $function:ident),+) => {$(
        impl<S: Simd> $operator for $lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(S::$function(self.0, other.0))
            }
        }

        impl<S: Simd> $operator<$scalar> for $lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $scalar) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )+};
}

macro_rules! zero_by_default {
    ($($lanes:ident),+) => {$(
        impl<S: Simd> Default for $lanes<S> {
            #[inline(always)]
            fn default() -> Self {
                Self(bytemuck::Zeroable::zeroed())
            }
        }
    )+};
}

macro_rules! shifts {
    ($lanes:ident: $($operator:ident::$method:ident = $function:ident),+) => {$(
        impl<S: Simd> $operator<i32> for $lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, count: i32) -> Self {
                Self(S::$function(self.0, count))
            }
        }
    )+};
}

zero_by_default!(Floats, Ints, Colors);
operators!(Floats, f32: Add::add = add, Sub::sub = sub, Mul::mul = mul, Div::div = div);
operators!(Ints, i32: Add::add = add_ints, Sub::sub = sub_ints);
operators!(Ints, i32: BitAnd::bitand = and, BitOr::bitor = or, BitXor::bitxor = xor);
operators!(Colors, i16: Add::add = add_colors, Sub::sub = sub_colors);
shifts!(Ints: Shl::shl = shift_left, Shr::shr = shift_right);
shifts!(Colors: Shl::shl = shift_colors_left, Shr::shr = shift_colors_right);

impl<S: Simd> Neg for Floats<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        // Subtracting from minus zero is the form that the compiler folds into a multiply-add.
        Self::splat(-0.0) - self
    }
}

impl<S: Simd> Floats<S> {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Ints::splat(value.to_bits() as i32).as_floats()
    }

    #[inline(always)]
    pub fn new(lanes: [f32; 8]) -> Self {
        Self(cast(lanes))
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    pub fn counting() -> Self {
        Self::new([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
    }

    /// Field `i` of each of eight records in result `i`.
    #[inline(always)]
    pub fn columns(records: [&[f32; 8]; 8]) -> [Self; 8] {
        let [a, b, c, d, e, f, g, h] = S::columns(records);
        [Self(a), Self(b), Self(c), Self(d), Self(e), Self(f), Self(g), Self(h)]
    }

    /// Field `i` of one record in every lane of result `i`.
    #[inline(always)]
    pub fn splat_each(record: &[f32; 8]) -> [Self; 8] {
        let mut fields = [Self::splat(0.0); 8];
        for (field, &value) in fields.iter_mut().zip(record) {
            *field = Self::splat(value);
        }
        fields
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 8] {
        cast(self.0)
    }

    #[inline(always)]
    pub fn to_bits(self) -> Ints<S> {
        Ints(cast(self.0))
    }

    /// `self * factor + term`.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(S::mul_add(self.0, factor.0, term.0))
    }

    /// `other` where `self` is NaN.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(S::min(self.0, other.0))
    }

    /// `other` where `self` is NaN.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(S::max(self.0, other.0))
    }

    /// `low` where `self` is NaN.
    #[inline(always)]
    pub fn at_least(self, low: f32) -> Self {
        self.max(Self::splat(low))
    }

    /// `low` where `self` is NaN.
    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.at_least(low).min(Self::splat(high))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        (self.to_bits() & i32::MAX).as_floats()
    }

    #[inline(always)]
    pub fn recip(self) -> Self {
        Self::splat(1.0) / self
    }

    /// `1 / sqrt(self)`, to 11 bits.
    #[inline(always)]
    pub fn rough_rsqrt(self) -> Self {
        Self(S::rsqrt(self.0))
    }

    /// `1 / sqrt(self)`, to 21 bits.
    #[inline(always)]
    pub fn rsqrt(self) -> Self {
        let rough = self.rough_rsqrt();
        (self * rough).mul_add(rough * -0.5, Self::splat(1.5)) * rough
    }

    /// The square root, to 11 bits.
    #[inline(always)]
    pub fn rough_sqrt(self) -> Self {
        self * (self + 1e-30).rough_rsqrt()
    }

    /// The logarithm of a number that is not negative, within 0.008; that of zero is -127.
    #[inline(always)]
    pub fn rough_log2(self) -> Self {
        let bits = self.to_bits();
        let linear = bits.to_floats().mul_add(Self::splat(1.0 / 8_388_608.0), Self::splat(-127.0));
        let fraction = (bits & 0x7F_FFFF).to_floats() * (1.0 / 8_388_608.0);
        (fraction - fraction * fraction).mul_add(Self::splat(0.3466), linear)
    }

    /// Two to the power of a number that is not positive, within 0.0002 of itself.
    #[inline(always)]
    pub fn rough_exp2(self) -> Self {
        let power = self.clamp(-60.0, 0.0);
        let whole = power.round();
        let part = power - whole.to_floats();
        let curve = (part * 0.0552 + 0.2423).mul_add(part, Self::splat(0.6933));
        (curve.mul_add(part, Self::splat(1.0)).to_bits() + (whole << 23)).as_floats()
    }

    /// Zero where `mask` is clear.
    #[inline(always)]
    pub fn only(self, mask: Ints<S>) -> Self {
        (self.to_bits() & mask).as_floats()
    }

    /// Negated where `other` is negative.
    #[inline(always)]
    pub fn times_sign(self, other: Self) -> Self {
        (self.to_bits() ^ (other.to_bits() & i32::MIN)).as_floats()
    }

    /// `set` where `mask` is set, and `clear` elsewhere.
    #[inline(always)]
    pub fn select(mask: Ints<S>, set: Self, clear: Self) -> Self {
        mask.select(set.to_bits(), clear.to_bits()).as_floats()
    }

    /// The greatest number of record `i` in lane `i`.
    #[inline(always)]
    pub fn greatest_of_each(records: &[[f32; 8]; 8]) -> Self {
        let [a, b, c, d, e, f, g, h] = Self::columns(records.each_ref());
        a.max(b).max(c.max(d)).max(e.max(f).max(g.max(h)))
    }

    /// The least number of record `i` in lane `i`.
    #[inline(always)]
    pub fn least_of_each(records: &[[f32; 8]; 8]) -> Self {
        let [a, b, c, d, e, f, g, h] = Self::columns(records.each_ref());
        a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)))
    }

    /// A mask, clear where either side is NaN.
    #[inline(always)]
    pub fn less(self, other: Self) -> Ints<S> {
        Ints(S::less(self.0, other.0))
    }

    #[inline(always)]
    pub fn round(self) -> Ints<S> {
        Ints(S::round(self.0))
    }
}

impl<S: Simd> Ints<S> {
    #[inline(always)]
    pub fn splat(value: i32) -> Self {
        Self(S::splat(value))
    }

    #[inline(always)]
    pub fn new(lanes: [i32; 8]) -> Self {
        Self(cast(lanes))
    }

    /// 0, `step`, twice `step` and so on.
    #[inline(always)]
    pub fn steps(step: i32) -> Self {
        let step = Self::splat(step);
        (step & Self::mask(0b1010_1010))
            + (step << 1 & Self::mask(0b1100_1100))
            + (step << 2 & Self::mask(0b1111_0000))
    }

    /// The mask whose lane `i` is bit `i` of `bits`.
    #[inline(always)]
    pub fn mask(bits: u8) -> Self {
        let each_bit = Self::new([1, 2, 4, 8, 16, 32, 64, 128]);
        (each_bit & i32::from(bits)).equal(each_bit)
    }

    /// Two `i16` in each lane.
    #[inline(always)]
    pub fn pairs(low: Self, high: Self) -> Self {
        Self(S::pairs(low.0, high.0))
    }

    #[inline(always)]
    pub fn to_array(self) -> [i32; 8] {
        cast(self.0)
    }

    #[inline(always)]
    pub fn to_floats(self) -> Floats<S> {
        Floats(S::to_float(self.0))
    }

    /// Lanes that each fit an `i16`, as two pixels that are ready for [`Colors::repeat`].
    #[inline(always)]
    pub fn narrow(self) -> [[i32; 2]; 2] {
        cast(S::narrow(self.0))
    }

    /// The floats that have these bits.
    #[inline(always)]
    pub fn as_floats(self) -> Floats<S> {
        Floats(cast(self.0))
    }

    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self(S::greater(self.0, other.0))
    }

    #[inline(always)]
    pub fn equal(self, other: Self) -> Self {
        Self(S::equal(self.0, other.0))
    }

    /// The dot product of two [`pairs`](Self::pairs).
    #[inline(always)]
    pub fn dot_pairs(self, other: Self) -> Self {
        Self(S::dot_pairs(self.0, other.0))
    }

    /// The entries of `table` at these indices, which are from 0 to 15.
    #[inline(always)]
    pub fn look_up(self, table: &[i32; 16]) -> Self {
        Self(S::look_up(table, self.0))
    }

    /// The lightness of each pixel, from 0 to 128 times 255.
    #[inline(always)]
    pub fn lightness(self) -> Self {
        Self(S::lightness(self.0))
    }

    /// `set` where this mask is set, and `clear` elsewhere.
    #[inline(always)]
    pub fn select(self, set: Self, clear: Self) -> Self {
        Self(S::select(self.0, set.0, clear.0))
    }

    /// [`select`](Self::select), for a result that is stored where `clear` was loaded from.
    #[inline(always)]
    pub fn overwrite(self, set: Self, clear: Self) -> Self {
        Self(S::conceal(S::select(self.0, set.0, clear.0)))
    }

    /// The least lane. Floats that are not negative have the order of their bits.
    #[inline(always)]
    pub fn least(self) -> i32 {
        S::least(self.0)
    }

    #[inline(always)]
    pub fn greatest(self) -> i32 {
        !(self ^ -1).least()
    }

    /// Bit `i` is set if lane `i` is negative, as a set mask is.
    #[inline(always)]
    pub fn signs(self) -> u8 {
        S::signs(self.0)
    }

    /// The [signs](Self::signs) of a cell's rows, with a byte for each.
    #[inline(always)]
    pub fn cell_signs([a, b, c, d, e, f, g, h]: [Self; 8]) -> u64 {
        let upper = S::four_signs([a.0, b.0, c.0, d.0]);
        u64::from(upper) | u64::from(S::four_signs([e.0, f.0, g.0, h.0])) << 32
    }
}

impl<S: Simd> Colors<S> {
    /// The same value in every channel.
    #[inline(always)]
    pub fn splat(value: i16) -> Self {
        Self::repeat([i32::from(value as u16) | i32::from(value) << 16; 2])
    }

    /// Eight times one pixel, given as for [`join`](Self::join).
    #[inline(always)]
    pub fn repeat([blue_green, red_alpha]: [i32; 2]) -> Self {
        Self(S::splat_color(i64::from(blue_green as u32) | i64::from(red_alpha) << 32))
    }

    /// From two [`Ints::pairs`]: blue and green, then red and alpha.
    #[inline(always)]
    pub fn join([blue_green, red_alpha]: [Ints<S>; 2]) -> Self {
        Self(S::join_channels(blue_green.0, red_alpha.0))
    }

    /// The reverse of [`join`](Self::join).
    #[inline(always)]
    pub fn split(self) -> [Ints<S>; 2] {
        let [blue_green, red_alpha] = S::split_channels(self.0);
        [Ints(blue_green), Ints(red_alpha)]
    }

    /// The low half of each lane, in every channel of its pixel.
    #[inline(always)]
    pub fn spread(lanes: Ints<S>) -> Self {
        Self(S::spread(lanes.0))
    }

    /// From pairs of fractions in 128ths: the amount to [`lerp`](Self::lerp) across by, and the
    /// weights of an upper and a lower texel, which add up to -128.
    #[inline(always)]
    pub fn texel_weights(fractions: Ints<S>) -> [Self; 2] {
        let [across, down] = S::texel_weights(fractions.0);
        [Self(across), Self(down)]
    }

    #[inline(always)]
    pub fn unpack(pixels: Ints<S>) -> Self {
        Self(S::unpack(pixels.0))
    }

    /// For each pixel, the word at its offset and the word after it.
    ///
    /// # Safety
    ///
    /// Every offset, plus one, must be within `words`.
    #[inline(always)]
    pub unsafe fn load_pairs(words: &[u64], offsets: &[u32; 8]) -> [Self; 2] {
        debug_assert!(offsets.iter().all(|&offset| offset as usize + 1 < words.len()));
        // SAFETY: the caller vouches for the offsets.
        let [first, second] = unsafe { S::load_pairs(words.as_ptr(), offsets) };
        [Self(first), Self(second)]
    }

    /// For each pixel, the texel at its offset and the one after it, as the low and the high bytes
    /// of its channels.
    ///
    /// # Safety
    ///
    /// Every offset, plus one, must be within `texels`.
    #[inline(always)]
    pub unsafe fn load_narrow(texels: &[u32], offsets: &[u32; 8]) -> Self {
        debug_assert!(offsets.iter().all(|&offset| offset as usize + 1 < texels.len()));
        // SAFETY: the caller vouches for the offsets.
        Self(unsafe { S::load_narrow(texels.as_ptr(), offsets) })
    }

    /// The same for each half of texels that are twice as large.
    ///
    /// # Safety
    ///
    /// Every offset, plus one, must be within `texels`.
    #[inline(always)]
    pub unsafe fn load_wide(texels: &[u64], offsets: &[u32; 8]) -> [Self; 2] {
        debug_assert!(offsets.iter().all(|&offset| offset as usize + 1 < texels.len()));
        // SAFETY: the caller vouches for the offsets.
        let [first, second] = unsafe { S::load_wide(texels.as_ptr(), offsets) };
        [Self(first), Self(second)]
    }

    /// Clamps each channel to a byte.
    #[inline(always)]
    pub fn pack(self) -> Ints<S> {
        Ints(S::pack(self.0))
    }

    /// Each pixel's alpha, in all its channels.
    #[inline(always)]
    pub fn alpha(self) -> Self {
        Self(S::spread_alpha(self.0))
    }

    #[inline(always)]
    pub fn at_most(self, high: i16) -> Self {
        Self(S::min_colors(self.0, Self::splat(high).0))
    }

    /// `self * factor / 32768`.
    #[inline(always)]
    pub fn scale(self, factor: Self) -> Self {
        Self(S::scale_colors(self.0, factor.0))
    }

    /// The part `amount / 32768` of the way to `other`, which must be less than 32768 away.
    #[inline(always)]
    pub fn lerp(self, other: Self, amount: Self) -> Self {
        self + (other - self).scale(amount)
    }

    /// The dot product of each channel's two unsigned bytes with the two signed bytes of `weights`.
    #[inline(always)]
    pub fn weigh_bytes(self, weights: Self) -> Self {
        Self(S::dot_bytes(weights.0, self.0))
    }
}
