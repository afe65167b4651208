//! Texture filtering, in 16-bit integers.

use std::hint::black_box;

use bytemuck::{cast, cast_slice};

use super::BLOCK;
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors};
use crate::raster::texture::{APRON, Layout, STRIP_COLUMN};
use crate::raster::{Filter, Texture, Wrap};

/// A filtered channel of strength 1. It is negative because a texel's weight is a signed byte, which
/// can be -128 but not 128.
pub const WHITE: i16 = 255 * -128;

/// Takes such a channel, in the upper half of an `i32`, to the range from 0 to 1.
pub const PER_UPPER_HALF: f32 = 1.0 / (WHITE as f32 * 65536.0);

/// The fraction bits of a position that is measured from a [`Window`], which leaves five for texels.
pub const WINDOW_FRACTION: i32 = 11;
const _: () = assert!(APRON == 1 << (16 - WINDOW_FRACTION));

/// A pair with the same number in both halves.
pub const BOTH: i32 = 0x1_0001;
/// Keeps the 128ths of a pair.
pub const FRACTIONS: i32 = 0x7F * BOTH;

/// The mipmaps to read, in each lane.
#[derive(Clone, Copy, Default)]
pub struct MipChoice<S: Simd> {
    /// From 0 to the texture's last.
    pub level: Ints<S>,
    /// The share of the level after it, in 32768ths.
    pub blend: Ints<S>,
}

/// Makes a [`MipChoice`] within a 20th of a level, by taking a footprint's bits for its logarithm.
pub struct Chooser<S: Simd> {
    largest: Floats<S>,
    bias: Ints<S>,
    blends: Ints<S>,
}

/// Where one mipmap of a texture lies, in each lane.
#[derive(Clone, Copy)]
pub struct Mipmap<S: Simd> {
    layout: Layout,
    /// The pair of its last column and row, which also wraps a position.
    last: Ints<S>,
    first_texel: Ints<S>,
}

/// For each of eight cells, the square of [`APRON`] texels of a mipmap that holds all its samples.
#[derive(Clone, Copy, Default)]
pub struct Windows {
    /// Of a paired window, which never wraps thanks to the apron, or else of the mipmap.
    first_texels: [i32; 8],
    /// The strides of a paired mipmap, or else its last column and row.
    shapes: [i32; 8],
    corners: [i32; 8],
}

