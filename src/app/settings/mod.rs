//! The player's choices, and the file that keeps them.

mod file;
mod outline;
mod table;
mod text;

pub use file::SettingsFile;
pub use table::{Group, Kind, SETTINGS, Setting};

use super::{Bindings, PictureSettings, PointerMode, Volumes};
use crate::textures::TextureSet;
use crate::view::Preferences;
use text::Entry;

/// Each has a line in [`SETTINGS`], which says what it means.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub sensitivity: f32,
    pub invert_mouse: bool,
    pub pointer: PointerMode,
    pub key_speed: f32,
    pub stick_speed: f32,
    pub invert_stick: bool,
    pub dead_zone: f32,
    pub fullscreen: bool,
    pub max_fps: u32,
    pub textures: TextureSet,
    pub picture: PictureSettings,
    pub view: Preferences,
    pub volumes: Volumes,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_mouse: false,
            pointer: PointerMode::default(),
            key_speed: 1.0,
            stick_speed: 1.0,
            invert_stick: false,
            dead_zone: 0.25,
            fullscreen: false,
            max_fps: 60,
            textures: TextureSet::default(),
            picture: PictureSettings::default(),
            view: Preferences::default(),
            volumes: Volumes::default(),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub fn restore_defaults(&mut self, group: Group) {
        let defaults = Self::default();
        Entry::all().filter(|entry| entry.group() == group).for_each(|it| it.copy(&defaults, self));
    }
}
