//! Lamps that have a range, an attenuation, a cone or a shadow.

use std::hint::black_box;

use super::{BLOCK, Block, Lighter};
use crate::raster::lamps::ShapedLamp;
use crate::raster::shadow::ShadowMap;
use crate::raster::simd::{Floats, Simd, Vectors, kernel};

impl<S: Simd> Lighter<S> {
    /// Adds one lamp to the terms, and stops as soon as it turns out to reach none of the block.
    #[inline(always)]
    pub(super) fn add_shaped_lamp(&mut self, block: &Block<S>, shaped: &ShapedLamp) {
        let position = Vectors::splat(&shaped.lamp.position);
        let mut nearest = Floats::splat(f32::INFINITY);
        for hit in block.hits {
            nearest = (position - hit.position).dot(position - hit.position).min(nearest);
        }
        if nearest.less(Floats::splat(shaped.range * shaped.range)).signs() == 0 {
            return;
        }
        self.direct.find_nearness(block, &shaped.lamp);
        let mut shares = [Floats::default(); BLOCK];
        for span in block.spans() {
            let offset = position - block.hits[span].position;
            shares[span] = shaped.share(offset, self.direct.nearness[span]);
        }
        if let (Some(map), true) = (shaped.shadow, any_light(&shares)) {
            kernel!(S, take_shadow(block, &block.paint.context.shadows[map], &mut shares));
        }
        if !any_light(&shares) {
            return;
        }
        self.direct.sums = Default::default();
        self.direct.add::<false>(block, &shaped.lamp);
        for sums in &mut self.direct.sums {
            for (sum, &share) in sums.iter_mut().zip(&shares) {
                *sum = *sum * share;
            }
        }
        self.take_sums(block, shaped.lamp.color);
    }
}

#[inline(always)]
fn any_light<S: Simd>(shares: &[Floats<S>; BLOCK]) -> bool {
    let mut most = Floats::default();
    for share in shares {
        most = share.max(most);
    }
    Floats::default().less(most).signs() != 0
}

#[inline(always)]
fn take_shadow<S: Simd>(block: &Block<S>, map: &ShadowMap, shares: &mut [Floats<S>; BLOCK]) {
    let Some(lens) = &map.lens else { return };
    let mut normal = block.surfaces.of(0).seen_normal();
    let mut places = [Default::default(); BLOCK];
    for span in block.spans() {
        if block.surfaces.shared().is_none() {
            normal = block.surfaces.of(span).seen_normal();
        }
        places[span] = map.places(lens, block.hits[span].position, normal);
    }
    let mut windows = [Default::default(); BLOCK];
    for span in block.spans() {
        windows[span] = map.windows(places[span]);
    }
    // Reading the offsets back from memory is cheaper than extracting them from registers.
    let windows = black_box(&windows);
    for span in block.spans() {
        if Floats::default().less(shares[span]).signs() != 0 {
            shares[span] = shares[span] * map.light(&windows[span]);
        }
    }
}
