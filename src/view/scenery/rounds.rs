//! What a weapon's rounds look like, which follows from how they behave.

use glam::Vec3;

use crate::textures::brush::rgb;
use crate::weapons::{Explosion, Group, Weapon};

/// A faster round is seen only as a streak, in metres a second.
const NEEDLE_SPEED: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundKind {
    /// The classic one.
    Ball,
    /// It banks true, as a billiard ball does.
    Cue,
    Needle,
    /// It explodes.
    Shell,
    /// It is weightless.
    Glancer,
    /// It hurts the player, so it has the colour of danger.
    Bolt,
}

impl RoundKind {
    pub fn of(weapon: &Weapon) -> Self {
        match weapon {
            _ if weapon.explosion != Explosion::Never => Self::Shell,
            _ if weapon.may_hit(Group::Player) => Self::Bolt,
            _ if weapon.true_banks => Self::Cue,
            _ if weapon.speed > NEEDLE_SPEED => Self::Needle,
            _ if weapon.weight == 0.0 => Self::Glancer,
            _ => Self::Ball,
        }
    }

    /// As `0xRRGGBB`.
    pub(super) fn color(self) -> u32 {
        match self {
            Self::Ball => 0xffa826,
            Self::Cue => 0x70b8ff,
            Self::Needle => 0x50e0ff,
            Self::Shell => 0xff6030,
            Self::Glancer => 0xc878ff,
            Self::Bolt => 0xff2838,
        }
    }

    /// The colour of its halo, its trail and its sparks.
    pub fn glow(self) -> Vec3 {
        rgb(self.color())
    }
}
