//! Finding shots, straight or off any number of surfaces, by flying rounds through a forecast.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Sight;
use super::forecast::Forecast;
use crate::arena::{BARRIERS, OPEN_TARGETS, PlayerState, TICK, Zone, each_passed, muzzle};
use crate::physics::{Filter, Pose, Shape, Space, Surroundings, Thing, from_line};
use crate::weapons::{Explosion, Group, Round, Weapon, blast, lead};

/// The step of time in which shots are sought. One that bounces is then tried tick by tick.
const ROUGH_STEP: f32 = 8.0 * TICK;
const LONGEST_FLIGHT: f32 = 3.0;
/// The fan of directions in which it looks for a bank shot.
const FAN_YAWS: u32 = 36;
const FAN_PITCHES: [f32; 6] = [0.0, 0.15, -0.3, 0.4, -0.7, 0.9];
/// How many of the fan's best it then corrects.
const PROMISING: usize = 6;

/// Something to shoot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Target(usize),
    Trigger(usize),
    Turret(usize),
    Creature(usize),
}

impl Mark {
    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Turret(_) | Self::Creature(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub mark: Mark,
    pub weapon: usize,
    pub view: Pose,
    /// Whether it was found by the fan, and not by aiming at the mark.
    pub is_trick: bool,
    pub seconds: f32,
}

/// What becomes of a round.
enum Flight {
    /// It reaches the mark after so long.
    Hit { seconds: f32 },
    /// From the mark's middle to where it came nearest, with enough bounces behind it.
    Miss(Option<Vec3>),
}

/// Looks for shots of one weapon at one mark.
pub struct Solver<'a> {
    sight: Sight<'a>,
    forecast: &'a mut Forecast,
    mark: Mark,
    index: usize,
    weapon: &'a Weapon,
    body: Option<usize>,
    zone: Option<Zone>,
    bounces: u32,
}

impl Sight<'_> {
    fn body_of(self, mark: Mark) -> Option<usize> {
        match mark {
            Mark::Target(index) => Some(self.first.targets + index),
            Mark::Turret(index) => Some(self.first.turrets + index),
            Mark::Creature(index) => Some(self.first.creatures + index),
            Mark::Trigger(_) => None,
        }
    }

    fn zone_of(self, mark: Mark) -> Option<Zone> {
        if let Mark::Trigger(index) = mark { self.plan.triggers[index].on.zone() } else { None }
    }

    pub(super) fn middle_of(self, mark: Mark) -> Vec3 {
        let middle = self.body_of(mark).map(|body| self.space.bounds(body).centre());
        middle.or(self.zone_of(mark).map(Zone::centre)).unwrap_or_default()
    }

    /// How often a round must have bounced before it counts.
    pub(super) fn bounces_for(self, mark: Mark) -> u32 {
        if let Mark::Target(index) = mark { self.arena.level.targets[index].bounces } else { 0 }
    }

    /// Whether a line from `eye` comes to the mark, in a space of the caller's choice.
    pub(super) fn is_in_view(self, mark: Mark, eye: Vec3, space: &Space) -> bool {
        let middle = self.middle_of(mark);
        let filter = Filter { except: self.body_of(mark), ..BARRIERS };
        let size = self.zone_of(mark).map_or(0.1, |zone| zone.hull().half().min_element());
        space.is_clear(eye, middle.move_towards(eye, size), filter)
    }

    /// Whether a weapon's rounds can do anything to the mark.
    pub(super) fn suits(self, weapon: &Weapon, mark: Mark) -> bool {
        let layers = self.body_of(mark).map_or(u8::MAX, |body| self.space.bodies[body].layers);
        let survives = weapon.most_bounces().is_none_or(|most| most >= self.bounces_for(mark));
        let layers = if layers == OPEN_TARGETS { Group::Targets.layer() } else { layers };
        layers & weapon.layers() != 0 && survives
    }
}

impl<'a> Solver<'a> {
    pub fn new(sight: Sight<'a>, forecast: &'a mut Forecast, mark: Mark, index: usize) -> Self {
        let (body, zone) = (sight.body_of(mark), sight.zone_of(mark));
        let (weapon, bounces) = (&sight.plan.weapons[index], sight.bounces_for(mark));
        Self { sight, forecast, mark, index, weapon, body, zone, bounces }
    }

    fn middle(&self, seconds: f32) -> Vec3 {
        let middle = self.body.map(|body| self.forecast.middle(body, seconds));
        middle.or(self.zone.map(Zone::centre)).unwrap_or_default()
    }

    fn shot(&self, view: Pose, is_trick: bool, seconds: f32) -> Shot {
        Shot { mark: self.mark, weapon: self.index, view, is_trick, seconds }
    }

    /// A shot that is aimed at the mark, or at a part of it that shows.
    pub fn direct(&mut self, eye: Vec3) -> Option<Shot> {
        if self.bounces > 0 {
            return None;
        }
        let target = match self.mark {
            Mark::Target(index) => Some(&self.sight.arena.level.targets[index]),
            _ => None,
        };
        let [across, up] = match target.map(|it| (it.shape, it.turn)) {
            Some((Shape::Rectangle { width, height }, turn)) => {
                [width, height].map(|side| turn.matrix() * side * 0.3)
            }
            _ => [Vec3::ZERO, Vec3::Y * 0.4],
        };
        let asides = [Vec3::ZERO, up + across, up - across];
        asides.into_iter().find_map(|aside| {
            let view = self.lead(eye, aside)?;
            let Flight::Hit { seconds } = self.fly(view, ROUGH_STEP, 0) else { return None };
            Some(self.shot(view, false, seconds))
        })
    }

