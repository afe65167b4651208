//! Levels and all that they need: a zip, a folder, or one level file among its neighbours.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};

use super::file_kind::MANIFEST;
use super::{LevelSet, LoadedLevel, Looks, Origin, level_file, manifest, sets};
use crate::files::{Document, Files, has_extension};
use crate::store;

const TRIALS: &str = "levels/trials";

/// The levels are read only when they are asked for.
#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    pub author: Option<String>,
    /// Their paths, in order. There is at least one.
    pub levels: Vec<String>,
    /// They cover all the levels, unless there are none.
    pub sets: Vec<LevelSet>,
    /// Where it was opened; `None` for the campaign and the trials.
    pub path: Option<PathBuf>,
    files: Files,
    /// Its files on disk, which for a zip is only itself.
    watched: Files,
    /// The text of a lone level. The user named it, so unlike `files` it may be a link or a pipe.
    lone: Option<Document>,
}

impl Pack {
    /// The second campaign.
    pub fn built_in() -> Self {
        const FOLDER: &str = "levels/campaign";
        let files = Files::built_in();
        let levels = files.list(FOLDER).iter().map(|name| format!("{FOLDER}/{name}")).collect();
        Self::new("Campaign".into(), levels, None, files)
    }

    /// The bank-shot trials.
    pub fn trials() -> Self {
        let files = Files::built_in();
        let names =
            files.list(TRIALS).into_iter().filter(|it| it.ends_with(".ron") && it != MANIFEST);
        let levels: Vec<_> = names.map(|name| format!("{TRIALS}/{name}")).collect();
        let entries =
            files.beside(&format!("{TRIALS}/{MANIFEST}")).and_then(|it| manifest::sets(&it));
        let sets = sets::group(&entries.expect("built-in levels are tested"), &levels);
        Self { sets, ..Self::new("Trials".into(), levels, None, files) }
    }

    pub fn is_trials(&self) -> bool {
        self.path.is_none() && self.levels.iter().all(|path| path.starts_with(TRIALS))
    }

    pub fn set_of(&self, index: usize) -> Option<&LevelSet> {
        self.sets.iter().find(|set| set.levels.contains(&index))
    }

