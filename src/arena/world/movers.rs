//! Doors, lifts and all else that follows a motion. Each has its own clock, which stands still
//! while it waits, and while going on would crush something.

use glam::Vec3;

use super::tick::{Tick, surroundings};
use super::{Heading, Mover};
use crate::arena::{Body, Drive, Event, Level, TICK, ticks_in};
use crate::physics::{Bounds, MAX_SHIFT, Placement, SKIN, Walker};
use crate::weapons::Group;

/// A door opens when the player's middle is this near it.
const DOOR_REACH: f32 = 2.0;

impl Mover {
    pub(super) fn all(level: &Level) -> Vec<Self> {
        let bodies = level.solids.iter().chain(&level.targets).enumerate();
        let moving = bodies.filter(|(_, it)| !it.is_still());
        let start = |(body, it): (usize, &Body)| {
            let heading =
                if it.drive == Drive::Running { Heading::Forward } else { Heading::Stopped };
            Self { body, ticks: 0, before: 0, heading, attended: false }
        };
        moving.map(start).collect()
    }

    /// The time to give its motion, `blend` of the way through the latest tick.
    pub fn time_at(&self, blend: f32) -> f32 {
        (self.ticks as f32 + (self.before as f32 - self.ticks as f32) * (1.0 - blend)) * TICK
    }

    /// Its clock after one more tick that way, unless it is at the end of its motion.
    pub(in crate::arena) fn next(&self, heading: Heading, body: &Body) -> Option<u32> {
        match heading {
            Heading::Stopped => None,
            Heading::Forward => {
                body.end().is_none_or(|end| self.time_at(1.0) < end).then_some(self.ticks + 1)
            }
            Heading::Back => {
                // Whole laps need not be undone.
                let laps = ticks_in(body.motion.time_in_whole_laps(self.time_at(1.0)));
                self.ticks.checked_sub(1).map(|ticks| ticks.saturating_sub(laps))
            }
        }
    }

    /// Whether its latest tick has ended the one lap that it was started for.
    pub(in crate::arena) fn has_lapped(&self, body: &Body) -> bool {
        let start = body.motion.laps().map_or(0.0, |(start, _)| start.max(0.0));
        let laps = |ticks: u32, lap: f32| ((ticks as f32 * TICK - start) / lap) as u32;
        body.drive == Drive::OneLap
            && body.lap().is_some_and(|lap| laps(self.ticks, lap) > laps(self.before, lap))
    }

    /// `placement`, moved and turned from where the body is to where it is at `ticks` on its clock.
    pub(in crate::arena) fn place(
        &self,
        body: &Body,
        ticks: u32,
        mut placement: Placement,
    ) -> Placement {
        let (before, time) = (self.ticks as f32 * TICK, ticks as f32 * TICK);
        let from = std::mem::replace(&mut placement.origin, body.motion.at(time));
        // A path that is not closed leaps back to its start, and takes nothing with it.
        let has_leapt = from.distance(placement.origin) > MAX_SHIFT;
        placement.shift = if has_leapt { Vec3::ZERO } else { placement.origin - from };
        if let Some(spin) = &body.spin {
            (placement.rotation, placement.swing) =
                (Some(spin.at(time)), spin.between(before, time));
        }
        placement
    }
}

