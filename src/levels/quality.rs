//! How rich the picture is.

use serde::{Deserialize, Serialize};

/// Each allows all that those before it do.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
pub enum Quality {
    /// The picture of Microsoft's sample
    #[default]
    Original,
    /// The effects that cost little
    Low,
    /// Every effect
    High,
}

impl Quality {
    /// As it is typed on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::Low => "low",
            Self::High => "high",
        }
    }
}
