//! Finds RON text that would take far more memory to parse than it takes to store. Three bytes,
//! `(),`, can stand for a struct of hundreds.

use std::ops::Range;

use anyhow::{Result, bail};

use super::tokens::{Kind, tokens};

/// No list of ours is longer. The longest is of a mesh's vertices.
const MAX_LENGTH: usize = 200_000;

/// How much one text may hold.
#[derive(Clone, Copy, Debug)]
pub struct ListLimits {
    pub nesting: usize,
    /// The items in all its lists together, not counting numbers and points.
    pub items: usize,
}

impl ListLimits {
    /// For files that the game wrote.
    pub const STORED: Self = Self { nesting: 128, items: 1_000_000 };

    pub fn check(self, text: &str) -> Result<()> {
        // The parser has a limit of its own on nesting, and nothing else fits in so little.
        if text.len() > 2 * self.items.min(MAX_LENGTH)
            && let Some((_, cause)) = self.excess(text)
        {
            bail!(cause);
        }
        Ok(())
    }

    /// The first bracket that is past a limit, and which limit.
    pub fn excess(self, text: &str) -> Option<(Range<usize>, String)> {
        let Self { nesting, items: most } = self;
        // For each open bracket that starts a list: its span, and the list's length so far.
        let mut open: Vec<Option<(Range<usize>, usize)>> = Vec::new();
        let (mut items, mut is_item_next) = (0, false);
        for token in tokens(text) {
            if token.depth > nesting {
                return Some((token.span, format!("brackets are nested more than {nesting} deep")));
            }
            open.truncate(token.depth);
            if let Some(Some((bracket, length))) = open.last_mut().filter(|_| is_item_next)
                && token.kind != Kind::Close
            {
                *length += 1;
                items += usize::from(!is_numeric(&text[token.span.start..]));
                if *length > MAX_LENGTH {
                    let cause = format!("a list has more than {MAX_LENGTH} items");
                    return Some((bracket.clone(), cause));
                } else if items > most {
                    let cause = format!("the lists have more than {most} items in all");
                    return Some((bracket.clone(), cause));
                }
            }
            is_item_next = matches!(token.kind, Kind::Open | Kind::Comma);
            if token.kind == Kind::Open {
                let is_list = text.as_bytes()[token.span.start] == b'[';
                open.push(is_list.then_some((token.span, 0)));
            }
        }
        None
    }
}

fn is_numeric(item: &str) -> bool {
    let first = item.bytes().find(|&byte| byte != b'(' && !byte.is_ascii_whitespace());
    matches!(first, Some(b'0'..=b'9' | b'-' | b'+' | b'.'))
}
