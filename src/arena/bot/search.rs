//! Dijkstra's search over the map, and the paths that it finds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::map::{Map, NavNode};
use super::moves::Gait;

/// It looks no further than this many places: 25,000 square metres, or 100,000 cubic ones.
pub const MAX_PLACES: usize = 100_000;
/// How deep the edge of a search is, in metres of walking.
const EDGE: f32 = 2.0;
/// The most places that one straight stretch of a path may pass.
const LONGEST_STRETCH: usize = 24;

/// A place, and one of its links.
pub type Leg = (usize, usize);

pub struct Search {
    /// The places that it has come to, the nearest first, each with its cost.
    pub reached: Vec<(usize, f32)>,
    /// For each place that it has come to, the link by which it came.
    arrivals: Vec<Option<Leg>>,
    /// Costs are positive, so their bits are in the same order.
    frontier: BinaryHeap<Reverse<(u32, Leg)>>,
}

impl Search {
    pub fn from(start: usize) -> Self {
        Self { reached: vec![(start, 0.0)], arrivals: Vec::new(), frontier: BinaryHeap::new() }
    }

    /// The first answer that `judge` gives, with its place. It is asked of each place and its cost,
    /// the nearest first.
    pub fn nearest<T>(
        &mut self,
        map: &mut Map,
        mut judge: impl FnMut(&NavNode, f32) -> Option<T>,
    ) -> Option<(usize, T)> {
        for rank in 0..MAX_PLACES {
            let (place, cost) = self.reached.get(rank).copied().or_else(|| self.spread(map))?;
            if let Some(answer) = judge(&map.places[place], cost) {
                return Some((place, answer));
            }
        }
        None
    }

    /// The places where it stopped looking, if it did so before it had seen all that there is.
    pub fn edge(&self) -> &[(usize, f32)] {
        let Some(&(_, furthest)) = self.reached.get(MAX_PLACES - 1) else { return &[] };
        &self.reached[self.reached.partition_point(|it| it.1 < furthest - EDGE)..]
    }

    /// Comes to one more place.
    fn spread(&mut self, map: &mut Map) -> Option<(usize, f32)> {
        let (start, (from, cost)) = (self.reached[0].0, *self.reached.last()?);
        map.survey(from);
        self.arrivals.resize(map.places.len(), None);
        let is_new = |arrivals: &[Option<Leg>], to: usize| to != start && arrivals[to].is_none();
        for (index, link) in map.places[from].links.iter().flatten().enumerate() {
            if link.works != Some(false) && is_new(&self.arrivals, link.to) {
                self.frontier.push(Reverse(((cost + link.cost).to_bits(), (from, index))));
            }
        }
        loop {
            let Reverse((cost, (from, index))) = self.frontier.pop()?;
            let to = map.link(from, index).to;
            if is_new(&self.arrivals, to) && map.try_link(from, index) {
                self.arrivals[to] = Some((from, index));
                self.reached.push((to, f32::from_bits(cost)));
                return self.reached.last().copied();
            }
        }
    }

    /// The way to a place that it has come to, with the last leg first. Where the way is open,
    /// strides are left out so that the rest make straight lines.
    pub fn path(&self, map: &mut Map, goal: usize) -> Vec<Leg> {
        let arrival = |place: usize| self.arrivals.get(place).copied().flatten();
        let legs: Vec<_> = std::iter::successors(arrival(goal), |leg| arrival(leg.0)).collect();
        let mut path = Vec::new();
        let mut rest = &legs[..];
        while let Some(&last) = rest.first() {
            path.push(last);
            let end = map.link(last.0, last.1).by.aim;
            let mut is_spanned = |&&(from, index): &&Leg| {
                let by = map.link(from, index).by;
                let start = &map.places[from];
                let is_walk = by.is_stride() && by.gait == Gait::Walk && start.vehicle.is_none();
                is_walk && map.is_straight(start.feet, end)
            };
            let spanned = rest.iter().take(LONGEST_STRETCH).take_while(|it| is_spanned(it)).count();
            rest = &rest[spanned.max(1)..];
        }
        path
    }
}

impl Map {
    /// Whether nothing is in the way of a straight line between two places.
    fn is_straight(&self, from: Vec3, to: Vec3) -> bool {
        let samples = (from.distance(to) / 0.3) as u32 + 1;
        let mut points = (0..samples).map(|it| from.lerp(to, it as f32 / samples as f32));
        if self.is_flown {
            let is_safe = |at| self.known(at).is_none_or(|it| self.places[it].hazard.is_none());
            return self.is_airway(from, to) && points.all(is_safe);
        }
        (from.y - to.y).abs() < 0.02
            && points.all(|point| self.known(point).is_some_and(|it| self.places[it].is_open))
    }
}
