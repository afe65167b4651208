//! Checks on numbers that come from a file.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

/// Refuses a `value` outside `range`, NaN included.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let (low, high) = (range.start(), range.end());
    ensure!(range.contains(&value), "{name} is {value}, but must be from {low} to {high}");
    Ok(())
}

/// Refuses more than `most` items, and names the first that fails its `check`, as "turret 2".
pub fn check_each<T>(
    noun: &str,
    items: &[T],
    most: usize,
    check: impl Fn(&T) -> Result<()>,
) -> Result<()> {
    let plural = if noun.ends_with('h') { "es" } else { "s" };
    within(&format!("the number of {noun}{plural}"), items.len(), 0..=most)?;
    let mut numbered = (1..).zip(items);
    numbered.try_for_each(|(number, it)| check(it).with_context(|| format!("{noun} {number}")))
}
