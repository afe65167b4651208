//! `settings.ron`, which the game shares with the player's editor and with other copies of itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Settings;
use super::outline::{MAX_PARTS, Outline};
use super::text::{self, Entry};
use crate::files::tokens;
use crate::store;

const MAX_FILE_MEGABYTES: u64 = 1;
/// A file of noise must not bury every other notice.
const MAX_MISTAKES_REPORTED: usize = 8;

#[derive(Debug)]
pub struct SettingsFile {
    path: PathBuf,
    /// The last text that the game wrote. It fills in for what a cut file has lost.
    backup: PathBuf,
    /// What the file held when it was last read or written, and what that means.
    text: Option<String>,
    on_disk: Settings,
    /// The game's settings at that time. They differ where the command line overrides the file.
    in_game: Settings,
    failure: Option<String>,
}

impl SettingsFile {
    pub fn new(folder: &Path) -> Self {
        let [path, backup] = ["settings.ron", "settings.backup.ron"].map(|name| folder.join(name));
        let (text, on_disk, in_game, failure) = Default::default();
        Self { path, backup, text, on_disk, in_game, failure }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All that is wrong with the settings file at `path`.
    pub fn mistakes(path: &Path) -> Result<Vec<String>> {
        let text = read(path).and_then(|text| text.context("there is no such file"));
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        let outline = Outline::of(&text);
        let mut mistakes = text::read(&text, &outline, &mut Settings::default());
        mistakes.extend((!outline.is_closed).then(|| format!("it {}", why_open(&outline))));
        Ok(mistakes)
    }

    /// Makes `change` for this run only.
    pub fn override_with(&mut self, settings: &mut Settings, change: impl Fn(&mut Settings)) {
        change(settings);
        change(&mut self.in_game);
    }

    /// Takes in the edits made to the file, writes the changes made to `settings`, and returns
    /// whether they are all kept. A write that fails is tried again next time.
    pub fn sync(&mut self, settings: &mut Settings, notices: &mut Vec<String>) -> bool {
        let _lock = (*settings != self.in_game).then(|| store::lock_folder_of(&self.path));
        let result = self.take_edits(settings, notices).and_then(|()| self.keep(settings, notices));
        let failure = result.err().map(|error| format!("{error:#}"));
        if failure != self.failure {
            notices.extend(failure.clone());
        }
        self.failure = failure;
        *settings == self.in_game
    }

    /// Gives the player a file to edit, if there is none.
    pub fn create(&self) -> Result<()> {
        let _lock = store::lock_folder_of(&self.path);
        if self.path.symlink_metadata().is_ok() {
            return Ok(());
        }
        self.write(&text::written(&self.on_disk))
    }

    fn take_edits(&mut self, settings: &mut Settings, notices: &mut Vec<String>) -> Result<()> {
        let mut text = self.read()?;
        let newer = text.take_if(|text| tokens::version(text) > Some(text::VERSION));
        if newer.is_some() {
            let own = store::sibling(&self.path, &format!("v{}", text::VERSION));
            notices.push(store::newer_notice(&self.path, &own));
            (self.backup, self.path) = (store::sibling(&own, "backup"), own);
            text = self.read()?;
        } else if text == self.text {
            return Ok(());
        }
        // Until there is a file of our own, what is understood of the newer one holds.
        let inherited = || newer.map(|text| self.parse(&text, &mut Vec::new())).unwrap_or_default();
        let edited = text.as_ref().map_or_else(inherited, |text| self.parse(text, notices));
        let path = self.path.display();
        for entry in Entry::all().filter(|entry| entry.differs(&edited, &self.on_disk)) {
            if !entry.differs(settings, &self.in_game) {
                entry.copy(&edited, settings);
            } else if entry.differs(settings, &edited) {
                let (name, old) = (entry.name(), entry.get(&edited));
                notices.push(format!("your choice replaces `{name}: {old}` in {path}"));
            }
            entry.copy(&edited, &mut self.in_game);
        }
        (self.text, self.on_disk) = (text, edited);
        Ok(())
    }

    fn read(&self) -> Result<Option<String>> {
        read(&self.path).with_context(|| format!("cannot read {}", self.path.display()))
    }

    fn parse(&self, text: &str, notices: &mut Vec<String>) -> Settings {
        let (path, outline) = (self.path.display(), Outline::of(text));
        let mut settings = Settings::default();
        if !outline.is_closed {
            let mut notice = format!("{path} {}", why_open(&outline));
            if let Ok(Some(backup)) = read(&self.backup) {
                text::read(&backup, &Outline::of(&backup), &mut settings);
                notice += &format!("; the rest is from {}", self.backup.display());
            }
            notices.push(notice);
        }
        let mistakes = text::read(text, &outline, &mut settings);
        let reported = mistakes.iter().take(MAX_MISTAKES_REPORTED);
        notices.extend(reported.map(|mistake| format!("{path}, {mistake}")));
        if mistakes.len() > MAX_MISTAKES_REPORTED {
            notices.push(format!("{path} has {} mistakes in all", mistakes.len()));
        }
        settings
    }

    fn keep(&mut self, settings: &Settings, notices: &mut Vec<String>) -> Result<()> {
        if *settings == self.in_game {
            return Ok(());
        }
        let (mut on_disk, mut text) = (self.on_disk.clone(), self.text.clone());
        for entry in Entry::all().filter(|entry| entry.differs(settings, &self.in_game)) {
            entry.copy(settings, &mut on_disk);
            text = text.and_then(|text| text::edited(&text, entry, settings));
        }
        if text.is_none() && self.text.is_some() {
            let path = self.path.display();
            let kept =
                store::set_aside(&self.path).with_context(|| format!("cannot move {path}"))?;
            notices.push(format!("the incomplete {path} is kept as {}", kept.display()));
            self.text = None;
        }
        let text = text.unwrap_or_else(|| text::written(&on_disk));
        self.write(&text)?;
        (self.text, self.on_disk, self.in_game) = (Some(text), on_disk, settings.clone());
        Ok(())
    }

    fn write(&self, text: &str) -> Result<()> {
        [&self.path, &self.backup].into_iter().try_for_each(|path| {
            store::replace(path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}

/// Of a text whose closing bracket was not reached.
fn why_open(outline: &Outline) -> String {
    match outline.is_too_long {
        true => format!("has more than {MAX_PARTS} fields"),
        false => "ends before its closing bracket".into(),
    }
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<String>> {
    store::read_text(path, MAX_FILE_MEGABYTES)
}
