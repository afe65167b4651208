//! Bytes and text from a folder, a zip or the built-in assets, and RON with positions.

#[cfg(feature = "game")]
mod archive;
mod bundle;
#[cfg(feature = "game")]
mod document;
mod folder;
#[cfg(feature = "game")]
mod lists;
mod path;
mod source;
mod text;
#[cfg(feature = "game")]
pub mod tokens;

#[cfg(feature = "game")]
pub use document::{Document, Excerpt, check_version};
#[cfg(feature = "game")]
pub use lists::ListLimits;
pub use path::has_extension;
#[cfg(feature = "game")]
pub use path::natural_order;
pub use source::{FileId, Files, cannot_read};
pub use text::{decode, is_blank, printable};
#[cfg(feature = "game")]
pub use text::{is_unprintable, report};
