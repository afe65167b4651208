//! Textures a flat triangle, with one choice of mipmaps for each cell.
//!
//! Texture coordinates are exact in every fourth row of pixels and straight between. On a surface
//! that is no steeper than `MAX_SKEW` allows, that moves the picture by at most a 24th of a pixel.
//!
//! Each cell reads one unwrapped window of the texture, which saves wrapping every sample.

use glam::{Mat3A, Vec3A};

use super::Paint;
use super::sample::{BOTH, MipChoice, Plane, Taps, WINDOW_FRACTION, Windows};
use super::sources::Source;
use super::surface::Surface;
use crate::raster::cells::{CELL, cell_centres, cell_origin, rows_in};
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors, kernel};
use crate::raster::texture::{APRON, Layout};
use crate::raster::{Filter, Texture};

/// The steps in a texel of a position at an exact row. Four of them make one at any row.
const STEPS: f32 = (1 << (WINDOW_FRACTION - 2)) as f32;

/// Where the cells of a tile lie in a texture.
pub struct Mapping<'a> {
    texture: &'a Texture,
    plane: Plane<'a>,
    filter: Filter,
    /// A pixel's texel in the largest mipmap is x and y of this, divided by z.
    at_origin: Vec3A,
    per_x: Vec3A,
    per_y: Vec3A,
    /// Only those of `cells` are set.
    rows: &'a [CellRow],
    cells: u64,
}

/// The mipmaps of one row of cells.
#[derive(Clone, Copy, Default)]
pub struct CellRow {
    /// A texel of the largest mipmap, times `scales` plus `shifts`, is a position in the window.
    scales: [f32; 8],
    shifts: [[f32; 8]; 2],
    windows: [Windows; 2],
    blends: [i32; 8],
}

impl<'a> Mapping<'a> {
    /// Chooses the mipmaps of `cells`.
    #[inline(always)]
    pub fn new<S: Simd>(
        paint: &Paint,
        Source { texture, slot, .. }: Source<'a>,
        surface: &Surface<S>,
        cells: u64,
        room: &'a mut [CellRow; 8],
    ) -> Self {
        // Its windows and its next mipmap would lie elsewhere.
        assert!(texture.is_regular);
        let (Surface { weights: [second, third], face, .. }, uv) =
            (*surface, &surface.uvs(slot).at);
        let u = face.mul_add(uv.first.x, second.mul_add(uv.changes[0].x, third * uv.changes[1].x));
        let v = face.mul_add(uv.first.y, second.mul_add(uv.changes[0].y, third * uv.changes[1].y));
        let planes =
            Mat3A::from_cols(u.first() * texture.size.x, v.first() * texture.size.y, face.first())
                .transpose();
        let mapping = Self {
            texture,
            plane: Plane::colors(texture),
            filter: paint.filter(texture),
            at_origin: planes * Vec3A::from(paint.first_ray.extend(1.0)),
            per_x: planes.x_axis * paint.pixel,
            per_y: planes.y_axis * paint.pixel,
            rows: &[],
            cells,
        };
        for row in rows_in(cells) {
            room[row] = mapping.choose_mipmaps::<S>(row);
        }
        Self { rows: room, ..mapping }
    }

    #[inline(always)]
    fn at<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> Vectors<S> {
        let in_first_row = Vectors::splat(&self.per_x).mul_add(x, Vectors::splat(&self.at_origin));
        Vectors::splat(&self.per_y).mul_add(y, in_first_row)
    }

    #[inline(always)]
    fn choose_mipmaps<S: Simd>(&self, row: usize) -> CellRow {
        let [x, y] = cell_centres::<S>(row);
        let centre = self.at(x, y);
        let per_z = centre.z.recip();
        let (u, v) = (centre.x * per_z, centre.y * per_z);
        let mut longest = Floats::default();
        for change in [self.per_x, self.per_y] {
            let (along_u, along_v) = (u * change.z - change.x, v * change.z - change.y);
            longest = along_u.mul_add(along_u, along_v * along_v).max(longest);
        }
        let choice = MipChoice::new(self.texture, self.filter, longest * per_z * per_z);

        // Each side of a pixel is under two texels long, so a cell reaches under 15 from its centre.
        // The corner is even, to be a whole texel of the next mipmap too.
        let scale = choice.scale();
        let to_corner = Floats::splat(-0.25 - APRON as f32 / 2.0);
        let left = u.mul_add(scale, to_corner).round() & -2;
        let top = v.mul_add(scale, to_corner).round() & -2;
        let to_texel = if self.filter == Filter::Nearest { 0.5 / STEPS } else { 0.5 };
        let mipmap = choice.mipmap(self.texture);
        CellRow {
            scales: (scale * STEPS).to_array(),
            shifts: [
                ((left.to_floats() + to_texel) * -STEPS).to_array(),
                ((top.to_floats() + to_texel) * -STEPS).to_array(),
            ],
            windows: [
                mipmap.windows(Ints::pairs(left, top)),
                mipmap.next().windows(Ints::pairs(left >> 1, top >> 1)),
            ],
            blends: choice.blend.to_array(),
        }
    }