    fn new(name: String, levels: Vec<String>, path: Option<PathBuf>, files: Files) -> Self {
        Self {
            name,
            author: None,
            levels,
            path,
            watched: files.clone(),
            files,
            sets: Vec::new(),
            lone: None,
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_among(path, &Self::neighbours(path))
    }

    /// The files on disk that opening `path` may read, to be watched for changes.
    pub(super) fn neighbours(path: &Path) -> Files {
        Files::folder(if path.is_dir() { path } else { path.parent().unwrap_or(path) })
    }

    /// As [`Self::open`], given its [`Self::neighbours`].
    pub(super) fn open_among(path: &Path, neighbours: &Files) -> Result<Self> {
        let source = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // Asking for a file is what has it watched.
        neighbours.contains(&source);
        let pack = Self::new(name, vec![source.clone()], Some(path.into()), neighbours.clone());
        let is_pack = path.is_dir() || is_zip(path);
        let open = || {
            if !is_pack {
                let bytes = store::read_bytes(File::open(path)?, Document::MAX_MEGABYTES)?;
                return Ok(Self { lone: Some(Document::new(&bytes)?), ..pack });
            }
            let files = if path.is_dir() { pack.files } else { Files::zip(path)? };
            let (levels, [name, author]) =
                (manifest::levels(&files)?, manifest::name_and_author(&files)?);
            let sets = sets::group(&manifest::sets(&files)?, &levels);
            Ok(Self { name: name.unwrap_or(pack.name), author, levels, sets, files, ..pack })
        };
        // Our own words for a missing file name the one that may have been meant.
        let explain = |error: Error| match path.try_exists() {
            Ok(false) => neighbours.missing(&source),
            _ => error,
        };
        let noun = if is_pack { "pack" } else { "level" };
        open()
            .map_err(explain)
            .with_context(|| format!("cannot load the {noun} {}", path.display()))
    }

    /// The files of the pack or level called `name` in `folder`, if it is there.
    fn files_named(folder: &Path, name: &str) -> Option<Files> {
        let path = folder.join(Path::new(name).file_name()?);
        (path.is_file() || path.is_dir()).then(|| Some(Self::open(&path).ok()?.files))?
    }

    /// Its title and its author, in a line. `None` for one of ours, and for a lone level.
    pub fn credit(&self) -> Option<String> {
        (self.path.is_some() && self.lone.is_none())
            .then(|| credit(&self.name, self.author.as_deref()))
    }

    /// That of the folder or zip at `path`, if its `pack.ron` gives any. No level is read.
    pub fn credit_at(path: &Path) -> Option<String> {
        let files = if path.is_dir() { Files::folder(path) } else { Files::zip(path).ok()? };
        let [name, author] =
            manifest::name_and_author(&files).ok().filter(|it| *it != [None, None])?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Some(credit(name.as_deref().unwrap_or(&stem), author.as_deref()))
    }

    /// The text, if this is no more than one file.
    pub fn lone(&self) -> Option<&Document> {
        self.lone.as_ref()
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// See [`Origin::source`].
    pub fn source(&self) -> Option<String> {
        Some(self.path.as_ref()?.file_name().unwrap_or_default().to_string_lossy().into())
    }

    /// The files on disk that it has read.
    pub fn watched(&self) -> &Files {
        &self.watched
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        (0..self.levels.len()).find(|&index| self.id(index) == id)
    }

    /// What the level at `index` is known by in saved files, and for our own on the command line.
    pub fn id(&self, index: usize) -> String {
        let path = &self.levels[index];
        match (self.source(), &self.lone) {
            (None, _) => {
                let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".ron");
                name.trim_start_matches(|it: char| it.is_ascii_digit() || it == '-').into()
            }
            (Some(source), None) => format!("{source}/{path}"),
            (Some(source), Some(_)) => format!("/{source}"),
        }
    }

    /// Reads and checks the level at `index`, and the files that it names unless they are ours, which
    /// a test checks.
    pub fn load(&self, index: usize) -> Result<LoadedLevel> {
        self.read(index, self.path.is_some())
    }

    /// The same, but it opens only the files that bear on play.
    pub fn outline(&self, index: usize) -> Result<LoadedLevel> {
        self.read(index, false)
    }

    /// As [`Self::load`], with warnings of what is doubtful; or all the mistakes that can be found.
    pub fn review(&self, index: usize) -> Result<(LoadedLevel, Vec<String>), Vec<Error>> {
        let (document, origin) = self.text(index).map_err(|it| vec![self.blame(index, it)])?;
        (level_file::review(&document, origin))
            .map_err(|all| all.into_iter().map(|it| self.blame(index, it)).collect())
    }

    /// A warning for each file that seems meant to be a part of it, but is not.
    pub fn warnings(&self) -> Vec<String> {
        if self.lone.is_some() { Vec::new() } else { manifest::strays(&self.files, &self.levels) }
    }

    fn read(&self, index: usize, opens_all: bool) -> Result<LoadedLevel> {
        let read = |(document, origin)| level_file::read(&document, origin, opens_all);
        self.text(index).and_then(read).map_err(|error| self.blame(index, error))
    }

    fn text(&self, index: usize) -> Result<(Document, Origin)> {
        let path = &self.levels[index];
        let (document, files) = match &self.lone {
            Some(document) => (document.clone(), self.files.clone()),
            None => (Document::load(&self.files, path)?, self.files.beside(path)?),
        };
        let source = self.source();
        Ok((document, Origin { source, level: path.clone(), files: Some(files) }))
    }

    fn blame(&self, index: usize, error: Error) -> Error {
        error.context(format!("cannot load the level {}", self.files.name_of(&self.levels[index])))
    }
}

impl Looks {
    /// Looks for the files of stored looks, in each of `folders` in turn.
    pub fn find_files<'a>(all: impl IntoIterator<Item = &'a mut Self>, folders: &[&Path]) {
        let mut opened = HashMap::new();
        let origins = all.into_iter().filter_map(|looks| looks.origin.as_mut());
        for origin in origins.filter(|origin| origin.files.is_none()) {
            let top = opened.entry(origin.source.clone()).or_insert_with(|| match &origin.source {
                None => Some(Files::built_in()),
                Some(name) => folders.iter().find_map(|folder| Pack::files_named(folder, name)),
            });
            origin.files = top.as_ref().and_then(|top| top.beside(&origin.level).ok());
        }
    }
}

fn credit(name: &str, author: Option<&str>) -> String {
    author.map_or(name.into(), |author| format!("{name}, by {author}"))
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}
