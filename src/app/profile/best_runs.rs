//! The best run of each level and course, as a replay file of its own, and the files of others' runs.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::records::parts;
use super::{DataFolder, Profile, Records, Rival};
use crate::arena::{LevelResult, Score, ticks_in};
use crate::files::{has_extension, natural_order};
use crate::levels::{Medal, Par};
use crate::replay::Replay;
use crate::store;
use crate::view::RivalKind;

/// The best runs of so many levels stay in memory, where they are sooner than on disk.
const AT_HAND: usize = 3;
/// Each is read to be listed, so more would hold up the menu.
const MAX_GHOST_FILES: usize = 100;
/// Nor are more read once they last this long in all, since they stay in memory.
const MAX_GHOST_TICKS: u32 = ticks_in(6.0 * 3600.0);
const MAX_NAME_CHARS: usize = 40;

/// Of two runs the higher is the better: by its medal, so that spraying shots does not replace a
/// run that kept to par, and then by its time.
fn standing(replay: &Replay, par: Option<Par>) -> (Option<Medal>, Reverse<u32>) {
    let medal = par.zip(replay.score()).and_then(|(par, it)| par.medal(replay.ticks(), it.shots));
    (medal, Reverse(replay.ticks()))
}

impl DataFolder {
    /// The file of the best run of the level or the course with this [key](Records::key), if
    /// there is one. It is told by the key's checksum, whatever the level was called then.
    pub fn best_run(&self, key: &str) -> Option<PathBuf> {
        let ending = format!("-{}.replay", parts(key).1);
        let usual = replays_in(&self.runs).find(|it| it.to_string_lossy().ends_with(&ending))?;
        Some(Self::clear_of_newer(usual)).filter(|path| path.exists())
    }

    /// Keeps `replay`, unless a run that is at least as good is there.
    fn keep_run(
        &self,
        (key, name): (&str, &str),
        replay: &Replay,
        par: Option<Par>,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let _lock = store::lock_folder_of(&self.runs);
        let fresh = || Self::clear_of_newer(self.runs.join(file_name(name, parts(key).1)));
        let path = self.best_run(key).unwrap_or_else(fresh);
        let kept = store::read_or_set_aside(&path, Replay::read, notices)?;
        let is_better = kept.is_none_or(|kept| standing(replay, par) > standing(&kept, par));
        if is_better { replay.save(&path) } else { Ok(()) }
    }
}

impl Profile {
    /// The best run of the level or the course with this `key`.
    pub fn best_run(&mut self, key: &str) -> Option<Arc<Rival>> {
        if let Some((_, known)) = self.best_runs.iter().find(|it| it.0 == parts(key).1) {
            return known.clone();
        }
        let path = self.folder().and_then(|folder| folder.best_run(key));
        let loaded = path.map(|path| Replay::load(&path)).transpose();
        let replay = loaded.map_err(|error| self.notices.push(format!("{error:#}"))).ok().flatten();
        replay.iter().for_each(|replay| self.adopt(key, replay));
        self.hold_run(key, replay)
    }

    /// Adds a best run to the records if they lack it, as they do one that was played by `--level`.
    fn adopt(&mut self, key: &str, replay: &Replay) {
        let Some(Score { hits, shots, levels: 1 }) = replay.score() else { return };
        let news = Records::of_win(key.into(), LevelResult { hits, shots, ticks: replay.ticks() });
        let mut merged = self.records.clone();
        merged.merge(&news);
        if merged != self.records {
            self.add_records(news);
        }
    }

    /// Keeps a run that has just been won, if it is the best. `name` is its level's.
    pub fn keep_run(&mut self, key: &str, name: &str, replay: &Replay, par: Option<Par>) {
        let best = self.best_run(key);
        if best.is_some_and(|best| standing(&best.replay, par) >= standing(replay, par)) {
            return;
        }
        self.hold_run(key, Some(replay.clone())).iter().for_each(Rival::trace);
        if let Some(saver) = self.saver() {
            let (key, name, replay) = (key.to_owned(), name.to_owned(), replay.clone());
            saver.run(None, move |it, notices| it.keep_run((&key, &name), &replay, par, notices));
        }
    }

    /// Each replay in the folder for ghosts, which is made if need be, by the name of its file.
    pub fn ghost_files(&mut self) -> Vec<(String, Result<Arc<Rival>>)> {
        let Some(folder) = self.folder().map(|it| it.ghosts.clone()) else { return Vec::new() };
        std::fs::create_dir_all(&folder).ok();
        let mut paths: Vec<_> = replays_in(&folder).collect();
        paths.sort_by_cached_key(|path| natural_order(&path.to_string_lossy()));
        let levels = self.folder().map(|it| it.levels.as_path());
        let (mut files, mut ticks) = (Vec::new(), 0);
        for path in &paths {
            if files.len() == MAX_GHOST_FILES || ticks > MAX_GHOST_TICKS {
                let (count, folder) = (files.len(), folder.display());
                self.notices.push(format!("only {count} replays in {folder} are listed"));
                break;
            }
            let rival = Rival::open(path, levels);
            ticks += rival.as_ref().map_or(0, |rival| rival.replay.ticks());
            files.push((name_of(path), rival));
        }
        files
    }

    fn hold_run(&mut self, key: &str, replay: Option<Replay>) -> Option<Arc<Rival>> {
        let rival = replay.map(|it| Rival::new(RivalKind::Best, "your best run".into(), it));
        self.best_runs.retain(|it| it.0 != parts(key).1);
        self.best_runs.insert(0, (parts(key).1.into(), rival.clone()));
        self.best_runs.truncate(AT_HAND);
        rival
    }
}

impl Rival {
    /// The replay at `path`. The packs of its levels are looked for in the folder `levels` too.
    pub fn open(path: &Path, levels: Option<&Path>) -> Result<Arc<Self>> {
        let mut replay = Replay::load(path)?;
        replay.find_files(levels.as_slice());
        Ok(Self::new(RivalKind::File, name_of(path), replay))
    }
}

fn replays_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|it| has_extension(it, "replay") && !name_of(it).starts_with('.') && it.is_file())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Of a level's name it keeps what is safe on every system.
fn file_name(level: &str, checksum: &str) -> String {
    let level = level.replace(['\'', '’'], "").to_lowercase();
    let words = level.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words).join("-").chars().take(MAX_NAME_CHARS).collect();
    format!("{}-{checksum}.replay", if name.is_empty() { "level" } else { &name })
}
