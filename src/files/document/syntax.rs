//! Parsing, and which text a parser's error is about.

use std::ops::Range;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{tidy, wording};
use crate::files::tokens::{Kind, tokens};

#[derive(Clone, Debug)]
pub(super) struct SyntaxError {
    /// The byte at which the text that is to blame starts.
    pub start: usize,
    pub message: String,
}

/// `Some(…)` may be left out, and so may the inner brackets of `Variant((field: …))`.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, SyntaxError> {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    options.from_str(&tidy::without_inner_brackets(text)).map_err(|error| {
        let start = blamed(text, &error);
        let (start, message) = match unclosed_text(text).filter(|span| span.start <= start) {
            Some(unclosed) => (unclosed.start, "this text has no closing quote".into()),
            None => (start, wording::explain(&error.code, text.split_at(start))),
        };
        SyntaxError { start, message }
    })
}

/// Whether brackets and quotes pair up. If not, there is no telling where a field ends.
pub(super) fn is_balanced(text: &str) -> bool {
    let brackets = tokens(text).filter(|it| it.depth == 0 && it.kind != Kind::Word);
    brackets.map(|it| it.kind).eq([Kind::Open, Kind::Close]) && unclosed_text(text).is_none()
}

/// If the quotes do not pair up, the first string that runs past the end of its line.
fn unclosed_text(text: &str) -> Option<Range<usize>> {
    let strings = || tokens(text).filter(|it| it.kind == Kind::Text).map(|it| it.span);
    let last = strings()
        .last()
        .filter(|span| !text[span.start + 1..span.end].trim_end_matches('#').ends_with('"'))?;
    strings().find(|span| text[span.clone()].contains('\n')).or(Some(last))
}

/// Where the text that `error` is about starts.
fn blamed(text: &str, error: &ron::error::SpannedError) -> usize {
    use ron::Error::*;
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    match error.code {
        NoSuchStructField { .. } | NoSuchEnumVariant { .. } | DuplicateStructField { .. } => start,
        // The parser is at the closing bracket, and the opening one says more.
        MissingStructField { .. } | ExpectedDifferentLength { .. } => {
            let closed = tokens(text).find(|token| token.span.start >= end);
            let depth = closed.map_or(0, |token| token.depth);
            let opens =
                tokens(&text[..end]).filter(|it| it.kind == Kind::Open && it.depth == depth);
            opens.last().map_or(end, |it| it.span.start)
        }
        // The parser has passed the value.
        Message(_) | InvalidValueForType { .. } | IntegerOutOfBounds => {
            let values =
                tokens(&text[..end]).filter(|it| matches!(it.kind, Kind::Word | Kind::Text));
            values.last().map_or(start, |token| token.span.start)
        }
        // The parser takes an `r` for the start of a raw string, and a `#` for an attribute's.
        ExpectedString | ExpectedAttribute => {
            let words = tokens(text).filter(|token| token.kind == Kind::Word);
            let mut before = words.map(|it| it.span).take_while(|span| span.start < end);
            let is_begun = |it: &Range<usize>| it.end > end || text[it.clone()] == *"#";
            before.find(is_begun).map_or(end, |span| span.start)
        }
        _ => end,
    }
}

fn offset(text: &str, position: ron::error::Position) -> usize {
    let lines = text.split_inclusive('\n').take(position.line - 1);
    let line: usize = lines.map(str::len).sum();
    let column = text[line..].char_indices().nth(position.col - 1);
    column.map_or(text.len(), |(column, _)| line + column)
}
