//! Limits on numbers and on the lengths of lists.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Checked, Diagnostic, Locate, all};

/// What a number is of. A plain name stands for the field that holds it.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    /// How a message starts, before the field's name.
    pub words: &'static str,
    pub field: Option<&'static str>,
}

impl From<&'static str> for Quantity {
    fn from(field: &'static str) -> Self {
        Self::of("", field)
    }
}

impl Quantity {
    pub fn of(words: &'static str, field: &'static str) -> Self {
        Self { words, field: Some(field) }
    }
}

pub fn length_of(field: &'static str) -> Quantity {
    Quantity::of("the length of ", field)
}

pub fn number_of(field: &'static str) -> Quantity {
    Quantity::of("the number of ", field)
}

/// A number that has no field of its own.
pub fn called(words: &'static str) -> Quantity {
    Quantity { words, field: None }
}

/// Refuses a `value` outside `range`, NaN included.
pub fn within<T: PartialOrd + Display>(
    quantity: impl Into<Quantity>,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let (Quantity { words, field }, (low, high)) = (quantity.into(), range.into_inner());
    let name = field.unwrap_or_default();
    let message = format!("{words}{name} is {value}, but must be from {low} to {high}");
    Err(field.into_iter().fold(Diagnostic::new(message), Diagnostic::at).into())
}

/// Refuses more than `max` items in the field `list`, and else checks each. A message calls one of
/// them `noun`.
pub fn check_each<'a, T>(
    list: &'static str,
    noun: &'static str,
    items: &'a [T],
    max: usize,
    mut check: impl FnMut(&'a T) -> Checked,
) -> Checked {
    check_indices(list, noun, items.len(), max, &mut |index| check(&items[index]))
}

fn check_indices(
    list: &'static str,
    noun: &'static str,
    count: usize,
    max: usize,
    check: &mut dyn FnMut(usize) -> Checked,
) -> Checked {
    if count > max {
        let plural = if noun.ends_with('h') { "es" } else { "s" };
        let message =
            format!("the number of {noun}{plural} is {count}, but must be from 0 to {max}");
        return Err(Diagnostic::new(message).at(list).into());
    }
    all((0..count).map(|index| check(index).in_item(list, noun, index)))
}
