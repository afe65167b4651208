//! RON text that a person wrote: levels, weapons, materials and the like.

mod locate;
mod tokens;
mod wording;

use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail, ensure};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::store;
use tokens::{Kind, tokens};
pub use wording::unknown;

const MAX_NESTING: usize = 24;
/// The offending text is quoted up to this many characters.
const QUOTED_LENGTH: usize = 60;
/// Text that ends in one of these is a path, whose backslashes escape nothing.
const FILE_EXTENSIONS: [&str; 9] =
    ["ron", "png", "jpg", "jpeg", "gltf", "glb", "obj", "wav", "ogg"];

/// The text of one file. Its errors read ``line 3, column 9, at `radius: -1`: CAUSE``, and the
/// caller adds the file's name.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
}

impl Document {
    pub const MAX_MEGABYTES: u64 = 4;

    /// Takes any encoding and line ending that editors save.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let most = Self::MAX_MEGABYTES;
        ensure!(bytes.len() as u64 <= most << 20, "it is larger than {most} MB");
        let text = store::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let document = Self { text: tidied(text.trim_end_matches(['\0', '\u{1a}'])) };
        if let Some(deep) = tokens(&document.text).find(|token| token.depth > MAX_NESTING) {
            let cause = format!("brackets are nested more than {MAX_NESTING} deep");
            return Err(anyhow!(cause).context(document.place(deep.span)));
        }
        Ok(document)
    }

    /// Parses a struct whose `version` field, which `T` must have too, is from 1 to `newest`.
    /// `Some(…)` may be left out, and so may the inner brackets of `Variant((field: …))`.
    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T> {
        // A newer file will have fields that we do not know, and its version is the better answer.
        if let Some(version) = self.value_of("version").and_then(|text| text.parse().ok()) {
            store::check_version(version, newest)?;
        }
        if tokens(&self.text).next().is_none() {
            bail!("line 1, column 1: the file is empty");
        }
        let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
        let options = ron::Options::default().with_default_extension(extensions);
        options.from_str(&without_inner_brackets(&self.text)).map_err(|error| {
            let start = self.blamed(&error);
            if let Some(span) = self.unclosed_text().filter(|span| span.start <= start) {
                return anyhow!("this text has no closing quote").context(self.place(span));
            }
            let cause = wording::explain(&error.code, &self.text[start..]);
            anyhow!(cause).context(self.place(start..self.text.len()))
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

    /// The first token of the value of the outermost struct's field `name`.
    pub fn value_of(&self, name: &str) -> Option<&str> {
        let words = |token: &tokens::Token| &self.text[token.span.clone()];
        let mut outer = tokens(&self.text).filter(|token| token.depth == 1).peekable();
        while let Some(token) = outer.next() {
            if words(&token) == name && outer.next_if(|next| next.kind == Kind::Colon).is_some() {
                return outer.next().map(|value| words(&value));
            }
        }
        None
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
        let last =
            strings().last().filter(|span| !self.text[span.start + 1..span.end].ends_with('"'))?;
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
                let opens = |it: &&tokens::Token| it.kind == Kind::Open;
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

    fn place(&self, span: Range<usize>) -> String {
        let before = &self.text[..span.start];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
        let first_line = self.text[span].lines().next().unwrap_or_default().trim_end();
        let mut letters = first_line.chars().map(|it| if it.is_control() { ' ' } else { it });
        let mut quote: String = letters.by_ref().take(QUOTED_LENGTH).collect();
        quote.extend(letters.next().map(|_| '…'));
        match quote.is_empty() {
            true => format!("line {line}, column {column}"),
            false => format!("line {line}, column {column}, at `{quote}`"),
        }
    }
}

/// `text` with each `Variant((…))` as `Variant( … )`, since the parser takes only one of the two.
fn without_inner_brackets(text: &str) -> String {
    let all: Vec<_> = tokens(text).collect();
    let mut plain = text.to_owned();
    let is = |token: &tokens::Token, words: &str| text[token.span.clone()] == *words;
    for (index, run) in all.windows(3).enumerate() {
        if run[0].kind != Kind::Word || !is(&run[1], "(") || !is(&run[2], "(") {
            continue;
        }
        let mut after = all[index + 3..].iter().skip_while(|token| token.depth > run[2].depth);
        let (close, next) = (after.next(), after.next());
        if let Some(close) = close.filter(|it| is(it, ")") && next.is_some_and(|it| is(it, ")"))) {
            plain.replace_range(run[2].span.clone(), " ");
            plain.replace_range(close.span.clone(), " ");
        }
    }
    plain
}

/// `text` without what Windows paths and text pasted from a web page bring. Columns stay.
fn tidied(text: &str) -> String {
    let plain = |letter: char| match letter {
        '−' | '–' => '-',
        '\n' => letter,
        _ if letter.is_whitespace() || letter == '\u{feff}' || letter == '\u{200b}' => ' ',
        _ => letter,
    };
    let (mut tidy, mut done) = (String::with_capacity(text.len()), 0);
    for token in tokens(text).filter(|token| token.kind == Kind::Text) {
        tidy.extend(text[done..token.span.start].chars().map(plain));
        done = token.span.end;
        let string = &text[token.span];
        let extension = string.trim_end_matches('"').rsplit_once('.').unwrap_or_default().1;
        let is_path = FILE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        tidy.extend(string.chars().map(|it| if is_path && it == '\\' { '/' } else { it }));
    }
    tidy.extend(text[done..].chars().map(plain));
    tidy
}
