//! The first stage: culls instances, clusters and batches, and sorts what is left into tiles.

mod billboards;
mod binner;
mod bins;
mod boxes;
mod clip;
mod quad;
mod triangle;

use std::ops::Range;

pub use billboards::{count_quads, quad_material};
pub use bins::{Bins, Entry, Kind, Shading};
pub use quad::{NUDGE, Quad};
pub use triangle::{Edge, Triangle};

use super::View;
use super::context::Context;
use super::lines::bin_lines;
use super::simd::{Simd, kernel};
use binner::Binner;

/// A triangle of this many pixels is shaded on its own.
pub const LARGE_TRIANGLE: i32 = 32;

/// Fills `bins` from one of `shares` equal parts of the scene.
pub fn bin_share<S: Simd>(context: &Context, share: usize, shares: usize, bins: &mut Bins) {
    let start = |count: usize, share: usize| (count as u64 * share as u64 / shares as u64) as usize;
    let part = |count: usize| start(count, share)..start(count, share + 1);
    bins.clear();
    bin_clusters::<S>(context, part(context.draws.clusters()), bins);
    if !context.is_shadow && context.options.view.shows_materials() {
        kernel!(S, billboards::bin_quads::<S>(context, part(count_quads(context.scene)), bins));
    }
    let view = context.options.view;
    if !context.is_shadow && (view.shows_materials() || view == View::Wireframe) {
        kernel!(S, bin_lines::<S>(context, part(context.draws.segment_count()), &mut bins.lines));
    }
    bins.sort(context.tile_count());
}

/// Bins a range of the scene's clusters, which are numbered through all draws.
fn bin_clusters<S: Simd>(context: &Context, clusters: Range<usize>, bins: &mut Bins) {
    let firsts = &context.draws.first_clusters;
    let first_draw = firsts.partition_point(|&first| first <= clusters.start) - 1;
    for (draw, ends) in firsts.windows(2).enumerate().skip(first_draw) {
        if ends[0] >= clusters.end {
            break;
        }
        if !context.is_shadow || context.draws.list[draw].casts_shadow() {
            let own = clusters.start.saturating_sub(ends[0])..clusters.end.min(ends[1]) - ends[0];
            kernel!(S, Binner::new(context, draw, bins).bin::<S>(own));
        }
    }
}
