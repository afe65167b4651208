//! The named sets into which a pack's levels may be grouped.

use std::ops::Range;

use serde::Deserialize;

use crate::check::{Checked, length_of, number_of, require, within};

const MAX_SETS: usize = 20;

/// An entry of `sets` in `pack.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SetEntry {
    name: String,
    /// The number of its first level: the one that the file's name begins with, or else its place.
    from: usize,
}

/// Levels of a pack that are listed together.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSet {
    pub name: String,
    /// Indices of the pack's levels. It is not empty.
    pub levels: Range<usize>,
}

pub(super) fn check(entries: &[SetEntry]) -> Checked {
    within(number_of("sets"), entries.len(), 0..=MAX_SETS)?;
    let rises = entries.is_sorted_by(|one, next| one.from < next.from);
    require!(rises, at "sets", "each set's `from` must be higher than the one before");
    entries.iter().try_for_each(|it| within(length_of("name"), it.name.chars().count(), 1..=30))
}

/// Shares out the levels at `paths`. The first set also takes any that come before it.
pub(super) fn group(entries: &[SetEntry], paths: &[String]) -> Vec<LevelSet> {
    let number = |index: usize| {
        let name = paths[index].rsplit('/').next().unwrap_or_default();
        name.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
    };
    let (mut sets, mut start) = (Vec::new(), 0);
    for (place, entry) in entries.iter().enumerate() {
        let next = entries.get(place + 1).map_or(usize::MAX, |next| next.from);
        let end = (start..paths.len()).find(|&it| number(it).unwrap_or(it + 1) >= next);
        let end = end.unwrap_or(paths.len());
        sets.extend(
            (start < end).then(|| LevelSet { name: entry.name.clone(), levels: start..end }),
        );
        start = end;
    }
    sets
}
