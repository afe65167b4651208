//! Bytes and text from a folder, a zip or the built-in assets, and RON with positions.

mod archive;
mod bundle;
mod document;
mod folder;
mod lists;
mod path;
mod source;
mod text;
pub mod tokens;

pub use document::{Document, check_version};
pub use lists::ListLimits;
pub use path::{has_extension, natural_order};
pub use source::{FileId, Files, cannot_read};
pub use text::{decode, is_blank, is_unprintable, printable, report};
