//! `carom completions`: a script that teaches a shell the commands and their options.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that will read it
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "carom", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
