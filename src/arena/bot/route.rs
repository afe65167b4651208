//! Following the steps that a level's maker has written down.

use glam::Vec3;

use super::ballistics::Mark;
use super::gunner::{Gunner, turn_to_hit};
use super::legs::{Leaping, Legs, Progress};
use super::moves::{Effort, Gait, Move, steer};
use super::navigator::{Navigator, unstick};
use super::{Sight, TURN_SPEED};
use crate::arena::{BAIT, BARRIERS, Command, Movement, Step, TICK, TargetState, ticks_in};
use crate::physics::Pose;
use crate::weapons::Round;

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The present step, and the tick on which it began.
    step: usize,
    began: u32,
    has_path: bool,
    leap: Option<Leaping>,
    is_under_way: bool,
    /// The first step that it could not do.
    given_up: Option<usize>,
    /// A `Fire` has sent a round that may still be in flight.
    has_fired: bool,
}

impl Route {
    pub fn is_over(&self, sight: Sight) -> bool {
        self.step >= sight.plan.route.len() && !self.has_fired
    }

    /// How many steps it has done or given up.
    pub fn steps_done(&self) -> usize {
        self.step
    }

    /// The step that it is on, or else `errand`, and any step that it has given up.
    pub fn activity(&self, errand: String) -> String {
        let step = self.is_under_way.then(|| format!("on step {} of the route", self.step + 1));
        let given_up = |step| format!(", having given up step {} of the route", step + 1);
        step.unwrap_or(errand) + &self.given_up.map(given_up).unwrap_or_default()
    }

    fn give_up(&mut self) {
        self.given_up.get_or_insert(self.step);
    }

    fn advance(&mut self, sight: Sight) {
        let Self { step, given_up, has_fired, .. } = *self;
        *self = Self {
            step: step + 1,
            began: sight.arena.ticks,
            given_up,
            has_fired,
            ..Self::default()
        };
    }

    /// What the legs do, and what the hands do if the step says. `None` once the route is over.
    pub fn follow(
        &mut self,
        sight: Sight,
        navigator: &mut Navigator,
        gunner: &mut Gunner,
    ) -> Option<(Effort, Option<Command>)> {
        loop {
            let Some(step) = sight.plan.route.get(self.step) else {
                // A round of its own that is still in flight may finish the level.
                let is_flying =
                    |it: &Round| it.shooter == sight.first.player && it.resting.is_none();
                self.has_fired &= sight.state.rounds.iter().any(is_flying);
                return self.has_fired.then(|| (Effort::default(), None));
            };
            if sight.seconds_since(self.began) > time_for(step) {
                self.give_up();
            } else if let Some(both) = self.take(sight, step, navigator, gunner) {
                self.is_under_way = true;
                return Some(both);
            }
            self.advance(sight);
        }
    }

    /// `None` when the step is done.
    fn take(
        &mut self,
        sight: Sight,
        step: &Step,
        navigator: &mut Navigator,
        gunner: &mut Gunner,
    ) -> Option<(Effort, Option<Command>)> {
        let effort = match *step {
            Step::Go(to) => self.go(sight, to, navigator),
            Step::Walk(to) => walk(sight, to),
            Step::Jump(to) => {
                let leap = || Leaping::new(sight, Move::to(to, Gait::Leap));
                self.leap.get_or_insert_with(leap).effort(sight)
            }
            Step::Wait(length) => (sight.seconds_since(self.began) < length).then(Effort::default),
            Step::Until(time) => (sight.arena.time() < time).then(Effort::default),
            Step::Hop => {
                let jump = sight.walker().footing > 0.0;
                if jump {
                    self.advance(sight);
                }
                Some(Effort { jump, ..Effort::default() })
            }
            Step::Fire { yaw, pitch, time, run } => {
                let effort = run.and_then(|to| walk(sight, to)).unwrap_or_default();
                let aim = sight.arena.player.facing(yaw, pitch);
                return Some((effort, Some(self.fire(sight, aim, time, gunner))));
            }
            Step::Await(ref name, at) => {
                let solids = sight.state.movers.iter().map(|mover| mover.body);
                let mut named = solids.filter(|&body| sight.arena.level.body(body).name == *name);
                let has_come = named.any(|body| sight.space.bodies[body].origin.distance(at) < 0.5);
                (!has_come).then(Effort::default)
            }
            Step::Clear(number) => {
                gunner.seek(sight, Mark::Target(number - 1));
                (sight.arena.targets[number - 1] == TargetState::Armed).then(Effort::default)
            }
            Step::Wield(ref name) => {
                gunner.favourite = sight.plan.weapon_named(name);
                None
            }
            Step::Shoot(point) => {
                return Some((Effort::default(), Some(self.shoot(sight, point, gunner)?)));
            }
            Step::Bait(point) => {
                let (command, throw_bait) = turn_to_hit(sight, &BAIT, point);
                if throw_bait {
                    self.advance(sight);
                }
                return Some((Effort::default(), Some(Command { throw_bait, ..command })));
            }
        };
        Some((effort?, None))
    }

