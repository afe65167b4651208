//! What a material file may say.

use anyhow::{Context, Result, ensure};

use super::fields::Fields;
use crate::physics::within;

const MAX_PASSES: usize = 8;
const MAX_STRENGTH: f32 = 16.0;
const MAX_REPEATS: f32 = 10_000.0;

/// Checks every technique, whichever will be used.
pub fn file(file: &Fields) -> Result<()> {
    ensure!(file.version.is_some(), "the field \"version\" is missing");
    ensure!(file.needs.is_none(), "needs belongs in a technique");
    surface(file)?;
    let mut better = None;
    for (number, technique) in (1..).zip(&file.techniques) {
        let needs = technique.needs.unwrap_or_default();
        let is_reached = better.replace(needs).is_none_or(|better| needs < better);
        let check = || {
            ensure!(is_reached, "it would never be used, since an earlier one needs no more");
            inner(technique)
        };
        check().with_context(|| format!("technique {number}"))?;
    }
    Ok(())
}

fn inner(fields: &Fields) -> Result<()> {
    ensure!(fields.version.is_none(), "version belongs at the top of the file");
    ensure!(fields.techniques.is_empty(), "techniques belong at the top of the file");
    surface(fields)
}

fn pass(pass: &Fields) -> Result<()> {
    ensure!(pass.passes.is_none(), "passes cannot be nested");
    ensure!(pass.needs.is_none(), "needs belongs in a technique");
    inner(pass)
}

fn surface(fields: &Fields) -> Result<()> {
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
    for (name, values, range) in numbers {
        values.iter().try_for_each(|&value| within(name, value, range.clone()))?;
    }
    let passes = fields.passes.as_deref().unwrap_or_default();
    within("the number of passes", passes.len(), 0..=MAX_PASSES)?;
    (1..)
        .zip(passes)
        .try_for_each(|(number, it)| pass(it).with_context(|| format!("pass {number}")))
}
