//! MTL files as exporters write them.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Result, anyhow};

use super::text::number;
use crate::files::{FileId, Files, decode};
use crate::import::model::limits;

/// The most that all of one model's libraries may take together.
const MAX_MEGABYTES: u64 = 64;
/// The most libraries that are looked for, since each takes a search of the disk.
const MAX_PATHS: usize = 1000;
/// Once `mtllib` statements have given this many materials in all, a repeated one is ignored.
const MAX_NAMES: usize = 500_000;
/// Keywords, as tobj and we spell them. Exporters use any case.
const COLORS: [&str; 4] = ["Ka", "Kd", "Ks", "Ke"];
const NUMBERS: [&str; 5] = ["Ns", "Ni", "d", "Tr", "illum"];
const OTHERS: [&str; 8] =
    ["newmtl", "map_Kd", "map_Ks", "map_Ke", "map_d", "map_Bump", "bump", "norm"];

/// The materials of all the libraries that a model has named so far.
#[derive(Default)]
pub struct Libraries {
    pub materials: Vec<tobj::Material>,
    /// For each material, where its paths start.
    pub folders: Vec<Files>,
    /// The materials of each `mtllib` statement. Some exporters repeat it for each object.
    statements: HashMap<String, Vec<Range<usize>>>,
    files: HashMap<FileId, Range<usize>>,
    /// What has been spent of each limit.
    paths: usize,
    names: usize,
    bytes: usize,
}

impl Libraries {
    /// Adds those of an `mtllib` statement, and returns their indices by name.
    pub fn read(
        &mut self,
        files: &Files,
        statement: &str,
        notice: impl Fn(String),
    ) -> HashMap<String, usize> {
        if !self.statements.contains_key(statement) && self.paths <= MAX_PATHS {
            let found = self.read_files(files, statement, notice);
            self.statements.insert(statement.into(), found);
        } else if self.names > MAX_NAMES {
            return HashMap::new();
        }
        let indices = self.statements.get(statement).into_iter().flatten().cloned().flatten();
        self.names += indices.clone().count();
        indices.map(|it| (self.materials[it].name.clone(), it)).collect()
    }

    fn read_files(
        &mut self,
        files: &Files,
        statement: &str,
        notice: impl Fn(String),
    ) -> Vec<Range<usize>> {
        // It is one name with spaces in it, or several names.
        let whole = statement.trim_matches('"');
        let names = || whole.split(' ').filter(|it| !it.is_empty()).take(MAX_PATHS + 1);
        let is_several = !files.contains(whole) && names().any(|path| files.contains(path));
        let mut found = Vec::new();
        for path in if is_several { names().collect() } else { vec![whole] } {
            self.paths += 1;
            if self.paths > MAX_PATHS {
                notice(format!("libraries after the first {MAX_PATHS} are left out"));
                break;
            }
            match self.read_once(files, find(files, path).unwrap_or(path)) {
                Ok(indices) if found.contains(&indices) => {}
                Ok(indices) => found.push(indices),
                Err(error) => notice(format!("materials are left out: {error:#}")),
            }
        }
        found
    }

    fn read_once(&mut self, files: &Files, path: &str) -> Result<Range<usize>> {
        let (id, first) = (files.id(path)?, self.materials.len());
        if let Some(known) = self.files.get(&id) {
            return Ok(known.clone());
        }
        let outcome = self.read_file(files, path);
        self.files.insert(id, first..self.materials.len());
        outcome.map(|()| first..self.materials.len())
    }

    fn read_file(&mut self, files: &Files, path: &str) -> Result<()> {
        let (size, most) = (files.size(path, MAX_MEGABYTES)? as usize, MAX_MEGABYTES << 20);
        limits::spend("bytes of libraries", &mut self.bytes, size, most as usize)?;
        let bytes = files.read(path, MAX_MEGABYTES)?;
        let (text, _) = decode(&bytes);
        let (mut tidy, mut count) = (String::new(), self.materials.len());
        for line in text.split(['\r', '\n']).filter_map(tidied) {
            let more = usize::from(line.starts_with("newmtl "));
            limits::spend("materials", &mut count, more, limits::MATERIALS)?;
            tidy.extend([&line, "\n"]);
        }
        let parsed = tobj::load_mtl_buf(&mut tidy.as_bytes());
        let (found, _) = parsed.map_err(|error| anyhow!("\"{path}\": {error}"))?;
        self.folders.extend(std::iter::repeat_n(files.beside(path)?, found.len()));
        self.materials.extend(found);
        Ok(())
    }
}

/// `None` for a line that we have no use for. tobj would refuse a whole library for a map with no
/// file, and panics at a colour of fewer than three numbers.
fn tidied(line: &str) -> Option<String> {
    let (key, rest) = line.trim().split_once(char::is_whitespace)?;
    let key =
        COLORS.into_iter().chain(NUMBERS).chain(OTHERS).find(|it| it.eq_ignore_ascii_case(key))?;
    if OTHERS.contains(&key) {
        return Some(format!("{key} {}", rest.trim()));
    }
    let words = rest.split('#').next()?.split_whitespace();
    let mut numbers: Vec<_> = words.map(number).filter(|it| !it.is_empty()).take(3).collect();
    let last = numbers.last()?.clone();
    if COLORS.contains(&key) {
        numbers.resize(3, last);
    }
    Some(format!("{key} {}", numbers.join(" ")))
}

/// The path in a statement, which may have options before it and spaces in it. A path from the
/// author's own disk is looked for by its last parts.
pub fn find<'a>(files: &Files, statement: &'a str) -> Option<&'a str> {
    let after =
        |marks: &'static [char]| statement.match_indices(marks).map(|(at, _)| &statement[at + 1..]);
    let tails = [statement].into_iter().chain(after(&[' ', '\t'])).chain(after(&['/', '\\']));
    tails.take(64).map(|path| path.trim_matches('"')).find(|path| files.contains(path))
}