    /// The pairs of positions of a cell's pixels in its first window.
    #[inline(always)]
    fn positions<S: Simd>(&self, cell: usize) -> [Ints<S>; 8] {
        let (row, lane) = (&self.rows[cell / 8], cell % 8);
        let (x, y) = cell_origin(cell);
        let mut point =
            self.at(Floats::counting() + Ints::splat(x).to_floats(), Ints::splat(y).to_floats());
        let mut exact = [Ints::default(); 3];
        for position in &mut exact {
            let scale = Floats::splat(row.scales[lane]) / point.z;
            let x = point.x.mul_add(scale, Floats::splat(row.shifts[0][lane])).round();
            let y = point.y.mul_add(scale, Floats::splat(row.shifts[1][lane])).round();
            *position = (y << 16) + x;
            point = point + Vectors::splat(&(self.per_y * (CELL / 2) as f32));
        }
        // Half of a 128th of a texel is added, because the rest will be cut off.
        let mut positions = [(exact[0] << 2) + (BOTH << (WINDOW_FRACTION - 8)); 8];
        for row in 1..8 {
            let above = (row - 1) / 4;
            positions[row] = positions[row - 1] + (exact[above + 1] - exact[above]);
        }
        positions
    }
}

/// Reads the texels of one cell.
#[derive(Clone, Copy)]
pub struct CellSampler<'a, S: Simd> {
    mapping: &'a Mapping<'a>,
    /// Always aimed at the mapping's texture.
    taps: [Taps<S, 8>; 2],
    blend: i32,
}

impl<'a, S: Simd> CellSampler<'a, S> {
    #[inline(always)]
    pub fn new(mapping: &'a Mapping) -> Self {
        Self { mapping, taps: [Taps::default(); 2], blend: 0 }
    }

    /// Finds a cell's texels.
    #[inline(always)]
    pub fn aim(&mut self, cell: usize) {
        assert!(self.mapping.cells >> cell & 1 == 1);
        match self.mapping.texture.layout {
            Layout::Paired => self.aim_in(Layout::Paired, cell),
            _ => kernel!(S, self.aim_in(Layout::Narrow, cell)),
        }
    }

    #[inline(always)]
    fn aim_in(&mut self, layout: Layout, cell: usize) {
        let (row, lane) = (&self.mapping.rows[cell / 8], cell % 8);
        let mut positions = self.mapping.positions(cell);
        let [first, second] = &mut self.taps;
        self.blend = row.blends[lane];
        first.aim_window::<0>(layout, &row.windows[0], lane, &positions);
        if self.blend != 0 {
            // The next mipmap's first centre is half of this one's texels further in.
            for position in &mut positions {
                *position = *position - (BOTH << (WINDOW_FRACTION - 1));
            }
            second.aim_window::<1>(layout, &row.windows[1], lane, &positions);
        }
    }

    /// Reads its cell, and meanwhile has the texels round the edge of a `later` one cached.
    #[inline(always)]
    pub fn read(&self, later: &Self, texels: &mut [Colors<S>; 8]) {
        // Each arm compiles to loops with no choice in them.
        match self.mapping.plane {
            Plane::Paired(words) => self.read_from(Plane::Paired(words), later, texels),
            Plane::Narrow(all) => kernel!(S, self.read_from(Plane::Narrow(all), later, texels)),
            Plane::Wide(words) => kernel!(S, self.read_from(Plane::Wide(words), later, texels)),
        }
    }

    #[inline(always)]
    fn read_from(&self, plane: Plane, later: &Self, texels: &mut [Colors<S>; 8]) {
        let [first, second] = &self.taps;
        // SAFETY: the plane and the taps are of the mapping's texture.
        unsafe {
            if self.mapping.filter == Filter::Nearest {
                for (row, texels) in texels.iter_mut().enumerate() {
                    later.taps[0].prefetch_sides(plane, row);
                    *texels = first.nearest(plane, row);
                }
                return;
            }
            for (row, texels) in texels.iter_mut().enumerate() {
                later.taps[0].prefetch_sides(plane, row);
                *texels = first.bilinear(plane, row);
            }
            if self.blend != 0 {
                let blend = Colors::spread(Ints::splat(self.blend));
                for (row, texels) in texels.iter_mut().enumerate() {
                    later.taps[0].prefetch_ends(plane, row);
                    later.taps[1].prefetch_sides(plane, row);
                    *texels = texels.lerp(second.bilinear(plane, row), blend);
                }
            }
        }
    }

    /// Finds a cell's texels, and asks for them to be cached.
    pub fn aim_and_prefetch(&mut self, cell: usize) {
        kernel!(S, {
            self.aim(cell);
            let ([first, second], plane) = (&self.taps, self.mapping.plane);
            for row in 0..8 {
                first.prefetch_sides(plane, row);
                first.prefetch_ends(plane, row);
                second.prefetch_sides(plane, row);
            }
        });
    }
}
