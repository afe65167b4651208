//! The spans of a tile that a billboard or a sprite covers.

use glam::{Affine2, Vec3};

use crate::raster::cells::TILE;
use crate::raster::geometry::NUDGE;
use crate::raster::rect::Rect;
use crate::raster::simd::{Floats, Ints, Simd};
use crate::raster::texture::Diagonals;

const SIDE: usize = TILE as usize;

/// The pixels between two parallel lines: those whose (x, y, 1), dotted with this, is from 0 to 1.
#[derive(Clone, Copy)]
pub struct Band(Vec3);

impl Band {
    /// The two that make up what `to_square` takes into the unit square.
    #[inline(always)]
    pub fn sides(to_square: &Affine2) -> [Self; 2] {
        let (steps, corner) = (to_square.matrix2, to_square.transform_point2(NUDGE));
        [0, 1].map(|axis| Self(Vec3::new(steps.x_axis[axis], steps.y_axis[axis], corner[axis])))
    }

    /// The two that make up what `to_uv` takes within `diagonals`.
    #[inline(always)]
    pub fn diagonals(to_uv: &Affine2, [rising, falling]: Diagonals) -> [Self; 2] {
        let [Self(u), Self(v)] = Self::sides(to_uv);
        [(u + v, rising), (u - v, falling)]
            .map(|(along, [least, most])| Self((along - Vec3::Z * least) / (most - least)))
    }
}

/// Each row's spans start where the quad does, not on cells, so that a small one needs few of them.
pub struct Outline {
    /// The pixels of each row lie between these.
    lefts: [[f32; 8]; 8],
    rights: [[f32; 8]; 8],
    /// Each span's first pixel, as `y * TILE + x`, with room to write a whole row after the last.
    firsts: [u16; SIDE * SIDE / 8 + 8],
    len: usize,
}

impl Default for Outline {
    fn default() -> Self {
        Self { lefts: [[0.0; 8]; 8], rights: [[0.0; 8]; 8], firsts: [0; _], len: 0 }
    }
}

impl Outline {
    /// Becomes the pixels of `rect` that are in all of `bands`.
    #[inline(always)]
    pub fn trace<S: Simd, const N: usize>(&mut self, rect: Rect, bands: [Band; N]) {
        let widths = bands.map(|band| band.0.x.recip().clamp(-1e12, 1e12));
        let mut len = 0;
        for eighth in rect.top as usize / 8..rect.bottom as usize / 8 % 8 + 1 {
            let rows = Ints::<S>::steps(1) + 8 * eighth as i32;
            let mut left = Floats::splat(rect.left as f32 - 0.5);
            let mut right = Floats::splat(rect.right as f32 + 0.5);
            for (Band(band), width) in bands.into_iter().zip(widths) {
                let start = rows.to_floats().mul_add(Floats::splat(band.y), Floats::splat(band.z));
                let (enters, leaves) = (start * -width, (start - 1.0) * -width);
                (left, right) = (enters.min(leaves).max(left), enters.max(leaves).min(right));
            }
            let left = left.min(Floats::splat(TILE as f32));
            (self.lefts[eighth], self.rights[eighth]) = (left.to_array(), right.to_array());

            let (first, last) = ((left + 0.5).round(), (right.max(left) - 0.5).round());
            let pixels = (last - first + 8) & -8;
            let overhang = first + pixels - TILE;
            let first = first - (overhang & overhang.greater(Ints::default()));
            let firsts = (first + (rows << TILE.ilog2() as i32)).to_array();
            for (first, spans) in firsts.into_iter().zip((pixels >> 3).to_array()) {
                let row = [0, 8, 16, 24, 32, 40, 48, 56].map(|step| first as u16 + step);
                self.firsts[len..len + 8].copy_from_slice(&row);
                len += spans as usize;
            }
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn spans(&self) -> &[u16] {
        &self.firsts[..self.len]
    }

    /// Which of these columns of a row it covers.
    #[inline(always)]
    pub fn covers<S: Simd>(&self, columns: Floats<S>, row: usize) -> Ints<S> {
        Floats::splat(self.lefts.as_flattened()[row % SIDE]).less(columns)
            & columns.less(Floats::splat(self.rights.as_flattened()[row % SIDE]))
    }
}
