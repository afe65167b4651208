//! `carom licenses`: the notices that must travel with a lone binary.

use std::io::{self, Write};

use anyhow::Result;

const OURS: &str = include_str!("../../LICENSE");
/// Written by `.ci/notices`.
const THEIRS: &str = include_str!("../../docs/third-party.txt");

pub fn run() -> Result<()> {
    Ok(write!(io::stdout(), "{OURS}\n\n{THEIRS}")?)
}
