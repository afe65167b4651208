//! Weapons that the levels of a pack share.

use std::collections::HashSet;

use anyhow::{Context, Error, Result};
use serde::Deserialize;

use crate::arena::{Item, WorldDef};
use crate::check::{Checked, Locate, number_of, within};
use crate::files::{Document, Files};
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

impl WeaponsFile {
    fn checked(self) -> Checked<Vec<Weapon>> {
        check_weapons(&self.weapons).map(|()| self.weapons)
    }
}

/// The weapons of a file, or all the mistakes that can be found in it.
pub fn review_weapons(document: &Document) -> Result<Vec<Weapon>, Vec<Error>> {
    document.review(VERSION, &[], WeaponsFile::checked)
}

/// A level's `own` weapons, and then those of the files at `paths` and the `standard` ones whose
/// names are still free.
pub(super) fn merge(
    mut own: Vec<Weapon>,
    paths: &[String],
    files: &Files,
    standard: Vec<Weapon>,
) -> Checked<Vec<Weapon>> {
    within(number_of("weapon_files"), paths.len(), 0..=MAX_FILES)?;
    let read = |path: &String| {
        let weapons = Document::load(files, path)
            .and_then(|document| document.read(VERSION, WeaponsFile::checked));
        weapons.with_context(|| format!("in \"{path}\"")).quoting(path)
    };
    let shared = paths.iter().map(read).collect::<Checked<Vec<_>>>()?;
    let mut names: HashSet<_> = own.iter().map(|weapon| weapon.name.clone()).collect();
    let others = shared.into_iter().flatten().chain(standard);
    own.extend(others.filter(|weapon| names.insert(weapon.name.clone())));
    Ok(own)
}

/// Gives the cue to a level that names it and has none of its own. Other levels do without, since
/// their records are kept under a checksum of all their weapons.
pub(super) fn add_cue(world: &mut WorldDef) {
    let cue = Weapon::cue();
    let is_cue = |item: &Item| matches!(item, Item::Weapon(name) if *name == cue.name);
    let is_named =
        world.items().any(is_cue) || world.turrets.iter().any(|it| it.weapon == cue.name);
    if is_named && world.weapon_named(&cue.name).is_none() {
        world.weapons.push(cue);
    }
}
