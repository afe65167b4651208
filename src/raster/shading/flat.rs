//! Shades a flat triangle cell by cell.

use glam::Vec3A;

use super::combine::FixedLight;
use super::grid::Grid;
use super::guard::{Centres, LIGHT_TOLERANCE, MAX_SKEW};
use super::sample::{MipChoice, Mipmap, Taps, WHITE};
use super::surface::Surface;
use super::{Paint, light};
use crate::raster::cells::{
    CELL, Coverage, Members, TileBuffer, cell_origin, in_row, row_of, rows_in, span,
};
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors, kernel};
use crate::raster::{Blend, Texture};

/// What was decided for each cell.
struct Plan {
    /// The cells that are seen too steeply to share one mipmap.
    steep: u64,
    /// The cells that the grid lights well enough.
    smooth: u64,
    levels: [[i32; 8]; 8],
    blends: [[i32; 8]; 8],
}

/// Shades triangle `number` where `coverage` says, and returns the cells that it left to be packed.
pub fn shade_flat<S: Simd>(
    paint: &Paint,
    number: usize,
    coverage: &Coverage,
    pixels: &mut TileBuffer<i32>,
) -> u64 {
    let surface = &kernel!(S, Surface::<S>::splat(paint, &paint.mesh.records[number]));
    let plan = &kernel!(S, Plan::new(paint, surface, coverage.cells));
    let grid = &kernel!(S, Grid::new(paint, surface, plan.smooth));
    let cells = Cells { paint, surface, plan, grid, coverage };
    match paint.material.blend {
        Blend::Opaque => kernel!(S, cells.shade::<false>(pixels)),
        Blend::Alpha => kernel!(S, cells.shade::<true>(pixels)),
    }
    plan.steep
}

impl Plan {
    #[inline(always)]
    fn new<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> Self {
        let mut plan = Self { steep: cells, smooth: 0, levels: [[0; 8]; 8], blends: [[0; 8]; 8] };
        let middle = (CELL - 1) as f32 / 2.0;
        for row in rows_in(cells) {
            let y = Floats::splat((row as i32 * CELL) as f32 + middle);
            let hit = surface.hit(paint.rays(Floats::counting() * CELL as f32 + middle, y));
            let centres = Centres { paint, surface, hit, slopes: surface.slopes(paint, &hit) };
            plan.steep &= !in_row(centres.skew().less(Floats::splat(MAX_SKEW)).signs(), row);
            if !paint.options.exact {
                plan.smooth |=
                    in_row(centres.light_error().less(Floats::splat(LIGHT_TOLERANCE)).signs(), row);
            }
            if let Some(texture) = &paint.material.texture {
                let mip_level = surface.mip_level(texture, &centres.slopes);
                let choice = MipChoice::new(texture, paint.options.filter, mip_level);
                (plan.levels[row], plan.blends[row]) =
                    (choice.level.to_array(), choice.blend.to_array());
            }
        }
        plan.smooth &= cells & !plan.steep;
        plan
    }
}

struct Cells<'a, S: Simd> {
    paint: &'a Paint<'a>,
    surface: &'a Surface<S>,
    plan: &'a Plan,
    grid: &'a Grid,
    coverage: &'a Coverage,
}

impl<S: Simd> Cells<'_, S> {
    #[inline(always)]
    fn shade<const BLEND: bool>(&self, pixels: &mut TileBuffer<i32>) {
        let cells = self.coverage.cells & !self.plan.steep;
        let mut texels = [Colors::splat(WHITE); 8];
        let Some(texture) = &self.paint.material.texture else {
            for cell in Members(cells) {
                self.light_cell::<BLEND>(cell, &texels, pixels);
            }
            return;
        };
        let mapping = Mapping::new(self.paint, self.surface);
        // Each cell's texels are asked for while the cell before it is shaded.
        let mut samplers = [Sampler::new(texture), Sampler::new(texture)];
        let [mut current, mut next] = samplers.each_mut();
        let mut waiting = None;
        let mut cells = Members(cells);
        loop {
            let upcoming = cells.next();
            if let Some(cell) = upcoming {
                next.aim(self.paint, self.plan, &mapping, cell);
            }
            if let Some(cell) = waiting {
                current.read(&mut texels);
                self.light_cell::<BLEND>(cell, &texels, pixels);
            }
            if upcoming.is_none() {
                return;
            }
            (waiting, current, next) = (upcoming, next, current);
        }
    }

    #[inline(always)]
    fn light_cell<const BLEND: bool>(
        &self,
        cell: usize,
        texels: &[Colors<S>; 8],
        pixels: &mut TileBuffer<i32>,
    ) {
        let shown = self.coverage.pixels[cell];
        if self.plan.smooth >> cell & 1 == 0 {
            return kernel!(S, self.light_each_pixel::<BLEND>(cell, texels, pixels));
        }
        let mut ramp = self.grid.ramp(cell);
        if shown == u64::MAX {
            for (row, &texels) in texels.iter().enumerate() {
                let span = &mut pixels.0[span(cell, row)];
                *span = finish::<S, BLEND>(ramp.next_row(), texels, span).to_array();
            }
        } else {
            for (row, &texels) in texels.iter().enumerate() {
                put::<S, BLEND>(
                    ramp.next_row(),
                    texels,
                    row_of(shown, row),
                    &mut pixels.0[span(cell, row)],
                );
            }
        }
    }

    #[inline(always)]
    fn light_each_pixel<const BLEND: bool>(
        &self,
        cell: usize,
        texels: &[Colors<S>; 8],
        pixels: &mut TileBuffer<i32>,
    ) {
        let (x, y) = cell_origin(cell);
        let shown = self.coverage.pixels[cell];
        for row in rows_in(shown) {
            let rays = self
                .paint
                .rays(Floats::counting() + x as f32, Floats::splat((y + row as i32) as f32));
            let lit = light::at_hit(self.paint, self.surface, &self.surface.hit(rays));
            put::<S, BLEND>(
                FixedLight::new(lit),
                texels[row],
                row_of(shown, row),
                &mut pixels.0[span(cell, row)],
            );
        }
    }
}

