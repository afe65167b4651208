//! The files that looks name.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Look, Looks};
use crate::check::{Checked, Diagnostics, Locate, unknown};
use crate::files::Files;
use crate::sound::{Music, Recording, Soundtrack, Tune};

/// Where a level came from. It holds no folder's name, since replays are shared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// The name of the pack or the lone level file; `None` for one of ours.
    pub source: Option<String>,
    /// The level's path in it.
    pub level: String,
    /// Paths in these start beside the level. Stored looks have none until they are found again.
    #[serde(skip)]
    pub files: Option<Files>,
}

impl Looks {
    /// The files that its paths lead into. Without them, stand-ins are to be drawn.
    pub fn files(&self) -> Option<&Files> {
        self.origin.as_ref()?.files.as_ref()
    }

    /// The paths of its material files, once each.
    pub fn material_files(&self) -> BTreeSet<&str> {
        let materials = self.all_looks().map(|look| look.material.as_str());
        materials.chain(self.sides()).filter(|material| Look::is_file(material)).collect()
    }

    /// The path of each thing's model.
    pub(in crate::levels) fn model_uses(&self) -> impl Iterator<Item = &str> {
        self.all_looks().filter_map(|look| look.model.as_deref())
    }

    /// The paths of all the files that it names.
    pub(in crate::levels) fn paths(&self) -> impl Iterator<Item = &str> {
        let music = self.music.as_deref().filter(|music| is_path(music));
        let sounds = self.sounds.values().map(String::as_str).chain(music);
        let models: BTreeSet<_> = self.model_uses().collect();
        self.material_files().into_iter().chain(models).chain(sounds)
    }

    /// What cannot be loaded is left out, and its error is added to `errors`.
    pub fn soundtrack(&self, errors: &mut Vec<Diagnostics>) -> Soundtrack {
        let music = self.music.as_deref().map(|name| self.load_music(name).at("music"));
        let music = music.and_then(|music| music.map_err(|error| errors.push(error)).ok());
        let clips = self.sounds.iter().filter_map(|(&sound, path)| {
            let clip = self.load_sound(path, Recording::clip).at("sounds");
            Some((sound, clip.map_err(|error| errors.push(error)).ok()?))
        });
        Soundtrack { music, clips: clips.collect() }
    }

    fn load_music(&self, name: &str) -> Checked<Music> {
        if is_path(name) {
            return self.load_sound(name, Recording::music).map(Music::Recording);
        }
        let tune = Tune::ALL.iter().find(|tune| tune.name == name).map(Music::Tune);
        tune.ok_or_else(|| unknown("tune", name, Tune::ALL.iter().map(|tune| tune.name)).into())
    }

    fn load_sound<T>(&self, path: &str, decode: fn(Vec<u8>) -> Result<T>) -> Checked<T> {
        let load = || {
            let files = self.files().context("its pack is missing")?;
            let bytes = files.read(path, Recording::MAX_MEGABYTES)?;
            decode(bytes).with_context(|| format!("cannot play \"{path}\""))
        };
        load().quoting(path)
    }
}

fn is_path(music: &str) -> bool {
    music.contains('.')
}
