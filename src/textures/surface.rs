//! The materials that a level can name, and the sets that stand in for the room's.

use serde::{Deserialize, Serialize};

use super::{brush, cushions, masonry, metals, nature, objects, outdoors, steel_room};
use crate::check::{Checked, unknown};
use crate::raster::Image;

/// A texture that repeats, and how it is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface(usize);

/// How a surface is applied to the solids of a world.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    /// The name of its file in `assets/materials/`.
    pub finish: &'static str,
    /// The metres after which it repeats. With `None` it fits each face once.
    pub repeat: Option<f32>,
    /// Scales its colour.
    pub gain: f32,
}

/// A name, its painter, and the fields of its [`Mapping`], with a repeat of 0 for `None`.
type Entry = (&'static str, fn() -> Image, &'static str, f32, f32);

/// Level files hold these names, so they can be added to but not changed.
#[rustfmt::skip] // It reads best as a table.
const TABLE: [Entry; 35] = [
    ("walls",    steel_room::walls,   "matt",     4.0, 0.95),
    ("floor",    steel_room::floor,   "matt",     4.0, 1.4),
    ("ceiling",  steel_room::ceiling, "matt",     8.0, 1.6),
    ("metal",    objects::metal,      "polished", 4.0, 1.1),
    ("sand",     objects::sand,       "matt",     2.0, 0.8),
    ("stars",    outdoors::stars,     "shining",  8.0, 1.0),
    ("craters",  outdoors::craters,   "matt",     6.0, 1.7),
    ("clouds",   outdoors::clouds,    "shining",  8.0, 1.0),
    ("grass",    outdoors::grass,     "matt",     4.0, 1.15),
    ("panels",   metals::panels,      "matt",     4.0, 0.92),
    ("concrete", masonry::concrete,   "matt",     4.0, 1.0),
    ("bricks",   masonry::bricks,     "matt",     3.0, 1.0),
    ("blocks",   masonry::blocks,     "matt",     4.0, 0.95),
    ("tiles",    masonry::tiles,      "polished", 2.0, 0.9),
    ("marble",   masonry::marble,     "polished", 4.0, 0.9),
    ("checker",  masonry::checker,    "polished", 4.0, 0.9),
    ("planks",   masonry::planks,     "matt",     4.0, 1.0),
    ("crate",    masonry::crate_side, "matt",     0.0, 1.1),
    ("hazard",   metals::hazard,      "matt",     1.0, 1.0),
    ("hex",      metals::hex,         "polished", 4.0, 1.0),
    ("rust",     metals::rust,        "matt",     4.0, 1.1),
    ("rock",     nature::rock,        "matt",     6.0, 1.0),
    ("snow",     nature::snow,        "matt",     8.0, 0.88),
    ("dunes",    nature::dunes,       "matt",     6.0, 0.92),
    ("baize",    nature::baize,       "matt",     2.0, 1.0),
    ("plain",    metals::plain,       "matt",     2.0, 0.92),
    ("chrome",   metals::brushed,     "chrome",   1.0, 1.0),
    ("gold",     metals::brushed,     "gold",     1.0, 1.0),
    ("glass",    metals::glass,       "glass",    3.0, 1.0),
    ("glow",     metals::white,       "shining",  1.0, 1.0),
    ("grid",     metals::grid,        "shining",  2.0, 1.0),
    ("lava",     nature::lava,        "shining",  6.0, 1.0),
    ("water",    nature::ripples,     "water",    2.0, 1.0),
    ("rubber",   cushions::rubber,    "matt",     1.0, 1.0),
    ("felt",     cushions::felt,      "matt",     2.0, 1.0),
];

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
    /// The name of no material: what wears it is not drawn.
    pub const NONE: &str = "none";
    /// Decor that wears this is drawn as a fire, in place of its shape.
    pub const FLAME: &str = "flame";

    pub const WALLS: Self = Self(0);
    pub const FLOOR: Self = Self(1);
    pub const CEILING: Self = Self(2);
    pub const METAL: Self = Self(3);
    pub const SAND: Self = Self(4);
    pub const STARS: Self = Self(5);
    pub const CRATERS: Self = Self(6);
    pub const CLOUDS: Self = Self(7);
    pub const GRASS: Self = Self(8);
    pub const WATER: Self = Self(32);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        TABLE[self.0].0
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|surface| surface.name() == name)
    }

    /// The material that a level file calls `name`. The error suggests another.
    pub fn named(name: &str) -> Checked<Self> {
        Self::find(name)
            .ok_or_else(|| unknown("material", name, Self::all().map(Self::name)).into())
    }

    pub fn in_set(self, set: TextureSet) -> Self {
        match (set, self) {
            (TextureSet::Night, Self::WALLS | Self::CEILING) => Self::STARS,
            (TextureSet::Night, Self::FLOOR) => Self::CRATERS,
            (TextureSet::Day, Self::WALLS | Self::CEILING) => Self::CLOUDS,
            (TextureSet::Day, Self::FLOOR) => Self::GRASS,
            _ => self,
        }
    }

    /// A sky shines by itself, and is spread wider so that its repeats are not noticed.
    pub fn is_sky(self) -> bool {
        matches!(self, Self::STARS | Self::CLOUDS)
    }

    /// Whether the classic game has it, and so a way of its own to apply it.
    pub fn is_classic(self) -> bool {
        self.0 <= Self::GRASS.0
    }

    pub fn mapping(self) -> Mapping {
        let (_, _, finish, repeat, gain) = TABLE[self.0];
        Mapping { finish, repeat: (repeat > 0.0).then_some(repeat), gain }
    }

    pub fn paint(self) -> Image {
        if brush::IS_FUZZING { Image::new(4, 4) } else { TABLE[self.0].1() }
    }
}
