//! RON text as nested runs of tokens, and the way from a diagnostic's path to its place in them.

use std::ops::Range;

use crate::check::Step;
use crate::files::tokens::{Kind, Token};

/// A run of tokens that is not empty: a value, or a field with its name.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl<'a> Node<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token]) -> Option<Self> {
        (!tokens.is_empty()).then_some(Self { text, tokens })
    }

    pub fn span(self) -> Range<usize> {
        self.tokens[0].span.start..self.tokens[self.tokens.len() - 1].span.end
    }

    pub fn source(self) -> &'a str {
        &self.text[self.span()]
    }

    /// Its first word, which for a field is the name.
    pub fn name(self) -> &'a str {
        self.words(&self.tokens[0])
    }

    /// Whether it is a field whose value is in square brackets.
    pub fn is_list(self) -> bool {
        self.tokens.get(2).is_some_and(|token| self.words(token) == "[")
    }

    /// What the commas of its first pair of brackets divide.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let open = self.tokens.iter().position(|token| token.kind == Kind::Open);
        let depth = open.map_or(0, |open| self.tokens[open].depth + 1);
        let after = open.map_or(&[][..], |open| &self.tokens[open + 1..]);
        let inside = &after[..after.iter().position(|it| it.depth < depth).unwrap_or(after.len())];
        let runs = inside.split(move |token| token.kind == Kind::Comma && token.depth == depth);
        runs.filter_map(move |run| Self::new(self.text, run))
    }

    /// How many items it is: more than one if a comma is missing.
    pub fn item_count(self) -> usize {
        let is_start = |it: &&Token| it.kind == Kind::Open && it.depth == self.tokens[0].depth;
        self.tokens.iter().filter(is_start).count().max(1)
    }

    /// The furthest that `path` leads. A step to what the text leaves out is skipped.
    pub fn follow(self, path: &[Step]) -> Option<Self> {
        path.iter().fold(None, |reached, step| reached.unwrap_or(self).step(step).or(reached))
    }

    fn step(self, step: &Step) -> Option<Self> {
        match step {
            Step::Field(name) | Step::Section(name) => self.field(name),
            Step::Item { list, index, .. } => {
                let mut passed = 0;
                self.field(list)?.children().find(|item| {
                    passed += item.item_count();
                    passed > *index
                })
            }
            Step::Text(text) => self.token(|it| it.kind == Kind::Text && self.words(it) == text),
            Step::Opening => self.token(|it| it.kind == Kind::Open),
        }
    }

    /// The outermost field called `name`.
    fn field(self, name: &str) -> Option<Self> {
        let is_named = |pair: &[Token]| pair[1].kind == Kind::Colon && self.words(&pair[0]) == name;
        let fields = self.tokens.windows(2).enumerate().filter(|(_, pair)| is_named(pair));
        let rest = &self.tokens[fields.min_by_key(|(_, pair)| pair[0].depth)?.0..];
        let depth = rest[0].depth;
        let ends = |it: &Token| it.depth < depth || (it.depth == depth && it.kind == Kind::Comma);
        Self::new(self.text, rest.split(ends).next()?)
    }

    fn token(self, is_wanted: impl Fn(&Token) -> bool) -> Option<Self> {
        let index = self.tokens.iter().position(is_wanted)?;
        Self::new(self.text, &self.tokens[index..=index])
    }

    fn words(self, token: &Token) -> &'a str {
        self.text[token.span.clone()].trim_matches('"')
    }
}
