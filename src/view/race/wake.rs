//! What lingers of a racer's motion: its trail, and the lag of a camera that follows it.

use crate::physics::TICK;
use crate::race::{Command, Race, TrackPosition};

const PLACES: usize = 14;
const TICKS_APART: u32 = 9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wake {
    /// Where it has been, the latest first.
    pub places: [TrackPosition; PLACES],
    /// The lanes by which a camera is behind its hop.
    pub lag: f32,
    /// Each of these follows the ship softly, from 0 to 1. Boost takes `pace` beyond.
    pub pace: f32,
    pub thrust: f32,
    pub boost: f32,
    /// From 0 to 1, after a hit.
    pub shake: f32,
}

impl Wake {
    pub fn new(race: &Race, racer: usize) -> Self {
        let [pace, thrust, boost] = drive(race, racer);
        let places = [race.state.bodies[racer].place; PLACES];
        Self { places, pace, thrust, boost, lag: 0.0, shake: 0.0 }
    }

    pub fn follow(&mut self, race: &Race, racer: usize) {
        let body = &race.state.bodies[racer];
        if race.state.ticks.is_multiple_of(TICKS_APART) {
            self.places.rotate_right(1);
            self.places[0] = body.place;
        }
        let ease =
            |value: &mut f32, to: f32, seconds: f32| *value += (to - *value) * TICK / seconds;
        let [pace, thrust, boost] = drive(race, racer);
        self.lag += body.place.lane - body.before.lane;
        ease(&mut self.lag, 0.0, 0.08);
        ease(&mut self.pace, pace, 0.25);
        ease(&mut self.thrust, thrust, 0.1);
        ease(&mut self.boost, boost, 0.22);
        ease(&mut self.shake, 0.0, 0.16);
    }

    pub fn jolt(&mut self, damage: f32) {
        self.shake = (self.shake + 0.2 + damage / 30.0).min(1.0);
    }
}

/// Its pace, thrust and boost as they are now.
fn drive(race: &Race, racer: usize) -> [f32; 3] {
    let (body, own) = (&race.state.bodies[racer], &race.state.racers[racer]);
    let boost = f32::from(own.is_boosting);
    let pace = body.speed.max(0.0) / race.design(racer).top_speed;
    let thrust = Command::share(own.command.throttle).max(boost);
    [pace, thrust, boost].map(|it| it * f32::from(body.is_alive()))
}
