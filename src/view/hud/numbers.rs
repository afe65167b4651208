//! Times and places, as the HUD and the menus write them.

use std::fmt;

/// Minutes, seconds and tenths.
pub fn minutes(seconds: f32) -> String {
    let tenths = (seconds * 10.0).round() as u32;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// Seconds, shown as minutes, seconds and hundredths.
pub struct Stopwatch(pub f32);

impl fmt::Display for Stopwatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = (self.0 * 100.0).round() as u32;
        write!(out, "{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

/// A place in a race, shown as "1st".
pub struct Ordinal(pub usize);

impl fmt::Display for Ordinal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.0, ["th", "st", "nd", "rd"].get(self.0).unwrap_or(&"th"))
    }
}
