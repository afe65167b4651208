//! Levels that anyone can make: the format, the manual, packs, `carom check` and live editing.

mod check;
mod editing;
mod flying;
mod format;
mod manual;
mod packs;
mod review;
mod trials;

use carom::internals::levels::{LevelSequence, Selection};
use std::path::{Path, PathBuf};

/// The committed samples: a pack as a folder, `v2`, and the same as a zip, `v2.zip`.
pub fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/levels").join(path)
}

/// A level with `fields` that one shot straight ahead wins.
pub fn level_with(fields: &str) -> String {
    format!(
        "(
    version: 2, time_limit: 30,
    start: (position: (0, 1.6, -4)),
    targets: [(at: (-1, 0.5, 0), width: (2, 0, 0), height: (0, 2, 0))],
    {fields}
)"
    )
}

/// What `--level` makes of `name`.
pub fn levels_named(name: &Path) -> anyhow::Result<LevelSequence> {
    let Selection::Levels(levels, _) = Selection::named(name)? else { panic!("it is a race") };
    Ok(levels)
}
