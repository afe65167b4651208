//! Pictures of how a frame was made.

use std::time::Duration;

use glam::Vec3;

use super::Paint;
use super::sample::Chooser;
use super::sources::Source;
use super::surface::{Hit, Surface};
use crate::raster::cells::TileBuffer;
use crate::raster::simd::{Floats, Simd};
use crate::raster::{Map, View, pack_color};

/// The hottest colour shows this many layers, this mipmap, or a tile that took this long.
const MAX_LAYERS: f32 = 6.0;
const LAST_MIPMAP: f32 = 6.0;
const SLOWEST_TILE: Duration = Duration::from_micros(100);
/// A surface this far away is half as bright as one at the eye.
const HALF_BRIGHT_DISTANCE: f32 = 4.0;

/// Eight pixels in any view that does not show materials.
#[inline(always)]
pub fn pixels<S: Simd>(
    paint: &Paint,
    surface: &Surface<S>,
    hit: &Hit<S>,
    behind: [i32; 8],
) -> [i32; 8] {
    let slopes = surface.slopes(paint, hit);
    let (values, color): (_, fn(f32) -> Vec3) = match paint.context.options.view {
        View::Overdraw => return behind.map(|layers| layers.wrapping_add(1)),
        View::Wireframe => {
            let ([second, third], [across, down]) = (hit.weights, slopes);
            let first = Floats::splat(1.0) - second - third;
            let distance = pixels_to_edge(first, across[0] + across[1], down[0] + down[1])
                .min(pixels_to_edge(second, across[0], down[0]))
                .min(pixels_to_edge(third, across[1], down[1]));
            (distance.clamp(0.0, 1.0), |distance| {
                Vec3::new(0.4, 1.0, 0.7).lerp(Vec3::splat(0.06), distance)
            })
        }
        View::MipLevel => match paint.sources.of(Map::Color) {
            Some(Source { texture, slot, .. }) => {
                let place = surface.place(paint.texel_scale(texture), slot, hit);
                let choice = Chooser::new(texture, paint.filter(texture)).choose(place.footprint());
                (choice.level.to_floats(), |level| heat((level + 1.0) / (LAST_MIPMAP + 1.0)))
            }
            None => return [0; 8],
        },
        _ => (hit.position.z, |z| Vec3::splat(HALF_BRIGHT_DISTANCE / (HALF_BRIGHT_DISTANCE + z))),
    };
    values.to_array().map(|value| pack_color(color(value), 0.0) as i32)
}

#[inline(always)]
fn pixels_to_edge<S: Simd>(weight: Floats<S>, per_x: Floats<S>, per_y: Floats<S>) -> Floats<S> {
    weight * per_x.mul_add(per_x, per_y * per_y).rough_rsqrt()
}

/// Turns counts of layers into colours.
pub fn show_overdraw(pixels: &mut TileBuffer<i32>) {
    for pixel in pixels.0.as_flattened_mut() {
        *pixel = pack_color(heat(*pixel as f32 / MAX_LAYERS), 0.0) as i32;
    }
}

/// Tints a finished tile by the time that it took.
pub fn show_tile_cost(pixels: &mut TileBuffer<i32>, cost: Duration) {
    let tint = pack_color(heat(cost.div_duration_f32(SLOWEST_TILE).sqrt()) * 0.75, 0.0) as i32;
    for pixel in pixels.0.as_flattened_mut() {
        *pixel = (*pixel >> 2 & 0x3F_3F3F) + tint;
    }
}

/// From black at 0 through blue, red and yellow to white at 1, ever lighter.
fn heat(amount: f32) -> Vec3 {
    const STOPS: [[f32; 3]; 6] = [
        [0.0; 3],
        [0.1, 0.15, 0.55],
        [0.55, 0.15, 0.6],
        [0.95, 0.35, 0.2],
        [1.0, 0.8, 0.15],
        [1.0; 3],
    ];
    let position = amount.clamp(0.0, 1.0) * 5.0;
    let stop = (position as usize).min(4);
    Vec3::from(STOPS[stop]).lerp(STOPS[stop + 1].into(), position - stop as f32)
}
