//! What is fuzzed. A target takes any bytes, and is at fault if it panics, hangs or eats memory.

mod bundle;
mod content;
mod hunt;
mod mutator;
mod play;
mod replays;
mod scene;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub use hunt::Hunt;
pub use mutator::Mutator;

pub struct Target {
    pub name: &'static str,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// An error means that the input was refused.
    pub run: fn(&[u8], Trial) -> Result<()>,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// One that no other target uses. It holds what earlier inputs left there.
    pub folder: &'a Path,
    /// Whether to go on to what is slow: menus, the bot and making a level's art.
    pub is_thorough: bool,
}

pub static TARGETS: [Target; 10] = [
    Target { name: "levels", seeds: content::level_seeds, run: content::level },
    Target { name: "packs", seeds: content::pack_seeds, run: content::pack },
    Target { name: "materials", seeds: content::material_seeds, run: content::material },
    Target { name: "weapons", seeds: content::weapon_seeds, run: content::weapons },
    Target { name: "models", seeds: content::model_seeds, run: content::model },
    Target { name: "sounds", seeds: content::sound_seeds, run: content::sound },
    Target { name: "saves", seeds: stored::save_seeds, run: stored::save },
    Target { name: "settings", seeds: stored::settings_seeds, run: stored::settings },
    Target { name: "replays", seeds: replays::seeds, run: replays::replay },
    Target { name: "scene", seeds: scene::seeds, run: scene::scenes },
];

impl Target {
    pub fn named(name: &str) -> &'static Self {
        TARGETS.iter().find(|target| target.name == name).expect("the name of a target")
    }
}

/// `path` starts at the top of the repository.
fn ours(path: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("assets").is_dir()).expect("the repository").join(path)
}

fn read(path: &str) -> Vec<u8> {
    fs::read(ours(path)).expect(path)
}

/// The names and contents of the files directly in one of our folders.
fn files_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = ours(folder).read_dir().expect(folder).flatten();
    let mut files: Vec<_> = entries
        .filter_map(|it| Some((it.file_name().into_string().ok()?, fs::read(it.path()).ok()?)))
        .collect();
    files.sort();
    files
}
