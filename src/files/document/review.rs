//! All the mistakes of a file, and not only its first.

use anyhow::{Error, anyhow};
use serde::de::DeserializeOwned;

use super::Document;
use super::syntax::{self, SyntaxError};
use super::tree::Node;
use crate::check::{Checked, Diagnostic, MAX_DIAGNOSTICS, Step};
use crate::files::tokens::tokens;

/// The outermost fields and the items of their lists, sorted by whether each parses by itself.
#[derive(Default)]
struct Recovery<'a> {
    errors: Vec<SyntaxError>,
    /// The fields that parse, with only the items that do.
    valid: Vec<String>,
    omitted: Vec<Omitted<'a>>,
    /// So much is left out that the checks would find mistakes that are not there.
    is_too_broken: bool,
}

/// An item that does not parse.
struct Omitted<'a> {
    list: &'a str,
    index: usize,
    item: Node<'a>,
}

impl Document {
    /// As [`Self::read`], but it gives every mistake that can be found, in the order of their lines.
    /// Other fields name the items of the `numbered` lists by number.
    pub fn review<T: DeserializeOwned, U>(
        &self,
        newest: u32,
        numbered: &[&str],
        build: impl FnOnce(T) -> Checked<U>,
    ) -> Result<U, Vec<Error>> {
        self.check_readable(newest).map_err(|error| vec![error])?;
        let all = Vec::from_iter(tokens(&self.text));
        let root = Node::new(&self.text, &all);
        let mut recovery = Recovery::default();
        let parsed = syntax::parse(&self.text).map_err(|first| recovery.errors.push(first)).ok();
        let parsed = parsed.or_else(|| {
            let fields = root.filter(|_| syntax::is_balanced(&self.text))?.children();
            fields.for_each(|field| recovery.add_field::<T>(field, numbered));
            recovery.rest()
        });
        let diagnostics = match parsed.map(build) {
            Some(Ok(built)) if recovery.errors.is_empty() => return Ok(built),
            Some(Err(diagnostics)) => diagnostics.0,
            _ => Vec::new(),
        };

        let to_end = |it: &SyntaxError| (Some(it.start..self.text.len()), it.message.clone());
        let mut found: Vec<_> = recovery.errors.iter().map(to_end).collect();
        for diagnostic in recovery.as_written(diagnostics) {
            let span = root.and_then(|root| root.follow(&diagnostic.path)).map(Node::span);
            found.push((span, diagnostic.to_string()));
        }
        found.sort_by_key(|(span, _)| span.as_ref().map(|span| span.start));
        found.dedup();
        let describe = |(span, message)| anyhow!(self.describe(span, message));
        Err(found.into_iter().map(describe).collect())
    }
}

impl<'a> Recovery<'a> {
    fn add_field<T: DeserializeOwned>(&mut self, field: Node<'a>, numbered: &[&str]) {
        let Some(error) = self.error_in::<T>("(", field, ")") else {
            return self.valid.push(field.source().into());
        };
        let is_blamed = |item: Node| (item.span().start..=item.span().end).contains(&error.start);
        if !(field.is_list() && field.children().any(is_blamed)) {
            self.is_too_broken = true;
            return self.errors.push(error);
        }
        let (list, mut valid, mut index) = (field.name(), Vec::new(), 0);
        let opening = format!("({list}: [");
        for item in field.children() {
            match self.error_in::<T>(&opening, item, "])") {
                None => valid.push(item.source()),
                Some(error) => {
                    self.errors.push(error);
                    self.omitted.push(Omitted { list, index, item });
                    self.is_too_broken |= numbered.contains(&list);
                }
            }
            index += item.item_count();
        }
        self.valid.push(format!("{opening}{}]", valid.join(",")).split_off(1));
    }

    /// What is wrong with `node` when it stands alone. The fields that a `T` then lacks are not.
    fn error_in<T: DeserializeOwned>(
        &self,
        before: &str,
        node: Node,
        after: &str,
    ) -> Option<SyntaxError> {
        if self.errors.len() >= MAX_DIAGNOSTICS {
            return None;
        }
        let error = syntax::parse::<T>(&[before, node.source(), after].concat()).err()?;
        let offset = error.start.checked_sub(before.len())?.min(node.source().len());
        Some(SyntaxError { start: node.span().start + offset, ..error })
    }

    fn rest<T: DeserializeOwned>(&self) -> Option<T> {
        let text = (!self.is_too_broken).then(|| format!("({})", self.valid.join(",")))?;
        syntax::parse(&text).ok()
    }

    /// Numbers the items as the whole text does, and keeps the first diagnostic of each field or
    /// item, unless it only follows from what was left out.
    fn as_written(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut kept = Vec::<Diagnostic>::new();
        for mut diagnostic in diagnostics {
            let first_item = diagnostic.path.iter_mut().find(|it| matches!(it, Step::Item { .. }));
            if let Some(Step::Item { list, index, .. }) = first_item {
                for omitted in self.omitted.iter().filter(|it| it.list == *list) {
                    *index += if omitted.index <= *index { omitted.item.item_count() } else { 0 };
                }
            }
            let is_told = kept.iter().any(|it| subject(&it.path) == subject(&diagnostic.path));
            if !is_told && !self.omitted.iter().any(|it| it.explains(&diagnostic.path)) {
                kept.push(diagnostic);
            }
        }
        kept
    }
}

impl Omitted<'_> {
    /// Such as a trigger's name for a door that was left out, or a list that is now too short.
    fn explains(&self, path: &[Step]) -> bool {
        match path {
            [.., name @ Step::Text(_)] => self.item.follow(std::slice::from_ref(name)).is_some(),
            [Step::Field(field)] => *field == self.list,
            _ => false,
        }
    }
}

/// The start of `path` that leads to an item of an outermost list, or else all of it.
fn subject(path: &[Step]) -> &[Step] {
    let item = path.iter().position(|step| matches!(step, Step::Item { .. }));
    item.map_or(path, |item| &path[..=item])
}
