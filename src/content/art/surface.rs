//! The materials that a level can name, and the sets that stand in for the room's.

use serde::{Deserialize, Serialize};

use anyhow::Result;

use super::{indoors, objects, outdoors};
use crate::raster::Image;

/// A texture that repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    Walls,
    Floor,
    Ceiling,
    Metal,
    Sand,
    Stars,
    Craters,
    Clouds,
    Grass,
}

/// What the room's own walls, floor and ceiling look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum TextureSet {
    /// Steel panels
    #[default]
    Default,
    /// Stars over cratered rock
    Night,
    /// Clouds over grass
    Day,
}

impl Surface {
    pub const NAMED: [(&str, Self); 9] = [
        ("walls", Self::Walls),
        ("floor", Self::Floor),
        ("ceiling", Self::Ceiling),
        ("metal", Self::Metal),
        ("sand", Self::Sand),
        ("stars", Self::Stars),
        ("craters", Self::Craters),
        ("clouds", Self::Clouds),
        ("grass", Self::Grass),
    ];

    /// The material that a level file calls `name`. The error lists those that there are.
    pub fn named(name: &str) -> Result<Self> {
        let found = Self::NAMED.into_iter().find(|&(known, _)| known == name);
        let names = Self::NAMED.map(|(known, _)| known);
        found
            .map(|(_, surface)| surface)
            .ok_or_else(|| crate::content::unknown("material", name, names))
    }

    pub fn in_set(self, set: TextureSet) -> Self {
        match (set, self) {
            (TextureSet::Night, Self::Walls | Self::Ceiling) => Self::Stars,
            (TextureSet::Night, Self::Floor) => Self::Craters,
            (TextureSet::Day, Self::Walls | Self::Ceiling) => Self::Clouds,
            (TextureSet::Day, Self::Floor) => Self::Grass,
            _ => self,
        }
    }

    /// A sky shines by itself, and is spread wider so that its repeats are not noticed.
    pub(super) fn is_sky(self) -> bool {
        matches!(self, Self::Stars | Self::Clouds)
    }

    pub fn paint(self) -> Image {
        match self {
            Self::Walls => indoors::walls(),
            Self::Floor => indoors::floor(),
            Self::Ceiling => indoors::ceiling(),
            Self::Metal => objects::metal(),
            Self::Sand => objects::sand(),
            Self::Stars => outdoors::stars(),
            Self::Craters => outdoors::craters(),
            Self::Clouds => outdoors::clouds(),
            Self::Grass => outdoors::grass(),
        }
    }
}
