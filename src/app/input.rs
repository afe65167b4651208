//! What a player's devices report, the same on every system.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key or button went down. Auto-repeat does not count.
    Pressed(Key),
    Released(Key),
    /// The captured mouse moved right and down, in its own counts.
    Motion(Vec2),
    /// The free pointer was dragged right and down, in pixels.
    Drag(Vec2),
    /// The free pointer is at this pixel of the window.
    Pointer(Vec2),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window has this size. A hidden one has no pixels.
    Resized {
        width: usize,
        height: usize,
    },
    /// The window was closed, or the process was told to end.
    Quit,
}

/// A key or a button. The letters that move stand for their places on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    W,
    A,
    S,
    D,
    X,
    P,
    Space,
    Enter,
    Escape,
    LeftControl,
    RightControl,
    Left,
    Right,
    Up,
    Down,
    F3,
    F4,
    LeftButton,
}
