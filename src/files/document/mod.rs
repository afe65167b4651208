//! RON text that a person wrote: levels, weapons, materials and the like.

mod locate;
mod mistakes;
mod tidy;
mod wording;

use std::fmt;
use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail, ensure};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::files::tokens::{Kind, Token, tokens};
use crate::files::{Files, ListLimits};
pub use wording::unknown;

/// The most items are more than a level can have within its other limits.
const LIMITS: ListLimits = ListLimits { nesting: 24, items: 100_000 };
/// The offending text is quoted up to this many characters.
const QUOTED_LENGTH: usize = 60;

/// Refuses a format version that a reader of versions 1 to `newest` does not know.
pub fn check_version(version: u32, newest: u32) -> Result<()> {
    ensure!(version <= newest, "it is from a newer Carom (format version {version})");
    ensure!(version > 0, "it is damaged (format version 0)");
    Ok(())
}

/// The text of one file. Its errors read ``line 3, column 9, at `radius: -1`: CAUSE``, and the
/// caller adds the file's name.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    /// Whether its bytes were not Unicode, so that its letters are a guess.
    is_guessed: bool,
}

/// Where a mistake is, as the context of its error.
#[derive(Debug)]
struct Place {
    span: Range<usize>,
    words: String,
    /// It was the parser that found it.
    is_syntax: bool,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words)
    }
}

impl Document {
    pub const MAX_MEGABYTES: u64 = 4;

