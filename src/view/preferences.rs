//! The player's choices of what is shown.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// Vertical, in degrees.
    pub field_of_view: f32,
    pub crosshair: Crosshair,
    /// Nothing moves or flashes that the rules do not move.
    pub less_motion: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { field_of_view: 90.0, crosshair: Crosshair::default(), less_motion: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crosshair {
    /// Two lines, open in the middle so as not to hide a far target.
    #[default]
    Cross,
    Ring,
    Dot,
    Hidden,
}
