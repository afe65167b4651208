//! The level file, as `docs/levels.md` describes it.

mod art;
mod checks;
mod entries;
mod props;
mod warnings;
mod weapons_file;

use std::collections::BTreeMap;

use anyhow::{Error, Result, bail, ensure};
use glam::Vec3;
use serde::Deserialize;

pub use weapons_file::read_weapons;

use super::looks::{check_each, corner_lights};
use super::{LevelFog, LevelLight, LoadedLevel, Looks, Origin, Par};
use crate::arena::{
    Creature, Item, Level, Movement, Pickup, Pool, Rule, Spout, Step, Turret, Zone,
};
use crate::arena::{UnknownName, WorldDef};
use crate::files::{Document, Files, unknown};
use crate::physics::Pose;
use crate::sound::Sound;
use crate::weapons::Weapon;
use art::LoadedArt;
use entries::{CrateEntry, DecorEntry, RoomEntry, SolidEntry, TargetEntry, TriggerEntry};
use props::Props;

/// Version 1 is played by the classic rules, and version 2 by those of a world.
const VERSION: u32 = 2;
/// The fields that version 1 lacks.
const WORLD_FIELDS: [&str; 16] = [
    "movement",
    "gravity",
    "health",
    "weapons",
    "weapon_files",
    "inventory",
    "exit",
    "crates",
    "pickups",
    "triggers",
    "switches_on",
    "turrets",
    "creatures",
    "pools",
    "spouts",
    "route",
];

/// Without any of these, the rest of a level would seem to have mistakes that it has not.
const VITAL_FIELDS: [&str; 6] = ["version", "room", "movement", "weapon_files", "par", "exit"];
const MAX_WARNINGS: usize = 20;

/// [`read`] insists on the fields that have no sensible default.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Level")]
struct LevelFile {
    version: u32,
    time_limit: f32,
    start: Pose,
    rule: Rule,
    keep_position: bool,
    room: RoomEntry,
    solids: Vec<SolidEntry>,
    targets: Vec<TargetEntry>,

    movement: Movement,
    gravity: Option<f32>,
    health: Option<f32>,
    weapons: Vec<Weapon>,
    weapon_files: Vec<String>,
    inventory: Option<Vec<Item>>,
    exit: Option<Zone>,
    crates: Vec<CrateEntry>,
    pickups: Vec<Pickup>,
    triggers: Vec<TriggerEntry>,
    switches_on: Vec<String>,
    turrets: Vec<Turret>,
    creatures: Vec<Creature>,
    pools: Vec<Pool>,
    spouts: Vec<Spout>,
    route: Vec<Step>,

    name: String,
    briefing: String,
    par: Option<f32>,
    silver: Option<f32>,
    bronze: Option<f32>,
    lights: Option<Vec<LevelLight>>,
    ambient: Option<Vec3>,
    fog: Option<LevelFog>,
    sky: Option<String>,
    decor: Vec<DecorEntry>,
    music: Option<String>,
    sounds: BTreeMap<Sound, String>,
}

/// Reads and checks a level. Of the files that it names, it opens only those that bear on play.
pub(super) fn read(document: &Document, origin: Origin) -> Result<LoadedLevel> {
    let file: LevelFile = document.parse(VERSION)?;
    let needs_targets = file.exit.is_none().then_some("targets");
    let mut required = ["version", "time_limit", "start"].into_iter().chain(needs_targets);
    required.try_for_each(|field| document.require(field))?;
    let build = || {
        let is_world = file.version > 1;
        if !is_world
            && let Some((field, _)) = document.fields().find(|it| WORLD_FIELDS.contains(&it.0))
        {
            bail!("{field} needs `version: {VERSION}`");
        }
        let files = origin.files.clone().unwrap_or_else(Files::built_in);
        let mut loaded = file.split(is_world, &files)?;
        loaded.level.check().map_err(with_nearest_name)?;
        loaded.looks.check()?;
        checks::check(&loaded)?;
        loaded.looks.origin = loaded.looks.names_files().then_some(origin);
        Ok(loaded)
    };
    build().map_err(|error| document.locate(error))
}

