//! How ships move along their beams.

use glam::Vec3;

use super::{Command, Course, Frame, Race, TrackPosition};
use crate::physics::{TICK, wrap_angle};

/// From a beam to the middle of what rides it. It is less than any ship's radius, so two ships on
/// one beam cannot roll past each other.
const RIDE_HEIGHT: f32 = 1.3;
/// A turret hangs this far above its beam.
const TURRET_HEIGHT: f32 = 8.0;
/// The brakes, as a multiple of the thrust.
const BRAKING: f32 = 1.6;
/// The share of its speed that a ship loses in each second of hopping.
const HOP_DRAG: f32 = 0.06;
/// The share of a jolt's spin that dies away in a second.
const STEADYING: f32 = 7.0;
/// A lean earns boost while its cosine with the curve's normal is above this.
const GOOD_LEAN: f32 = 0.75;

impl Frame {
    /// 1 where `up` lies along the curve's normal, and -1 where it lies against it.
    pub fn alignment(&self) -> f32 {
        self.up.dot(self.bend.normalize_or(self.up))
    }

    /// How much of the best rate of boost the lean earns, from 0 to 1.
    pub fn lean_quality(&self) -> f32 {
        ((self.alignment() - GOOD_LEAN) / (1.0 - GOOD_LEAN)).max(0.0)
    }
}

impl Race {
    /// Where the middle of `body` would be at `place`, and how it would be turned.
    pub fn pose_at(&self, body: usize, place: TrackPosition) -> Frame {
        let height = if self.role(body).is_turret() { TURRET_HEIGHT } else { RIDE_HEIGHT };
        let frame = self.course.frame(place).rolled(place.roll);
        Frame { position: frame.position + frame.up * height, ..frame }
    }

    /// Where `body` will be in `seconds` if it holds its speed and its roll.
    pub fn foresee(&self, body: usize, seconds: f32) -> Vec3 {
        let it = &self.state.bodies[body];
        let station = self.course.beams[it.beam].advance(it.place.station, it.speed * seconds);
        let lane = toward(it.place.lane, it.beam as f32, seconds / self.plan.rules.hop_seconds);
        self.pose_at(body, TrackPosition { station, lane, ..it.place }).position
    }

    /// Brings a body's bounding sphere up to date with its place and its life, and returns its pose.
    pub fn locate(&mut self, body: usize) -> Frame {
        let has_finished = self.state.racers.get(body).is_some_and(|racer| racer.time.is_some());
        let is_in_play = self.state.bodies[body].is_alive() && !has_finished;
        let layers = if is_in_play { self.role(body).group().layer() } else { 0 };
        let pose = self.pose_at(body, self.state.bodies[body].place);
        let sphere = &mut self.space.bodies[body];
        (sphere.origin, sphere.layers) = (pose.position, layers);
        pose
    }

    pub(super) fn move_ships(&mut self) {
        for index in 0..self.state.bodies.len() {
            self.state.bodies[index].before = self.state.bodies[index].place;
            let mut body = self.state.bodies[index];
            if !body.is_alive() || !self.role(index).is_ship() {
                continue;
            }
            let (design, place) = (self.design(index), body.place);
            let roll = self.state.racers.get(index).map_or(0, |racer| racer.command.roll);
            let turn = Command::share(roll) * design.roll_rate + body.spin;
            body.place = TrackPosition {
                station: self.course.beams[body.beam].advance(place.station, body.speed * TICK),
                lane: toward(place.lane, body.beam as f32, TICK / self.plan.rules.hop_seconds),
                roll: wrap_angle(place.roll + turn * TICK),
            };
            body.spin = toward(body.spin, 0.0, (body.spin.abs() + 0.1) * STEADYING * TICK);
            let (held, step) = (design.top_speed, design.acceleration * TICK);
            self.state.bodies[index] = body;
            let pose = self.locate(index);
            self.state.bodies[index].speed = match self.state.racers.get(index) {
                None => toward(body.speed, held, step),
                Some(racer) if racer.time.is_some() => self.coast(index),
                Some(_) => self.drive(index, &pose),
            };
        }
    }

    /// The speed after a tick of thrust, drag and gravity. Boost is spent and earned here too.
    fn drive(&mut self, index: usize, pose: &Frame) -> f32 {
        let (rules, design) = (&self.plan.rules, self.design(index));
        let (racer, body) = (&self.state.racers[index], &self.state.bodies[index]);
        let (speed, throttle) = (body.speed, Command::share(racer.command.throttle));
        let thrust = match racer.is_boosting {
            true => rules.boost_thrust,
            false if throttle < 0.0 => throttle * BRAKING,
            false => throttle,
        };
        let air = speed * speed.abs() / (design.top_speed * design.top_speed);
        let (turning, (least, most)) = (speed.abs() * pose.bend.length(), rules.turn_drag);
        let turn_drag = turning * (least + (most - least) * (1.0 - pose.alignment()) / 2.0);
        let drag = turn_drag + if body.is_hopping() { HOP_DRAG } else { 0.0 };
        let gain =
            design.acceleration * (thrust - air) - drag * speed - rules.gravity * pose.forward.y;
        let floor = design.min_speed.min(speed + design.acceleration * TICK);
        let speed = (speed + gain * TICK).max(floor).min(design.max_speed);

        let earned = turning * pose.lean_quality() * rules.boost_for_leaning;
        let change = if racer.is_boosting { -1.0 / rules.boost_seconds } else { earned };
        self.state.racers[index].charge = (racer.charge + change * TICK).clamp(0.0, 1.0);
        speed
    }

    /// The speed of a racer past the finish, which comes to rest well before the beams end.
    fn coast(&self, index: usize) -> f32 {
        let body = &self.state.bodies[index];
        let room = Course::gap(body.place.station, self.course.middle().end());
        body.speed.min((room - 200.0 - 12.0 * index as f32).max(0.0) / 3.0)
    }
}

/// `from`, moved toward `to` by at most `step`.
fn toward(from: f32, to: f32, step: f32) -> f32 {
    if (to - from).abs() <= step { to } else { from + step.copysign(to - from) }
}
