//! `carom check`: finds the mistakes in files that a person wrote.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::arena::{Arena, Bot, Outcome, TargetState};
use crate::content::{self, Campaign, FileKind, Files, Pack, Stage, has_extension};
use crate::sound::Recording;
use crate::store;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Levels, packs, weapons, materials, models or sounds; or anything that --level takes
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Have the bot try to win each level; it is a failure if it does not
    #[arg(long)]
    bot: bool,
}

/// A line for each thing that is right, and an error for each that is not.
type Findings = Vec<Result<String>>;

pub fn run(args: &Args) -> Result<()> {
    let (mut checked, mut failed) = (0, 0);
    for path in &args.files {
        for finding in check(path, args.bot).unwrap_or_else(|error| vec![Err(error)]) {
            checked += 1;
            match finding {
                Ok(line) => writeln!(io::stdout(), "{line}")?,
                Err(error) => {
                    failed += 1;
                    eprintln!("error: {error:#}");
                }
            }
        }
    }
    ensure!(failed == 0, "{failed} of {checked} failed the check");
    Ok(())
}

fn check(path: &Path, with_bot: bool) -> Result<Findings> {
    let name = path.display().to_string();
    if let Some(stage) = Campaign::built_in(path)? {
        return Ok(vec![judge(&name, stage, with_bot)]);
    }
    let is_any_of = |kinds: &[&str]| kinds.iter().any(|kind| has_extension(path, kind));
    let passed = |kind: &str| Ok(vec![Ok(format!("{name}: ok, {kind}"))]);
    let (files, inner) = Files::around(path);
    if is_any_of(&["gltf", "glb", "obj"]) {
        content::check_model(&files, &inner)?;
        return passed("a model");
    }
    if is_any_of(&["wav", "ogg"]) {
        let read =
            || Recording::check(store::read_bytes(File::open(path)?, Recording::MAX_MEGABYTES)?);
        read().with_context(|| format!("cannot play {name}"))?;
        return passed("a sound");
    }
    let pack = Pack::open(path)?;
    match pack.lone().map(|document| (FileKind::of(&inner, document), document)) {
        Some((FileKind::Weapons, document)) => {
            let weapons = content::read_weapons(document);
            weapons.with_context(|| format!("cannot load the weapons {name}"))?;
            passed("weapons")
        }
        Some((FileKind::Material, _)) => {
            content::check_material(&files, &inner)?;
            passed("a material")
        }
        Some((FileKind::Manifest, _)) => {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            check(&folder.unwrap_or(Path::new(".")).join(""), with_bot)
        }
        Some((FileKind::Level, _)) | None => {
            let level = |(index, path): (usize, &String)| {
                judge(&pack.files().name_of(path), pack.stage(index)?, with_bot)
            };
            Ok(pack.levels.iter().enumerate().map(level).collect())
        }
    }
}

fn judge(name: &str, Stage { level, looks }: Stage, with_bot: bool) -> Result<String> {
    if !with_bot {
        return Ok(format!("{name}: ok, a level"));
    }
    let (mut arena, mut bot, mut events) = (Arena::new(level), Bot::default(), Vec::new());
    while arena.outcome.is_none() {
        arena.tick(bot.command(&arena), &mut events);
        events.clear();
    }
    let seconds = arena.time();
    if arena.outcome == Some(Outcome::Won) {
        let medal = looks.par.and_then(|par| par.medal(arena.ticks));
        let medal =
            medal.map(|medal| format!(", for {medal:?}").to_lowercase()).unwrap_or_default();
        return Ok(format!("{name}: ok, and the bot wins it in {seconds:.1} s{medal}"));
    }
    let end = if arena.is_player_dead() { "was knocked out" } else { "ran out of time" };
    let cleared = arena.targets.iter().filter(|&&state| state == TargetState::Cleared).count();
    bail!(
        "{name}: the bot {end} after {seconds:.1} s at {:.1}, with {cleared} of {} targets \
         cleared; it was {}. A person may do better, and a `route` can show it the way",
        arena.player.position,
        arena.targets.len(),
        bot.activity()
    )
}
