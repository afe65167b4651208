//! Where content comes from: a folder, a map in memory, or our own `assets/`.

mod folder;
mod path;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use folder::Folder;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A source of files, and a place in it that paths start from. A clone shares the source.
///
/// A path may use either kind of slash, and `..` so long as it stays within the source. If no file
/// has exactly its name, percent-escapes are decoded and case is ignored, so that content made on
/// one system opens on all.
#[derive(Clone, Debug)]
pub struct Files {
    source: Arc<Source>,
    /// The folders from the source's top down to where paths start.
    start: Vec<String>,
}

/// Tells one file of one source from all others, however its path is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64, Vec<String>);

#[derive(Debug)]
struct Source {
    number: u64,
    store: Store,
}

#[derive(Debug)]
enum Store {
    Folder(Folder),
    Memory { name: String, files: BTreeMap<String, Vec<u8>> },
}

/// Two are equal if one is a clone of the other.
impl PartialEq for Files {
    fn eq(&self, other: &Self) -> bool {
        (self.source.number, &self.start) == (other.source.number, &other.start)
    }
}

impl Files {
    /// What is in the folder `root`. No path or link leads out of it.
    pub fn folder(root: &Path) -> Self {
        Self::new(Store::Folder(Folder::new(root, true)))
    }

    /// The folder of a file that the user named, and the file's path in it. Paths may lead anywhere,
    /// so this is not for levels and packs, which come from strangers.
    pub fn around(file: &Path) -> (Self, String) {
        let folder = Folder::new(file.parent().unwrap_or(file), false);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        (Self::new(Store::Folder(folder)), name.into_owned())
    }

    /// Paths and their contents. Messages show `name` as their folder. A file whose path leads
    /// outside is left out.
    pub fn in_memory(name: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let tidy = |(at, bytes): (String, _)| Some((path::follow(&[], &at).ok()?.join("/"), bytes));
        let files = files.into_iter().filter_map(tidy).collect();
        Self::new(Store::Memory { name: name.into(), files })
    }

    /// Our own `assets/`, which are part of the program.
    pub fn built_in() -> Self {
        fn gather(folder: &Dir, files: &mut Vec<(String, Vec<u8>)>) {
            for file in folder.files() {
                files.push((file.path().to_string_lossy().into(), file.contents().into()));
            }
            folder.dirs().for_each(|inner| gather(inner, files));
        }
        static BUILT_IN: LazyLock<Files> = LazyLock::new(|| {
            let mut files = Vec::new();
            gather(&ASSETS, &mut files);
            Files::in_memory("assets", files)
        });
        BUILT_IN.clone()
    }

    fn new(store: Store) -> Self {
        static SOURCES: AtomicU64 = AtomicU64::new(0);
        let number = SOURCES.fetch_add(1, Ordering::Relaxed);
        Self { source: Arc::new(Source { number, store }), start: Vec::new() }
    }

    /// The same source, with paths starting in the folder that holds the file at `path`.
    pub fn beside(&self, path: &str) -> Result<Self> {
        let mut start = self.find(path)?;
        start.pop();
        Ok(Self { source: self.source.clone(), start })
    }

    /// All of a file of at most `megabytes`. The error quotes `path`.
    pub fn read(&self, path: &str, megabytes: u64) -> Result<Vec<u8>> {
        let parts = self.find(path)?;
        let read = || match &self.source.store {
            Store::Folder(folder) => folder.read(&parts, megabytes),
            Store::Memory { files, .. } => {
                let bytes = &files[&parts.join("/")];
                ensure!(bytes.len() as u64 <= megabytes << 20, "it is larger than {megabytes} MB");
                Ok(bytes.clone())
            }
        };
        read().with_context(|| format!("cannot read \"{path}\""))
    }

    pub fn contains(&self, path: &str) -> bool {
        self.find(path).is_ok()
    }

    /// The sorted names of the files directly in `folder`, which may be empty for the start.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok(parts) = self.follow(folder) else { return Vec::new() };
        match &self.source.store {
            Store::Folder(folder) => folder.list(&parts),
            Store::Memory { files, .. } => {
                let wanted = parts.join("/");
                let paths = files.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
                paths.filter(|it| path::alike(it.0, &wanted)).map(|it| it.1.into()).collect()
            }
        }
    }

    /// The file at `path`, as a message should name it.
    pub fn name_of(&self, path: &str) -> String {
        let inner = self.follow(path).map_or_else(|_| path.into(), |parts| parts.join("/"));
        match &self.source.store {
            Store::Folder(folder) => folder.root().join(inner).display().to_string(),
            Store::Memory { name, .. } => format!("{name}/{inner}"),
        }
    }

    /// Whether any file on disk that was asked for has since been changed, made or removed. To
    /// load such files again, make a new source: a cache takes those of one source to be constant.
    pub fn has_changed(&self) -> bool {
        matches!(&self.source.store, Store::Folder(folder) if folder.has_changed())
    }

    pub fn id(&self, path: &str) -> Result<FileId> {
        Ok(FileId(self.source.number, self.find(path)?))
    }

    fn follow(&self, path: &str) -> Result<Vec<String>> {
        match &self.source.store {
            Store::Folder(folder) if !folder.is_confined() => Ok(path::roam(&self.start, path)),
            _ => path::follow(&self.start, path),
        }
    }

    /// The true path, from the source's top, of the file that `path` means.
    fn find(&self, path: &str) -> Result<Vec<String>> {
        let decoded = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        for spelling in [path, &decoded] {
            let parts = self.follow(spelling)?;
            let found = match &self.source.store {
                Store::Folder(folder) => {
                    folder.find(&parts).with_context(|| format!("cannot read \"{path}\""))?
                }
                Store::Memory { files, .. } => {
                    let wanted = parts.join("/");
                    let exact = files.get_key_value(&wanted).map(|(known, _)| known);
                    let known = exact.or_else(|| files.keys().find(|it| path::alike(it, &wanted)));
                    known.map(|known| known.split('/').map(String::from).collect())
                }
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        bail!("there is no file \"{path}\"")
    }
}
