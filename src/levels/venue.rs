//! The courses of the beam race, by name and by seed.

use std::path::Path;

use anyhow::{Context, Result};

/// A course, known by its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Venue(pub u64);

impl Venue {
    /// The cup's courses, in order. Each has another theme.
    pub const CUP: [Self; 4] = [Self(4), Self(1), Self(2), Self(3)];
    const NAMES: [&str; 4] = ["Halcyon Drift", "Ember Reach", "Viridian Coil", "Last Light"];

    /// The course that `--level` names, or `None` if it names no race.
    pub fn named(level: &Path) -> Result<Option<Self>> {
        let Some(seed) = level.to_str().and_then(|it| it.strip_prefix("race:")) else {
            return Ok(None);
        };
        let wrong = || format!("race:{seed}: a seed is a whole number from 0 to {}", u64::MAX);
        Ok(Some(Self(seed.parse().ok().with_context(wrong)?)))
    }

    pub fn name(self) -> String {
        let place = Self::CUP.iter().position(|&it| it == self);
        place.map_or_else(|| format!("Course {}", self.0), |place| Self::NAMES[place].into())
    }
}