/// Four channels of each of a texture's texels.
#[derive(Clone, Copy)]
pub enum Plane<'a> {
    Paired(&'a [u64]),
    Narrow(&'a [u32]),
    /// The colours of wide texels.
    Wide(&'a [u64]),
}

/// The texels to read from one mipmap, for some spans. At first all are a texture's first texel.
#[derive(Clone, Copy)]
pub struct Taps<S: Simd, const SPANS: usize = BLOCK> {
    /// Of each upper left texel.
    offsets: [[u32; 8]; SPANS],
    /// Pairs of the fractions of a texel in x and y, in 128ths.
    fractions: [Ints<S>; SPANS],
}

impl<'a> Plane<'a> {
    #[inline(always)]
    pub fn colors(texture: &'a Texture) -> Self {
        match texture.layout {
            Layout::Paired => Self::Paired(&texture.words),
            Layout::Narrow => Self::Narrow(cast_slice(&texture.words)),
            Layout::Wide => Self::Wide(&texture.words),
        }
    }

    /// Asks for the texel at `offset` to be cached.
    #[inline(always)]
    fn prefetch<S: Simd>(self, offset: usize) {
        S::prefetch(match self {
            Self::Paired(words) | Self::Wide(words) => words.as_ptr().wrapping_add(offset),
            Self::Narrow(texels) => texels.as_ptr().wrapping_add(offset).cast(),
        });
    }
}

impl<S: Simd> MipChoice<S> {
    /// For pixels whose longer side, in texels of the largest mipmap, is the root of `footprint`.
    #[inline(always)]
    pub fn new(texture: &Texture, filter: Filter, footprint: Floats<S>) -> Self {
        let doubled = footprint.rough_log2().clamp(0.0, 2.0 * texture.last_level as f32);
        if filter < Filter::Trilinear {
            return Self { level: (doubled * 0.5).round(), blend: Ints::default() };
        }
        // In 64ths, so that a second mipmap whose share could not be seen is not read.
        let level = (doubled * 32.0).round();
        Self { level: level >> 6, blend: (level & 63) << 9 }
    }

    /// The mipmap's texels for each of the largest one's.
    #[inline(always)]
    pub fn scale(&self) -> Floats<S> {
        ((Ints::splat(127) - self.level) << 23).as_floats()
    }

    /// That of the level after its own.
    #[inline(always)]
    pub fn second_mipmap(&self, texture: &Texture) -> Mipmap<S> {
        Self { level: self.level + 1, ..*self }.mipmap(texture)
    }

    #[inline(always)]
    pub fn mipmap(&self, texture: &Texture) -> Mipmap<S> {
        Mipmap {
            layout: texture.layout,
            last: self.level.look_up(&texture.last_texels),
            first_texel: self.level.look_up(&texture.first_texels),
        }
    }
}

impl<S: Simd> Chooser<S> {
    #[inline(always)]
    pub fn new(texture: &Texture, filter: Filter) -> Self {
        let one = 1.0_f32.to_bits() as i32;
        let (rounding, blends) =
            if filter < Filter::Trilinear { (1 << 23, 0) } else { (1 << 17, 63 << 9) };
        Self {
            largest: Ints::splat(one + (texture.last_level << 24)).as_floats(),
            bias: Ints::splat(rounding - one),
            blends: Ints::splat(blends),
        }
    }

    #[inline(always)]
    pub fn choose(&self, footprint: Floats<S>) -> MipChoice<S> {
        let level = footprint.at_least(1.0).min(self.largest).to_bits() + self.bias;
        MipChoice { level: level >> 24, blend: (level >> 9) & self.blends }
    }
}

impl<S: Simd> Mipmap<S> {
    /// The same, but with the compiler told whether its layout is the paired one.
    ///
    /// # Safety
    ///
    /// That must be true, or its offsets would lie outside the texture.
    #[inline(always)]
    pub unsafe fn known(&self, is_paired: bool) -> Self {
        let layout = if is_paired { Layout::Paired } else { Layout::Narrow };
        Self { layout, ..*self }
    }

    /// The next smaller mipmap of a regular texture. A texture holds a spare one after its last, and no more.
    #[inline(always)]
    pub fn next(&self) -> Self {
        let texels = if self.layout == Layout::Paired {
            let size = self.last + (1 + APRON as i32) * BOTH;
            size.dot_pairs(size >> 16)
        } else {
            ((self.last | 7 << 16) + (1 << 16)).dot_pairs(self.strip_stride() + (1 << 16))
        };
        let last = (self.last >> 1) & (0x7FFF * BOTH);
        Self { layout: self.layout, last, first_texel: self.first_texel + texels }
    }

    /// The pair of how many words apart the columns and the rows of a paired mipmap are.
    #[inline(always)]
    fn strides(&self) -> Ints<S> {
        (self.last << 16) + ((1 + APRON as i32) << 16 | 1)
    }

    /// In the upper half, an eighth of the length of a strip, less one.
    #[inline(always)]
    fn strip_stride(&self) -> Ints<S> {
        let last_column = self.last << 16;
        (last_column + (last_column >> 3) + (3 << 16)) & (-1 << 16)
    }

    /// The offset of a pair of texel coordinates, which wrap into the mipmap whatever they are.
    #[inline(always)]
    fn offset(&self, texel: Ints<S>) -> Ints<S> {
        self.offset_within(texel & self.last)
    }

    /// The same for coordinates that are within it.
    #[inline(always)]
    fn offset_within(&self, texel: Ints<S>) -> Ints<S> {
        if self.layout == Layout::Paired {
            return texel.dot_pairs(self.strides()) + self.first_texel;
        }
        let in_strip = texel.dot_pairs(Ints::splat(1 << 16 | STRIP_COLUMN as i32));
        (texel & (-8 << 16)).dot_pairs(self.strip_stride()) + in_strip + self.first_texel
    }

    /// The windows whose top left texels are these pairs.
    #[inline(always)]
    pub fn windows(&self, corners: Ints<S>) -> Windows {
        let (first_texels, shapes) = match self.layout {
            Layout::Paired => (self.offset(corners), self.strides()),
            _ => (self.first_texel, self.last),
        };
        let corners = (corners & self.last).to_array();
        Windows { first_texels: first_texels.to_array(), shapes: shapes.to_array(), corners }
    }
}

impl<S: Simd, const SPANS: usize> Default for Taps<S, SPANS> {
    #[inline(always)]
    fn default() -> Self {
        Self { offsets: [[0; 8]; SPANS], fractions: [Ints::default(); SPANS] }
    }
}

impl<S: Simd, const SPANS: usize> Taps<S, SPANS> {
    /// Aims one span at positions in 128ths of a texel.
    #[inline(always)]
    pub fn aim_span(&mut self, span: usize, mipmap: &Mipmap<S>, x: Ints<S>, y: Ints<S>) {
        self.offsets[span] = cast(mipmap.offset(Ints::pairs(x >> 7, y >> 7)).to_array());
        self.fractions[span] = Ints::pairs(x, y) & FRACTIONS;
    }

    /// The same from positions in the mipmap before `mipmap`.
    #[inline(always)]
    pub fn aim_next_span(&mut self, span: usize, mipmap: &Mipmap<S>, x: Ints<S>, y: Ints<S>) {
        // Its first centre is half of the other's texels further in.
        let (x, y) = (x - 63, y - 63);
        self.offsets[span] = cast(mipmap.offset(Ints::pairs(x >> 8, y >> 8)).to_array());
        self.fractions[span] = (Ints::pairs(x, y) >> 1) & FRACTIONS;
    }

    /// Aims one span at [folded](fold) texture coordinates, in a mipmap of any size.
    #[inline(always)]
    pub fn aim_folded(
        &mut self,
        span: usize,
        mipmap: &Mipmap<S>,
        (wrap, filter): ([Wrap; 2], Filter),
        uv: [Floats<S>; 2],
    ) {
        let (lasts, to_texel) = ([mipmap.last & 0xFFFF, mipmap.last >> 16], to_texel(filter));
        let mut position = [Ints::default(); 2];
        for axis in 0..2 {
            let mut last = (lasts[axis] << 7).to_floats();
            let side = last + 128.0;
            let mut along = uv[axis].mul_add(side, Floats::splat(to_texel));
            if wrap[axis] == Wrap::Repeat {
                along = along + side.only(along.less(Floats::splat(-0.5)));
                last = last + 127.0;
            }
            // This keeps any number, NaN too, within the mipmap.
            position[axis] = along.min(last).at_least(0.0).round();
        }
        let [x, y] = position;
        self.offsets[span] = cast(mipmap.offset_within(Ints::pairs(x >> 7, y >> 7)).to_array());
        self.fractions[span] = Ints::pairs(x, y) & FRACTIONS;
    }

    /// Aims every span at pairs of positions in one window, which are first halved `HALVINGS` times.
    #[inline(always)]
    pub fn aim_window<const HALVINGS: i32>(
        &mut self,
        layout: Layout,
        windows: &Windows,
        lane: usize,
        positions: &[Ints<S>; SPANS],
    ) {
        let (first_texel, shape) =
            (Ints::splat(windows.first_texels[lane]), Ints::splat(windows.shapes[lane]));
        let (fraction_bits, last_texel) =
            (WINDOW_FRACTION + HALVINGS, (APRON as i32 - 1) >> HALVINGS);
        for (span, &position) in positions.iter().enumerate() {
            let texel = (position >> fraction_bits) & (last_texel * BOTH);
            let offset = match layout {
                Layout::Paired => texel.dot_pairs(shape) + first_texel,
                _ => Mipmap { layout, last: shape, first_texel }
                    .offset(texel + windows.corners[lane]),
            };
            self.offsets[span] = cast(offset.to_array());
            self.fractions[span] = (position >> (fraction_bits - 7)) & FRACTIONS;
        }
        // Reading the offsets back from memory is cheaper than extracting them from registers.
        black_box(&mut self.offsets);
    }

    /// Asks for the texels of a span's first and last pixel to be cached.
    #[inline(always)]
    pub fn prefetch_sides(&self, plane: Plane, span: usize) {
        plane.prefetch::<S>(self.offsets[span][0] as usize);
        plane.prefetch::<S>(self.offsets[span][7] as usize);
    }

    /// The same for one pixel of the first and the last span.
    #[inline(always)]
    pub fn prefetch_ends(&self, plane: Plane, lane: usize) {
        plane.prefetch::<S>(self.offsets[0][lane] as usize);
        plane.prefetch::<S>(self.offsets[SPANS - 1][lane] as usize);
    }

    /// The same for the pixel of a span that lies on a diagonal of its cell. That crosses every row
    /// and column of texels, whichever way the texture is turned.
    #[inline(always)]
    pub fn prefetch_diagonal(&self, plane: Plane, span: usize) {
        plane.prefetch::<S>(self.offsets[span][span % 8] as usize);
    }

    /// The same for both diagonals, and the next column of texels too.
    #[inline(always)]
    pub fn prefetch_across(&self, plane: Plane, span: usize) {
        for lane in [span % 8, 7 - span % 8] {
            plane.prefetch::<S>(self.offsets[span][lane] as usize);
            plane.prefetch::<S>(self.offsets[span][lane] as usize + STRIP_COLUMN);
        }
    }

    /// The same for the upper left and the lower right texel of some pixels.
    #[inline(always)]
    pub fn prefetch_pixels<const N: usize>(&self, plane: Plane, span: usize, lanes: [usize; N]) {
        for lane in lanes {
            let offset = self.offsets[span][lane];
            plane.prefetch::<S>(offset as usize);
            plane.prefetch::<S>(offset as usize + STRIP_COLUMN + 1);
        }
    }

    /// # Safety
    ///
    /// The span must be aimed at the texture that `plane` is of.
    #[inline(always)]
    pub unsafe fn nearest(&self, plane: Plane, span: usize) -> Colors<S> {
        // SAFETY: the caller vouches for the aim.
        upper_texels(unsafe { self.columns(plane, span) }[0])
    }

    /// # Safety
    ///
    /// The span must be aimed at the texture that `plane` is of.
    #[inline(always)]
    pub unsafe fn bilinear(&self, plane: Plane, span: usize) -> Colors<S> {
        // SAFETY: the caller vouches for the aim.
        filter_columns(unsafe { self.columns(plane, span) }, self.fractions[span])
    }

    /// Both halves of wide texels, filtered or else the nearest.
    ///
    /// # Safety
    ///
    /// The span must be aimed at the texture that has these `words`.
    #[inline(always)]
    pub unsafe fn both_halves(&self, words: &[u64], span: usize, filters: bool) -> [Colors<S>; 2] {
        let (offsets, fractions) = (&self.offsets[span], self.fractions[span]);
        // SAFETY: as in `columns`.
        let left = unsafe { Colors::load_wide(words, offsets) };
        if !filters {
            return [upper_texels(left[0]), upper_texels(left[1])];
        }
        // SAFETY: as in `columns`.
        let right = unsafe { Colors::load_wide(words.get_unchecked(STRIP_COLUMN..), offsets) };
        [
            filter_columns([left[0], right[0]], fractions),
            filter_columns([left[1], right[1]], fractions),
        ]
    }

    /// The left and the right two of each pixel's four texels.
    ///
    /// # Safety
    ///
    /// The span must be aimed at the texture that `plane` is of.
    #[inline(always)]
    unsafe fn columns(&self, plane: Plane, span: usize) -> [Colors<S>; 2] {
        let offsets = &self.offsets[span];
        // SAFETY: an offset is a texel of a mipmap, plus less than its apron each way if it is
        // paired. A strip has one more row and column than any offset names.
        unsafe {
            match plane {
                Plane::Paired(words) => Colors::load_pairs(words, offsets),
                Plane::Narrow(texels) => [
                    Colors::load_narrow(texels, offsets),
                    Colors::load_narrow(texels.get_unchecked(STRIP_COLUMN..), offsets),
                ],
                Plane::Wide(words) => [
                    Colors::load_wide(words, offsets)[0],
                    Colors::load_wide(words.get_unchecked(STRIP_COLUMN..), offsets)[0],
                ],
            }
        }
    }
}

/// From a texel's corner to where it is read from, in 128ths.
#[inline(always)]
pub fn to_texel(filter: Filter) -> f32 {
    if filter == Filter::Nearest { -0.5 } else { -64.0 }
}

/// Brings texture coordinates that repeat or are mirrored into the range from 0 to 1.
#[inline(always)]
pub fn fold<S: Simd>(wrap: [Wrap; 2], mut uv: [Floats<S>; 2]) -> [Floats<S>; 2] {
    for (along, wrap) in uv.iter_mut().zip(wrap) {
        match wrap {
            Wrap::Repeat => *along = *along - (*along - 0.5).round().to_floats(),
            Wrap::Mirror => *along = (*along - (*along * 0.5).round().to_floats() * 2.0).abs(),
            Wrap::Clamp => {}
        }
    }
    uv
}

#[inline(always)]
fn upper_texels<S: Simd>(column: Colors<S>) -> Colors<S> {
    // The upper texel's weight is -128, and the lower one's is 0.
    column.weigh_bytes(Colors::splat(0x80))
}

/// Mixes each pixel's left and right two texels by a pair of fractions.
#[inline(always)]
pub fn filter_columns<S: Simd>([left, right]: [Colors<S>; 2], fractions: Ints<S>) -> Colors<S> {
    let [across, down] = Colors::texel_weights(fractions);
    left.weigh_bytes(down).lerp(right.weigh_bytes(down), across)
}

/// Filtered texels, rounded to bytes.
#[inline(always)]
pub fn to_pixels<S: Simd>(texels: Colors<S>) -> Ints<S> {
    texels.scale(Colors::splat(-256)).pack()
}

/// The colours and the alphas of filtered texels, from 0 to 1.
#[inline(always)]
pub fn channels<S: Simd>(texels: Colors<S>) -> (Vectors<S>, Floats<S>) {
    let (color, alpha) = upper_halves(texels);
    (color * Floats::splat(PER_UPPER_HALF), alpha * PER_UPPER_HALF)
}

/// The same from -0.5 to 0.5.
#[inline(always)]
pub fn centred_channels<S: Simd>(texels: Colors<S>) -> (Vectors<S>, Floats<S>) {
    let ((color, alpha), half) = (upper_halves(texels), Floats::splat(-0.5));
    let scale = Floats::splat(PER_UPPER_HALF);
    (color.mul_add(scale, Vectors::new(half, half, half)), alpha.mul_add(scale, half))
}

/// The colours of filtered texels, from 0 to [`WHITE`].
#[inline(always)]
pub fn raw_colors<S: Simd>(texels: Colors<S>) -> Vectors<S> {
    let [blue_green, red_alpha] = texels.split();
    let (red, green, blue) = (red_alpha << 16 >> 16, blue_green >> 16, blue_green << 16 >> 16);
    Vectors::new(red.to_floats(), green.to_floats(), blue.to_floats())
}

/// Each channel, from the upper half of a lane. The lower half is too small to matter to a colour.
#[inline(always)]
pub fn upper_halves<S: Simd>(texels: Colors<S>) -> (Vectors<S>, Floats<S>) {
    let [blue_green, red_alpha] = texels.split();
    let (red, blue) = ((red_alpha << 16).to_floats(), (blue_green << 16).to_floats());
    (Vectors::new(red, blue_green.to_floats(), blue), (red_alpha & (-1 << 16)).to_floats())
}

/// Filtered texels, with their colours scaled by those of others.
#[inline(always)]
pub fn modulate<S: Simd>(texels: Colors<S>, by: Colors<S>) -> Colors<S> {
    // White becomes 32767.
    let factor = Colors::default() - by;
    let full_alpha = Colors::repeat([0, i32::from(i16::MAX) << 16]);
    texels.scale(factor + (factor >> 8) + full_alpha)
}
