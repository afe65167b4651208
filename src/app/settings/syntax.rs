//! Finds the fields of a flat RON struct, however broken the text around them is.
//!
//! A RON parser stops at the first mistake and forgets comments and positions. This only finds
//! where each value lies, so that each can be parsed, or replaced, by itself.

use std::ops::Range;

use crate::files::is_blank;

/// What follows this many fields and strays is not read.
pub(super) const MAX_PARTS: usize = 1000;

/// `name: value`, as ranges of bytes.
#[derive(Debug)]
pub(super) struct Field {
    pub name: Range<usize>,
    pub value: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// The text with spaces for its comments and for all else that is not seen.
    pub code: String,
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
        let code = with_plain_spaces(&without_comments(text));
        let mut outline = Self::default();
        let mut at = 0;
        while at < code.len() && outline.fields.len() + outline.strays.len() < MAX_PARTS {
            at = outline.take_part(code.as_bytes(), at);
        }
        Self { is_too_long: !code[at..].trim().is_empty(), code, ..outline }
    }

    /// Notes whatever starts at `at`, and returns where it ends.
    fn take_part(&mut self, code: &[u8], at: usize) -> usize {
        if let Some((name_length, colon)) = field_name(&code[at..]) {
            let after_colon = at + colon + 1;
            let start = after_colon + count(&code[after_colon..], |b| b.is_ascii_whitespace());
            let end = start + value_length(&code[start..]);
            // A value that runs to the very end may have lost digits.
            if end < code.len() {
                let value = if start < end { start..end } else { after_colon..after_colon };
                self.fields.push(Field { name: at..at + name_length, value });
            }
            return end;
        }
        match code[at] {
            b'(' if self.start.is_none() => self.start = Some(at + 1),
            b')' => self.is_closed = true,
            byte if byte == b',' || byte.is_ascii_whitespace() => {}
            _ => {
                let end = at + count(&code[at..], |byte| byte != b'\n');
                self.strays.push(at..end);
                return end;
            }
        }
        at + 1
    }
}

/// No setting is a string, so none hides a `//`.
fn without_comments(text: &str) -> String {
    let mut code = text.to_owned();
    let mut at = 0;
    while let Some(slash) = text[at..].find('/').map(|offset| at + offset) {
        let rest = &text[slash..];
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 0,
        };
        code.replace_range(slash..slash + length, &" ".repeat(length));
        at = slash + length.max(1);
    }
    code
}

/// Every byte keeps its place, and every line ends in a line feed.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\r' | '\n' => plain.push('\n'),
            _ if is_blank(letter) || letter == '\u{1a}' => {
                plain.extend(std::iter::repeat_n(' ', letter.len_utf8()))
            }
            _ => plain.push(letter),
        }
    }
    plain
}

/// The length of the name that `code` starts with, and the place of the colon after it.
fn field_name(code: &[u8]) -> Option<(usize, usize)> {
    let length = count(code, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let colon = length + count(&code[length..], |byte| byte == b' ' || byte == b'\t');
    (length > 0 && code.get(colon) == Some(&b':')).then_some((length, colon))
}

/// A value ends with its line or at a comma, unless a bracket is open; and always at a new field.
fn value_length(code: &[u8]) -> usize {
    let (mut depth, mut length) = (0, 0);
    for (index, &byte) in code.iter().enumerate() {
        let starts_word = index == 0 || code[index - 1].is_ascii_whitespace();
        let is_decimal_comma = byte == b',' && code.get(index + 1).is_some_and(u8::is_ascii_digit);
        match byte {
            _ if starts_word && field_name(&code[index..]).is_some() => break,
            // The struct's own bracket, after a list that was left open.
            b')' if index > 0 && code[index - 1] == b'\n' => break,
            b',' | b'\n' | b')' if depth == 0 && !is_decimal_comma => break,
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = (depth - 1).max(0),
            _ => {}
        }
        if !byte.is_ascii_whitespace() && byte != b',' {
            length = index + 1;
        }
    }
    length
}

fn count(code: &[u8], is_wanted: impl Fn(u8) -> bool) -> usize {
    code.iter().take_while(|&&byte| is_wanted(byte)).count()
}
