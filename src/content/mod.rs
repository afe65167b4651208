//! Levels, and what they look and sound like.

mod campaign;
mod level_file;
mod looks;

pub use campaign::{Campaign, Stage};
pub use looks::{LevelLight, Looks};
