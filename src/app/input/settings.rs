//! The player's choices of how their devices work.

use serde::{Deserialize, Serialize};

use super::Bindings;

#[derive(Clone, Debug, PartialEq)]
pub struct InputSettings {
    pub sensitivity: f32,
    pub invert_mouse: bool,
    pub pointer: PointerMode,
    pub key_speed: f32,
    pub stick_speed: f32,
    pub invert_stick: bool,
    pub dead_zone: f32,
    /// One press crouches and the next stands up, in place of holding the control.
    pub toggle_crouch: bool,
    pub bindings: Bindings,
}

impl Default for InputSettings {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_mouse: false,
            pointer: PointerMode::default(),
            key_speed: 1.0,
            stick_speed: 1.0,
            invert_stick: false,
            dead_zone: 0.25,
            toggle_crouch: false,
            bindings: Bindings::default(),
        }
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
