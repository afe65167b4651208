//! What the beam race looks like, and its named courses.

mod art;
mod models;
mod parts;
mod sky;
mod theme;

pub use art::{Art, LIVERIES};
pub use models::Craft;
pub use theme::{Theme, Venue};
