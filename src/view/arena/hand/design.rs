//! Which model a weapon has, and how it kicks. Both follow from how it behaves.

use glam::Vec3;

use super::guns::{self, Gun};
use crate::view::scenery::RoundKind;
use crate::view::weapon_keys::STANDARD_WEAPONS;
use crate::weapons::Weapon;

/// A weapon of a level's own has one of these paints, by its name.
const PAINTS: [u32; 6] = [0xc83c32, 0x2f6fd0, 0xe0b428, 0x2fa08c, 0xd0609c, 0xe07828];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Launcher,
    Needler,
    Mortar,
    Glancer,
    Cue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Design {
    pub pattern: Pattern,
    paint: u32,
    /// The colour of its rounds.
    pub glow: Vec3,
}

impl Design {
    pub fn of(weapon: &Weapon) -> Self {
        let kind = RoundKind::of(weapon);
        let (pattern, own_paint) = match kind {
            RoundKind::Cue => (Pattern::Cue, 0x1f8a4c),
            RoundKind::Needle => (Pattern::Needler, 0x37718a),
            RoundKind::Shell => (Pattern::Mortar, 0x667a3c),
            RoundKind::Ball => (Pattern::Launcher, 0xe6dfcc),
            RoundKind::Glancer | RoundKind::Bolt => (Pattern::Glancer, 0x5a3c9c),
        };
        let is_standard = STANDARD_WEAPONS.contains(&weapon.name.as_str());
        let lot = weapon.name.bytes().map(usize::from).sum::<usize>() % PAINTS.len();
        Self {
            pattern,
            paint: if is_standard { own_paint } else { PAINTS[lot] },
            glow: kind.glow(),
        }
    }

    pub fn gun(self) -> Gun {
        let build = match self.pattern {
            Pattern::Launcher => guns::launcher,
            Pattern::Needler => guns::needler,
            Pattern::Mortar => guns::mortar,
            Pattern::Glancer => guns::glancer,
            Pattern::Cue => guns::cue,
        };
        let [red, green, blue] = (self.glow * 255.0).round().as_u8vec3().to_array();
        build(self.paint, u32::from_be_bytes([0, red, green, blue]))
    }

    /// How hard it kicks, and the width of its flash in metres.
    pub fn kick_and_flash(self) -> (f32, f32) {
        match self.pattern {
            Pattern::Launcher => (1.0, 0.22),
            Pattern::Needler => (0.35, 0.17),
            Pattern::Mortar => (1.9, 0.32),
            Pattern::Glancer => (1.2, 0.26),
            Pattern::Cue => (0.55, 0.17),
        }
    }
}
