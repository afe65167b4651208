//! The skies that a level can name, and the light that each sheds.

use glam::{Vec3, vec3};

use super::brush::rgb;
use crate::check::{Checked, unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sky {
    Day,
    Dusk,
    Night,
    Dawn,
    Overcast,
    Space,
}

#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// Of unit length, toward the sun or the moon.
    pub to_light: Vec3,
    pub color: Vec3,
    pub ambient: Vec3,
    /// The colour of the horizon and all below it, which far ground fades into.
    pub haze: Vec3,
}

impl Sky {
    pub const ALL: [Self; 6] =
        [Self::Day, Self::Dusk, Self::Night, Self::Dawn, Self::Overcast, Self::Space];

    /// In level files, and among the cube maps of material files.
    pub fn name(self) -> &'static str {
        ["day", "dusk", "night", "dawn", "overcast", "space"][self as usize]
    }

    pub fn named(name: &str) -> Checked<Self> {
        let found = Self::ALL.into_iter().find(|sky| sky.name() == name);
        found.ok_or_else(|| unknown("sky", name, Self::ALL.map(Self::name)).into())
    }

    /// The sun of day and the moon lie ahead of the classic start, so that shadows fall toward the
    /// player.
    #[rustfmt::skip] // It reads best as a table.
    pub const fn daylight(self) -> Daylight {
        let (to_light, color, ambient, haze) = match self {
            Self::Day =>      (vec3(-0.6, 0.64, -0.48), vec3(0.88, 0.74, 0.46), vec3(0.3, 0.37, 0.52),  0xb4cbd6),
            Self::Dusk =>     (vec3(0.8, 0.36, 0.48),   vec3(1.3, 0.78, 0.38),  vec3(0.37, 0.36, 0.48), 0x845070),
            Self::Night =>    (vec3(0.48, 0.6, -0.64),  vec3(0.56, 0.66, 0.88), vec3(0.17, 0.19, 0.34), 0x141a36),
            Self::Dawn =>     (vec3(-0.8, 0.36, -0.48), vec3(0.95, 0.72, 0.46), vec3(0.42, 0.42, 0.56), 0xccb4c0),
            Self::Overcast => (vec3(0.36, 0.8, -0.48),  vec3(0.42, 0.41, 0.38), vec3(0.48, 0.51, 0.56), 0x9ca6b0),
            Self::Space =>    (vec3(-0.64, 0.6, -0.48), vec3(0.95, 0.9, 0.8),   vec3(0.2, 0.22, 0.33),  0x020309),
        };
        Daylight { to_light, color, ambient, haze: rgb(haze) }
    }
}
