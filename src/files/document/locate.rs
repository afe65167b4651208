//! Finds the place in a text that an error is about, from the words of the error.

use std::ops::Range;

use crate::files::tokens::{Kind, Token, tokens};

/// See [`super::Document::locate`] for what `trail` may hold.
pub(super) fn find(text: &str, trail: &[String]) -> Option<Range<usize>> {
    let all: Vec<_> = tokens(text).collect();
    let mut part = Part { text, tokens: &all };
    for step in trail {
        part = part.follow(step).unwrap_or(part);
    }
    let span = part.tokens.first()?.span.start..part.tokens.last()?.span.end;
    (part.tokens.len() < all.len()).then_some(span)
}

/// A run of tokens: a value, or a field with its name.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl Part<'_> {
    fn follow(self, step: &str) -> Option<Self> {
        if let Some((noun, number)) = step.rsplit_once(' ')
            && let Ok(number @ 1..) = number.parse::<usize>()
            && let Some(list) = self.list_of(&noun.replace(' ', "_").replace('-', ""))
        {
            return list.item(number - 1);
        }
        let quoted = step.split('"').nth(1).and_then(|name| self.string(name));
        let mut words = step.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        quoted.or_else(|| words.find_map(|word| self.field(word)))
    }

    fn list_of(self, noun: &str) -> Option<Self> {
        let stem = noun.strip_suffix(['y', 's']).unwrap_or(noun);
        let plurals = [format!("{noun}s"), format!("{noun}es"), format!("{stem}ies"), noun.into()];
        plurals.iter().find_map(|plural| self.field(plural))
    }

    /// The outermost field called `name`.
    fn field(self, name: &str) -> Option<Self> {
        let is_named = |pair: &[Token]| pair[1].kind == Kind::Colon && self.words(&pair[0]) == name;
        let fields = self.tokens.windows(2).enumerate().filter(|(_, pair)| is_named(pair));
        fields.min_by_key(|(_, pair)| pair[0].depth).map(|(start, _)| self.value_from(start))
    }

    fn string(self, content: &str) -> Option<Self> {
        let is_it = |token: &Token| token.kind == Kind::Text && self.words(token) == content;
        let index = self.tokens.iter().position(is_it)?;
        Some(Self { tokens: &self.tokens[index..=index], ..self })
    }

    /// Of the first list or map in this part.
    fn item(self, index: usize) -> Option<Self> {
        let open = self.tokens.iter().position(|token| token.kind == Kind::Open)?;
        let depth = self.tokens[open].depth + 1;
        let commas = (self.tokens.iter().enumerate())
            .filter(|(_, token)| token.kind == Kind::Comma && token.depth == depth);
        let start = 1 + std::iter::once(open).chain(commas.map(|(at, _)| at)).nth(index)?;
        (self.tokens.get(start)?.depth == depth).then(|| self.value_from(start))
    }

    /// From `start` up to the next comma or closing bracket of its own level.
    fn value_from(self, start: usize) -> Self {
        let rest = &self.tokens[start..];
        let depth = rest[0].depth;
        let ends = |it: &Token| it.depth < depth || (it.depth == depth && it.kind == Kind::Comma);
        Self { tokens: &rest[..rest.iter().position(ends).unwrap_or(rest.len())], ..self }
    }

    fn words(&self, token: &Token) -> &str {
        self.text[token.span.clone()].trim_matches('"')
    }
}
