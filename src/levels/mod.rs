//! Level, pack, material, weapon and effect files: checked, and split into simulation data and looks.

mod effect;
mod file_kind;
mod level_file;
mod loaded;
mod looks;
mod manifest;
mod material;
mod pack;
mod quality;
mod random;
mod selection;
mod sequence;
mod sets;
mod venue;
mod watch;

pub use effect::{Effect, Flash, Layer};
pub use file_kind::FileKind;
pub use level_file::{check_files, review_weapons};
pub use loaded::LoadedLevel;
pub use looks::{
    AuthorRun, Decor, LevelFog, LevelLight, Look, Looks, Medal, Origin, Par, Shine, hundredths,
    key_color,
};
pub use material::{review_material, survey as survey_material};
pub use pack::{Pack, is_zip};
pub use quality::Quality;
pub use selection::Selection;
pub use sequence::LevelSequence;
pub use sets::LevelSet;
pub use venue::Venue;
pub use watch::Watch;
