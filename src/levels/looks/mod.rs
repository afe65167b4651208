//! All of a level that has no bearing on how it plays.

mod assets;
mod light;
mod look;
mod par;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use assets::Origin;
pub(super) use light::corner_lights;
pub use light::{LevelFog, LevelLight, Shine};
pub use look::{Decor, Look, key_color};
pub use par::{AuthorRun, Medal, Par, hundredths};

use crate::check::{
    Checked, Locate, Quantity, all, check_each, length_of, number_of, unknown, within,
};
use crate::sound::Sound;
use crate::textures::Sky;
use light::check_color;

const MAX_LIGHTS: usize = 64;
const MAX_DECOR: usize = 10_000;
const MAX_NAME_CHARS: usize = 60;
const MAX_BRIEFING_CHARS: usize = 400;
const MAX_HINT_CHARS: usize = 200;

/// Words, lights, and the names of materials, models and sounds. Saves and replays embed them, so
/// fields can be added, with defaults, but not changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Looks {
    pub name: String,
    /// What the player is told before the level starts.
    pub briefing: String,
    /// Materials, as in a [`Look`].
    pub floor: String,
    pub ceiling: String,
    pub walls: String,
    pub lights: Vec<LevelLight>,
    pub ambient: Vec3,
    pub fog: Option<LevelFog>,
    /// The name of a [`Sky`].
    pub sky: Option<String>,
    pub(super) solids: Vec<Look>,
    pub(super) crates: Vec<Look>,
    pub decor: Vec<Decor>,
    /// What `Action::Hint` shows. `{jump}` stands for the control of the action `jump`.
    pub hints: Vec<String>,
    /// The name of a tune, or the path of a recording.
    pub music: Option<String>,
    /// The paths of recordings that replace effects.
    pub sounds: BTreeMap<Sound, String>,
    pub par: Option<Par>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author_run: Option<AuthorRun>,
    /// Where its paths lead, if it has any.
    pub origin: Option<Origin>,
}

impl Looks {
    /// The words that may stand in braces in a hint or a briefing.
    #[rustfmt::skip]
    pub const CONTROLS: [&str; 20] = [
        "move", "aim", "fire", "fine_aim", "jump", "crouch", "rise", "sink", "bait", "pause",
        "weapon", "weapon_1", "weapon_2", "weapon_3", "weapon_4", "weapon_5", "weapon_6",
        "weapon_7", "weapon_8", "weapon_9",
    ];

    /// The look of the solid at `index`. A saved game keeps its own copy of a level, which may have
    /// more solids than the level has now.
    pub fn solid(&self, index: usize) -> &Look {
        self.solids.get(index).unwrap_or(Look::plain())
    }

    /// The look of the world's crate at `index`.
    pub fn of_crate(&self, index: usize) -> &Look {
        self.crates.get(index).unwrap_or(Look::plain())
    }

    /// Checks all but the files that it names, which a replay can do without.
    pub fn check(&self) -> Checked {
        let any = usize::MAX;
        let decor_count = Quantity::of("the number of things in ", "decor");
        all([
            within(length_of("name"), self.name.chars().count(), 0..=MAX_NAME_CHARS),
            within(length_of("briefing"), self.briefing.chars().count(), 0..=MAX_BRIEFING_CHARS),
            self.sides().into_iter().try_for_each(look::check_material).under("room"),
            check_each("solids", "solid", &self.solids, any, Look::check),
            check_each("crates", "crate", &self.crates, any, Look::check),
            within(decor_count, self.decor.len(), 0..=MAX_DECOR),
            check_each("decor", "decor", &self.decor, any, Decor::check),
            within(number_of("lights"), self.lights.len(), 1..=MAX_LIGHTS),
            check_each("lights", "light", &self.lights, any, LevelLight::check),
            check_color("ambient", self.ambient),
            self.fog.iter().try_for_each(LevelFog::check).under("fog"),
            self.sky.as_deref().map_or(Ok(()), |sky| Sky::named(sky).map(drop)).at("sky"),
            self.hints.iter().try_for_each(|hint| check_hint(hint)),
            self.par.iter().try_for_each(Par::check),
            self.author_run.iter().try_for_each(AuthorRun::check).under("author"),
        ])
    }

    fn sides(&self) -> [&str; 3] {
        [&self.floor, &self.ceiling, &self.walls]
    }

    fn all_looks(&self) -> impl Iterator<Item = &Look> {
        self.solids.iter().chain(&self.crates).chain(self.decor.iter().map(|decor| &decor.look))
    }
}

pub(super) fn check_hint(hint: &str) -> Checked {
    within(length_of("hint"), hint.chars().count(), 1..=MAX_HINT_CHARS)
}

/// Refuses a single word in braces that stands for no control.
pub(super) fn check_controls(text: &str) -> Checked {
    let words = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_word = |it: &&str| !it.is_empty() && !it.contains(' ');
    let stray = words.filter(is_word).find(|word| !Looks::CONTROLS.contains(word));
    stray.map_or(Ok(()), |word| Err(unknown("control", word, Looks::CONTROLS).into()))
}
