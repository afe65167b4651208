//! Finds the cells of a flat triangle that no shadow's edge crosses.

use glam::Vec2;

use super::HALF_CELL;
use crate::raster::cells::{Members, cell_centres, in_row, row_of, rows_in};
use crate::raster::shading::Paint;
use crate::raster::shading::surface::Surface;
use crate::raster::shadow::{Receiver, ShadowMap};
use crate::raster::simd::{Floats, Ints, Simd};

/// A cell that takes up more texels than this, each way, is quicker lit per pixel than searched.
const WIDEST_SEARCH: f32 = 256.0;

/// Those of `cells` that a map leaves wholly lit or wholly dark.
#[inline(always)]
pub fn evenly_lit<S: Simd>(
    paint: &Paint,
    surface: &Surface<S>,
    map: &ShadowMap,
    cells: u64,
) -> u64 {
    let Some(lens) = &map.lens else { return cells };
    let normal = surface.seen_normal();
    // For x and for y: each cell's least and greatest place in the map.
    let [mut lows, mut highs] = [[[[0.0; 8]; 8]; 2]; 2];
    let (mut all_low, mut all_high) = ([Floats::splat(f32::MAX); 2], [Floats::splat(f32::MIN); 2]);
    let (mut behind, mut ahead) = (0, 0);
    for row in rows_in(cells) {
        let [x, y] = cell_centres::<S>(row);
        let (mut low, mut high) = ([Floats::splat(f32::MAX); 2], [Floats::splat(f32::MIN); 2]);
        let (mut any_ahead, mut all_ahead) = (0, 0xFF);
        for (right, down) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
            let hit = surface.hit(paint.rays(x + right * HALF_CELL, y + down * HALF_CELL));
            let places = map.places(lens, hit.position, normal);
            low = [places.x.min(low[0]), places.y.min(low[1])];
            high = [places.x.max(high[0]), places.y.max(high[1])];
            any_ahead |= places.is_ahead.signs();
            all_ahead &= places.is_ahead.signs();
        }
        let widest = (high[0] - low[0]).max(high[1] - low[1]);
        let searched =
            all_ahead & row_of(cells, row) & widest.less(Floats::splat(WIDEST_SEARCH)).signs();
        (behind, ahead) = (behind | in_row(!any_ahead, row), ahead | in_row(searched, row));
        for axis in 0..2 {
            (lows[axis][row], highs[axis][row]) = (low[axis].to_array(), high[axis].to_array());
            let is_searched = Ints::mask(searched);
            all_low[axis] =
                Floats::select(is_searched, low[axis].min(all_low[axis]), all_low[axis]);
            all_high[axis] =
                Floats::select(is_searched, high[axis].max(all_high[axis]), all_high[axis]);
        }
    }

    let receiver = Receiver::new(map, lens, surface.position.first.first(), normal.first());
    let least = |lanes: [f32; 8]| lanes.into_iter().fold(f32::MAX, f32::min);
    let most = |lanes: [f32; 8]| lanes.into_iter().fold(f32::MIN, f32::max);
    let low = Vec2::new(least(all_low[0].to_array()), least(all_low[1].to_array()));
    let high = Vec2::new(most(all_high[0].to_array()), most(all_high[1].to_array()));
    // Most tiles hold no edge at all, which one search shows.
    let mut even = ahead;
    if ahead != 0 && !receiver.is_even::<S>(low, high) {
        for cell in Members(ahead) {
            let of_cell = |[x, y]: &[[[f32; 8]; 8]; 2]| {
                Vec2::new(x[cell / 8][cell % 8], y[cell / 8][cell % 8])
            };
            let (low, high) = (of_cell(&lows), of_cell(&highs));
            let is_even =
                receiver.is_even::<S>(low, high) || receiver.is_even_in_detail::<S>(low, high);
            even ^= u64::from(!is_even) << cell;
        }
    }
    cells & (even | behind)
}
