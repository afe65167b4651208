//! What is wrong, and where in the data.

use std::fmt::{self, Display, Formatter};

/// A check stops looking once it has found this many.
pub const MAX_DIAGNOSTICS: usize = 40;

/// `?` stops at a mistake that later checks would trip over. [`all`] joins checks that are
/// independent.
pub type Checked<T = ()> = Result<T, Diagnostics>;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// From the outermost struct inward.
    pub path: Vec<Step>,
    pub message: String,
}

/// One step toward the value that a diagnostic is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The outermost field of this name.
    Field(&'static str),
    /// A field whose name starts the message, as in "room: …".
    Section(&'static str),
    /// An item of the field `list`. It starts the message, as in "solid 3: …".
    Item { list: &'static str, noun: &'static str, index: usize },
    /// A string that holds this text.
    Text(String),
    /// The opening bracket of a struct that lacks a field.
    Opening,
}

/// One or more diagnostics. `Display` shows only the first.
#[derive(Debug)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: Vec::new(), message: message.into() }
    }

    /// The same, seen from one `step` further out.
    pub fn inside(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }

    pub fn at(self, field: &'static str) -> Self {
        self.inside(Step::Field(field))
    }

    pub fn quoting(self, text: &str) -> Self {
        self.inside(Step::Text(text.into()))
    }
}

/// Adds to the path of every diagnostic in a result. Any other error becomes a diagnostic first.
pub trait Locate<T>: Sized {
    fn inside(self, step: impl FnOnce() -> Step) -> Checked<T>;

    fn at(self, field: &'static str) -> Checked<T> {
        self.inside(|| Step::Field(field))
    }

    fn under(self, section: &'static str) -> Checked<T> {
        self.inside(|| Step::Section(section))
    }

    fn quoting(self, text: &str) -> Checked<T> {
        self.inside(|| Step::Text(text.into()))
    }

    fn in_item(self, list: &'static str, noun: &'static str, index: usize) -> Checked<T> {
        self.inside(|| Step::Item { list, noun, index })
    }
}

impl<T, E: Into<Diagnostics>> Locate<T> for Result<T, E> {
    fn inside(self, step: impl FnOnce() -> Step) -> Checked<T> {
        self.map_err(|error| {
            let step = step();
            Diagnostics(error.into().0.into_iter().map(|it| it.inside(step.clone())).collect())
        })
    }
}

/// The diagnostics of all the `checks`, in order.
pub fn all(checks: impl IntoIterator<Item = Checked>) -> Checked {
    gather(&mut checks.into_iter())
}

/// It takes `dyn` so that it is compiled once, not for each of the many callers.
fn gather(checks: &mut dyn Iterator<Item = Checked>) -> Checked {
    let found = checks.filter_map(Result::err).flat_map(|it| it.0);
    let found = Vec::from_iter(found.take(MAX_DIAGNOSTICS));
    if found.is_empty() { Ok(()) } else { Err(Diagnostics(found)) }
}

impl From<String> for Diagnostic {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<anyhow::Error> for Diagnostics {
    fn from(error: anyhow::Error) -> Self {
        Diagnostic::new(format!("{error:#}")).into()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for step in &self.path {
            match step {
                Step::Section(name) => write!(out, "{name}: ")?,
                Step::Item { noun, index, .. } => write!(out, "{noun} {}: ", index + 1)?,
                Step::Field(_) | Step::Text(_) | Step::Opening => {}
            }
        }
        out.write_str(&self.message)
    }
}

impl Display for Diagnostics {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0[0].fmt(out)
    }
}

impl std::error::Error for Diagnostic {}
impl std::error::Error for Diagnostics {}
