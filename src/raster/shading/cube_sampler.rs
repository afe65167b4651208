//! Reads a cube map along eight directions.

use bytemuck::cast;

use super::sample::{FRACTIONS, filter_columns};
use crate::raster::CubeMap;
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors};

/// Where directions meet a cube.
#[derive(Clone, Copy, Default)]
pub struct CubePlaces<S: Simd> {
    face: Ints<S>,
    /// From 0 to 128 across a face, and down it.
    x: Floats<S>,
    y: Floats<S>,
}

/// The texels to read for one span.
#[derive(Clone, Copy, Default)]
pub struct CubeTaps<S: Simd> {
    offsets: [u32; 8],
    fractions: Ints<S>,
}

impl<S: Simd> CubePlaces<S> {
    /// For directions of any length, with the faces of `cube_map::FACES`.
    #[inline(always)]
    pub fn new(Vectors { x, y, z }: Vectors<S>) -> Self {
        let is_y = x.abs().less(y.abs());
        let is_z = x.abs().max(y.abs()).less(z.abs());
        let major = Floats::select(is_z, z, Floats::select(is_y, y, x));
        let right =
            Floats::select(is_z, x.times_sign(z), Floats::select(is_y, x, -z.times_sign(x)));
        let down = Floats::select(is_y & (is_z ^ -1), z.times_sign(y), -y);
        let (scale, middle) = (Floats::splat(64.0) / major.abs(), Floats::splat(64.0));
        Self {
            face: is_z.select(Ints::splat(4), is_y & 2) - (major.to_bits() >> 31),
            x: right.mul_add(scale, middle).clamp(0.0, 128.0),
            y: down.mul_add(scale, middle).clamp(0.0, 128.0),
        }
    }

    /// For directions that all meet one face, given along its right, its down and its centre.
    #[inline(always)]
    pub fn on_face(face: usize, Vectors { x, y, z }: Vectors<S>) -> Self {
        let (scale, middle) = (Floats::splat(64.0) / z, Floats::splat(64.0));
        Self {
            face: Ints::splat(face.min(5) as i32),
            x: x.mul_add(scale, middle).clamp(0.0, 128.0),
            y: y.mul_add(scale, middle).clamp(0.0, 128.0),
        }
    }

    /// The texels in the mipmaps that have these sides and start at these words.
    #[inline(always)]
    pub fn taps(&self, side: Ints<S>, first_word: Ints<S>) -> CubeTaps<S> {
        let last = (side - 1).to_floats();
        let (x, y) = ((self.x * last).round(), (self.y * last).round());
        let texel = Ints::pairs(x >> 7, self.face.dot_pairs(side) + (y >> 7));
        let offsets = texel.dot_pairs((side << 16) + 1) + first_word;
        CubeTaps { offsets: cast(offsets.to_array()), fractions: Ints::pairs(x, y) & FRACTIONS }
    }
}

impl<S: Simd> CubeTaps<S> {
    /// Asks for about the texels that lie two spans further on to be cached.
    #[inline(always)]
    pub fn prefetch_beyond(&self, map: &CubeMap) {
        let [first, .., last] = self.offsets;
        let beyond = last.wrapping_add(last.wrapping_sub(first).wrapping_mul(2));
        S::prefetch(map.words.as_ptr().wrapping_add(beyond as usize));
    }

    /// # Safety
    ///
    /// The taps must be of mipmaps of `map`.
    #[inline(always)]
    pub unsafe fn read(&self, map: &CubeMap) -> Colors<S> {
        // SAFETY: places are clamped to their face, and a spare word follows the last.
        filter_columns(unsafe { Colors::load_pairs(&map.words, &self.offsets) }, self.fractions)
    }
}

/// A map's colours along `directions`, between the two mipmaps nearest to each `level`.
#[inline(always)]
pub fn trilinear<S: Simd>(map: &CubeMap, directions: Vectors<S>, level: Floats<S>) -> Colors<S> {
    let places = CubePlaces::new(directions);
    let level = (level.clamp(0.0, map.last_level) * 64.0).round();
    let finer = bilinear(map, &places, level >> 6);
    if (level & 63).equal(Ints::default()).signs() == 0xFF {
        return finer;
    }
    finer.lerp(bilinear(map, &places, (level + 63) >> 6), Colors::spread((level & 63) << 9))
}

#[inline(always)]
fn bilinear<S: Simd>(map: &CubeMap, places: &CubePlaces<S>, level: Ints<S>) -> Colors<S> {
    // SAFETY: the caller keeps each level from 0 to the map's last.
    unsafe { places.taps(level.look_up(&map.sides), level.look_up(&map.first_words)).read(map) }
}
