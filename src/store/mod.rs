//! Writing files so that nothing is lost: not by a crash, by damage, or by naming the wrong file.

mod disk;
mod output;
mod slot;

pub use disk::{create, lock_folder_of, open, read_bytes, read_start, read_text};
pub use disk::{modified, replace, set_aside, sibling, sweep};
pub use output::Output;
pub use slot::{Slot, Stored, newer_notice, read_or_set_aside};
