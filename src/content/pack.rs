//! Levels and all that they need: a zip, a folder, or one level file among its neighbours.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{Document, Files, Looks, Origin, Stage, archive, level_file};
use crate::physics::within;
use crate::store;

const MANIFEST: &str = "pack.ron";
const VERSION: u32 = 1;
const MAX_LEVELS: usize = 100;

/// `pack.ron`, which a pack can do without.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Pack")]
struct Manifest {
    #[serde(rename = "version")]
    _version: u32,
    name: Option<String>,
    levels: Option<Vec<String>>,
}

/// The levels are read only when they are asked for.
#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    /// Their paths, in order. There is at least one.
    pub levels: Vec<String>,
    /// See [`Origin::source`].
    source: Option<String>,
    files: Files,
    /// Those on disk, which for a zip is only itself.
    watched: Files,
    /// The text of a lone level. The user named it, so unlike `files` it may be a link or a pipe.
    lone: Option<Document>,
}

/// What a RON file holds, going by its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Level,
    Manifest,
    Weapons,
    Material,
}

impl FileKind {
    pub fn of(path: &str, document: &Document) -> Self {
        let has = |fields: &[&str]| fields.iter().any(|it| document.value_of(it).is_some());
        match path.rsplit(['/', '\\']).next() {
            Some(name) if name.eq_ignore_ascii_case(MANIFEST) => Self::Manifest,
            _ if has(&["time_limit", "start", "targets", "solids", "room", "name"]) => Self::Level,
            _ if has(&["weapons"]) => Self::Weapons,
            _ if has(&["texture", "diffuse", "techniques", "passes"]) => Self::Material,
            _ if document.value_of("version") == Some("1") => Self::Material,
            // It is likely to be a broken one.
            _ => Self::Level,
        }
    }
}

impl Pack {
    /// The second campaign.
    pub fn built_in() -> Self {
        const FOLDER: &str = "levels/campaign";
        let files = Files::built_in();
        let levels = files.list(FOLDER).iter().map(|name| format!("{FOLDER}/{name}")).collect();
        Self {
            name: "Campaign".into(),
            levels,
            source: None,
            watched: files.clone(),
            files,
            lone: None,
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_among(path, &Self::neighbours(path))
    }

    /// The files on disk that opening `path` may read, to be watched for changes.
    pub fn neighbours(path: &Path) -> Files {
        Files::folder(if path.is_dir() { path } else { path.parent().unwrap_or(path) })
    }

    /// As [`Self::open`], given its [`Self::neighbours`].
    pub fn open_among(path: &Path, neighbours: &Files) -> Result<Self> {
        let source = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // Asking for a file is what has it watched.
        neighbours.contains(&source);
        let (levels, files) = (vec![source.clone()], neighbours.clone());
        let pack =
            Self { name, levels, source: Some(source), watched: files.clone(), files, lone: None };
        if path.is_dir() || is_zip(path) {
            let files = if path.is_dir() { Ok(neighbours.clone()) } else { archive::unpack(path) };
            return (files.and_then(|files| Self { files, ..pack }.with_its_levels()))
                .with_context(|| format!("cannot load the pack {}", path.display()));
        }
        let read =
            || Document::new(&store::read_bytes(File::open(path)?, Document::MAX_MEGABYTES)?);
        let lone = read().with_context(|| format!("cannot load the level {}", path.display()))?;
        Ok(Self { lone: Some(lone), ..pack })
    }

    /// Those of the pack or level called `name` in `folder`, if it is there.
    fn files_named(folder: &Path, name: &str) -> Option<Files> {
        let path = folder.join(Path::new(name).file_name()?);
        (path.is_file() || path.is_dir()).then(|| Some(Self::open(&path).ok()?.files))?
    }

    /// The text, if this is no more than one file.
    pub fn lone(&self) -> Option<&Document> {
        self.lone.as_ref()
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Its [`Self::neighbours`].
    pub fn watched(&self) -> &Files {
        &self.watched
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        (0..self.levels.len()).find(|&index| self.id(index) == id)
    }

    /// What the level at `index` is known by in saved files, and for our own on the command line.
    pub fn id(&self, index: usize) -> String {
        let path = &self.levels[index];
        match (&self.source, &self.lone) {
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
    pub fn stage(&self, index: usize) -> Result<Stage> {
        self.read(index, self.source.is_some())
    }

    /// The same, but it opens only the files that bear on play.
    pub fn outline(&self, index: usize) -> Result<Stage> {
        self.read(index, false)
    }

    fn read(&self, index: usize, opens_all: bool) -> Result<Stage> {
        let path = &self.levels[index];
        let read = || {
            let (document, files) = match &self.lone {
                Some(document) => (document.clone(), self.files.clone()),
                None => (self.document(path)?, self.files.beside(path)?),
            };
            let origin =
                Origin { source: self.source.clone(), level: path.clone(), files: Some(files) };
            let stage = level_file::read(&document, origin)?;
            if opens_all {
                level_file::check_files(&stage.looks).map_err(|error| document.locate(error))?;
            }
            anyhow::Ok(stage)
        };
        read().with_context(|| format!("cannot load the level {}", self.files.name_of(path)))
    }

    fn document(&self, path: &str) -> Result<Document> {
        Document::new(&self.files.read(path, Document::MAX_MEGABYTES)?)
    }

    fn with_its_levels(mut self) -> Result<Self> {
        let mut listed = None;
        if self.files.contains(MANIFEST) {
            let check = |manifest: Manifest| {
                let length = manifest.name.iter().flat_map(|name| name.chars()).count();
                within("the length of name", length, 0..=60)?;
                manifest.levels.iter().flatten().try_for_each(|it| self.files.id(it).map(drop))?;
                Ok(manifest)
            };
            let read = self.document(MANIFEST).and_then(|document| document.read(VERSION, check));
            let manifest = read.context(MANIFEST)?;
            self.name = manifest.name.unwrap_or(self.name);
            listed = manifest.levels;
        }
        self.levels = listed.unwrap_or_else(|| self.unlisted_levels());
        ensure!(!self.levels.is_empty(), "it has no level, at its top or in its folder `levels`");
        within("the number of levels", self.levels.len(), 1..=MAX_LEVELS)?;
        Ok(self)
    }

    /// In the order of their names, with 2 before 10.
    fn unlisted_levels(&self) -> Vec<String> {
        let inner = self.files.list("levels").into_iter().map(|name| format!("levels/{name}"));
        let is_level = |path: &String| {
            let kind = || self.document(path).map(|document| FileKind::of(path, &document));
            has_extension(Path::new(path), "ron")
                && kind().unwrap_or(FileKind::Level) == FileKind::Level
        };
        let all = self.files.list("").into_iter().chain(inner);
        let mut levels: Vec<_> = all.filter(is_level).take(MAX_LEVELS + 1).collect();
        levels.sort_by_cached_key(|path| natural_order(path));
        levels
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

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// A key to sort names by, in which case is ignored and numbers count by their values.
pub fn natural_order(name: &str) -> String {
    let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = |run: &[u8]| match (String::from_utf8_lossy(run), run[0].is_ascii_digit()) {
        (digits, true) => format!("{digits:0>20}"),
        (words, false) => words.to_lowercase(),
    };
    runs.map(padded).collect()
}