impl Tick<'_> {
    pub(super) fn move_movers(&mut self) {
        for index in 0..self.state.movers.len() {
            let mover = &mut self.state.movers[index];
            let (body, placement) =
                (self.level.body(mover.body), &mut self.space.bodies[mover.body]);
            mover.before = mover.ticks;
            (placement.shift, placement.swing) = (Vec3::ZERO, Vec3::ZERO);
            let Some(ticks) = mover.next(mover.heading, body) else {
                self.head(index, Heading::Stopped);
                continue;
            };
            let (number, next) = (mover.body, mover.place(body, ticks, *placement));
            if self.shift(number, next) {
                let mover = &mut self.state.movers[index];
                (mover.ticks, mover.before) = (ticks, mover.before.min(ticks + 1));
                if mover.has_lapped(body) {
                    self.head(index, Heading::Stopped);
                }
            }
        }
    }

    /// Moves a body and all that it pushes, or else nothing. Says which.
    fn shift(&mut self, body: usize, next: Placement) -> bool {
        // What gives way to it is not carried by it as well.
        let pushing = Placement { shift: Vec3::ZERO, ..next };
        let before = std::mem::replace(&mut self.space.bodies[body], pushing);
        let reach = self.space.bounds(body).grown(SKIN);
        let is_near = |loose| self.space.bounds(loose).overlaps(reach);
        let fits =
            !(self.first.crates..=self.first.player).any(is_near) || self.clear_the_way(reach);
        self.space.bodies[body] = if fits { next } else { before };
        fits
    }

    /// Has everything within `reach` give way, and what that then pushes. If one cannot, none does.
    fn clear_the_way(&mut self, mut reach: Bounds) -> bool {
        let mut crates_fit = true;
        // A crate pushes what is on it, so each sees only those that have moved before it.
        (self.first.crates..self.first.creatures).for_each(|it| self.space.bodies[it].layers = 0);
        for index in self.state.crates_from_below() {
            let (body, mut block) = (self.first.crates + index, self.state.crates[index]);
            if self.space.bounds(body).overlaps(reach) {
                let mut around = surroundings(self.space, self.plan);
                around.filter.except = Some(body);
                crates_fit &= block.give_way(self.plan.crates[index].hull(), around);
                self.space.bodies[body].origin = block.position;
                reach = reach.union(self.space.bounds(body).grown(SKIN));
            }
            self.space.bodies[body].layers = Group::Crates.layer();
        }
        let around = surroundings(self.space, self.plan);
        let is_near = |body: usize| around.space.bounds(body).overlaps(reach);
        let could_give_way = |(body, walker): (usize, &mut Walker)| {
            !is_near(body) || Walker::give_way(&mut { *walker }, around)
        };
        let fit =
            crates_fit && (self.first.creatures..).zip(self.state.walkers()).all(could_give_way);

        for (body, block) in (self.first.crates..).zip(&mut self.state.crates) {
            let origin = &mut self.space.bodies[body].origin;
            if fit { block.position = *origin } else { *origin = block.position }
        }
        for (body, walker) in (self.first.creatures..).zip(self.state.walkers()) {
            if fit && self.space.bounds(body).overlaps(reach) {
                walker.give_way(surroundings(self.space, self.plan));
                self.space.bodies[body].origin = walker.centre();
            }
        }
        fit
    }

    /// Sets every mover called `name` going that way.
    pub(super) fn head_all(&mut self, name: &str, heading: Heading) {
        for index in 0..self.state.movers.len() {
            if self.level.body(self.state.movers[index].body).name == name {
                self.head(index, heading);
            }
        }
    }

    pub(super) fn head(&mut self, index: usize, heading: Heading) {
        let mover = &mut self.state.movers[index];
        let heading =
            mover.next(heading, self.level.body(mover.body)).map_or(Heading::Stopped, |_| heading);
        if heading == mover.heading {
            return;
        }
        mover.heading = heading;
        if mover.body < self.first.targets {
            let (solid, started) = (mover.body, heading != Heading::Stopped);
            let position = self.space.bounds(solid).centre();
            self.events.push(Event::Moving { solid, position, started });
        }
    }

    pub(super) fn open_doors(&mut self) {
        let player = self.state.player.walker.centre();
        for index in 0..self.state.movers.len() {
            let mover = &mut self.state.movers[index];
            let door = self.level.body(mover.body);
            let Drive::Door { key } = &door.drive else { continue };
            let position = self.space.bounds(mover.body).nearest(player);
            let was_attended = mover.attended;
            mover.attended = position.distance(player) < DOOR_REACH;
            if !mover.attended {
                continue;
            }
            if !self.state.inventory.opens(key) {
                if !was_attended {
                    self.events.push(Event::Locked { solid: mover.body, position });
                }
            } else if door.name.is_empty() {
                self.head(index, Heading::Forward);
            } else if mover.heading != Heading::Forward
                && mover.next(Heading::Forward, door).is_some()
            {
                self.head_all(&door.name, Heading::Forward);
            }
        }
    }
}
