//! Times and numbers of shots to beat.

use serde::{Deserialize, Serialize};

use crate::arena::TICK;
use crate::check::{Checked, Locate, length_of, require, within};

const LONGEST: f32 = 10_000.0;
const MAX_SHOTS: u32 = 999;
/// The shots over par that each medal allows, by [`Medal`].
const SPARE_SHOTS: [u32; 4] = [4, 2, 0, 0];

/// The most seconds that earn each medal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Par {
    pub gold: f32,
    pub silver: f32,
    pub bronze: f32,
    /// The par in shots of a level that is scored like golf.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shots: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<f32>,
}

/// The replay that shows how the author's medal is won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AuthorRun {
    pub path: String,
    /// Who or what played it. It may be empty.
    pub by: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Author,
}

/// A time as it is shown. One tick in ten falls half way, and goes up whatever its float's error.
pub fn hundredths(seconds: f32) -> u32 {
    (f64::from(seconds) * 100.0 + 0.52) as u32
}

impl Par {
    pub fn of(gold: f32) -> Self {
        Self { gold, silver: 1.5 * gold, bronze: 2.5 * gold, shots: None, author: None }
    }

    /// The medal for a win after `ticks` and `shots`. Times count as they are shown, in hundredths.
    pub fn medal(self, ticks: u32, shots: u32) -> Option<Medal> {
        self.medal_as_shown(hundredths, ticks, shots)
    }

    /// The same for a win from when times were shown in tenths, and gold was the highest.
    pub fn medal_in_tenths(self, ticks: u32, shots: u32) -> Option<Medal> {
        Self { author: None, ..self }.medal_as_shown(|it| (it * 10.0).round() as u32, ticks, shots)
    }

    fn medal_as_shown(self, shown: fn(f32) -> u32, ticks: u32, shots: u32) -> Option<Medal> {
        let is_met = |&(medal, most): &(Medal, f32)| {
            shown(ticks as f32 * TICK) <= shown(most)
                && self.shots_for(medal).is_none_or(|most| shots <= most)
        };
        self.times().find(is_met).map(|(medal, _)| medal)
    }

    /// The most shots that earn `medal`, if shots count.
    pub fn shots_for(self, medal: Medal) -> Option<u32> {
        Some(self.shots? + SPARE_SHOTS[medal as usize])
    }

    /// Each medal with its time, the best first.
    pub fn times(self) -> impl Iterator<Item = (Medal, f32)> {
        let usual =
            [(Medal::Gold, self.gold), (Medal::Silver, self.silver), (Medal::Bronze, self.bronze)];
        self.author.map(|seconds| (Medal::Author, seconds)).into_iter().chain(usual)
    }

    pub(super) fn check(&self) -> Checked {
        within("par", self.gold, 0.1..=LONGEST)?;
        within("silver", self.silver, self.gold..=LONGEST)?;
        self.shots.map_or(Ok(()), |shots| within("shots", shots, 1..=MAX_SHOTS))?;
        if let Some(time) = self.author {
            within("time", time, 0.01..=LONGEST).under("author")?;
            require!(time < self.gold, at "author", "the author's time must be less than the par");
        }
        within("bronze", self.bronze, self.silver..=LONGEST)
    }
}

impl AuthorRun {
    pub(super) fn check(&self) -> Checked {
        within(length_of("run"), self.path.chars().count(), 1..=200)?;
        within(length_of("by"), self.by.chars().count(), 0..=30)
    }
}
