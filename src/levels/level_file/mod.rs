//! The level file, as `docs/level-reference.md` describes it.

mod art;
mod checks;
mod entries;
mod memory;
mod solid_meshes;
mod warnings;
mod weapons_file;

use std::collections::BTreeMap;

use anyhow::{Error, Result};
use glam::Vec3;
use serde::Deserialize;

pub use art::check_files;
pub use weapons_file::review_weapons;

use super::looks::corner_lights;
use super::{AuthorRun, Decor, LevelFog, LevelLight, LoadedLevel, Look, Looks, Origin, Par};
use crate::arena::{
    Creature, Item, Level, Movement, Pickup, Pool, Rule, Spout, Step, Turret, WorldDef, Zone,
};
use crate::check::{Checked, Diagnostic, Locate, MAX_DIAGNOSTICS, all, require};
use crate::files::{Document, Files};
use crate::import::model::ModelSize;
use crate::physics::{Cushion, Pose, Side};
use crate::sound::Sound;
use crate::weapons::Weapon;
use entries::{CrateEntry, DecorEntry, RoomEntry, SolidEntry, TargetEntry, TriggerEntry, stand_in};
use solid_meshes::SolidMeshes;

/// Version 1 is played by the classic rules, and version 2 by those of a world.
const VERSION: u32 = 2;
/// The fields that version 1 lacks.
const WORLD_FIELDS: [&str; 18] = [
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
    "cushion",
    "bounce_time",
];

/// Triggers and the route name these by number, so none can be left out to look for more mistakes.
const NUMBERED_LISTS: [&str; 1] = ["targets"];
const MAX_WARNINGS: usize = 20;

/// [`LevelFile::build`] insists on the fields that have no sensible default.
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
    cushion: Cushion,
    bounce_time: f32,

    name: String,
    briefing: String,
    par: Option<f32>,
    silver: Option<f32>,
    bronze: Option<f32>,
    shots: Option<u32>,
    author: Option<AuthorEntry>,
    lights: Option<Vec<LevelLight>>,
    ambient: Option<Vec3>,
    fog: Option<LevelFog>,
    sky: Option<String>,
    decor: Vec<DecorEntry>,
    music: Option<String>,
    sounds: BTreeMap<Sound, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Author")]
struct AuthorEntry {
    time: f32,
    run: String,
    #[serde(default)]
    by: String,
}

/// Reads and checks a level. Of the files that it names, it opens only those that bear on play,
/// unless it `opens_all`.
pub(super) fn read(document: &Document, origin: Origin, opens_all: bool) -> Result<LoadedLevel> {
    document.read(VERSION, |file: LevelFile| Ok(file.build(document, origin, opens_all)?.0))
}

/// A level whose files are all checked, with warnings; or all the mistakes that can be found.
pub(super) fn review(
    document: &Document,
    origin: Origin,
) -> Result<(LoadedLevel, Vec<String>), Vec<Error>> {
    let build = |file: LevelFile| file.build(document, origin, true);
    let (loaded, notices) = document.review(VERSION, &NUMBERED_LISTS, build)?;
    let mut found = warnings::of(&loaded).into_iter().chain(notices);
    let located = found.by_ref().take(MAX_WARNINGS).map(|warning| document.explain(&warning));
    let mut warnings = Vec::from_iter(document.encoding_warning().into_iter().chain(located));
    if let more @ 1.. = found.count() {
        warnings.push(format!("and {more} more"));
    }
    Ok((loaded, warnings))
}

/// Collects the mistakes of a level's entries while the level is put together without them.
#[derive(Default)]
struct Mistakes(Vec<Checked>);

impl Mistakes {
    fn or<T>(&mut self, made: Checked<T>, stand_in: impl FnOnce() -> T) -> T {
        made.unwrap_or_else(|mistake| {
            self.0.push(Err(mistake));
            stand_in()
        })
    }

    fn each<T, U>(
        &mut self,
        (list, noun): (&'static str, &'static str),
        entries: &[T],
        mut make: impl FnMut(&T) -> Checked<U>,
        stand_in: impl Fn(&T) -> U,
    ) -> Vec<U> {
        let one = |(index, entry)| match self.0.len() < MAX_DIAGNOSTICS {
            true => self.or(make(entry).in_item(list, noun, index), || stand_in(entry)),
            false => stand_in(entry),
        };
        entries.iter().enumerate().map(one).collect()
    }
}

