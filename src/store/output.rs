//! Files that the user names for a command to write.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::disk::{read_start, replace};
use crate::files::has_extension;

/// A kind of output. It may replace an earlier one of its kind, and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub noun: &'static str,
    /// A name has one of these, or none at all.
    pub endings: &'static [&'static str],
    /// A file of this kind starts with one of these.
    pub signatures: &'static [&'static [u8]],
}

impl Output {
    /// Refuses a `path` that this may not be written to. It changes nothing.
    pub fn check(self, path: &Path) -> Result<()> {
        let check = || {
            ensure!(!path.is_dir(), "it is a folder");
            let start = read_start(path)?;
            // An empty file, or one that was cut in mid-signature, has nothing to lose.
            let is_own = |it: &&[u8]| start.starts_with(it) || it.starts_with(&start);
            ensure!(self.signatures.iter().any(is_own), "a file of another kind has that name");
            let is_device = path.exists() && !path.is_file();
            let is_named_so = self.endings.iter().any(|ending| has_extension(path, ending));
            ensure!(
                is_named_so || is_device || path.extension().is_none(),
                "its name must end in .{}",
                self.endings.join(" or .")
            );
            Ok(())
        };
        check().with_context(|| self.cannot_write(path))
    }

    /// Replaces the file at `path` wholly or not at all, if [`Self::check`] allows.
    pub fn write(self, path: &Path, contents: &[u8]) -> Result<()> {
        self.check(path)?;
        replace(path, contents).with_context(|| self.cannot_write(path))
    }

    pub fn cannot_write(self, path: &Path) -> String {
        format!("cannot write the {} {}", self.noun, path.display())
    }
}
