//! How ships meet each other, and power-ups.

use super::{Event, Race, Role};

/// Ships that meet more slowly than this, in metres a second, come to no harm.
const NUDGE: f32 = 12.0;

impl Race {
    /// Settles every pair of bodies that touch on one beam.
    pub(super) fn collide_ships(&mut self, events: &mut Vec<Event>) {
        for one in 0..self.state.bodies.len() {
            if !self.is_in_play(one) || !self.role(one).is_ship() {
                continue;
            }
            for other in one + 1..self.state.bodies.len() {
                if !self.are_touching(one, other) {
                    continue;
                }
                match self.role(other) {
                    Role::Racer | Role::Traffic => self.bump(one, other, events),
                    Role::PowerUp(_) if one < self.state.racers.len() => {
                        self.collect(one, other, events);
                    }
                    _ => {}
                }
            }
        }
    }

    fn are_touching(&self, one: usize, other: usize) -> bool {
        let reach = || self.design(one).radius + self.design(other).radius;
        self.state.bodies[one].beam == self.state.bodies[other].beam
            && self.is_in_play(other)
            && self.position(one).distance_squared(self.position(other)) < reach() * reach()
            && self.is_in_play(one)
    }

    /// An elastic collision along the beam, if the two are closing.
    fn bump(&mut self, one: usize, other: usize, events: &mut Vec<Event>) {
        let station = |body: usize| self.state.bodies[body].place.station;
        let bodies = if station(one) < station(other) { [one, other] } else { [other, one] };
        let [rear, front] = bodies;
        let speed = self.state.bodies[rear].speed - self.state.bodies[front].speed;
        if speed <= 0.0 {
            return;
        }
        let [rear_mass, front_mass] = bodies.map(|body| self.design(body).mass);
        let exchange = 2.0 * speed / (rear_mass + front_mass);
        let changes = [-exchange * front_mass, exchange * rear_mass];
        events.push(Event::Bumped { bodies, speed });
        for (body, change) in bodies.into_iter().zip(changes) {
            self.state.bodies[body].speed += change;
        }
        // Traffic is too dull to wreck itself.
        if speed > NUDGE && one < self.state.racers.len() {
            for ((body, by), change) in [(rear, front), (front, rear)].into_iter().zip(changes) {
                self.harm(body, by, change.abs() * self.plan.rules.ram_damage, events);
            }
        }
    }
}
