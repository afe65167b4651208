//! Finds the cells of a flat triangle that need their light map only at their corners.

use super::HALF_CELL;
use crate::raster::Filter;
use crate::raster::cells::{cell_centres, in_row, rows_in};
use crate::raster::shading::Paint;
use crate::raster::shading::sources::Source;
use crate::raster::shading::surface::Surface;
use crate::raster::simd::{Floats, Ints, Simd};
use crate::raster::texture::BEND_REACH;

/// In levels of the light map.
const TOLERANCE: f32 = 3.0;

/// Those of `cells` in which `map` is magnified, and close to an even ramp.
#[inline(always)]
pub fn evenly_mapped<S: Simd>(
    paint: &Paint,
    surface: &Surface<S>,
    Source { texture: map, slot, .. }: Source,
    cells: u64,
) -> u64 {
    let bends = map.bends();
    if bends.is_empty() || paint.filter(map) == Filter::Nearest {
        return 0;
    }
    let (size, mut even) = (map.size.as_ivec2(), 0);
    for row in rows_in(cells) {
        let [x, y] = cell_centres(row);
        let place = surface.place(paint.texel_scale(map), slot, &surface.hit(paint.rays(x, y)));
        // In texels from the centre, with a tenth to spare for perspective.
        let [across, down] = place.sides;
        let reach = (across[0].abs() + down[0].abs()).max(across[1].abs() + down[1].abs())
            * (1.1 * HALF_CELL);
        let column = (place.uv[0] * map.size.x - 0.5).round() & (size.x - 1);
        let line = (place.uv[1] * map.size.y - 0.5).round() & (size.y - 1);
        let texels = (column + (line << size.x.ilog2() as i32)).to_array();
        let bend = Ints::<S>::new(texels.map(|texel| bends[texel as usize].into())).to_floats();
        // A kink in the middle is the worst for a small cell, and an even curve for a large one.
        let error = bend * reach * reach.at_least(1.0) * 0.5;
        let passes =
            error.less(Floats::splat(TOLERANCE)) & reach.less(Floats::splat(BEND_REACH as f32));
        even |= in_row(passes.signs(), row);
    }
    even & cells
}
