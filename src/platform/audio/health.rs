//! Judges a playing stream by what its thread reports.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rodio::cpal::ErrorKind;

/// A device that has died reports thousands of errors between two checks, or stops asking for
/// samples. A healthy one has short bursts of errors too, so one bad check proves nothing.
const ERROR_FLOOD: u32 = 100;
const BAD_CHECKS_TO_GIVE_UP: u32 = 4;

/// What the device's thread has done since the last check.
#[derive(Default)]
pub struct Activity {
    samples: AtomicU32,
    errors: AtomicU32,
    is_outdated: AtomicBool,
    is_unplugged: AtomicBool,
}

impl Activity {
    pub fn note_sample(&self) {
        self.samples.fetch_add(1, Ordering::Relaxed);
    }

    pub fn note_error(&self, kind: ErrorKind) {
        self.errors.fetch_add(1, Ordering::Relaxed);
        // When headphones become the default, Windows says this once and plays on in the speakers.
        // macOS says it when the device's rate changes.
        self.is_outdated.fetch_or(kind == ErrorKind::StreamInvalidated, Ordering::Relaxed);
        self.is_unplugged.fetch_or(kind == ErrorKind::DeviceNotAvailable, Ordering::Relaxed);
    }
}

/// Why a stream is to be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Another device may have taken its place, and is to be tried at once.
    Outdated,
    Dead,
}

#[derive(Default)]
pub struct Health {
    bad_checks: u32,
    /// A device that goes as soon as it is opened has no successor to try.
    has_played: bool,
}

impl Health {
    pub fn check(&mut self, activity: &Activity) -> Option<Ending> {
        let is_unplugged = self.has_played && activity.is_unplugged.load(Ordering::Relaxed);
        if is_unplugged || activity.is_outdated.load(Ordering::Relaxed) {
            return Some(Ending::Outdated);
        }
        let errors = activity.errors.swap(0, Ordering::Relaxed);
        let stalled = activity.samples.swap(0, Ordering::Relaxed) == 0;
        self.has_played |= !stalled && errors == 0;
        // A stall with no error before it may be a device that is slow to wake.
        let bad = if self.bad_checks == 0 { errors > 0 } else { stalled || errors >= ERROR_FLOOD };
        self.bad_checks = if bad { self.bad_checks + 1 } else { 0 };
        (self.bad_checks >= BAD_CHECKS_TO_GIVE_UP).then_some(Ending::Dead)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ending_after(error: ErrorKind, plays_on: bool) -> Option<Ending> {
        let (activity, mut health) = (Activity::default(), Health::default());
        activity.note_error(error);
        (0..20).find_map(|_| {
            if plays_on {
                activity.note_sample();
            }
            health.check(&activity)
        })
    }

    #[test]
    fn one_error_ends_a_stream_only_if_it_stops_or_the_default_device_has_changed() {
        assert_eq!(ending_after(ErrorKind::StreamInvalidated, true), Some(Ending::Outdated));
        assert_eq!(ending_after(ErrorKind::DeviceNotAvailable, false), Some(Ending::Dead));
        assert_eq!(ending_after(ErrorKind::Xrun, true), None);
        // macOS has moved the stream by itself.
        assert_eq!(ending_after(ErrorKind::DeviceChanged, true), None);
    }

    #[test]
    fn headphones_that_are_pulled_out_give_way_at_once() {
        let (activity, mut health) = (Activity::default(), Health::default());
        activity.note_sample();
        assert_eq!(health.check(&activity), None);
        activity.note_error(ErrorKind::DeviceNotAvailable);
        assert_eq!(health.check(&activity), Some(Ending::Outdated));
    }
}
