//! The bot in a world: what its legs and its gun do on each tick.

use glam::Vec3;

use super::errands::{Errand, Failures, Planner, Task};
use super::gunner::{Gunner, distract};
use super::legs::{Legs, Progress};
use super::map::Map;
use super::moves::{Effort, has_floor};
use super::navigator::{Navigator, unstick};
use super::route::Route;
use super::{Sight, TURN_SPEED};
use crate::arena::{BARRIERS, Command, Movement, PlayerState, TICK, ticks_in};

/// How long it takes to come to a stop.
const SETTLING_TICKS: u32 = ticks_in(0.12);
const DODGE_TICKS: u32 = ticks_in(0.25);
/// With nothing left to try, it rests for twice as long each time, up to this many seconds.
const LONGEST_REST: f32 = 64.0;

#[derive(Clone, Debug, Default)]
pub struct WorldBot {
    navigator: Navigator,
    gunner: Gunner,
    route: Route,
    job: Option<Job>,
    failures: Failures,
    /// The length of its latest rest in seconds, and the tick on which that began.
    rest: Option<(f32, u32)>,
    /// The way that it is stepping aside, and until which tick.
    dodge: (Vec3, u32),
    is_crouching: bool,
}

/// An errand under way, with the ticks on which it began and on which it came to its place.
#[derive(Clone, Copy, Debug)]
struct Job {
    errand: Errand,
    began: u32,
    arrived: Option<u32>,
}

impl WorldBot {
    pub fn command(&mut self, sight: Sight) -> Command {
        let step = self.route.follow(sight, &mut self.navigator, &mut self.gunner);
        let own_effort = || (self.dodge(sight).unwrap_or_else(|| self.run_errands(sight)), None);
        let (effort, order) = step.unwrap_or_else(own_effort);
        let (view, is_free) = (sight.arena.player, self.route.is_over(sight));
        let command = order
            .or_else(|| distract(sight, effort.way).filter(|_| is_free))
            .or_else(|| self.gunner.command(sight, is_free))
            .unwrap_or_else(|| {
                let ahead = view.facing_along(effort.way);
                let speed = if effort.way.length() > 0.5 { TURN_SPEED / 2.0 } else { 0.0 };
                Command::looking(view.turned_toward(ahead, speed * TICK))
            });
        let (view, way) = (view.facing(command.yaw, command.pitch), effort.way);
        let movement = Vec3::new(way.dot(view.right()), way.y, way.dot(view.heading()));
        self.is_crouching = effort.crouch;
        Command { movement, jump: effort.jump, crouch: effort.crouch, ..command }
    }

    pub fn steps_done(&self) -> usize {
        self.route.steps_done()
    }

    pub fn activity(&self) -> String {
        self.route.activity(match self.job {
            Some(job) => job.errand.goal.to_string(),
            None if self.rest.is_some() => "unable to find a way on".into(),
            None => "looking about".into(),
        })
    }

    fn run_errands(&mut self, sight: Sight) -> Effort {
        let is_pushing =
            |job: Job| matches!(job.errand.task, Task::Push(_)) && job.arrived.is_some();
        if !self.job.is_some_and(is_pushing) {
            if self.navigator.check_map(sight) {
                (self.job, self.rest) = (None, None);
            }
            let is_met = |job: &mut Job| job.errand.goal.is_met(sight, job.began);
            if !self.navigator.legs.is_leaping() && self.job.take_if(is_met).is_some() {
                self.rest = None;
            }
        }
        let is_resting = self.rest.is_some_and(|(length, tick)| sight.seconds_since(tick) < length);
        if self.job.is_none() && !is_resting && self.plan(sight).is_none() {
            return unstick(sight);
        }
        let (Some(job), Some(map)) = (&mut self.job, &mut self.navigator.map) else {
            return Effort::default();
        };
        match self.navigator.legs.follow(sight, map) {
            Progress::Going(effort) => return effort,
            Progress::Lost => {}
            Progress::Arrived => {
                let arrived = *job.arrived.get_or_insert(sight.arena.ticks);
                let errand = job.errand;
                if let Some(effort) = self.carry_out(sight, errand, arrived) {
                    return effort;
                }
                self.failures.add(errand.goal, sight.walker().feet);
            }
        }
        (self.job, self.navigator.legs) = (None, Legs::default());
        Effort::default()
    }

