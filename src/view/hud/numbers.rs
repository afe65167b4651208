//! Times and places, as the HUD and the menus write them.

use std::fmt;

use crate::levels::hundredths;
use crate::physics::TICK;

/// Seconds, shown as minutes, seconds and hundredths.
pub struct Stopwatch(pub f32);

impl Stopwatch {
    pub fn of(ticks: u32) -> Self {
        Self(ticks as f32 * TICK)
    }
}

impl fmt::Display for Stopwatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = hundredths(self.0);
        write!(out, "{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

/// Hundredths of a second behind another run, shown as "+0.25", or ahead of it, as "−0.25".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap(pub i64);

impl Gap {
    /// It is the difference of the two times as they are shown.
    pub fn between(ticks: u32, other: u32) -> Self {
        let shown = |ticks| i64::from(hundredths(Stopwatch::of(ticks).0));
        Self(shown(ticks) - shown(other))
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = ["−", "±", "+"][(1 + self.0.signum()) as usize];
        write!(out, "{sign}{}.{:02}", self.0.abs() / 100, self.0.abs() % 100)
    }
}

/// A place in a race, shown as "1st".
pub struct Ordinal(pub usize);

impl fmt::Display for Ordinal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.0, ["th", "st", "nd", "rd"].get(self.0).unwrap_or(&"th"))
    }
}