#[inline(always)]
fn finish<S: Simd, const BLEND: bool>(
    light: FixedLight<S>,
    texels: Colors<S>,
    behind: &[i32; 8],
) -> Ints<S> {
    if BLEND { light.over(texels, Ints::new(*behind)) } else { light.opaque(texels) }
}

/// Sets the pixels of `span` that `shown` names.
#[inline(always)]
fn put<S: Simd, const BLEND: bool>(
    light: FixedLight<S>,
    texels: Colors<S>,
    shown: u8,
    span: &mut [i32; 8],
) {
    let old = Ints::new(*span);
    *span =
        (old + (Ints::mask(shown) & (finish::<S, BLEND>(light, texels, span) - old))).to_array();
}

/// Texture coordinates across a tile: x and y of these, divided by z.
struct Mapping {
    at_origin: Vec3A,
    per_x: Vec3A,
    per_y: Vec3A,
}

impl Mapping {
    #[inline(always)]
    fn new<S: Simd>(paint: &Paint, surface: &Surface<S>) -> Self {
        let Surface { uv, weights: [second, third], face, .. } = *surface;
        let u = face.mul_add(uv.first.x, second.mul_add(uv.changes[0].x, third * uv.changes[1].x));
        let v = face.mul_add(uv.first.y, second.mul_add(uv.changes[0].y, third * uv.changes[1].y));
        let planes = glam::Mat3A::from_cols(u.first(), v.first(), face.first()).transpose();
        Self {
            at_origin: planes * Vec3A::from(paint.first_ray.extend(1.0)),
            per_x: planes.x_axis * paint.pixel,
            per_y: planes.y_axis * paint.pixel,
        }
    }

    #[inline(always)]
    fn of_cell<S: Simd>(&self, cell: usize) -> [[Floats<S>; 2]; 8] {
        let (x, y) = cell_origin(cell);
        let corner = self.at_origin + self.per_x * x as f32 + self.per_y * y as f32;
        let mut point =
            Vectors::splat(&self.per_x).mul_add(Floats::counting(), Vectors::splat(&corner));
        let mut uvs = [[Floats::splat(0.0); 2]; 8];
        for uv in &mut uvs {
            let scale = point.z.recip();
            *uv = [point.x * scale, point.y * scale];
            point = point + Vectors::splat(&self.per_y);
        }
        uvs
    }
}

/// Reads the texels of one cell.
struct Sampler<'a, S: Simd> {
    texture: &'a Texture,
    taps: [Taps<'a, S, 8>; 2],
    blend: i32,
}

impl<'a, S: Simd> Sampler<'a, S> {
    #[inline(always)]
    fn new(texture: &'a Texture) -> Self {
        Self { texture, taps: [Taps::new(texture), Taps::new(texture)], blend: 0 }
    }

    #[inline(always)]
    fn aim(&mut self, paint: &Paint, plan: &Plan, mapping: &Mapping, cell: usize) {
        let uvs = mapping.of_cell(cell);
        let level = plan.levels[cell / 8][cell % 8];
        self.blend = plan.blends[cell / 8][cell % 8];
        self.taps[0].aim(&Mipmap::splat(self.texture, paint.options.filter, level), &uvs);
        if self.blend != 0 {
            self.taps[1].aim(&Mipmap::splat(self.texture, paint.options.filter, level + 1), &uvs);
        }
        for row in 0..8 {
            self.taps[0].prefetch(row, 0);
            self.taps[0].prefetch(row, 7);
        }
    }

    #[inline(always)]
    fn read(&self, texels: &mut [Colors<S>; 8]) {
        let [first, second] = &self.taps;
        if self.blend == 0 {
            for (row, texels) in texels.iter_mut().enumerate() {
                *texels = first.read(row);
            }
        } else {
            let blend = Colors::splat(self.blend as i16);
            for (row, texels) in texels.iter_mut().enumerate() {
                *texels = first.read_with(second, blend, row);
            }
        }
    }
}
