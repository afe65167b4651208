//! Frames of any length to whole ticks.

use std::time::Duration;

use crate::arena::TICK;

const TICK_LENGTH: Duration = Duration::from_micros((TICK * 1e6 + 0.5) as u64);
/// The most that one frame simulates, so that a stall or a sleeping laptop costs no playing time.
pub const LONGEST_FRAME: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Time that has passed but is not simulated yet.
    owed: Duration,
}

impl Clock {
    pub fn add(&mut self, elapsed: Duration) {
        self.owed += elapsed;
    }

    /// Takes one tick off the time owed, if there is that much.
    pub fn take_tick(&mut self) -> bool {
        self.owed.checked_sub(TICK_LENGTH).inspect(|&rest| self.owed = rest).is_some()
    }

    /// How far through a tick the picture should be, from 0 to 1.
    pub fn blend(self) -> f32 {
        self.owed.div_duration_f32(TICK_LENGTH).min(1.0)
    }
}
