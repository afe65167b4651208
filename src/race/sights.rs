//! What a ship can lock on to, and where it must aim to hit that.

use glam::Vec3;

use super::{Course, Event, Frame, Race, Role};
use crate::weapons::lead;

/// From a ship's nose to the edge of the cone in which it locks on, in radians.
const LOCK_ANGLE: f32 = 0.5;
/// The sights look again this often, in ticks.
const SWEEP_TICKS: u32 = 8;

impl Race {
    /// The bodies that `racer` can lock on to, each with its angle from the nose.
    pub fn in_sights(&self, racer: usize) -> impl Iterator<Item = (usize, f32)> {
        let Frame { position, forward, .. } = self.pose(racer, 1.0);
        let range = self.design(racer).aim_range;
        self.in_play().filter(move |it| it.0 != racer).filter_map(move |(other, _)| {
            let way = self.position(other) - position;
            let is_near = way.length_squared() < range * range && way.dot(forward) > 0.0;
            let angle =
                is_near.then(|| libm::atan2f(way.cross(forward).length(), way.dot(forward)));
            Some((other, angle.filter(|&angle| angle < LOCK_ANGLE)?))
        })
    }

    /// The seconds until `racer` would run into `other` if both were on one beam, or `None` if it
    /// is not catching up with a ship.
    pub fn seconds_to_reach(&self, racer: usize, other: usize) -> Option<f32> {
        let [own, others] = [racer, other].map(|body| &self.state.bodies[body]);
        let gap = Course::gap(own.place.station, others.place.station);
        let closing = own.speed - others.speed;
        (gap > 0.0 && closing > 1.0 && self.role(other).is_ship()).then(|| gap / closing)
    }

    /// Whether `other` is a ship that `racer` will soon run into.
    pub fn is_blocking(&self, racer: usize, other: usize) -> bool {
        self.state.bodies[racer].beam == self.state.bodies[other].beam
            && self.seconds_to_reach(racer, other).is_some_and(|seconds| seconds < 3.0)
    }

    pub(super) fn keep_lock(&mut self, racer: usize, events: &mut Vec<Event>) {
        let old = self.state.racers[racer].lock;
        let is_lost = old.is_some_and(|body| !self.is_in_play(body));
        if !is_lost && !self.state.ticks.is_multiple_of(SWEEP_TICKS) {
            return;
        }
        let wanted = self.state.racers[racer].command.target.map(usize::from);
        // The least wins. What is locked already has an edge, so that the lock does not flicker.
        let cost = |&(body, angle): &(usize, f32)| {
            let range = self.position(body).distance(self.position(racer));
            let bonuses = [
                (Some(body) == wanted, 100.0),
                (self.is_blocking(racer, body), 1.5),
                (!matches!(self.role(body), Role::Traffic), 0.4),
                (Some(body) == old, 0.35),
            ];
            let bonus: f32 = bonuses.into_iter().filter(|it| it.0).map(|it| it.1).sum();
            angle / LOCK_ANGLE + range / self.design(racer).aim_range - bonus
        };
        let best = self.in_sights(racer).map(|it| (it.0, cost(&it)));
        let lock = best.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
        self.state.racers[racer].lock = lock;
        if lock.is_some() && lock != old {
            events.push(Event::Locked { body: racer });
        }
    }

    /// Where the next round of `body` leaves it.
    pub(super) fn muzzle(&self, body: usize) -> Vec3 {
        let side = if self.state.bodies[body].shots.is_multiple_of(2) { 1.0 } else { -1.0 };
        self.pose(body, 1.0).point(self.design(body).mount * Vec3::new(side, 1.0, 1.0))
    }

    /// The way to fire `weapon` from `body`: to meet `target` if it can, and else straight ahead.
    pub fn aim(&self, body: usize, weapon: usize, target: Option<usize>) -> Vec3 {
        let weapon = &self.plan.rules.weapons[weapon];
        let (muzzle, fall) = (self.muzzle(body), weapon.fall(self.plan.rules.gravity));
        let meet =
            |target| lead(muzzle, weapon.speed, fall, |seconds| self.foresee(target, seconds));
        target.and_then(meet).map_or_else(|| self.pose(body, 1.0).forward, |aim| aim.direction)
    }
}
