//! The public API, used as another crate would use it.

mod cf30662;
#[cfg(feature = "import")]
mod import;
