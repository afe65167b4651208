//! Times to beat.

use serde::{Deserialize, Serialize};

use crate::arena::TICK;
use crate::check::{Checked, within};

const LONGEST: f32 = 10_000.0;

/// The most seconds that earn each medal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Par {
    pub gold: f32,
    pub silver: f32,
    pub bronze: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Par {
    pub fn of(gold: f32) -> Self {
        Self { gold, silver: 1.5 * gold, bronze: 2.5 * gold }
    }

    /// The medal for a win after `ticks`. Times count as they are shown, in tenths of a second.
    pub fn medal(self, ticks: u32) -> Option<Medal> {
        let tenths = |seconds: f32| (seconds * 10.0).round();
        let is_met = |&(_, most): &(Medal, f32)| tenths(ticks as f32 * TICK) <= tenths(most);
        self.times().into_iter().find(is_met).map(|(medal, _)| medal)
    }

    /// Each medal with its time, the best first.
    pub fn times(self) -> [(Medal, f32); 3] {
        [(Medal::Gold, self.gold), (Medal::Silver, self.silver), (Medal::Bronze, self.bronze)]
    }

    pub(super) fn check(&self) -> Checked {
        within("par", self.gold, 0.1..=LONGEST)?;
        within("silver", self.silver, self.gold..=LONGEST)?;
        within("bronze", self.bronze, self.silver..=LONGEST)
    }
}
