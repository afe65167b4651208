//! Makes traffic, turrets and power-ups where no racer can see, and removes them again.

use super::{Body, Course, FAR, Life, Race};
use crate::physics::{Dice, TICK};

/// Things come and go on one tick in so many.
const PERIOD: u32 = 32;
/// Things are made this far from every racer, and so are out of sight of a camera behind one.
const HORIZON: f32 = FAR + 30.0;
/// Nothing is made this near to another thing on its beam.
const CLEARANCE: f32 = 40.0;

impl Race {
    pub(super) fn make_and_remove_traffic(&mut self) {
        if !self.state.ticks.is_multiple_of(PERIOD) {
            return;
        }
        let racers = self.state.racers.len();
        for body in racers..self.state.bodies.len() {
            if self.state.bodies[body].life != Life::Gone && self.is_left_behind(body) {
                self.state.bodies[body] = Body::default();
                self.locate(body);
            }
        }
        let mut dice = Dice::on(self.plan.seed, self.state.ticks.into());
        for racer in 0..racers {
            let Some(station) = self.horizon(racer) else { continue };
            let covered = self.state.bodies[racer].speed * PERIOD as f32 * TICK;
            for template in 0..self.plan.rules.templates.len() {
                if dice.chance(covered / self.plan.rules.templates[template].every) {
                    self.make(template, dice.below(Course::BEAMS), station);
                }
            }
        }
    }

    /// Makes one from `template` if its cap and the room allow, and returns its body.
    pub fn make(&mut self, template: usize, beam: usize, station: f64) -> Option<usize> {
        let is_near = |body: &Body| Course::gap(body.place.station, station).abs() < CLEARANCE;
        if self.in_play().any(|(_, body)| body.beam == beam && is_near(body)) {
            return None;
        }
        let slots = (self.state.racers.len()..).zip(&self.slots);
        let mut own = slots.filter(|it| *it.1 == template).map(|it| it.0);
        let body = own.find(|&body| self.state.bodies[body].life == Life::Gone)?;
        let design = self.design(body);
        self.state.bodies[body] = Body::new(design, beam, station, design.top_speed);
        self.locate(body);
        Some(body)
    }

    /// The first station ahead of `racer` that it cannot see, unless another racer can, or it lies
    /// past the finish.
    fn horizon(&self, racer: usize) -> Option<f64> {
        let joints = &self.course.middle().joints()[..self.course.finish() as usize];
        let is_hidden = |joint: usize, racer: usize| {
            joints[joint].position.distance_squared(self.position(racer)) > HORIZON * HORIZON
        };
        let here = self.state.bodies[racer].place.station as usize;
        let joint = (here..joints.len()).step_by(2).find(|&joint| is_hidden(joint, racer))?;
        (0..self.state.racers.len()).all(|other| is_hidden(joint, other)).then_some(joint as f64)
    }

    /// Whether every racer has lost sight of it for good, or will take long to come up with it.
    fn is_left_behind(&self, body: usize) -> bool {
        let station = self.state.bodies[body].place.station;
        let is_out_of_mind = |racer: usize| {
            let is_ahead = station > self.state.bodies[racer].place.station;
            let limit = if is_ahead { 1.4 * HORIZON } else { HORIZON };
            self.position(body).distance(self.position(racer)) > limit
        };
        station >= self.course.middle().end() || (0..self.state.racers.len()).all(is_out_of_mind)
    }
}
