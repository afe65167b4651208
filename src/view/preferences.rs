//! The player's choices of what is shown.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// Vertical, in degrees: in a level with a world, and then in the classic game and the race.
    pub field_of_view: f32,
    pub classic_field_of_view: f32,
    pub weapon_in_hand: bool,
    /// Whether the way that a shot would bank is shown.
    pub guide: bool,
    pub crosshair: Crosshair,
    pub crosshair_color: CrosshairColor,
    /// Times the usual size of what is shown over a game. Menus keep theirs.
    pub hud_size: f32,
    /// Whether a level's hints are shown.
    pub hints: bool,
    /// Nothing moves or flashes that the rules do not move.
    pub less_motion: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            field_of_view: 73.0,
            classic_field_of_view: 90.0,
            weapon_in_hand: true,
            guide: true,
            crosshair: Crosshair::default(),
            crosshair_color: CrosshairColor::default(),
            hud_size: 1.0,
            hints: true,
            less_motion: false,
        }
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrosshairColor {
    #[default]
    White,
    Green,
    Cyan,
    Yellow,
    Red,
    Magenta,
}

impl CrosshairColor {
    /// As `0xRRGGBB`.
    pub const fn rgb(self) -> u32 {
        match self {
            Self::White => 0xffffff,
            Self::Green => 0x30ff50,
            Self::Cyan => 0x30f0ff,
            Self::Yellow => 0xffe94d,
            Self::Red => 0xff3030,
            Self::Magenta => 0xff48f0,
        }
    }
}
