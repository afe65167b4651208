//! What comes out of a tick.

use glam::Vec3;

/// Something that can be seen or heard. Bodies are numbered as in the race's state, racers first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// So many seconds are left. At 0 the race is on.
    Countdown(u32),
    Fired {
        body: usize,
        weapon: usize,
        position: Vec3,
    },
    /// A racer tried to fire with nothing left.
    Empty {
        body: usize,
    },
    /// A round exploded.
    Burst {
        position: Vec3,
        radius: f32,
    },
    Hurt {
        body: usize,
        by: usize,
        damage: f32,
    },
    Destroyed {
        body: usize,
        by: usize,
    },
    Returned {
        body: usize,
    },
    /// Two ships met at `speed`.
    Bumped {
        bodies: [usize; 2],
        speed: f32,
    },
    Hopped {
        body: usize,
    },
    Boosted {
        body: usize,
    },
    Locked {
        body: usize,
    },
    Collected {
        body: usize,
        power_up: usize,
    },
    Finished {
        body: usize,
    },
}
