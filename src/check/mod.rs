//! Checks on data that comes from a file, and the diagnostics that they give.
//!
//! A check knows no text. Its diagnostic carries a path through the data, which
//! `files::Document` turns into a line and a column.

#[cfg(feature = "game")]
mod diagnostic;
#[cfg(feature = "game")]
mod limits;
mod names;

#[cfg(feature = "game")]
pub use diagnostic::{Checked, Diagnostic, Diagnostics, Locate, MAX_DIAGNOSTICS, Step, all};
#[cfg(feature = "game")]
pub use limits::{Quantity, called, check_each, length_of, number_of, within};
pub use names::no_such;
#[cfg(feature = "game")]
pub use names::unknown;

/// As `anyhow::ensure!`, in a function that returns [`Checked`]. `at "field"` names the field
/// that is at fault.
#[cfg(feature = "game")]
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
#[cfg(feature = "game")]
pub(crate) use require;
