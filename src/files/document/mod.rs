//! RON text that a person wrote: levels, weapons, materials and the like.

mod excerpt;
mod review;
mod syntax;
mod tidy;
mod tree;
mod wording;

use std::ops::Range;

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use serde::de::DeserializeOwned;

pub use excerpt::Excerpt;

use super::tokens::{self, Kind, Token, tokens};
use super::{Files, ListLimits};
use crate::check::{Checked, Diagnostic, Step};
use tree::Node;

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
    encoding: &'static Encoding,
}

impl Document {
    pub const MAX_MEGABYTES: u64 = 4;

    /// Takes any encoding and line ending that editors save.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let most = Self::MAX_MEGABYTES;
        ensure!(bytes.len() as u64 <= most << 20, "it is larger than {most} MB");
        let (text, encoding) = tidy::text_of(bytes)?;
        let document = Self { text, encoding };
        match LIMITS.excess(&document.text) {
            Some((span, cause)) => bail!(document.describe(Some(span), cause)),
            None => Ok(document),
        }
    }

    pub fn load(files: &Files, path: &str) -> Result<Self> {
        Self::new(&files.read(path, Self::MAX_MEGABYTES)?)
    }

    /// Points at the first text whose letters are a guess, since the file is not Unicode.
    pub fn encoding_warning(&self) -> Option<String> {
        let is_guess = |it: &Token| it.kind == Kind::Text && !self.text[it.span.clone()].is_ascii();
        let name = Some(self.encoding.name()).filter(|name| !name.starts_with("UTF"))?;
        let warning = format!("this was read as {name}; if it is wrong, save the file as UTF-8");
        Some(self.describe(Some(tokens(&self.text).find(is_guess)?.span), warning))
    }

    /// Parses a struct whose `version` field, which `T` must have too, is from 1 to `newest`, and
    /// has `build` check it. An error is the first mistake, with its place in the text.
    pub fn read<T: DeserializeOwned, U>(
        &self,
        newest: u32,
        build: impl FnOnce(T) -> Checked<U>,
    ) -> Result<U> {
        self.check_readable(newest)?;
        let parsed = syntax::parse(&self.text)
            .map_err(|it| anyhow!(self.describe(Some(it.start..self.text.len()), it.message)))?;
        build(parsed).map_err(|diagnostics| anyhow!(self.explain(&diagnostics.0[0])))
    }

    /// The message of `diagnostic`, after its place in the text.
    pub fn explain(&self, diagnostic: &Diagnostic) -> String {
        let all = Vec::from_iter(tokens(&self.text));
        let node = Node::new(&self.text, &all).and_then(|root| root.follow(&diagnostic.path));
        self.describe(node.map(Node::span), diagnostic.to_string())
    }

    /// See [`tokens::fields`].
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        tokens::fields(&self.text)
    }

    pub fn value_of(&self, name: &str) -> Option<&str> {
        self.fields().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    /// Refuses an outermost struct that lacks the field `name`.
    pub fn require(&self, name: &str) -> Checked {
        let missing = || Diagnostic::new(wording::missing(name)).inside(Step::Opening).into();
        self.value_of(name).map(drop).ok_or_else(missing)
    }

    /// A newer file will have fields that we do not know, and its version is the better answer.
    fn check_readable(&self, newest: u32) -> Result<()> {
        ensure!(tokens(&self.text).next().is_some(), "line 1, column 1: the file is empty");
        tokens::version(&self.text).map_or(Ok(()), |version| check_version(version, newest))
    }

    fn describe(&self, span: Option<Range<usize>>, message: String) -> String {
        let Some(span) = span else { return message };
        let before = &self.text[..span.start];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
        let first_line = self.text[span].lines().next().unwrap_or_default().trim_end();
        let mut letters = first_line.chars().map(|it| if it.is_control() { ' ' } else { it });
        let mut quote: String = letters.by_ref().take(QUOTED_LENGTH).collect();
        quote.extend(letters.next().map(|_| '…'));
        match quote.is_empty() {
            true => format!("line {line}, column {column}: {message}"),
            false => format!("line {line}, column {column}, at `{quote}`: {message}"),
        }
    }
}
