//! How loud things are.

use crate::sound::Sound;

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    /// Shots, bounces and hits.
    pub effects: f32,
    /// With the fanfares that start and end a level.
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}

impl Volumes {
    /// The factor on `sound`'s amplitude. It is a square, so that equal steps sound about equal.
    pub fn gain(self, sound: Sound) -> f32 {
        self.scaled(if sound.is_fanfare() { self.music } else { self.effects })
    }

    pub fn effects_gain(self) -> f32 {
        self.scaled(self.effects)
    }

    pub fn music_gain(self) -> f32 {
        self.scaled(self.music)
    }

    fn scaled(self, volume: f32) -> f32 {
        (self.master * volume).clamp(0.0, 1.0).powi(2)
    }
}
