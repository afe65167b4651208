//! The player's best results in the campaign, the trials, Endless and their own levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::series::MAX_CLEARED;
use crate::arena::{Level, LevelResult};
use crate::check::{Checked, require, within};
use crate::levels::{Medal, Par};
use crate::race::Plan;
use crate::store::Stored;

/// They have their own file, so that a bad save cannot harm them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Records {
    /// The quickest win of each version of each level, by [`Records::key`].
    pub levels: BTreeMap<String, LevelResult>,
    /// The records that levels were seen to have under a new name or in a new version. They are the
    /// link to a level that has changed in both, one after the other.
    #[serde(default)]
    pub inherited: BTreeMap<String, LevelResult>,
    /// Each win that no other beats in both time and shots. Whatever a level's par is or becomes,
    /// the player's best medal is among them.
    #[serde(default)]
    pub wins: BTreeMap<String, Vec<Win>>,
    /// The quickest run through all the levels of a pack: its ticks at the end of each.
    #[serde(default)]
    pub full_runs: BTreeMap<String, Vec<u32>>,
    /// The most arenas cleared in one game of Endless.
    pub endless: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    ticks: u32,
    shots: u32,
    /// It is from when times counted in tenths of a second, and keeps the medal that it had then.
    in_tenths: bool,
}

/// Each figure may be from another win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestResult {
    pub ticks: u32,
    pub shots: u32,
    pub medal: Option<Medal>,
    /// It was set on a version of the level that played differently.
    pub is_outdated: bool,
}

impl Records {
    /// `ID#CHECKSUM`: the level's id, which outlasts retuning, and a checksum of how it plays, which
    /// outlasts renaming. A level that does not load has no checksum.
    pub fn key(id: &str, level: Option<&Level>) -> String {
        level.map_or(format!("{id}#"), |level| key_of(id, &level.without_route()))
    }

    /// The same for a course, whatever the ships on it.
    pub fn course_key(plan: &Plan) -> String {
        key_of(&format!("race:{}", plan.seed), &(plan.seed, &plan.trail))
    }

    /// The same for a pack called `id`, from the `keys` of its levels.
    pub fn pack_key<'a>(id: &str, keys: impl Iterator<Item = &'a str>) -> String {
        key_of(id, &Vec::from_iter(keys.map(|key| parts(key).1)))
    }

    /// What one win adds.
    pub fn of_win(key: String, result: LevelResult) -> Self {
        let (wins, levels) = ([(key.clone(), vec![Win::of(result, false)])], [(key, result)]);
        Self { wins: wins.into(), levels: levels.into(), ..Self::default() }
    }

    pub fn best(&self, key: &str, par: Option<Par>) -> Option<BestResult> {
        let ((quickest, is_outdated), (id, checksum)) = (self.find(key)?, parts(key));
        let counts = |key: &str| parts(key).1 == checksum || (is_outdated && parts(key).0 == id);
        let mut wins =
            Vec::from_iter(self.wins.iter().filter(|it| counts(it.0)).flat_map(|it| it.1));
        let lone = Win::of(quickest, is_outdated);
        wins.extend(wins.is_empty().then_some(&lone));
        Some(BestResult {
            ticks: quickest.ticks,
            shots: wins.iter().map(|win| win.shots).min()?,
            medal: wins.iter().filter_map(|win| win.medal(par?)).max(),
            is_outdated,
        })
    }

    /// The ticks at the end of each level of the quickest run through the pack with this `key`.
    pub fn full_run(&self, key: &str) -> Option<&[u32]> {
        let same = self.full_runs.iter().filter(|it| parts(it.0).1 == parts(key).1);
        same.map(|it| it.1.as_slice()).min_by_key(|splits| splits.last())
    }

    /// What is to be added, so that the levels with these `keys` keep their records as they change.
    pub fn inheritance<'a>(&self, keys: impl Iterator<Item = &'a str>) -> Self {
        let is_new = |key: &&str| {
            !key.ends_with('#')
                && !self.levels.contains_key(*key)
                && !self.inherited.contains_key(*key)
        };
        let inherited = keys.filter(is_new).filter_map(|key| Some((key.into(), self.find(key)?.0)));
        Self { inherited: inherited.collect(), ..Self::default() }
    }

    /// Keeps the better of each record.
    pub fn merge(&mut self, other: &Self) {
        for (key, &result) in &other.levels {
            let best = self.levels.entry(key.clone()).or_insert(result);
            if result.ticks < best.ticks {
                *best = result;
            }
        }
        for (key, news) in &other.wins {
            let wins = self.wins.entry(key.clone()).or_default();
            for &new in news {
                if !wins.iter().any(|old| old.matches(new)) {
                    wins.retain(|&old| !new.matches(old));
                    wins.push(new);
                }
            }
        }
        for (key, splits) in &other.full_runs {
            if self.full_runs.get(key).is_none_or(|best| splits.last() < best.last()) {
                self.full_runs.insert(key.clone(), splits.clone());
            }
        }
        self.inherited.extend(other.inherited.clone());
        self.endless = self.endless.max(other.endless);
    }

    /// The quickest win of a level that plays the same, or else, outdated, of any related one.
    fn find(&self, key: &str) -> Option<(LevelResult, bool)> {
        let (id, checksum) = parts(key);
        let same =
            self.levels.iter().filter(|it| parts(it.0).1 == checksum).map(|it| (*it.1, false));
        let related = self.levels.iter().chain(&self.inherited);
        let related = related.filter(|it| parts(it.0).0 == id || parts(it.0).1 == checksum);
        same.chain(related.map(|it| (*it.1, true))).min_by_key(|it| (it.1, it.0.ticks))
    }
}

impl Win {
    fn of(LevelResult { ticks, shots, .. }: LevelResult, in_tenths: bool) -> Self {
        Self { ticks, shots, in_tenths }
    }

    fn medal(self, par: Par) -> Option<Medal> {
        let judge = if self.in_tenths { Par::medal_in_tenths } else { Par::medal };
        judge(par, self.ticks, self.shots)
    }

    /// Whether it is at least as good as `other` under any par.
    fn matches(self, other: Self) -> bool {
        self.ticks <= other.ticks && self.shots <= other.shots && self.in_tenths == other.in_tenths
    }
}

fn key_of(id: &str, contents: &impl Serialize) -> String {
    let text = ron::to_string(contents).unwrap_or_default();
    format!("{id}#{:08x}", crc32fast::hash(text.as_bytes()))
}

/// The id and the checksum of a key.
pub(super) fn parts(key: &str) -> (&str, &str) {
    key.rsplit_once('#').unwrap_or((key, key))
}

impl Stored for Records {
    const VERSION: u32 = 3;

    fn check(&self) -> Checked {
        let is_in_order = |splits: &Vec<u32>| !splits.is_empty() && splits.is_sorted();
        require!(self.full_runs.values().all(is_in_order), "a full run's times are not in order");
        within("endless", self.endless, 0..=MAX_CLEARED)
    }

    fn migrate(&mut self, version: u32) {
        if version < 3 {
            let win = |(key, &result): (&String, _)| (key.clone(), vec![Win::of(result, true)]);
            self.wins = self.levels.iter().map(win).collect();
        }
    }
}
