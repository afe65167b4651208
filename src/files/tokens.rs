//! Cuts RON text into tokens, however broken it is. A RON parser forgets where things were.

use std::ops::Range;

use super::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    /// A string, with its quotes.
    Text,
    /// A name or a number.
    Word,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// How many brackets are open around it. A bracket is outside itself.
    pub depth: usize,
}

/// All but white space and comments.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let (mut at, mut open) = (0, 0usize);
    std::iter::from_fn(move || {
        loop {
            let (kind, length) = first(&text[at..])?;
            at += length;
            let Some(kind) = kind else { continue };
            open = open.saturating_sub(usize::from(kind == Kind::Close));
            let token = Token { kind, span: at - length..at, depth: open };
            open += usize::from(kind == Kind::Open);
            return Some(token);
        }
    })
}

/// The name of each field of the outermost struct, and the first token of its value.
pub fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut outer = tokens(text).filter(|token| token.depth == 1).peekable();
    std::iter::from_fn(move || {
        loop {
            let name = outer.next()?;
            if outer.next_if(|next| next.kind == Kind::Colon).is_some() {
                return Some((&text[name.span], &text[outer.peek()?.span.clone()]));
            }
        }
    })
}

/// The format version that the outermost struct states.
pub fn version(text: &str) -> Option<u32> {
    fields(text).find(|(name, _)| *name == "version")?.1.parse().ok()
}

/// What `text` starts with, and its length.
fn first(text: &str) -> Option<(Option<Kind>, usize)> {
    let letter = text.chars().next()?;
    let until = |found: Option<usize>| found.unwrap_or(text.len());
    Some(match letter {
        '(' | '[' | '{' => (Some(Kind::Open), 1),
        ')' | ']' | '}' => (Some(Kind::Close), 1),
        ',' => (Some(Kind::Comma), 1),
        ':' => (Some(Kind::Colon), 1),
        '"' => (Some(Kind::Text), string_length(text)),
        '/' if text.starts_with("//") => (None, until(text.find(['\n', '\r']))),
        '/' if text.starts_with("/*") => (None, comment_length(text)),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => {
            (Some(Kind::Text), raw_string_length(text))
        }
        _ if is_blank(letter) => (None, letter.len_utf8()),
        _ => {
            let ends = |next: char| {
                matches!(next, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/')
                    || is_blank(next)
            };
            (Some(Kind::Word), until(text.find(ends)).max(letter.len_utf8()))
        }
    })
}

/// Comments nest.
fn comment_length(text: &str) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

/// The length of `r#"…"#`, with any number of hashes.
fn raw_string_length(text: &str) -> usize {
    let quote = text.find('"').unwrap_or_default();
    let end = format!("\"{}", &text[1..quote]);
    text[quote + 1..].find(&end).map_or(text.len(), |length| quote + 1 + length + end.len())
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let is_end = |byte| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    };
    text.bytes().position(is_end).map_or(text.len(), |end| end + 1)
}
