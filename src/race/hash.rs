//! A fingerprint of a race's state. Hashes are published, so the fields and their order must stay.

use super::{Life, Race};
use crate::physics::Hasher;

impl Race {
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        hasher.words([self.state.ticks]);
        for racer in &self.state.racers {
            let lock = racer.lock.map_or(0, |body| body as u32 + 1);
            hasher.words([racer.weapon as u32, lock, racer.shield, racer.is_boosting.into()]);
            hasher.floats([racer.charge, racer.time.unwrap_or(0.0)]);
            hasher.words(racer.ammunition.iter().copied());
        }
        for (index, body) in (0..).zip(&self.state.bodies) {
            let back_on = match body.life {
                Life::Gone => continue,
                Life::Alive => 0,
                Life::Away(tick) => tick,
            };
            let (place, station) = (body.place, body.place.station.to_bits());
            hasher.words([index, back_on, body.reload, station as u32, (station >> 32) as u32]);
            hasher.floats([place.lane, place.roll, body.speed, body.health]);
        }
        hasher.vectors(self.state.rounds.iter().map(|round| round.position));
        hasher.finish()
    }
}
