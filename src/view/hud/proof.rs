//! A record of where a HUD puts things, by which tests find what is clipped or covered.

use crate::canvas::Rect;

/// One thing that was drawn, measured in pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub area: Rect,
    pub kind: MarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind {
    /// A card, a button or a gauge.
    Backing,
    Words {
        text: String,
        size: f32,
    },
    /// Words that lie on the scene, and may move with it.
    Label(String),
    /// A text of which a part was left out for want of room.
    Cut(String),
}
