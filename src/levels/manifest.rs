//! Which levels a pack has: those that its `pack.ron` lists, or else those that lie in it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::FileKind;
use super::file_kind::MANIFEST;
use super::sets::{self, SetEntry};
use crate::check::{Locate, length_of, number_of, within};
use crate::files::{Document, Files, has_extension, natural_order};

const VERSION: u32 = 1;
const MAX_LEVELS: usize = 100;
const MAX_NAME_CHARS: usize = 60;
/// Unpacking a zip and zipping the result wraps a pack in one more folder each time.
const MAX_WRAPPINGS: usize = 3;
/// A level nearly always shows what it is within this.
const TELLING_BYTES: u64 = 16 << 10;

/// `pack.ron`, which a pack can do without.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Pack")]
struct Manifest {
    #[serde(rename = "version")]
    _version: u32,
    name: Option<String>,
    author: Option<String>,
    levels: Option<Vec<String>>,
    #[serde(default)]
    sets: Vec<SetEntry>,
}

/// The paths of the pack's levels, of which there is at least one.
pub(super) fn levels(files: &Files) -> Result<Vec<String>> {
    let top = top(files);
    let path = format!("{top}{MANIFEST}");
    let levels =
        if files.contains(&path) { read_file(files, &path).context(path)?.levels } else { None };
    let levels = match levels {
        Some(listed) => listed.iter().map(|level| format!("{top}{level}")).collect(),
        None => lying_in(files, &top),
    };
    if levels.is_empty() {
        let reason = misnamed(files, &top).next().map(|it| format!("; {it}")).unwrap_or_default();
        bail!("it has no level, at its top or in its folder `levels`{reason}");
    }
    within(number_of("levels"), levels.len(), 1..=MAX_LEVELS)?;
    Ok(levels)
}

/// The pack's name and its author, as far as it gives them.
pub(super) fn name_and_author(files: &Files) -> Result<[Option<String>; 2]> {
    let path = format!("{}{MANIFEST}", top(files));
    if !files.contains(&path) {
        return Ok([None, None]);
    }
    let Manifest { name, author, .. } = read_file(files, &path).context(path)?;
    Ok([name, author].map(|words| words.filter(|words| !words.trim().is_empty())))
}

/// The sets that the pack's `pack.ron` gives, if it has one.
pub(super) fn sets(files: &Files) -> Result<Vec<SetEntry>> {
    let path = format!("{}{MANIFEST}", top(files));
    Ok(if files.contains(&path) { read_file(files, &path)?.sets } else { Vec::new() })
}

/// A warning for each file that seems meant to be a part of the pack with these `levels`, but is not.
pub(super) fn strays(files: &Files, levels: &[String]) -> Vec<String> {
    let top = top(files);
    let listed: Vec<_> = levels.iter().filter_map(|path| files.id(path).ok()).collect();
    let is_left_out = |path: &String| files.id(path).is_ok_and(|id| !listed.contains(&id));
    let left_out = lying_in(files, &top).into_iter().filter(is_left_out);
    let left_out = left_out.map(|path| format!("\"{path}\" is not among the levels of {MANIFEST}"));
    misnamed(files, &top).chain(left_out).collect()
}

fn read_file(files: &Files, path: &str) -> Result<Manifest> {
    let beside = files.beside(path)?;
    Document::load(files, path)?.read(VERSION, |manifest: Manifest| {
        for (field, words) in [("name", &manifest.name), ("author", &manifest.author)] {
            let length = words.iter().flat_map(|words| words.chars()).count();
            within(length_of(field), length, 0..=MAX_NAME_CHARS)?;
        }
        if let Some(levels) = &manifest.levels {
            within(number_of("levels"), levels.len(), 1..=MAX_LEVELS)?;
            levels.iter().try_for_each(|level| beside.id(level).map(drop).quoting(level))?;
        }
        sets::check(&manifest.sets)?;
        Ok(manifest)
    })
}

/// The path of the folder where the pack begins, which is empty or ends in a slash.
fn top(files: &Files) -> String {
    let mut top = String::new();
    for _ in 0..MAX_WRAPPINGS {
        let mut folders = files.folders(&top);
        folders.retain(|name| !name.starts_with('.') && name != "__MACOSX");
        let has_ron = near(files, &top).any(|path| has_extension(Path::new(&path), "ron"));
        match &folders[..] {
            [only] if !has_ron && !only.eq_ignore_ascii_case("levels") => {
                top += &format!("{only}/")
            }
            _ => break,
        }
    }
    top
}

/// The paths of the files at the `top` and in its folder `levels`.
fn near(files: &Files, top: &str) -> impl Iterator<Item = String> {
    [top.to_owned(), format!("{top}levels/")].into_iter().flat_map(|folder| {
        // macOS leaves one of these beside each file that it copies to another system's disk.
        let names = files.list(&folder).into_iter().filter(|name| !name.starts_with("._"));
        names.map(move |name| format!("{folder}{name}"))
    })
}

/// The levels there, in the order of their names, with 2 before 10.
fn lying_in(files: &Files, top: &str) -> Vec<String> {
    let is_level = |path: &String| {
        // One that cannot be read says why when it is played.
        has_extension(Path::new(path), "ron")
            && kind_of(files, path).unwrap_or(FileKind::Level) == FileKind::Level
    };
    let mut levels: Vec<_> = near(files, top).filter(is_level).take(MAX_LEVELS + 1).collect();
    levels.sort_by_cached_key(|path| natural_order(path));
    levels
}

fn kind_of(files: &Files, path: &str) -> Result<FileKind> {
    let start = Document::new(&files.read_start(path, Document::MAX_MEGABYTES, TELLING_BYTES)?)?;
    match FileKind::evident(path, &start) {
        Some(FileKind::Level) => Ok(FileKind::Level),
        _ => Ok(FileKind::of(path, &Document::load(files, path)?)),
    }
}

/// Notepad adds `.txt` to a name, and Windows then hides it.
fn misnamed(files: &Files, top: &str) -> impl Iterator<Item = String> {
    let paths = near(files, top).filter(|path| path.to_lowercase().ends_with(".ron.txt"));
    paths.map(|path| format!("\"{path}\" is ignored until the .txt is taken off its name"))
}
