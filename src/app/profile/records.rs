//! The player's best results in the campaign, in Endless and in their own levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::series::MAX_CLEARED;
use crate::arena::{Level, LevelResult};
use crate::check::{Checked, within};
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
    /// The most arenas cleared in one game of Endless.
    pub endless: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestResult {
    pub ticks: u32,
    pub shots: u32,
    /// It was set on a version of the level that played differently.
    pub is_outdated: bool,
}

impl Records {
    /// `ID#CHECKSUM`: the level's id, which outlasts retuning, and a checksum of how it plays, which
    /// outlasts renaming. A level that does not load has no checksum.
    pub fn key(id: &str, level: Option<&Level>) -> String {
        let Some(mut level) = level.cloned() else { return format!("{id}#") };
        level.world.iter_mut().for_each(|world| world.route.clear());
        let text = ron::to_string(&level).unwrap_or_default();
        format!("{id}#{:08x}", crc32fast::hash(text.as_bytes()))
    }

    pub fn best(&self, key: &str) -> Option<BestResult> {
        self.find(key).map(|(result, is_outdated)| BestResult {
            ticks: result.ticks,
            shots: result.shots,
            is_outdated,
        })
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

fn parts(key: &str) -> (&str, &str) {
    key.rsplit_once('#').unwrap_or((key, key))
}

impl Stored for Records {
    const VERSION: u32 = 2;

    fn check(&self) -> Checked {
        within("endless", self.endless, 0..=MAX_CLEARED)
    }
}
