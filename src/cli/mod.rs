//! The command line: one file for each command.

mod global;
mod png_file;
mod render;
mod script;
mod sim;
mod size;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::content::Campaign;
pub use global::Global;
pub use png_file::write_png;
pub use size::Size;

/// A first-person ball-shooting game on a fast CPU rasterizer.
#[derive(Debug, Parser)]
#[command(name = "carom", version)]
struct Cli {
    #[command(subcommand)]
    command: Subcommand,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    /// Play with no window, and print the result as JSON
    Sim(sim::Args),
    /// Draw one frame to a PNG file, with no window
    Render(render::Args),
}

pub fn run() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    let result = match command {
        Subcommand::Sim(args) => sim::run(&args),
        Subcommand::Render(args) => render::run(&args, &global),
    };
    result.map_or_else(report, |()| ExitCode::SUCCESS)
}

fn report(error: anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    // A reader such as `head` has had enough, which is no failure.
    let cause = error.downcast_ref::<io::Error>();
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

/// What `--level` names, or the classic game if it is absent.
fn campaign(level: Option<&Path>) -> Result<Campaign> {
    level.map_or_else(|| Ok(Campaign::classic()), Campaign::named)
}

/// Writes `value` as one line of JSON.
fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}
