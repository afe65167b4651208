//! The beam race's models, sky and colours, all made by code.

mod assets;
mod models;
mod nebula;
mod parts;
mod theme;

pub use assets::{Art, LIVERIES};
pub use models::Craft;
pub use theme::Theme;
