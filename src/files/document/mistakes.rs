//! Finds a file's mistakes after its first, by leaving out each faulty part and reading it again.

use std::ops::Range;

use anyhow::{Error, Result, anyhow};

use super::{Document, Place};
use crate::files::tokens::{Kind, Token, tokens};

const MAX_READINGS: usize = 40;
/// A long file is read fewer times, so that its first mistake is still quick to be told.
const MAX_BYTES_REREAD: usize = 1 << 20;

/// One of the outermost fields, or one item of it if it is a list.
struct Part {
    /// With the comma after it.
    span: Range<usize>,
    field: String,
    /// How many items it is: two if the comma between them is missing, and none if it is a field.
    items: usize,
}

/// A search for mistakes, under way.
struct Search<'a> {
    written: &'a Document,
    /// The same, with spaces for the parts that are left out.
    rest: Document,
    omitted: Vec<Part>,
    /// Where each starts, its cause, and all of its message.
    found: Vec<(usize, String, String)>,
    /// So much is left out that only mistakes of syntax can be trusted.
    is_gutted: bool,
}

impl Document {
    /// What `read` makes of it, or else its mistakes in the order of their lines. Other checks lean
    /// on the `vital` fields, so a mistake in one of those hides all but bad syntax.
    pub fn review<T>(
        &self,
        vital: &[&str],
        mut read: impl FnMut(&Self) -> Result<T>,
    ) -> Result<T, Vec<Error>> {
        let first = match read(self) {
            Ok(value) => return Ok(value),
            Err(first) => first,
        };
        let readings = MAX_READINGS.min(MAX_BYTES_REREAD / self.text.len().max(1));
        if readings == 0 || !self.is_balanced() {
            return Err(vec![first]);
        }
        let (omitted, found, is_gutted) = Default::default();
        let mut search = Search { written: self, rest: self.clone(), omitted, found, is_gutted };
        if search.pass(&first, vital).is_none() {
            return Err(vec![first]);
        }
        for _ in 0..readings {
            if read(&search.rest).err().and_then(|error| search.pass(&error, vital)).is_none() {
                break;
            }
        }
        search.found.sort_by_key(|(start, ..)| *start);
        Err(search.found.into_iter().map(|(.., message)| anyhow!(message)).collect())
    }

    /// Otherwise there is no telling where one part ends and the next begins.
    fn is_balanced(&self) -> bool {
        let brackets = tokens(&self.text).filter(|it| it.depth == 0 && it.kind != Kind::Word);
        brackets.map(|it| it.kind).eq([Kind::Open, Kind::Close]) && self.unclosed_text().is_none()
    }
}

impl Search<'_> {
    /// Notes `error` and leaves out its part. `None` if there is no going on.
    fn pass(&mut self, error: &Error, vital: &[&str]) -> Option<()> {
        // A place further down the chain is in another file.
        let place = error.downcast_ref::<Place>().filter(|it| it.words == error.to_string())?;
        let part = part_at(&self.rest.text, place.span.start)?;
        if self.is_gutted && !place.is_syntax {
            return None;
        }
        let cause = error.root_cause().to_string();
        if place.is_syntax || !self.follows_from_omissions(&place.span, &cause) {
            self.found.push((place.span.start, cause, self.as_written(error, place, &part)));
        }
        // A field that does not parse may be a vital one, misspelt.
        self.is_gutted |= vital.contains(&&*part.field) || (place.is_syntax && part.items == 0);
        self.rest.text.replace_range(part.span.clone(), &" ".repeat(part.span.len()));
        self.omitted.push(part);
        Some(())
    }

    /// Such as a trigger's name for a door that was left out.
    fn follows_from_omissions(&self, span: &Range<usize>, cause: &str) -> bool {
        let name = cause.split('"').nth(1).map(|name| format!("\"{name}\""));
        let explains = |part: &Part| {
            let text = &self.written.text[part.span.clone()];
            span.contains(&part.span.start)
                || cause.contains(part.field.trim_end_matches('s'))
                || name.as_ref().is_some_and(|name| text.contains(name))
        };
        let is_repeated = self.found.iter().any(|(_, earlier, _)| earlier == cause);
        !is_repeated && self.omitted.iter().any(explains)
    }

    /// The message of `error`, with the place and the item's number that it has in the whole text.
    fn as_written(&self, error: &Error, place: &Place, part: &Part) -> String {
        let is_before = |it: &&Part| it.field == part.field && it.span.start < part.span.start;
        let skipped: usize = self.omitted.iter().filter(is_before).map(|it| it.items).sum();
        let mut steps: Vec<_> = error.chain().map(ToString::to_string).collect();
        steps[0] = self.written.place(place.span.clone()).words;
        let numbered = (1..(steps.len() - 1).min(3)).find_map(|index| {
            let (noun, number) = steps[index].rsplit_once(' ')?;
            Some((index, format!("{noun} {}", number.parse::<usize>().ok()? + skipped)))
        });
        if let Some((index, step)) = numbered {
            steps[index] = step;
        }
        steps.join(": ")
    }
}

fn part_at(text: &str, offset: usize) -> Option<Part> {
    let all: Vec<_> = tokens(text).collect();
    let at = all.iter().position(|token| token.span.end > offset)?;
    let field = run_around(&all, at, 1)?;
    let is_list = field.get(2).is_some_and(|token| text[token.span.clone()] == *"[");
    let item = run_around(&all, at, 2).filter(|_| is_list);
    let is_start = |token: &&Token| token.kind == Kind::Open && token.depth == 2;
    let items = item.map_or(0, |item| item.iter().filter(is_start).count().max(1));
    let run = item.unwrap_or(field);
    let span = run.first()?.span.start..run.last()?.span.end;
    Some(Part { span, field: text[field[0].span.clone()].into(), items })
}

/// The tokens round the one `at` from one comma of `depth` to the next, if it lies that deep.
fn run_around(all: &[Token], at: usize, depth: usize) -> Option<&[Token]> {
    let divides = |it: &Token| it.depth < depth || (it.depth == depth && it.kind == Kind::Comma);
    let start = all[..at].iter().rposition(divides)? + 1;
    let end = at + all[at..].iter().position(divides)?;
    (all[at].depth >= depth).then(|| &all[start..end + usize::from(all[end].depth == depth)])
}
