//! The player's choices, and the file that keeps them.

mod file;
mod outline;
mod table;
mod text;
mod volumes;

pub use file::SettingsFile;
pub use table::{Group, Kind, SETTINGS, Setting};
pub use volumes::Volumes;

use super::input::InputSettings;
use super::picture::PictureSettings;
use crate::textures::TextureSet;
use crate::view::Preferences;
use text::Entry;

/// Each has a line in [`SETTINGS`], which says what it means.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub input: InputSettings,
    pub ghost: bool,
    pub fullscreen: bool,
    pub max_fps: u32,
    pub textures: TextureSet,
    pub picture: PictureSettings,
    pub view: Preferences,
    pub volumes: Volumes,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            input: InputSettings::default(),
            ghost: true,
            fullscreen: false,
            max_fps: 60,
            textures: TextureSet::default(),
            picture: PictureSettings::default(),
            view: Preferences::default(),
            volumes: Volumes::default(),
        }
    }
}

impl Settings {
    pub fn restore_defaults(&mut self, group: Group) {
        let defaults = Self::default();
        Entry::all().filter(|entry| entry.group() == group).for_each(|it| it.copy(&defaults, self));
    }
}
