//! Where frames go: one file, numbered files, or standard output.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::parse::misuse;
use crate::store::Output;

#[derive(Clone, Copy, Debug)]
pub struct Destination<'a> {
    pub kind: Output,
    pub name: &'a Path,
    /// Whether the last run of `#` in the name stands for each frame's number.
    pub is_sequence: bool,
}

impl Destination<'_> {
    pub fn is_stdout(&self) -> bool {
        self.name == Path::new("-")
    }

    /// The file of the frame at `index`. Frames are numbered from 1.
    pub fn path(&self, index: u32) -> PathBuf {
        self.numbered(index + 1).unwrap_or_else(|| self.name.into())
    }

    /// Refuses to take `count` frames if that would lose any of them, or anything else. A texture
    /// is a picture too, so its kind does not protect it, and `is_input` must.
    pub fn check(&self, count: u32, is_input: impl Fn(&Path) -> bool) -> Result<()> {
        let noun = self.kind.noun;
        if self.is_stdout() {
            let advice = format!("a terminal cannot show a {noun}; pipe it, or name a file");
            ensure!(!io::stdout().is_terminal(), misuse(advice));
            return Ok(());
        }
        let ending = self.kind.endings[0];
        let advice = format!("each {noun} needs a name of its own, as in f-###.{ending}");
        ensure!(count == 1 || self.numbered(1).is_some(), misuse(advice));
        for path in (0..count).map(|index| self.path(index)) {
            self.kind.check(&path)?;
            let refusal = |cause| format!("{}: {cause}", self.kind.cannot_write(&path));
            ensure!(path.with_file_name(".").is_dir(), refusal("there is no such folder"));
            ensure!(!is_input(&path), refusal("it is one of the files that are drawn"));
        }
        Ok(())
    }

    /// Whether both would write a frame to one place. Names that differ in their padding meet later on.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let place = |it: &Self, index| {
            let path = it.path(index);
            if it.is_stdout() {
                return Some(path);
            }
            let in_folder =
                || Some(path.with_file_name(".").canonicalize().ok()?.join(path.file_name()?));
            path.canonicalize().ok().or_else(in_folder)
        };
        let meet = |index| place(self, index).is_some_and(|it| Some(it) == place(other, index));
        meet(0) || meet(999_999_999)
    }

    pub fn write(&self, index: u32, contents: &[u8]) -> Result<()> {
        if !self.is_stdout() {
            return self.kind.write(&self.path(index), contents);
        }
        let mut out = io::stdout().lock();
        out.write_all(contents)?;
        Ok(out.flush()?)
    }

    fn numbered(&self, number: u32) -> Option<PathBuf> {
        let name = self.name.file_name().filter(|_| self.is_sequence)?.to_str()?;
        let (marked, after) = name.split_at(name.rfind('#')? + 1);
        let before = marked.trim_end_matches('#');
        let digits = marked.len() - before.len();
        Some(self.name.with_file_name(format!("{before}{number:0digits$}{after}")))
    }
}
