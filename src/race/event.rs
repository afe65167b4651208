//! What comes out of a tick.

use glam::Vec3;

/// Something that can be seen or heard. Bodies are numbered as in the race's state, racers first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// So many seconds are left. At 0 the race is on.
    Countdown(u32),
    /// A racer or a turret fired a round, which starts at `position`.
    Fired { body: usize, weapon: usize, position: Vec3 },
    /// A racer tried to fire with nothing left.
    Empty { body: usize },
    /// A round exploded.
    Burst { position: Vec3, radius: f32 },
    /// `by` is the body that fired, rammed or set off the explosion.
    Hurt { body: usize, by: usize, damage: f32 },
    /// A ship or a turret lost the last of its health.
    Destroyed { body: usize, by: usize },
    /// A destroyed racer is back, behind a shield.
    Returned { body: usize },
    /// Two ships met at `speed`. The rear one comes first.
    Bumped { bodies: [usize; 2], speed: f32 },
    /// A racer set off for a neighbouring beam.
    Hopped { body: usize },
    /// A racer began to boost.
    Boosted { body: usize },
    /// The racer `body` locked on to something new.
    Locked { body: usize },
    /// A racer touched a power-up, or shot it down.
    Collected { body: usize, power_up: usize },
    /// A racer crossed the finishing line.
    Finished { body: usize },
}
