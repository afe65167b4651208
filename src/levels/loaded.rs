//! A level as its file gives it.

use super::Looks;
use crate::arena::Level;

/// The two halves of a level file. They are joined by the indices of the solids, crates and hints.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadedLevel {
    pub level: Level,
    pub looks: Looks,
}
