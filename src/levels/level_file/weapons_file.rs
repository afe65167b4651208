//! Weapons that the levels of a pack share.

use std::collections::HashSet;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::files::{Document, Files};
use crate::physics::within;
use crate::weapons::{Weapon, check_weapons};

const VERSION: u32 = 1;
const MAX_FILES: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Weapons")]
struct WeaponsFile {
    #[serde(rename = "version")]
    _version: u32,
    weapons: Vec<Weapon>,
}

pub fn read_weapons(document: &Document) -> Result<Vec<Weapon>> {
    document.read(VERSION, |file: WeaponsFile| check_weapons(&file.weapons).map(|()| file.weapons))
}

/// A level's `own` weapons, and then those of the files at `paths` and the `standard` ones whose
/// names are still free.
pub(super) fn armoury(
    mut own: Vec<Weapon>,
    paths: &[String],
    files: &Files,
    standard: Vec<Weapon>,
) -> Result<Vec<Weapon>> {
    within("the number of weapon_files", paths.len(), 0..=MAX_FILES)?;
    let read = |path: &String| {
        let weapons = Document::load(files, path).and_then(|document| read_weapons(&document));
        weapons.with_context(|| format!("in \"{path}\""))
    };
    let shared = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut names: HashSet<_> = own.iter().map(|weapon| weapon.name.clone()).collect();
    let others = shared.into_iter().flatten().chain(standard);
    own.extend(others.filter(|weapon| names.insert(weapon.name.clone())));
    Ok(own)
}
