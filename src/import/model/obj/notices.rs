//! What is left out of an OBJ file, for its user to be told.

use std::collections::BTreeSet;
use std::fmt::Display;

/// Odd lines after these are only counted.
const MAX_LINES: usize = 10;

#[derive(Default)]
pub struct Notices {
    lines: Vec<String>,
    more_lines: usize,
    others: BTreeSet<String>,
}

impl Notices {
    /// It is told once, however often it is added.
    pub fn add(&mut self, notice: impl Into<String>) {
        self.others.insert(notice.into());
    }

    pub fn add_line(&mut self, notice: impl Display) {
        match self.lines.len() {
            MAX_LINES => self.more_lines += 1,
            _ => self.lines.push(notice.to_string()),
        }
    }

    pub fn into_list(self) -> impl Iterator<Item = String> {
        let rest = (self.more_lines > 0).then(|| format!("{} more such lines", self.more_lines));
        self.lines.into_iter().chain(rest).chain(self.others)
    }
}
