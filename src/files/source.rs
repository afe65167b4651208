//! Where content comes from: a folder, a zip, a map in memory, or our own `assets/`.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::bundle::{Bundle, Contents};
use super::folder::Folder;
use super::path::{self, Listing};

/// A source of files, and a place in it that paths start from. A clone shares the source.
///
/// A path may use either kind of slash, and `..` so long as it stays within the source. If no file
/// has exactly its name, percent-escapes are decoded and case is ignored, so that content made on
/// one system opens on all. One that begins with `carom:` leads among the campaign's props.
#[derive(Clone, Debug)]
pub struct Files {
    source: Arc<Source>,
    /// Tells the source from all others.
    number: u64,
    /// The folders from the source's top down to where paths start.
    start: Vec<String>,
}

/// Tells one file of one source from all others, however its path is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u64, Vec<String>);

#[derive(Debug)]
enum Source {
    Folder(Folder),
    Bundle(Bundle),
}

/// Two are equal if one is a clone of the other.
impl PartialEq for Files {
    fn eq(&self, other: &Self) -> bool {
        (self.number, &self.start) == (other.number, &other.start)
    }
}

impl Files {
    /// What is in the folder `root`. No path or link leads out of it.
    pub fn folder(root: &Path) -> Self {
        Self::new(Source::Folder(Folder::new(root, true)))
    }

