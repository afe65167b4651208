//! How targets score, under any rules.

use serde::{Deserialize, Serialize};

use super::Rule;

/// The first whole number of ticks to last more than 2 s.
const REARM_TICKS: u32 = 667;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum TargetState {
    /// A contact scores.
    Armed,
    /// Solid, but its turn has not come.
    Waiting,
    /// Scored on this tick of an endless level, and is not armed again yet.
    Hit { tick: u32 },
    /// Gone: neither drawn nor solid.
    Cleared,
}

impl TargetState {
    /// Takes a contact on `tick`, and says whether it scored.
    pub(super) fn strike(&mut self, tick: u32) -> bool {
        let scores = *self == Self::Armed;
        if scores {
            *self = Self::Hit { tick };
        }
        scores
    }
}

/// Moves the states on at the end of the tick `now`, and says whether all are cleared.
pub(super) fn apply_rule(rule: Rule, targets: &mut [TargetState], now: u32) -> bool {
    for state in &mut *targets {
        let TargetState::Hit { tick } = *state else { continue };
        if rule != Rule::Endless {
            *state = TargetState::Cleared;
        } else if now - tick >= REARM_TICKS {
            *state = TargetState::Armed;
        }
    }
    match targets.iter_mut().find(|state| **state != TargetState::Cleared) {
        Some(next @ TargetState::Waiting) => *next = TargetState::Armed,
        Some(_) => {}
        None => return true,
    }
    false
}
