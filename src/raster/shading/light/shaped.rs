//! Lamps that have a range, an attenuation, a cone or a shadow.

use std::hint::black_box;

use super::Lighter;
use crate::raster::lamps::ShapedLamp;
use crate::raster::shading::BLOCK;
use crate::raster::shading::surface::Points;
use crate::raster::shadow::ShadowMap;
use crate::raster::simd::{Floats, Simd, Vectors, kernel};

impl<S: Simd> Lighter<S> {
    /// Adds one lamp to the terms.
    #[inline(always)]
    pub(super) fn add_shaped_lamp(&mut self, points: &Points<S>, shaped: &ShapedLamp) {
        let mut shares = [Floats::default(); BLOCK];
        if !self.find_shares(points, shaped, &mut shares) {
            return;
        }
        self.direct.sums = Default::default();
        self.direct.add::<false>(points, &shaped.lamp);
        for sums in &mut self.direct.sums {
            for (sum, &share) in sums.iter_mut().zip(&shares) {
                *sum = *sum * share;
            }
        }
        self.take_sums(points, shaped.lamp.color);
    }

    /// Finds a lamp's nearness, and how much of it reaches each point. Returns false as soon as that
    /// turns out to be none.
    #[inline(always)]
    pub(super) fn find_shares(
        &mut self,
        points: &Points<S>,
        shaped: &ShapedLamp,
        shares: &mut [Floats<S>; BLOCK],
    ) -> bool {
        if shaped.lamp.sun.is_some() {
            shares[points.spans()].fill(Floats::splat(1.0));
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
            for (span, _, hit) in points.iter() {
                shares[span] = shaped.share(position - hit.position, self.direct.nearness[span]);
            }
        }
        if let (Some(map), true) = (shaped.shadow, any_light(shares)) {
            kernel!(S, take_shadow(points, &points.paint.context.shadows[map], shares));
        }
        any_light(shares)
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
fn take_shadow<S: Simd>(points: &Points<S>, map: &ShadowMap, shares: &mut [Floats<S>; BLOCK]) {
    let Some(lens) = &map.lens else { return };
    let mut normal = Vectors::default();
    let mut places = [Default::default(); BLOCK];
    for (span, surface, hit) in points.iter() {
        if points.starts_surface(span) {
            normal = surface.seen_normal();
        }
        places[span] = map.places(lens, hit.position, normal);
    }
    let mut windows = [Default::default(); BLOCK];
    for span in points.spans() {
        windows[span] = map.windows(places[span]);
    }
    // Reading the offsets back from memory is cheaper than extracting them from registers.
    let windows = black_box(&windows);
    for span in points.spans() {
        if Floats::default().less(shares[span]).signs() != 0 {
            shares[span] = shares[span] * map.light(&windows[span]);
        }
    }
}
