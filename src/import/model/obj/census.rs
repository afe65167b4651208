//! Counts what an OBJ file holds as it streams past, so that too large a one costs no memory.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use anyhow::Result;

use crate::files::{Files, decode};
use crate::import::model::{ModelSize, limits};

/// What follows this much of a name is not kept.
const LONGEST_STATEMENT: usize = 1024;

#[derive(Default)]
pub struct Census {
    /// With no textures.
    pub model_size: ModelSize,
    /// What follows each `mtllib`, and each `usemtl`.
    pub libraries: BTreeSet<String>,
    pub materials: BTreeSet<String>,
    /// The latest `usemtl`, and whether a face has come since the latest break between parts.
    material: Vec<u8>,
    is_in_part: bool,
}

/// A statement that is being read.
#[derive(Default)]
struct Statement {
    initial: u8,
    words: usize,
    last: u8,
    is_in_word: bool,
    is_in_comment: bool,
    /// Only of one that may name a library or a material.
    text: Vec<u8>,
}

impl Census {
    pub fn take(files: &Files, path: &str) -> Result<Self> {
        let (mut census, mut statement) = (Self::default(), Statement::default());
        files.read_with(path, limits::MEGABYTES, |file| {
            let mut file = BufReader::with_capacity(1 << 16, file);
            while census.model_size.check().is_ok() && !file.fill_buf()?.is_empty() {
                for &byte in file.buffer() {
                    if statement.ends_with(byte) {
                        census.count(&mut statement);
                    }
                }
                file.consume(file.buffer().len());
            }
            Ok(())
        })?;
        census.count(&mut statement);
        census.model_size.check()?;
        Ok(census)
    }

    fn count(&mut self, statement: &mut Statement) {
        match statement.initial {
            b'f' if statement.words > 3 => {
                self.model_size.stored_triangles += statement.words - 3;
                self.model_size.drawn_triangles = self.model_size.stored_triangles;
                self.model_size.parts +=
                    usize::from(!std::mem::replace(&mut self.is_in_part, true));
            }
            b'o' | b'g' => self.is_in_part = false,
            b'm' => note(&mut self.libraries, statement.text.strip_prefix(b"mtllib")),
            b'u' if statement.text != self.material => {
                note(&mut self.materials, statement.text.strip_prefix(b"usemtl"));
                self.material.clone_from(&statement.text);
                self.is_in_part = false;
            }
            _ => {}
        }
        (statement.initial, statement.words, statement.is_in_comment) = (0, 0, false);
        statement.text.clear();
    }
}

fn note(names: &mut BTreeSet<String>, name: Option<&[u8]>) {
    let name = name.filter(|_| names.len() < limits::MATERIALS);
    names.extend(name.map(|name| decode(name).trim().to_owned()));
}

impl Statement {
    /// Takes the next byte, and says whether that was its last.
    fn ends_with(&mut self, byte: u8) -> bool {
        match byte {
            // Half of a character of UTF-16.
            0 => return false,
            b'\n' | b'\r' => {
                self.is_in_word = false;
                return self.last != b'\\';
            }
            // A byte order mark.
            0x80.. if self.words == 0 => return false,
            ..=b' ' | b'\\' => self.is_in_word = false,
            b'#' => self.is_in_comment = true,
            _ if self.is_in_word || self.is_in_comment => {}
            _ => {
                self.initial = if self.words == 0 { byte } else { self.initial };
                (self.words, self.is_in_word) = (self.words + 1, true);
            }
        }
        self.last = byte;
        if matches!(self.initial, b'm' | b'u') && self.text.len() < LONGEST_STATEMENT {
            self.text.push(byte);
        }
        false
    }
}