    fn lead(&self, eye: Vec3, aside: Vec3) -> Option<Pose> {
        let fall = self.weapon.fall(self.sight.plan.gravity);
        let mut view = Pose::at(eye).facing_along(self.middle(0.0) - eye);
        // The muzzle moves a little as the view turns.
        for _ in 0..2 {
            let from = muzzle(view, self.weapon, &self.forecast.space);
            let aim = lead(from, self.weapon.speed, fall, |seconds| self.middle(seconds) + aside)?;
            view = view.facing_along(aim.direction);
        }
        Some(view)
    }

    /// A bank shot or a lob: the best of a fan of shots, corrected.
    pub fn trick(&mut self, eye: Vec3) -> Option<Shot> {
        let ahead = Pose::at(eye).facing_along(self.middle(0.0) - eye);
        let mut misses = Vec::new();
        for (turn, pitch) in (0..FAN_YAWS).flat_map(|turn| FAN_PITCHES.map(|it| (turn, it))) {
            let view = ahead.facing(ahead.yaw + TAU * turn as f32 / FAN_YAWS as f32, pitch);
            match self.fly(view, ROUGH_STEP, self.bounces + 2) {
                Flight::Hit { .. } => misses.push((0.0, view)),
                Flight::Miss(miss) => misses.extend(miss.map(|miss| (miss.length(), view))),
            }
        }
        misses.sort_by(|a, b| a.0.total_cmp(&b.0));
        misses.into_iter().take(PROMISING).find_map(|(_, view)| self.correct(view))
    }

    /// Turns a near miss into a hit, by the steps of Gauss and Newton.
    pub fn correct(&mut self, mut view: Pose) -> Option<Shot> {
        const NUDGE: f32 = 0.004;
        let (mut step, most) = (ROUGH_STEP, self.bounces + 2);
        for _ in 0..7 {
            let mut misses = [Vec3::ZERO; 3];
            for (miss, [yaw, pitch]) in
                misses.iter_mut().zip([[0.0; 2], [NUDGE, 0.0], [0.0, NUDGE]])
            {
                let view = view.facing(view.yaw + yaw, view.pitch + pitch);
                let mut flight = self.fly(view, step, most);
                if step != TICK && matches!(flight, Flight::Hit { .. }) {
                    step = TICK;
                    flight = self.fly(view, step, most);
                }
                match flight {
                    Flight::Hit { seconds } => return Some(self.shot(view, true, seconds)),
                    Flight::Miss(nearest) => *miss = nearest?,
                }
            }
            let [by_yaw, by_pitch] = [1, 2].map(|it| (misses[it] - misses[0]) / NUDGE);
            let project = |it: Vec3| Vec2::new(it.dot(by_yaw), it.dot(by_pitch));
            let (left, right, error) = (project(by_yaw), project(by_pitch), project(misses[0]));
            let turn =
                Vec2::new(error.perp_dot(right), left.perp_dot(error)) / left.perp_dot(right);
            let turn = Some(turn).filter(|it| it.is_finite())?.clamp_length_max(0.2);
            view = view.facing(view.yaw - turn.x, view.pitch - turn.y);
        }
        None
    }

    /// Follows a round through at most `most` bounces.
    fn fly(&mut self, view: Pose, step: f32, most: u32) -> Flight {
        let (weapon, shooter) = (self.weapon, self.sight.first.player);
        self.forecast.go_to(0.0, step);
        let start = muzzle(view, weapon, &self.forecast.space);
        let mut round = Round::new(0, self.index, shooter, start, view.forward() * weapon.speed);
        let mut nearest: Option<Vec3> = None;
        while round.age < LONGEST_FLIGHT && round.resting.is_none() && round.bounces <= most {
            self.forecast.go_to(round.age + step, step);
            let (space, gravity) = (&self.forecast.space, self.sight.plan.gravity);
            let around =
                Surroundings { space, filter: weapon.filter(shooter), gravity, seconds: step };
            let has_bounced = round.bounces >= self.bounces;
            let impact = round.fly(weapon, around);
            let struck = impact.map(|it| it.thing);
            let mut is_on_mark = self.body.is_some_and(|body| struck == Some(Thing::Body(body)));
            each_passed(&round, weapon, space, |body, _, _| is_on_mark |= self.body == Some(body));
            let is_safe = weapon.splash_radius == 0.0
                || view.position.distance(round.position)
                    > weapon.splash_radius + PlayerState::RADIUS;
            let is_spent = round.is_spent(weapon);
            if is_safe && has_bounced && (is_on_mark || self.reaches(&round, is_spent)) {
                return Flight::Hit { seconds: round.age };
            }
            if has_bounced {
                let middle = self.body.map_or(self.middle(0.0), |it| space.bounds(it).centre());
                let miss = -from_line(middle, round.before, round.position);
                nearest =
                    nearest.filter(|it| it.length_squared() < miss.length_squared()).or(Some(miss));
            }
            let is_alive =
                |thing| matches!(thing, Thing::Body(body) if body >= self.sight.first.creatures);
            if is_spent || struck.is_some_and(is_alive) {
                break;
            }
        }
        Flight::Miss(nearest)
    }

    /// Whether a round has entered the mark's zone, or its explosion catches the mark.
    fn reaches(&self, round: &Round, is_spent: bool) -> bool {
        if let Some(zone) = self.zone {
            return zone.is_entered(round.before, round.position, self.weapon.radius);
        }
        let explodes = is_spent && self.weapon.explosion != Explosion::Never && self.bounces == 0;
        let (space, rules) = (&self.forecast.space, self.sight.arena.rules);
        let is_exposed = |spot, body| rules.is_exposed(space, round.position, spot, Some(body));
        let caught = || blast(self.weapon, round.position, space, is_exposed);
        explodes && caught().iter().any(|it| Some(it.body) == self.body && it.share > 0.15)
    }
}