    /// Takes any encoding and line ending that editors save.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let most = Self::MAX_MEGABYTES;
        ensure!(bytes.len() as u64 <= most << 20, "it is larger than {most} MB");
        let is_guessed = str::from_utf8(bytes).is_err() && !bytes.contains(&0);
        let document = Self { text: tidy::text_of(bytes)?, is_guessed };
        match LIMITS.excess(&document.text) {
            Some((span, cause)) => Err(anyhow!(cause).context(document.place(span))),
            None => Ok(document),
        }
    }

    pub fn load(files: &Files, path: &str) -> Result<Self> {
        Self::new(&files.read(path, Self::MAX_MEGABYTES)?)
    }

    /// A warning at the first text whose letters may not be those that its author saw.
    pub fn doubt_of_encoding(&self) -> Option<Error> {
        let is_doubtful = |it: &Token| it.kind == Kind::Text && !self.words(it).is_ascii();
        let text = self.is_guessed.then(|| tokens(&self.text).find(is_doubtful))??;
        let doubt =
            anyhow!("this was read as Windows-1252; if it is wrong, save the file as UTF-8");
        Some(doubt.context(self.place(text.span)))
    }

    /// Parses a struct whose `version` field, which `T` must have too, is from 1 to `newest`.
    /// `Some(…)` may be left out, and so may the inner brackets of `Variant((field: …))`.
    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T> {
        // A newer file will have fields that we do not know, and its version is the better answer.
        if let Some(version) = self.value_of("version").and_then(|text| text.parse().ok()) {
            check_version(version, newest)?;
        }
        if tokens(&self.text).next().is_none() {
            bail!("line 1, column 1: the file is empty");
        }
        let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
        let options = ron::Options::default().with_default_extension(extensions);
        options.from_str(&tidy::without_inner_brackets(&self.text)).map_err(|error| {
            let start = self.blamed(&error);
            if let Some(span) = self.unclosed_text().filter(|span| span.start <= start) {
                return anyhow!("this text has no closing quote").context(self.place(span));
            }
            let cause = wording::explain(&error.code, self.text.split_at(start));
            anyhow!(cause).context(Place { is_syntax: true, ..self.place(start..self.text.len()) })
        })
    }

    /// Parses as [`Self::parse`] does, and gives `build`'s error its place in the text.
    pub fn read<T: DeserializeOwned, U>(
        &self,
        newest: u32,
        build: impl FnOnce(T) -> Result<U>,
    ) -> Result<U> {
        build(self.parse(newest)?).map_err(|error| self.locate(error))
    }

    /// Adds to `error` the place that it is about, which its contexts and its cause narrow down
    /// in turn. `solid 3` leads to the third item of `solids`. Any other words lead to the string
    /// that they quote, or else to the first field that they name.
    pub fn locate(&self, error: Error) -> Error {
        let trail: Vec<_> = error.chain().map(ToString::to_string).collect();
        match locate::find(&self.text, &trail) {
            Some(span) => error.context(self.place(span)),
            None => error,
        }
    }

    /// The name of each field of the outermost struct, and the first token of its value.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut outer = tokens(&self.text).filter(|token| token.depth == 1).peekable();
        std::iter::from_fn(move || {
            loop {
                let name = outer.next()?;
                if outer.next_if(|next| next.kind == Kind::Colon).is_some() {
                    return Some((self.words(&name), self.words(outer.peek()?)));
                }
            }
        })
    }

    pub fn value_of(&self, name: &str) -> Option<&str> {
        self.fields().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    /// Refuses an outermost struct that lacks the field `name`.
    pub fn require(&self, name: &str) -> Result<()> {
        let top = tokens(&self.text).next().map_or(0..0, |token| token.span);
        let missing = || anyhow!(wording::missing(name)).context(self.place(top));
        self.value_of(name).map(drop).ok_or_else(missing)
    }

    /// If the quotes do not pair up, the first string that runs past the end of its line.
    fn unclosed_text(&self) -> Option<Range<usize>> {
        let strings = || tokens(&self.text).filter(|it| it.kind == Kind::Text).map(|it| it.span);
        let last = strings().last().filter(|span| {
            !self.text[span.start + 1..span.end].trim_end_matches('#').ends_with('"')
        })?;
        strings().find(|span| self.text[span.clone()].contains('\n')).or(Some(last))
    }

    /// Where the text that `error` is about starts.
    fn blamed(&self, error: &ron::error::SpannedError) -> usize {
        use ron::Error::*;
        let (start, end) = (self.offset(error.span.start), self.offset(error.span.end));
        match error.code {
            NoSuchStructField { .. } | NoSuchEnumVariant { .. } | DuplicateStructField { .. } => {
                start
            }
            // The parser is at the closing bracket, and the opening one says more.
            MissingStructField { .. } | ExpectedDifferentLength { .. } => {
                let before: Vec<_> = tokens(&self.text[..end]).collect();
                let opens = |it: &&Token| it.kind == Kind::Open;
                let closed = tokens(&self.text).find(|token| token.span.start >= end);
                let depth = closed.map_or(0, |token| token.depth);
                before
                    .iter()
                    .filter(opens)
                    .rfind(|it| it.depth == depth)
                    .map_or(end, |it| it.span.start)
            }
            // The parser has passed the value.
            Message(_) | InvalidValueForType { .. } | IntegerOutOfBounds => {
                let values = tokens(&self.text[..end])
                    .filter(|it| matches!(it.kind, Kind::Word | Kind::Text));
                values.last().map_or(start, |token| token.span.start)
            }
            // The parser takes an `r` for the start of a raw string, and a `#` for an attribute's.
            ExpectedString | ExpectedAttribute => {
                let words = tokens(&self.text).filter(|token| token.kind == Kind::Word);
                let mut before = words.map(|it| it.span).take_while(|span| span.start < end);
                let is_begun = |it: &Range<usize>| it.end > end || self.text[it.clone()] == *"#";
                before.find(is_begun).map_or(end, |span| span.start)
            }
            _ => end,
        }
    }

    fn offset(&self, position: ron::error::Position) -> usize {
        let lines = self.text.split_inclusive('\n').take(position.line - 1);
        let line: usize = lines.map(str::len).sum();
        let column = self.text[line..].char_indices().nth(position.col - 1);
        column.map_or(self.text.len(), |(column, _)| line + column)
    }

    fn words(&self, token: &Token) -> &str {
        &self.text[token.span.clone()]
    }

    fn place(&self, span: Range<usize>) -> Place {
        let before = &self.text[..span.start];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
        let first_line = self.text[span.clone()].lines().next().unwrap_or_default().trim_end();
        let mut letters = first_line.chars().map(|it| if it.is_control() { ' ' } else { it });
        let mut quote: String = letters.by_ref().take(QUOTED_LENGTH).collect();
        quote.extend(letters.next().map(|_| '…'));
        let words = match quote.is_empty() {
            true => format!("line {line}, column {column}"),
            false => format!("line {line}, column {column}, at `{quote}`"),
        };
        Place { span, words, is_syntax: false }
    }
}
