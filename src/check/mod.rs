//! Checks on data that comes from a file, and the diagnostics that they give.
//!
//! A check knows no text. Its diagnostic carries a path through the data, which
//! `files::Document` turns into a line and a column.

mod diagnostic;
mod limits;
mod names;

pub use diagnostic::{Checked, Diagnostic, Diagnostics, Locate, MAX_DIAGNOSTICS, Step, all};
pub use limits::{Quantity, called, check_each, length_of, number_of, within};
pub use names::unknown;

/// As `anyhow::ensure!`, in a function that returns [`Checked`]. `at "field"` names the field
/// that is at fault.
macro_rules! require {
    ($holds:expr, at $field:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::check::Diagnostic::new(format!($($message)+)).at($field).into());
        }
    };
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::check::Diagnostic::new(format!($($message)+)).into());
        }
    };
}
pub(crate) use require;
