//! What a frame shows, in the words of the frame log.

use crate::levels::Quality;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    pub game: &'static str,
    pub screen: &'static str,
    pub quality: Quality,
    /// The render scale.
    pub percent: u8,
}
