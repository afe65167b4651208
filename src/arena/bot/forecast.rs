//! Where things will be, if nobody interferes.

use glam::Vec3;

use super::Sight;
use crate::arena::{Activity, Body, Drive, Heading, Mover};
use crate::physics::{Motion, Space, Spin};

#[derive(Clone, Debug)]
pub struct Forecast {
    pub space: Space,
    /// Each body that is under way, with its motion, its clock and the rate of that.
    running: Vec<(usize, Motion, f32, f32)>,
    /// Those of them that spin, with their clocks.
    spinning: Vec<(usize, Spin, f32)>,
}

impl Forecast {
    pub fn new(sight: Sight) -> Self {
        let movers = sight.state.movers.iter().filter_map(|mover| {
            let rate = match mover.heading {
                Heading::Stopped => return None,
                Heading::Forward => 1.0,
                Heading::Back => -1.0,
            };
            let is_there = sight.space.bodies[mover.body].layers != 0;
            is_there.then(|| (mover.body, sight.motion(mover).clone(), mover.time_at(1.0), rate))
        });
        let creatures = (sight.first.creatures..).zip(&sight.state.creatures);
        let creatures =
            creatures.filter(|(_, it)| it.activity != Activity::Dead).map(|(body, it)| {
                // A creature is taken to keep its course for a second.
                let from = it.walker.centre();
                let to = from + it.walker.velocity.with_y(0.0);
                (body, Motion::Line { from, to, duration: 1.0, start: 0.0 }, 0.0, 1.0)
            });
        let spinning = sight.passers().filter_map(|mover| {
            Some((mover.body, sight.body(mover).spin.clone()?, mover.time_at(1.0)))
        });
        let (running, spinning) = (movers.chain(creatures).collect(), spinning.collect());
        Self { space: sight.space.clone(), running, spinning }
    }

    /// One in which nothing moves.
    pub fn frozen(space: Space) -> Self {
        Self { space, running: Vec::new(), spinning: Vec::new() }
    }

    pub fn is_moving(&self) -> bool {
        !self.running.is_empty()
    }

    /// Takes away the solids that come and go, since one can wait for those to pass.
    pub fn without_passers(mut self, sight: Sight) -> Self {
        for mover in sight.passers().filter(|mover| mover.body < sight.first.targets) {
            self.space.bodies[mover.body].layers = 0;
            self.running.retain(|running| running.0 != mover.body);
        }
        self
    }

    /// Puts everything where it will be in `seconds`, at the end of a step that lasts `step`.
    /// Steps are taken in order, from the present.
    pub fn go_to(&mut self, seconds: f32, step: f32) {
        for (body, motion, clock, rate) in &self.running {
            let at = |seconds: f32| motion.at((clock + rate * seconds).max(0.0));
            let placement = &mut self.space.bodies[*body];
            let before = if seconds > 1.5 * step { placement.origin } else { at(0.0) };
            placement.origin = at(seconds);
            placement.shift = placement.origin - before;
        }
        for (body, spin, clock) in &self.spinning {
            let (placement, time) = (&mut self.space.bodies[*body], clock + seconds);
            (placement.rotation, placement.swing) =
                (Some(spin.at(time)), spin.between(time - step, time));
        }
    }

    /// The middle of a body in `seconds`.
    pub fn middle(&self, body: usize, seconds: f32) -> Vec3 {
        let placement = &self.space.bodies[body];
        let running = self.running.iter().find(|running| running.0 == body);
        let origin = running.map_or(placement.origin, |(_, motion, clock, rate)| {
            motion.at((clock + rate * seconds).max(0.0))
        });
        origin + placement.extent.centre()
    }
}

impl<'a> Sight<'a> {
    fn body(self, mover: &Mover) -> &'a Body {
        self.arena.level.body(mover.body)
    }

    pub(super) fn motion(self, mover: &Mover) -> &'a Motion {
        &self.body(mover).motion
    }

    /// Whether it is going round and round, or to and fro.
    pub(super) fn is_passer(self, mover: &Mover) -> bool {
        let body = self.body(mover);
        mover.heading == Heading::Forward && body.end().is_none() && body.drive != Drive::OneLap
    }

    pub(super) fn passers(self) -> impl Iterator<Item = &'a Mover> {
        self.state.movers.iter().filter(move |mover| self.is_passer(mover))
    }

    /// Whether it is on its way to where it will stay.
    pub(super) fn is_settling(self, mover: &Mover) -> bool {
        mover.heading != Heading::Stopped && !self.is_passer(mover)
    }

    /// Where a mover comes to rest, with a door as it is once the player has come to it.
    pub(super) fn resting_place(self, mover: &Mover) -> Option<Vec3> {
        let opens = match &self.arena.level.body(mover.body).drive {
            Drive::Door { key } => self.state.inventory.opens(key),
            _ => false,
        };
        let time = match mover.heading {
            Heading::Forward if self.body(mover).drive == Drive::OneLap => 0.0,
            Heading::Forward => self.motion(mover).end()?,
            _ if opens => self.motion(mover).end()?,
            Heading::Stopped => mover.time_at(1.0),
            Heading::Back => 0.0,
        };
        Some(self.motion(mover).at(time))
    }
}
