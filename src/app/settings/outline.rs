//! Finds the fields of a flat RON struct, however broken the text around them is, so that each can
//! be parsed, or replaced, by itself.

use std::ops::Range;

use crate::files::tokens::{Kind, Token, tokens};

/// What follows this many fields and strays is not read.
pub(super) const MAX_PARTS: usize = 1000;

/// `name: value`, as ranges of bytes.
#[derive(Debug)]
pub(super) struct Field {
    pub name: Range<usize>,
    pub value: Range<usize>,
    /// The value without its comments.
    pub code: String,
}

#[derive(Debug, Default)]
pub(super) struct Outline {
    pub fields: Vec<Field>,
    /// Text that is neither a field nor a comment.
    pub strays: Vec<Range<usize>>,
    /// Where the opening bracket ends.
    pub start: Option<usize>,
    /// Without its closing bracket, the text may have been cut short.
    pub is_closed: bool,
    /// It goes on after the most parts that are read.
    pub is_too_long: bool,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        // No setting is a string, and a stray quote must not swallow the lines after it.
        let all = Vec::from_iter(tokens(&text.replace('"', "'")));
        let (mut outline, mut rest) = (Self::default(), &all[..]);
        while !rest.is_empty() && outline.fields.len() + outline.strays.len() < MAX_PARTS {
            rest = &rest[outline.take_part(text, rest)..];
        }
        Self { is_too_long: !rest.is_empty(), ..outline }
    }

    /// Notes whatever `tokens` start with, and returns how many of them it takes.
    fn take_part(&mut self, text: &str, tokens: &[Token]) -> usize {
        let first = tokens[0].span.clone();
        match &text[first.clone()] {
            _ if starts_field(tokens) => return 2 + self.take_field(text, tokens),
            "(" if self.start.is_none() => self.start = Some(first.end),
            ")" => self.is_closed = true,
            "," => {}
            _ => {
                let more = tokens.windows(2).take_while(|pair| !breaks_line(text, pair)).count();
                self.strays.push(first.start..tokens[more].span.end);
                return 1 + more;
            }
        }
        1
    }

    /// Returns the number of tokens in its value.
    fn take_field(&mut self, text: &str, tokens: &[Token]) -> usize {
        let (after_colon, rest) = (tokens[1].span.end, &tokens[2..]);
        let value = &rest[..value_length(text, rest)];
        let start = value.first().map_or(after_colon, |it| it.span.start);
        let end = value.last().map_or(after_colon, |it| it.span.end);
        // A value that runs to the very end may have lost digits.
        if end < text.len() {
            let code = Vec::from_iter(value.iter().map(|it| &text[it.span.clone()])).join(" ");
            self.fields.push(Field { name: tokens[0].span.clone(), value: start..end, code });
        }
        value.len()
    }
}

fn starts_field(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { kind: Kind::Word, .. }, Token { kind: Kind::Colon, .. }, ..])
}

fn breaks_line(text: &str, pair: &[Token]) -> bool {
    text[pair[0].span.end..pair[1].span.start].contains(['\n', '\r'])
}

/// A value ends with its line or at a comma, unless a bracket is open; and always at a new field.
fn value_length(text: &str, tokens: &[Token]) -> usize {
    let (mut depth, mut length) = (0usize, 0);
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&text[..token.span.start], &text[token.span.end..]);
        let is_bracket = text[token.span.clone()] == *")";
        match token.kind {
            _ if starts_field(&tokens[index..]) => break,
            _ if depth == 0 && index > 0 && breaks_line(text, &tokens[index - 1..]) => break,
            // The struct's own bracket, perhaps after a list that was left open.
            _ if is_bracket && (depth == 0 || before.ends_with(['\n', '\r'])) => break,
            // A decimal comma is part of the mistake.
            Kind::Comma if depth == 0 && !after.starts_with(|it: char| it.is_ascii_digit()) => {
                break;
            }
            Kind::Comma => continue,
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        length = index + 1;
    }
    length
}
