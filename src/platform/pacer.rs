//! The frame cap.

use std::time::{Duration, Instant};

/// Says how long to sleep before reading the next frame's input.
#[derive(Debug)]
pub(super) struct Pacer {
    due: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// Frames are due at fixed times, so oversleeping does not add up. After a late frame the
    /// times start afresh, so that no burst follows. A `max_fps` of 0 means no cap.
    pub fn delay(&mut self, max_fps: u32, now: Instant) -> Duration {
        let period = Duration::from_secs(1).checked_div(max_fps).unwrap_or_default();
        self.due = (self.due + period).max(now);
        self.due - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_rate_and_makes_up_for_no_stall() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let delays = [5, 28, 500, 503]
            .map(|now| pacer.delay(50, start + Duration::from_millis(now)).as_millis());
        assert_eq!(delays, [15, 12, 0, 17]);
        assert_eq!(Pacer::new(start).delay(0, start), Duration::ZERO);
    }
}
