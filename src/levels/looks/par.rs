//! Times and numbers of shots to beat.

use serde::{Deserialize, Serialize};

use crate::arena::TICK;
use crate::check::{Checked, within};

const LONGEST: f32 = 10_000.0;
const MAX_SHOTS: u32 = 999;
/// The shots over par that each medal allows, by [`Medal`].
const SPARE_SHOTS: [u32; 3] = [4, 2, 0];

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
        Self { gold, silver: 1.5 * gold, bronze: 2.5 * gold, shots: None }
    }

    /// The medal for a win after `ticks` and `shots`. Times count as they are shown, in tenths of a second.
    pub fn medal(self, ticks: u32, shots: u32) -> Option<Medal> {
        let tenths = |seconds: f32| (seconds * 10.0).round();
        let is_met = |&(medal, most): &(Medal, f32)| {
            tenths(ticks as f32 * TICK) <= tenths(most)
                && self.shots_for(medal).is_none_or(|most| shots <= most)
        };
        self.times().into_iter().find(is_met).map(|(medal, _)| medal)
    }

    /// The most shots that earn `medal`, if shots count.
    pub fn shots_for(self, medal: Medal) -> Option<u32> {
        Some(self.shots? + SPARE_SHOTS[medal as usize])
    }

    /// Each medal with its time, the best first.
    pub fn times(self) -> [(Medal, f32); 3] {
        [(Medal::Gold, self.gold), (Medal::Silver, self.silver), (Medal::Bronze, self.bronze)]
    }

    pub(super) fn check(&self) -> Checked {
        within("par", self.gold, 0.1..=LONGEST)?;
        within("silver", self.silver, self.gold..=LONGEST)?;
        self.shots.map_or(Ok(()), |shots| within("shots", shots, 1..=MAX_SHOTS))?;
        within("bronze", self.bronze, self.silver..=LONGEST)
    }
}
