//! Levels that are on offer: those of one pack, and what the player's folder holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Records;
use crate::files::{has_extension, natural_order};
use crate::levels::{FileKind, Looks, Pack, Par, is_zip};
use crate::view::Thumbnail;

/// Each is read to be listed, so more would hold up the menu.
const MAX_FOUND: usize = 1000;

#[derive(Debug)]
pub struct LevelList {
    pub pack: Pack,
    /// One for each level.
    pub labels: Vec<Label>,
    /// See [`Records::pack_key`].
    pub key: String,
}

#[derive(Debug)]
pub struct Label {
    /// See [`Records::key`].
    pub key: String,
    pub name: String,
    pub par: Option<Par>,
    pub picture: Arc<Thumbnail>,
}

/// A level or a pack in the player's folder.
#[derive(Debug)]
pub struct Found {
    pub path: PathBuf,
    /// `None` for a pack, whose levels are not read until it is chosen.
    pub label: Option<Label>,
    /// Of a pack, it shows the first level.
    pub picture: Arc<Thumbnail>,
    /// A pack's title and author, if it gives either.
    pub credit: Option<String>,
}

impl LevelList {
    pub fn new(pack: Pack) -> Self {
        let shared = Arc::new(pack.clone());
        let labels = Vec::from_iter((0..pack.levels.len()).map(|index| Label::of(&shared, index)));
        let key = Records::pack_key(&pack.name, labels.iter().map(|label| label.key.as_str()));
        Self { pack, labels, key }
    }
}

impl Label {
    /// A broken level goes by its path, and says what is wrong when it is chosen.
    fn of(pack: &Arc<Pack>, index: usize) -> Self {
        let loaded = pack.outline(index).ok();
        let key = Records::key(&pack.id(index), loaded.as_ref().map(|it| &it.level));
        let Looks { name, par, .. } = loaded.map(|it| it.looks).unwrap_or_default();
        let name = if name.is_empty() { pack.levels[index].clone() } else { name };
        let pack = pack.clone();
        Self { key, name, par, picture: Thumbnail::new(move || pack.load(index)).into() }
    }
}

impl Found {
    /// All in `folder`, in the order of their names.
    pub(super) fn all(folder: &Path, notices: &mut Vec<String>) -> Vec<Self> {
        let mut paths: Vec<_> = candidates(folder).collect();
        paths.sort_by_cached_key(|path| natural_order(&path.to_string_lossy()));
        let mut found = paths.into_iter().filter_map(Self::at);
        let listed = found.by_ref().take(MAX_FOUND).collect();
        notices.extend(found.next().map(|it| {
            let first = it.path.display();
            format!(
                "only {MAX_FOUND} levels and packs are listed: {first} and those after it are not"
            )
        }));
        listed
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn at(path: PathBuf) -> Option<Self> {
        if path.is_dir() || is_zip(&path) {
            return (!path.is_dir() || Pack::open(&path).is_ok()).then(|| Self::unopened(path));
        }
        let Ok(pack) = Pack::open(&path) else { return Some(Self::unopened(path)) };
        let is_level = FileKind::of(&pack.levels[0], pack.lone()?) == FileKind::Level;
        let label = is_level.then(|| Label::of(&pack.into(), 0))?;
        Some(Self { path, picture: label.picture.clone(), label: Some(label), credit: None })
    }

    fn unopened(path: PathBuf) -> Self {
        let own = path.clone();
        Self {
            credit: Pack::credit_at(&path),
            path,
            label: None,
            picture: Thumbnail::new(move || Pack::open(&own)?.load(0)).into(),
        }
    }
}

fn candidates(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    // Notepad adds `.txt` to a name, and Windows then hides it.
    let is_ron = |path: &Path| {
        has_extension(path, "ron")
            || (has_extension(path, "txt") && has_extension(&path.with_extension(""), "ron"))
    };
    let is_file_of_ours = move |path: &Path| (is_zip(path) || is_ron(path)) && path.is_file();
    shown.map(|entry| entry.path()).filter(move |path| is_file_of_ours(path) || path.is_dir())
}
