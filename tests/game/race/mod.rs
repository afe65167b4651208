//! The beam race: its rules, its bots, its screens and its commands.

mod bots;
mod combat;
mod commands;
mod flight;
mod screens;

use carom::internals::physics::ticks_in;
use carom::internals::race::{Body, Plan, Race, Rules, TrackPosition};
use carom::internals::race::{COUNTDOWN_TICKS, Command, Course, Event, FULL, Knot, PLAYER};
use glam::Vec3;

const IDLE: Command =
    Command { throttle: 0, roll: 0, hop: 0, fire: false, boost: false, weapon: None, target: None };
const THRUST: Command = Command { throttle: FULL, ..IDLE };
const FIRE: Command = Command { fire: true, ..IDLE };

/// A course of 3 km that leaves the origin along `heading` and turns right by `bend` a metre. It
/// has `racers` in Kestrels, and no truce, and nothing is made on it by chance.
fn track(racers: usize, heading: Vec3, bend: f32) -> Plan {
    let mut rules = Rules::standard();
    rules.templates.iter_mut().for_each(|template| template.every = f32::INFINITY);
    let mut plan = Plan::new(Rules { length: 0.0, truce_seconds: 0.0, ..rules }, 0, 0);
    plan.entrants.truncate(racers);
    plan.entrants.iter_mut().for_each(|entrant| entrant.ship = 0);
    let ways = (0..700).map(|n| glam::Quat::from_rotation_y(6.0 * bend * n as f32) * heading * 6.0);
    plan.trail = ways
        .scan(Vec3::ZERO, |at, way| Some(Knot(std::mem::replace(at, *at + way), 0.0)))
        .collect();
    plan
}

/// With the countdown over.
fn started(plan: Plan) -> Race {
    let mut race = Race::new(plan.into());
    race.state.ticks = COUNTDOWN_TICKS;
    race
}

fn straight(racers: usize) -> Race {
    started(track(racers, Vec3::Z, 0.0))
}

/// The station that lies `metres` past the start.
fn station(metres: f32) -> f64 {
    Course::START + f64::from(metres) / 6.0
}

fn put(race: &mut Race, body: usize, beam: usize, metres: f32, speed: f32) {
    let place = TrackPosition { station: station(metres), lane: beam as f32, roll: 0.0 };
    let old = race.state.bodies[body];
    race.state.bodies[body] = Body { beam, place, before: place, speed, ..old };
    race.locate(body);
}

/// Makes one of the design called `name`.
fn make(race: &mut Race, name: &str, beam: usize, metres: f32) -> usize {
    let template = race.plan.rules.templates.iter().position(|it| it.design.name == name);
    race.make(template.unwrap(), beam, station(metres)).unwrap()
}

/// Repeats the player's `command` while all others idle, and returns what happened.
fn hold(race: &mut Race, command: Command, seconds: f32) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks_in(seconds).max(1)).for_each(|_| race.tick(&[command], &mut events));
    events
}

fn speed(race: &Race) -> f32 {
    race.state.bodies[PLAYER].speed
}
