//! Where a document has a field or an item, to point its author there.

use super::Document;
use super::tree::Node;
use crate::check::Step;
use crate::files::tokens::tokens;

/// An excerpt has at most this many characters.
const LENGTH: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// From 1.
    pub line: usize,
    /// How it starts, on one line.
    pub text: String,
}

impl Document {
    /// The outermost field called `name`.
    pub fn excerpt(&self, name: &'static str) -> Option<Excerpt> {
        self.excerpts(name, |field| vec![field]).pop()
    }

    /// Each item of the outermost list called `name`.
    pub fn items(&self, name: &'static str) -> Vec<Excerpt> {
        self.excerpts(name, |list| list.children().collect())
    }

    fn excerpts(&self, name: &'static str, parts: fn(Node) -> Vec<Node>) -> Vec<Excerpt> {
        let all = Vec::from_iter(tokens(&self.text));
        let field = Node::new(&self.text, &all).and_then(|root| root.follow(&[Step::Field(name)]));
        let (mut line, mut passed) = (1, 0);
        let excerpt = |node: Node| {
            line += self.text[passed..node.span().start].matches('\n').count();
            passed = node.span().start;
            let words = node.source().split_whitespace().flat_map(|word| [" ", word]).skip(1);
            let mut letters = words.flat_map(str::chars);
            let mut text: String = letters.by_ref().take(LENGTH).collect();
            text.extend(letters.next().map(|_| '…'));
            Excerpt { line, text }
        };
        field.map(parts).unwrap_or_default().into_iter().map(excerpt).collect()
    }
}