/// Opens every other file that the level names, and warns of what in them will not be shown.
pub(super) fn check_files(
    document: &Document,
    looks: &Looks,
    art: &mut LoadedArt,
) -> Result<Vec<Error>> {
    let mut check = || {
        let model_size = looks.files().map(|files| art::survey(looks, files)).transpose()?;
        let mut errors = Vec::new();
        looks.soundtrack(&mut errors);
        errors.into_iter().next().map_or(Ok(()), Err)?;
        let counted = looks.files().zip(model_size);
        counted.map_or(Ok(Vec::new()), |(files, model_size)| art.load(looks, files, &model_size))
    };
    check().map_err(|error| document.locate(error))
}

/// A level whose files are all checked, with warnings; or all the mistakes that can be found.
pub(super) fn review(
    document: &Document,
    origin: &Origin,
) -> Result<(LoadedLevel, Vec<String>), Vec<Error>> {
    let mut art = LoadedArt::default();
    let (loaded, notices) = document.review(&VITAL_FIELDS, |document| {
        let loaded = read(document, origin.clone())?;
        check_files(document, &loaded.looks, &mut art).map(|notices| (loaded, notices))
    })?;
    let mut found = warnings::of(&loaded).into_iter().chain(notices);
    let located = found.by_ref().take(MAX_WARNINGS).map(|warning| document.locate(warning));
    let all = document.doubt_of_encoding().into_iter().chain(located);
    let mut warnings: Vec<_> = all.map(|warning| format!("{warning:#}")).collect();
    if let more @ 1.. = found.count() {
        warnings.push(format!("and {more} more"));
    }
    Ok((loaded, warnings))
}

impl LevelFile {
    fn split(mut self, is_world: bool, files: &Files) -> Result<LoadedLevel> {
        let (room, [floor, ceiling, walls]) = std::mem::take(&mut self.room).split(is_world);
        let mut props = Props::new(files);
        let solids = check_each("solid", &self.solids, |it| it.split(&room, &mut props))?;
        let (solids, solid_looks) = solids.into_iter().unzip();
        let (crates, crate_looks) = self.crates.iter().map(CrateEntry::split).unzip();
        let mut hints = Vec::new();
        let triggers = check_each("trigger", &self.triggers, |it| it.split(&mut hints))?;
        let looks = Looks {
            par: self.par()?,
            name: self.name,
            briefing: self.briefing,
            floor,
            ceiling,
            walls,
            lights: self.lights.unwrap_or_else(|| corner_lights(&room)),
            ambient: self.ambient.unwrap_or(Vec3::splat(if is_world { 0.2 } else { 0.0 })),
            fog: self.fog,
            sky: self.sky,
            solids: solid_looks,
            crates: crate_looks,
            decor: check_each("decor", &self.decor, DecorEntry::decor)?,
            hints,
            music: self.music,
            sounds: self.sounds,
            origin: None,
        };
        let usual = WorldDef::default();
        let world = WorldDef {
            movement: self.movement,
            gravity: self.gravity.unwrap_or(usual.gravity),
            health: self.health.unwrap_or(usual.health),
            weapons: weapons_file::armoury(self.weapons, &self.weapon_files, files, usual.weapons)?,
            inventory: self.inventory.unwrap_or(usual.inventory),
            exit: self.exit,
            meshes: props.into_meshes(),
            crates,
            pickups: self.pickups,
            triggers,
            switches_on: self.switches_on,
            turrets: self.turrets,
            creatures: self.creatures,
            pools: self.pools,
            spouts: self.spouts,
            route: self.route,
        };
        let level = Level {
            rule: self.rule,
            time_limit: self.time_limit,
            start: self.start,
            keep_position: self.keep_position,
            room,
            solids,
            targets: check_each("target", &self.targets, TargetEntry::body)?,
            world: is_world.then_some(world),
        };
        Ok(LoadedLevel { level, looks })
    }

    fn par(&self) -> Result<Option<Par>> {
        let Some(usual) = self.par.map(Par::of) else {
            ensure!(self.silver.or(self.bronze).is_none(), "silver and bronze need a par");
            return Ok(None);
        };
        let silver = self.silver.unwrap_or(usual.silver.min(self.bronze.unwrap_or(f32::MAX)));
        Ok(Some(Par { silver, bronze: self.bronze.unwrap_or(usual.bronze.max(silver)), ..usual }))
    }
}

/// The same trail of contexts, ending in the nearest match.
fn with_nearest_name(error: Error) -> Error {
    let Some(UnknownName { kind, name, known }) = error.downcast_ref() else { return error };
    let cause = unknown(kind, name, known.iter().map(String::as_str));
    error.chain().rev().skip(1).fold(cause, |inner, context| inner.context(context.to_string()))
}