    /// Takes on an errand, or a rest if it finds none. `None` if it cannot tell where it is.
    fn plan(&mut self, sight: Sight) -> Option<()> {
        let search = &mut self.navigator.start_search(sight)?;
        let Self { gunner, failures, .. } = self;
        let map = self.navigator.map.as_mut()?;
        match (Planner { sight, map, search, gunner, failures }).choose() {
            Some((place, errand)) => {
                self.navigator.legs = Legs::new(search.path(map, place));
                self.job = Some(Job { errand, began: sight.arena.ticks, arrived: None });
            }
            // What is about to be hit may open the way, or end the level.
            None if gunner.is_awaiting() => self.rest = Some((0.25, sight.arena.ticks)),
            None => {
                let length = self.rest.map_or(0.5, |(length, _)| (2.0 * length).min(LONGEST_REST));
                self.rest = Some((length, sight.arena.ticks));
                (self.navigator.map, self.failures) = (Some(Map::new(sight)), Failures::default());
            }
        }
        Some(())
    }

    /// Does what it came for. `None` when that is over, or has taken too long.
    fn carry_out(&mut self, sight: Sight, errand: Errand, arrived: u32) -> Option<Effort> {
        let (walker, seconds) = (sight.walker(), sight.seconds_since(arrived));
        match errand.task {
            Task::Touch(zone) => {
                let offset = zone.centre() - walker.centre();
                let is_flown = sight.plan.movement == Movement::Fly;
                let way = if is_flown { offset } else { offset.with_y(0.0) };
                let effort = Effort { jump: offset.y > 0.9, ..Effort::covering(way) };
                (seconds < 1.0).then_some(effort)
            }
            Task::Shoot(shot) => {
                // It does not stand quite where the shot was found, so that may fail.
                match sight.arena.ticks - arrived {
                    SETTLING_TICKS => self.gunner.suggest(shot),
                    ticks if ticks > 2 * SETTLING_TICKS => self.gunner.seek(sight, shot.mark),
                    _ => {}
                }
                let is_moving = sight.passers().next().is_some() && !shot.is_trick;
                let is_over = seconds > if is_moving { 7.0 } else { 3.0 };
                (!is_over || self.gunner.awaits(shot.mark)).then(Effort::default)
            }
            Task::Push(push) => push.effort(sight).filter(|_| seconds < 30.0),
            Task::LookOn => None,
            Task::Wait(length) => (seconds < length).then(Effort::default),
        }
    }

    /// Steps out of the way of a round that is about to hit, if there is safe ground to step to.
    fn dodge(&mut self, sight: Sight) -> Option<Effort> {
        let (walker, now) = (sight.walker(), sight.arena.ticks);
        let is_busy = self.navigator.legs.is_leaping()
            || self.is_crouching
            || walker.carry(sight.space) != Vec3::ZERO;
        if now >= self.dodge.1 && !is_busy {
            let hostile = sight.state.rounds.iter().filter(|it| it.shooter != sight.first.player);
            let mut ways = hostile.filter_map(|round| {
                let (offset, closing) =
                    (walker.centre() - round.position, round.velocity - walker.velocity);
                let seconds = offset.dot(closing) / closing.length_squared();
                let miss = (offset - closing * seconds).with_y(0.0);
                let side = Vec3::Y.cross(round.velocity).try_normalize()?;
                // Turning back does the most, since a turret aims ahead.
                let side = side * (side.dot(miss - 0.1 * walker.velocity)).signum();
                ((0.1..0.35).contains(&seconds) && miss.length() < 0.65).then_some([side, -side])
            });
            let way = ways.next()?.into_iter().find(|&way| self.is_safe(sight, way * 1.5))?;
            self.dodge = (way, now + DODGE_TICKS);
            self.job = None;
        }
        (now < self.dodge.1).then_some(Effort { way: self.dodge.0, ..Effort::default() })
    }

    fn is_safe(&self, sight: Sight, way: Vec3) -> bool {
        let walker = sight.walker();
        let mut hazards = self.navigator.map.iter().flat_map(|map| &map.hazards);
        let is_firm = |share: f32| has_floor(walker.feet + way * share, sight.space);
        (sight.plan.movement == Movement::Fly || [0.4, 0.7, 1.0].into_iter().all(is_firm))
            && sight.space.cast(walker.centre(), way, 0.9 * PlayerState::RADIUS, BARRIERS).is_none()
            && !hazards
                .any(|it| it.zone.gap(walker.hull(), walker.centre()).distance < way.length())
    }
}
