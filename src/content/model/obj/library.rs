//! MTL files as exporters write them.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, anyhow};

use super::text::number;
use crate::content::files::{FileId, Files};
use crate::content::model::limits;
use crate::store;

/// For all of one model's libraries together.
const MAX_MEGABYTES: u64 = 64;
/// Each takes a search of the disk.
const MOST_STATEMENTS: usize = 1000;
/// As tobj and we spell them. Exporters use any case.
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
    /// Some exporters name the library again for each object.
    statements: HashSet<String>,
    files: HashSet<FileId>,
    bytes: usize,
}

impl Libraries {
    /// Adds those of an `mtllib` statement, and returns their indices by name, counted from the
    /// first that is new.
    pub fn read(
        &mut self,
        files: &Files,
        statement: &str,
        notice: impl Fn(String),
    ) -> HashMap<String, usize> {
        let first = self.materials.len();
        if self.statements.len() == MOST_STATEMENTS {
            notice(format!("libraries after the first {MOST_STATEMENTS} are left out"));
        } else if self.statements.insert(statement.into()) {
            // It is one name with spaces in it, or several names.
            let whole = statement.trim_matches('"');
            let names = || whole.split(' ').filter(|it| !it.is_empty()).take(MOST_STATEMENTS);
            let is_several = !files.contains(whole) && names().any(|path| files.contains(path));
            for path in if is_several { names().collect() } else { vec![whole] } {
                if let Err(error) = self.read_file(files, find(files, path).unwrap_or(path)) {
                    notice(format!("materials are left out: {error:#}"));
                }
            }
        }
        self.materials[first..].iter().map(|it| it.name.clone()).zip(0..).collect()
    }

    fn read_file(&mut self, files: &Files, path: &str) -> Result<()> {
        if !self.files.insert(files.id(path)?) {
            return Ok(());
        }
        let (size, most) = (files.size(path, MAX_MEGABYTES)? as usize, MAX_MEGABYTES << 20);
        limits::spend("bytes of libraries", &mut self.bytes, size, most as usize)?;
        let text = store::decode(&files.read(path, MAX_MEGABYTES)?);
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
/// file, or a grey given as one number.
fn tidied(line: &str) -> Option<String> {
    let (key, rest) = line.trim().split_once(char::is_whitespace)?;
    let known = COLORS.into_iter().chain(NUMBERS).chain(OTHERS);
    let key = known.into_iter().find(|it| it.eq_ignore_ascii_case(key))?;
    if OTHERS.contains(&key) {
        return Some(format!("{key} {}", rest.trim()));
    }
    let numbers: Vec<_> = rest.split('#').next()?.split_whitespace().take(3).map(number).collect();
    match &numbers[..] {
        [] => None,
        [grey] if COLORS.contains(&key) => Some(format!("{key} {grey} {grey} {grey}")),
        _ => Some(format!("{key} {}", numbers.join(" "))),
    }
}

/// The path in a statement, which may have options before it and spaces in it. A path from the
/// author's own disk is looked for by its last parts.
pub fn find<'a>(files: &Files, statement: &'a str) -> Option<&'a str> {
    let after =
        |marks: &'static [char]| statement.match_indices(marks).map(|(at, _)| &statement[at + 1..]);
    let tails = [statement].into_iter().chain(after(&[' ', '\t'])).chain(after(&['/', '\\']));
    tails.take(64).map(|path| path.trim_matches('"')).find(|path| files.contains(path))
}