    fn go(&mut self, sight: Sight, to: Vec3, navigator: &mut Navigator) -> Option<Effort> {
        self.has_path &= !navigator.check_map(sight);
        if !self.has_path {
            let Some(mut search) = navigator.start_search(sight) else {
                return Some(unstick(sight));
            };
            let map = navigator.map.as_mut()?;
            let reach = if map.is_flown { 0.9 } else { 0.6 };
            let is_there = |feet: Vec3| feet.distance(to) < reach;
            let found = search
                .nearest(map, |it, _| (it.vehicle.is_none() && is_there(it.feet)).then_some(()));
            let Some((place, ())) = found else {
                self.give_up();
                return None;
            };
            (navigator.legs, self.has_path) = (Legs::new(search.path(map, place)), true);
        }
        match navigator.legs.follow(sight, navigator.map.as_mut()?) {
            Progress::Going(effort) => Some(effort),
            Progress::Arrived => walk(sight, to),
            Progress::Lost => {
                (navigator.legs, self.has_path) = (Legs::default(), false);
                Some(Effort::default())
            }
        }
    }

    /// Turns to `aim`, and fires once it is there and the clock has reached `time`.
    fn fire(&mut self, sight: Sight, aim: Pose, time: f32, gunner: &Gunner) -> Command {
        let (arena, weapon) = (sight.arena, weapon_for(sight, gunner));
        let fire = arena.player.turn_to(aim).length() <= TURN_SPEED * TICK
            && arena.reload <= 1
            && arena.ticks >= ticks_in(time)
            && sight.state.inventory.weapon == weapon;
        if fire {
            self.advance(sight);
            self.has_fired = true;
        }
        let view = arena.player.turned_toward(aim, TURN_SPEED * TICK);
        Command { fire, weapon: weapon.map(|it| it as u8), ..Command::looking(view) }
    }

    fn shoot(&mut self, sight: Sight, point: Vec3, gunner: &Gunner) -> Option<Command> {
        let (inventory, weapon) = (&sight.state.inventory, weapon_for(sight, gunner)?);
        let (command, is_aimed) = turn_to_hit(sight, &sight.plan.weapons[weapon], point);
        let fire = is_aimed && inventory.weapon == Some(weapon);
        if fire {
            self.advance(sight);
        }
        Some(Command { fire, weapon: Some(weapon as u8), ..command })
    }
}

/// The weapon that the route has named while that has rounds, or else the one in hand.
fn weapon_for(sight: Sight, gunner: &Gunner) -> Option<usize> {
    let inventory = &sight.state.inventory;
    gunner.favourite.filter(|&it| inventory.can_fire(it, sight.plan)).or(inventory.weapon)
}

/// The seconds after which it gives up a step, and goes on to the next.
fn time_for(step: &Step) -> f32 {
    match step {
        Step::Wait(_) | Step::Until(_) => f32::MAX,
        Step::Fire { time, .. } => time + 20.0,
        Step::Go(_) | Step::Await(..) => 60.0,
        _ => 20.0,
    }
}

/// Goes straight to a place, and crouches if it must. `None` when it stands there.
fn walk(sight: Sight, to: Vec3) -> Option<Effort> {
    let walker = sight.walker();
    let is_flown = sight.plan.movement == Movement::Fly;
    let offset = if is_flown { to - walker.feet } else { (to - walker.feet).with_y(0.0) };
    if !is_flown && walker.ground.is_none() {
        return Some(Effort { way: steer(offset, Vec3::ZERO, &walker), ..Effort::default() });
    }
    let brow = walker.feet + Vec3::Y * 1.7;
    let crouch = !sight.space.is_clear(brow, brow + offset.clamp_length_max(1.0), BARRIERS);
    (offset.length() > 0.15).then_some(Effort { crouch, ..Effort::covering(offset) })
}
