//! What a material file may say.

use super::fields::Fields;
use crate::check::{Checked, all, check_each, number_of, require, within};

pub const MAX_PASSES: usize = 8;
const MAX_STRENGTH: f32 = 16.0;
const MAX_REPEATS: f32 = 10_000.0;

/// Checks every technique, whichever will be used.
pub fn file(file: &Fields) -> Checked {
    let mut better = None;
    let technique = |technique: &Fields| {
        let needs = technique.needs.unwrap_or_default();
        let is_reached = better.replace(needs).is_none_or(|better| needs < better);
        require!(is_reached, at "needs", "it would never be used, since an earlier one needs no more");
        inner(technique)
    };
    require!(file.needs.is_none(), at "needs", "needs belongs in a technique");
    all([
        surface(file),
        check_each("techniques", "technique", &file.techniques, usize::MAX, technique),
    ])
}

fn inner(fields: &Fields) -> Checked {
    require!(fields.version.is_none(), at "version", "version belongs at the top of the file");
    require!(fields.techniques.is_empty(), at "techniques", "techniques belong at the top of the file");
    surface(fields)
}

fn pass(pass: &Fields) -> Checked {
    require!(pass.passes.is_none(), at "passes", "passes cannot be nested");
    require!(pass.needs.is_none(), at "needs", "needs belongs in a technique");
    inner(pass)
}

fn surface(fields: &Fields) -> Checked {
    let reflection = fields.reflection.as_ref().and_then(Option::as_ref);
    let strengths = 0.0..=MAX_STRENGTH;
    let repeats = -MAX_REPEATS..=MAX_REPEATS;
    let numbers: [(_, &[f32], _); 11] = [
        ("diffuse", &fields.diffuse.unwrap_or_default().to_array(), strengths.clone()),
        ("emissive", &fields.emissive.unwrap_or_default().to_array(), strengths.clone()),
        ("specular", fields.specular.as_slice(), strengths.clone()),
        ("color", &reflection.and_then(|it| it.color).unwrap_or_default().to_array(), strengths),
        ("blur", &[reflection.map_or(0.0, |it| it.blur)], 0.0..=1.0),
        ("power", fields.power.as_slice(), 1.0..=1024.0),
        ("relief", fields.relief.as_slice(), -1.0..=1.0),
        ("opacity", fields.opacity.as_slice(), 0.0..=1.0),
        ("cutoff", &[fields.cutoff.flatten().unwrap_or_default()], 0.0..=1.0),
        ("uv_scale", &fields.uv_scale.unwrap_or_default().to_array(), repeats.clone()),
        ("uv_offset", &fields.uv_offset.unwrap_or_default().to_array(), repeats),
    ];
    let numbers = numbers.map(|(name, values, range)| {
        values.iter().try_for_each(|&value| within(name, value, range.clone()))
    });
    let passes = fields.passes.as_deref().unwrap_or_default();
    let count = within(number_of("passes"), passes.len(), 0..=MAX_PASSES);
    let passes = count.and_then(|()| check_each("passes", "pass", passes, MAX_PASSES, pass));
    all(numbers.into_iter().chain([passes]))
}
