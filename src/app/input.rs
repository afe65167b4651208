//! What a player's devices report, and what the game asks of them, the same on every system.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Axis, Key};
use crate::sound::Sound;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key or button went down. Auto-repeat does not count.
    Pressed(Key),
    Released(Key),
    /// A character was typed, after the press of its key. Auto-repeat counts, and no control
    /// character comes.
    Text(char),
    /// The captured mouse moved right and down, in its own counts.
    Motion(Vec2),
    /// A pointer that has no counts of its own turned the view right and down, in pixels.
    Drag(Vec2),
    /// The free pointer is at this pixel of the window. It comes on every move, and before a click.
    Pointer(Vec2),
    /// The wheel turned this many notches up. A tap of [`Key::WheelUp`] or [`Key::WheelDown`]
    /// follows for each whole one.
    Wheel(f32),
    /// A finger, during play. On a menu a finger is the pointer and its left button instead.
    Touch(Touch),
    /// A controller's axis has this value, from -1 to 1, with no dead zone applied.
    Axis(Axis, f32),
    PadConnected,
    /// Its buttons have been released and its axes set to 0 beforehand.
    PadDisconnected,
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window has this size. A hidden one has no pixels.
    Resized {
        width: usize,
        height: usize,
    },
    /// The window was closed, or the process was told to end.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The same from a finger's landing to its lifting.
    pub finger: u32,
    pub phase: Phase,
    /// A pixel of the window.
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Landed,
    Moved,
    Lifted,
}

/// What the game wants of the window and the devices. It is read every frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wishes {
    /// The player is playing: the pointer aims, and fingers work the touch layout.
    pub aiming: bool,
    pub fullscreen: bool,
    /// 0 means no cap.
    pub max_fps: u32,
    pub pointer: PointerMode,
    pub volumes: Volumes,
}

impl Default for Wishes {
    fn default() -> Self {
        let (pointer, volumes) = Default::default();
        Self { aiming: false, fullscreen: false, max_fps: 60, pointer, volumes }
    }
}

/// How the pointer aims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PointerMode {
    /// `Relative` or `Absolute`, whichever the device turns out to be.
    #[default]
    Auto,
    /// A mouse, which reports how far it moved.
    Relative,
    /// VNC, a virtual machine or a pen, which report where they are. The view follows the pointer,
    /// and keeps turning while it rests at an edge of the window.
    Absolute,
    /// The pointer stays free, and with its left button down is a finger on the touch layout.
    Touch,
}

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