    /// Paths and their contents. Messages show `name` as their folder. A file whose path leads
    /// outside is left out.
    pub fn in_memory(name: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path, Contents::Bytes(bytes)));
        Self::new(Source::Bundle(Bundle::new(name.into(), files)))
    }

    fn new(source: Source) -> Self {
        static SOURCES: AtomicU64 = AtomicU64::new(0);
        let number = SOURCES.fetch_add(1, Ordering::Relaxed);
        Self { source: Arc::new(source), number, start: Vec::new() }
    }

    /// The same source, with paths starting in the folder that holds the file at `path`.
    pub fn beside(&self, path: &str) -> Result<Self> {
        if let Some((ours, path)) = among_props(path) {
            return ours.beside(&path);
        }
        let mut start = self.find(path)?;
        start.pop();
        Ok(Self { source: self.source.clone(), start, ..*self })
    }

    /// The length of a file of at most `megabytes`. Like those that read, its error quotes `path`.
    pub fn size(&self, path: &str, megabytes: u64) -> Result<u64> {
        if let Some((ours, path)) = among_props(path) {
            return ours.size(&path, megabytes);
        }
        self.size_at(&self.find(path)?, megabytes).with_context(|| cannot_read(path))
    }

    /// All of a file of at most `megabytes`.
    pub fn read(&self, path: &str, megabytes: u64) -> Result<Vec<u8>> {
        self.read_start(path, megabytes, u64::MAX)
    }

    /// The same, up to `length` bytes of it.
    pub fn read_start(&self, path: &str, megabytes: u64, length: u64) -> Result<Vec<u8>> {
        self.read_with(path, megabytes, |file| {
            let mut bytes = Vec::new();
            file.take(length).read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// Has `read` take what it wants of a file of at most `megabytes`. It must open no other.
    pub fn read_with<T>(
        &self,
        path: &str,
        megabytes: u64,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        if let Some((ours, path)) = among_props(path) {
            return ours.read_with(&path, megabytes, read);
        }
        let parts = self.find(path)?;
        let read = |_| match &*self.source {
            // It may grow meanwhile.
            Source::Folder(folder) => read(&mut folder.open(&parts)?.take(megabytes << 20)),
            Source::Bundle(bundle) => bundle.read_with(&parts, read),
        };
        self.size_at(&parts, megabytes).and_then(read).with_context(|| cannot_read(path))
    }

    pub fn contains(&self, path: &str) -> bool {
        match among_props(path) {
            Some((ours, path)) => ours.contains(&path),
            None => matches!(self.look_up(path), Ok(Some(_))),
        }
    }

    /// The sorted names of the files directly in `folder`, which may be empty for the start.
    pub fn list(&self, folder: &str) -> Vec<String> {
        self.listing(folder).files
    }

    /// The error for a `path` that leads to no file.
    pub fn missing(&self, path: &str) -> Error {
        let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        match path::meant(name, &self.list(folder)) {
            Some(name) => anyhow!("there is no file \"{path}\"; did you mean \"{folder}{name}\"?"),
            None => anyhow!("there is no file \"{path}\""),
        }
    }

    /// The file at `path`, as a message should name it.
    pub fn name_of(&self, path: &str) -> String {
        if among_props(path).is_some() {
            return path.into();
        }
        let inner = self.follow(path).map_or_else(|_| path.into(), |parts| parts.join("/"));
        match &*self.source {
            Source::Folder(folder) => folder.root.join(inner).display().to_string(),
            Source::Bundle(bundle) => format!("{}/{inner}", bundle.name),
        }
    }

    pub fn id(&self, path: &str) -> Result<FileId> {
        match among_props(path) {
            Some((ours, path)) => ours.id(&path),
            None => Ok(FileId(self.number, self.find(path)?)),
        }
    }

    fn follow(&self, path: &str) -> Result<Vec<String>> {
        match &*self.source {
            Source::Folder(it) if !it.is_confined => Ok(path::follow_anywhere(&self.start, path)),
            _ => path::follow(&self.start, path),
        }
    }

    fn listing(&self, folder: &str) -> Listing {
        let list = |parts: Vec<String>| match &*self.source {
            Source::Folder(folder) => folder.list(&parts),
            Source::Bundle(bundle) => bundle.list(&parts),
        };
        self.follow(folder).map(list).unwrap_or_default()
    }

    fn size_at(&self, parts: &[String], megabytes: u64) -> Result<u64> {
        let size = match &*self.source {
            Source::Folder(folder) => folder.open(parts)?.metadata()?.len(),
            Source::Bundle(bundle) => bundle.size(parts),
        };
        ensure!(size <= megabytes << 20, "it is larger than {megabytes} MB");
        Ok(size)
    }

    /// The true path, from the source's top, of the file that `path` means.
    fn find(&self, path: &str) -> Result<Vec<String>> {
        self.look_up(path)?.ok_or_else(|| self.missing(path))
    }

    fn look_up(&self, path: &str) -> Result<Option<Vec<String>>> {
        let decoded = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        for spelling in [path].into_iter().chain((decoded != path).then_some(&*decoded)) {
            let parts = self.follow(spelling)?;
            let found = match &*self.source {
                Source::Folder(folder) => folder.find(&parts).with_context(|| cannot_read(path))?,
                Source::Bundle(bundle) => bundle.find(&parts),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// What the loader of models does without.
#[cfg(feature = "game")]
impl Files {
    /// The folder of a file that the user named, and the file's path in it. Paths may lead anywhere,
    /// so this is not for levels and packs, which come from strangers.
    pub fn around(file: &Path) -> (Self, String) {
        let folder = Folder::new(file.parent().unwrap_or(file), false);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        (Self::new(Source::Folder(folder)), name.into_owned())
    }

    /// What is in the zip at `path`, or in the one folder that is all that it holds.
    pub fn zip(path: &Path) -> Result<Self> {
        let files =
            super::archive::open(path)?.into_iter().map(|(at, it)| (at, Contents::Zipped(it)));
        Ok(Self::new(Source::Bundle(Bundle::new(path.display().to_string(), files))))
    }

    /// Our own `assets/`, which are part of the program.
    pub fn built_in() -> Self {
        use std::sync::LazyLock;

        use include_dir::{Dir, include_dir};

        static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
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

    /// The sorted names of the folders directly in `folder`.
    pub fn folders(&self, folder: &str) -> Vec<String> {
        self.listing(folder).folders
    }

    /// Whether any file on disk that was asked for has since been changed, made or removed. To
    /// load such files again, make a new source: a cache takes those of one source to be constant.
    pub fn has_changed(&self) -> bool {
        matches!(&*self.source, Source::Folder(folder) if folder.has_changed())
    }

    /// The files on disk that were asked for and are there, in no order.
    pub fn found(&self) -> Vec<std::path::PathBuf> {
        match &*self.source {
            Source::Folder(folder) => folder.found(),
            Source::Bundle(_) => Vec::new(),
        }
    }

    /// Whether the existing `file` on disk is among those that were asked for.
    pub fn has_sought(&self, file: &Path) -> bool {
        matches!(&*self.source, Source::Folder(folder) if folder.has_sought(file))
    }
}

/// Our own files and the path in them, if `path` names one of the campaign's props.
#[cfg(feature = "game")]
fn among_props(path: &str) -> Option<(Files, String)> {
    let name = path.strip_prefix("carom:")?;
    Some((Files::built_in(), format!("levels/campaign/props/{name}")))
}

#[cfg(not(feature = "game"))]
fn among_props(_: &str) -> Option<(Files, String)> {
    None
}

pub fn cannot_read(path: &str) -> String {
    format!("cannot read \"{path}\"")
}