impl LevelFile {
    /// The level, and a warning for each thing in its art that will not be shown.
    fn build(
        self,
        document: &Document,
        origin: Origin,
        opens_all: bool,
    ) -> Checked<(LoadedLevel, Vec<Diagnostic>)> {
        let needs_targets = self.exit.is_none().then_some("targets");
        let mut required = ["version", "time_limit", "start"].into_iter().chain(needs_targets);
        required.try_for_each(|field| document.require(field))?;
        let is_world = self.version > 1;
        let of_worlds = |(name, _)| WORLD_FIELDS.into_iter().find(|field| *field == name);
        if let Some(field) = document.fields().find_map(of_worlds) {
            require!(is_world, at field, "{field} needs `version: {VERSION}`");
        }
        let (files, mut mistakes) = (origin.files.clone(), Mistakes::default());
        let mut loaded = self.split(&files.unwrap_or_else(Files::built_in), &mut mistakes)?;
        let names_files =
            loaded.looks.paths().next().is_some() || loaded.looks.author_run.is_some();
        loaded.looks.origin = names_files.then_some(origin);
        let LoadedLevel { level, looks } = &loaded;

        let is_whole = mistakes.0.is_empty();
        let rules = match level.check_parts() {
            Ok(()) if is_whole => level.check_whole().and_then(|()| checks::check_layout(level)),
            parts => parts,
        };
        let art = if opens_all { art::survey(looks) } else { Ok(ModelSize::default()) };
        let size = mistakes.or(art, ModelSize::default);
        all(mistakes.0.into_iter().chain([rules, looks.check(), checks::check_words(&loaded)]))?;
        let notices = if opens_all { art::load(looks, &size)? } else { Vec::new() };
        Ok((loaded, notices))
    }

    fn split(mut self, files: &Files, mistakes: &mut Mistakes) -> Checked<LoadedLevel> {
        let is_world = self.version > 1;
        let dead_sides = self.dead_sides()?;
        let (room, [floor, ceiling, walls]) = std::mem::take(&mut self.room).split(is_world);
        let mut solid_meshes = SolidMeshes::new(files);
        let split = |it: &SolidEntry| it.split(&room, self.cushion, &mut solid_meshes);
        let plain = |it: &SolidEntry| (stand_in(&it.name), Look::default());
        let solids = mistakes.each(("solids", "solid"), &self.solids, split, plain);
        let (solids, solid_looks) = solids.into_iter().unzip();
        let (crates, crate_looks) = self.crates.iter().map(CrateEntry::split).unzip();
        let mut hints = Vec::new();
        let split = |it: &TriggerEntry| it.split(&mut hints);
        let triggers =
            mistakes.each(("triggers", "trigger"), &self.triggers, split, TriggerEntry::stand_in);
        let plain = |it: &TargetEntry| stand_in(&it.name);
        let targets = mistakes.each(("targets", "target"), &self.targets, TargetEntry::body, plain);
        let plain = |_: &DecorEntry| Decor { body: stand_in(""), look: Look::default() };
        let decor = mistakes.each(("decor", "decor"), &self.decor, DecorEntry::decor, plain);
        let looks = Looks {
            par: mistakes.or(self.par(), || None),
            author_run: self.author.map(|it| AuthorRun { path: it.run, by: it.by }),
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
            decor,
            hints,
            music: self.music,
            sounds: self.sounds,
            origin: None,
        };
        let usual = WorldDef::default();
        let mut world = WorldDef {
            movement: self.movement,
            gravity: self.gravity.unwrap_or(usual.gravity),
            health: self.health.unwrap_or(usual.health),
            weapons: weapons_file::merge(self.weapons, &self.weapon_files, files, usual.weapons)?,
            inventory: self.inventory.unwrap_or(usual.inventory),
            exit: self.exit,
            meshes: solid_meshes.meshes,
            crates,
            pickups: self.pickups,
            triggers,
            switches_on: self.switches_on,
            turrets: self.turrets,
            creatures: self.creatures,
            pools: self.pools,
            spouts: self.spouts,
            route: self.route,
            dead_sides,
            bounce_time: self.bounce_time,
        };
        weapons_file::add_cue(&mut world);
        let level = Level {
            rule: self.rule,
            time_limit: self.time_limit,
            start: self.start,
            keep_position: self.keep_position,
            room,
            solids,
            targets,
            world: is_world.then_some(world),
        };
        Ok(LoadedLevel { level, looks })
    }

    fn dead_sides(&self) -> Checked<Vec<Side>> {
        require!(
            self.cushion != Cushion::Lively,
            at "cushion", "a whole level cannot be Lively; say so on each solid that is"
        );
        require!(
            self.version > 1 || self.room.dead.is_empty(),
            at "room", "dead needs `version: {VERSION}`"
        );
        let is_dead = |side: &Side| self.cushion == Cushion::Dead || self.room.dead.contains(side);
        Ok(Side::ALL.into_iter().filter(is_dead).collect())
    }

    fn par(&self) -> Checked<Option<Par>> {
        let Some(usual) = self.par.map(Par::of) else {
            let field = if self.silver.is_some() { "silver" } else { "bronze" };
            require!(self.silver.or(self.bronze).is_none(), at field, "silver and bronze need a par");
            require!(self.shots.is_none(), at "shots", "shots needs a par in seconds too");
            require!(self.author.is_none(), at "author", "author needs a par");
            return Ok(None);
        };
        let silver = self.silver.unwrap_or(usual.silver.min(self.bronze.unwrap_or(f32::MAX)));
        let bronze = self.bronze.unwrap_or(usual.bronze.max(silver));
        let author = self.author.as_ref().map(|it| it.time);
        Ok(Some(Par { silver, bronze, shots: self.shots, author, ..usual }))
    }
}
