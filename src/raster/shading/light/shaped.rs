//! Lamps that have a range, an attenuation, a cone or a shadow.

use std::hint::black_box;

use super::Lighter;
use crate::raster::lamps::ShapedLamp;
use crate::raster::shading::BLOCK;
use crate::raster::shading::points::Points;
use crate::raster::shadow::{Places, ShadowMap, Windows};
use crate::raster::simd::{Floats, Simd, Vectors, kernel};

impl<S: Simd> Lighter<S> {
    /// Adds one lamp to the terms.
    #[inline(always)]
    pub(super) fn add_shaped_lamp(&mut self, points: &Points<S>, shaped: &ShapedLamp) {
        if !self.find_shares(points, shaped) {
            return;
        }
        self.direct.clear_sums();
        self.direct.add::<false>(points, &shaped.lamp);
        for sums in &mut self.direct.sums[..1 + usize::from(self.direct.has_highlights)] {
            for span in points.spans() {
                sums[span] = sums[span] * self.shares[span];
            }
        }
        self.take_sums::<false>(points, shaped.lamp.color);
    }

    /// Finds a lamp's nearness, and how much of it reaches each point. Returns false as soon as that
    /// turns out to be none.
    #[inline(always)]
    pub(super) fn find_shares(&mut self, points: &Points<S>, shaped: &ShapedLamp) -> bool {
        let shares = &mut self.shares;
        if shaped.lamp.sun.is_some() {
            shares[..points.len()].fill(Floats::splat(1.0));
        } else {
            let position = Vectors::splat(&shaped.lamp.position);
            let mut nearest = Floats::splat(f32::INFINITY);
            for hit in points.hits {
                nearest = (position - hit.position).dot(position - hit.position).min(nearest);
            }
            if nearest.less(Floats::splat(shaped.range * shaped.range)).signs() == 0 {
                return false;
            }
            self.direct.find_nearness(points, &shaped.lamp);
            for (span, hit) in points.spans().zip(points.hits) {
                shares[span] = shaped.share(position - hit.position, self.direct.nearness[span]);
            }
        }
        if let (Some(map), true) = (shaped.shadow, any_light(&shares[points.spans()])) {
            kernel!(S, self.lookups.shade(points, &points.paint.context.shadows[map], shares));
        }
        any_light(&shares[points.spans()])
    }
}

#[inline(always)]
fn any_light<S: Simd>(shares: &[Floats<S>]) -> bool {
    let mut most = Floats::default();
    for share in shares {
        most = share.max(most);
    }
    Floats::default().less(most).signs() != 0
}

/// Room to look a block up in a shadow map.
#[derive(Default)]
pub struct Lookups<S: Simd> {
    places: [Places<S>; BLOCK],
    windows: [Windows<S>; BLOCK],
}

impl<S: Simd> Lookups<S> {
    #[inline(always)]
    fn shade(&mut self, points: &Points<S>, map: &ShadowMap, shares: &mut [Floats<S>; BLOCK]) {
        let Some(lens) = &map.lens else { return };
        let mut normal = Vectors::default();
        for (span, surface, hit) in points.iter() {
            if points.starts_surface(span) {
                normal = surface.seen_normal();
            }
            self.places[span] = map.places(lens, hit.position, normal);
        }
        for span in points.spans() {
            self.windows[span] = map.windows(self.places[span]);
        }
        // Reading the offsets back from memory is cheaper than extracting them from registers.
        let windows = black_box(&self.windows);
        for span in points.spans() {
            if Floats::default().less(shares[span]).signs() != 0 {
                shares[span] = shares[span] * map.light(&windows[span]);
            }
        }
    }
}
