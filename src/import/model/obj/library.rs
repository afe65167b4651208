//! Finds the MTL files that a model names, and the files that they name.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use super::mtl::{self, Mtl};
use super::notices::Notices;
use crate::files::{FileId, Files, decode};
use crate::import::model::limits;

/// The most that all of one model's libraries may take together.
const MAX_MEGABYTES: u64 = 64;
/// The most libraries that are looked for, since each takes a search of the disk.
const MAX_PATHS: usize = 1000;
/// Once `mtllib` statements have given this many materials in all, a repeated one is ignored.
const MAX_NAMES: usize = 500_000;

/// The materials of all the libraries that a model has named so far.
#[derive(Default)]
pub struct Libraries {
    pub materials: Vec<Mtl>,
    /// For each material, where its paths start.
    pub folders: Vec<Files>,
    /// A name means the material of the library that was named last.
    by_name: HashMap<String, usize>,
    /// The materials of each `mtllib` statement. Some exporters repeat it for each object.
    statements: HashMap<String, Vec<Range<usize>>>,
    files: HashMap<FileId, Range<usize>>,
    /// What has been spent of each limit.
    paths: usize,
    names: usize,
    bytes: usize,
}

impl Libraries {
    /// Adds those of an `mtllib` statement.
    pub fn read(&mut self, files: &Files, statement: &str, notices: &mut Notices) {
        if !self.statements.contains_key(statement) && self.paths <= MAX_PATHS {
            let found = self.read_files(files, statement, notices);
            self.statements.insert(statement.into(), found);
        } else if self.names > MAX_NAMES {
            return;
        }
        let indices = self.statements.get(statement).into_iter().flatten().cloned().flatten();
        self.names += indices.clone().count();
        self.by_name.extend(indices.map(|it| (self.materials[it].name.clone(), it)));
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    fn read_files(
        &mut self,
        files: &Files,
        statement: &str,
        notices: &mut Notices,
    ) -> Vec<Range<usize>> {
        // It is one name with spaces in it, or several names.
        let whole = statement.trim_matches('"');
        let names = || whole.split(' ').filter(|it| !it.is_empty()).take(MAX_PATHS + 1);
        let is_several = !files.contains(whole) && names().any(|path| files.contains(path));
        let mut found = Vec::new();
        for path in if is_several { names().collect() } else { vec![whole] } {
            self.paths += 1;
            if self.paths > MAX_PATHS {
                notices.add(format!("libraries after the first {MAX_PATHS} are left out"));
                break;
            }
            match self.read_once(files, find(files, path).unwrap_or(path), notices) {
                Ok(indices) if found.contains(&indices) => {}
                Ok(indices) => found.push(indices),
                Err(error) => notices.add(format!("materials are left out: {error:#}")),
            }
        }
        found
    }

    fn read_once(
        &mut self,
        files: &Files,
        path: &str,
        notices: &mut Notices,
    ) -> Result<Range<usize>> {
        let (id, first) = (files.id(path)?, self.materials.len());
        if let Some(known) = self.files.get(&id) {
            return Ok(known.clone());
        }
        let outcome = self.read_file(files, path, notices);
        self.files.insert(id, first..self.materials.len());
        outcome.map(|()| first..self.materials.len())
    }

    fn read_file(&mut self, files: &Files, path: &str, notices: &mut Notices) -> Result<()> {
        let (size, most) = (files.size(path, MAX_MEGABYTES)? as usize, MAX_MEGABYTES << 20);
        limits::spend("bytes of libraries", &mut self.bytes, size, most as usize)?;
        let bytes = files.read(path, MAX_MEGABYTES)?;
        let found = mtl::parse(&decode(&bytes).0, path, self.materials.len(), notices)?;
        self.folders.extend(std::iter::repeat_n(files.beside(path)?, found.len()));
        self.materials.extend(found);
        Ok(())
    }
}

/// The file that a statement means. A path from the author's own disk is looked for by its last
/// parts, which also passes over options that we do not know.
pub fn find<'a>(files: &Files, statement: &'a str) -> Option<&'a str> {
    let after =
        |marks: &'static [char]| statement.match_indices(marks).map(|(at, _)| &statement[at + 1..]);
    let tails = [statement].into_iter().chain(after(&[' ', '\t'])).chain(after(&['/', '\\']));
    tails.take(64).map(|path| path.trim_matches('"')).find(|path| files.contains(path))
}
