//! The command line: one file for each command.

mod bench;
mod bench_runs;
mod bench_window;
mod check;
mod compare;
mod completions;
mod global;
mod licenses;
mod loading;
mod man;
mod parse;
mod play;
mod render;
mod replay;
mod script;
mod sim;
mod size;
mod solve;
mod staging;
mod status;
mod summary;
mod trace;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::files::{self, is_unprintable, printable};
use crate::platform;
pub use global::Global;
pub use size::Size;
#[cfg(feature = "internals")]
pub use staging::Staging;

/// A first-person ball-shooting game on a fast CPU rasterizer.
#[derive(Debug, Parser)]
#[command(name = "carom", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    play: play::Args,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    /// Play in a window; this is what happens with no command
    Play(play::Args),
    /// Play with no window, and print the result as JSON
    Sim(sim::Args),
    /// Play a recording back, and check it
    Replay(replay::Args),
    /// Draw a frame, or many, to PNG files, with no window
    Render(Box<render::Args>),
    /// Show a model or a material in a window
    View(view::Args),
    /// Show the saved game, the high score and where the files are
    Status(status::Args),
    /// Find the mistakes in levels, packs, weapons, materials, models and sounds
    Check(check::Args),
    /// Time the rasterizer
    Bench(bench::Args),
    /// Lay two stored benchmarks side by side
    Compare(compare::Args),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Args),
    /// Write the manual pages
    Man(man::Args),
    /// Print the licences of Carom and of the crates and fonts inside it
    Licenses,
}

impl Subcommand {
    /// Whether a person is there to work its window, and so to dismiss a message box.
    fn is_interactive(&self) -> bool {
        matches!(self, Self::Play(_) | Self::View(_))
            || matches!(self, Self::Replay(args) if !args.headless)
    }
}

pub fn run() -> ExitCode {
    let Cli { command, play, global } = parse();
    let command = command.unwrap_or(Subcommand::Play(play));
    if command.is_interactive() {
        platform::leave_own_console();
    }
    crate::canvas::use_system_fonts();
    let result = match command {
        Subcommand::Play(args) => play::run(&args, &global),
        Subcommand::Status(args) => status::run(&args, &global),
        Subcommand::Sim(args) => sim::run(&args),
        Subcommand::Check(args) => check::run(&args),
        Subcommand::Replay(args) => replay::run(&args, &global),
        Subcommand::Render(args) => render::run(&args, &global),
        Subcommand::View(args) => view::run(&args, &global),
        Subcommand::Bench(args) => bench::run(&args, &global),
        Subcommand::Compare(args) => compare::run(&args),
        Subcommand::Completions(args) => completions::run(&args, Cli::command()),
        Subcommand::Man(args) => man::run(&args, Cli::command()),
        Subcommand::Licenses => licenses::run(),
    };
    result.map_or_else(report, |()| ExitCode::SUCCESS)
}

/// Exits on a usage error. Options of `play` before a command would be ignored, so they are one.
fn parse() -> Cli {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os()).unwrap_or_else(|error| {
        // It quotes the arguments, so it is made again from printable ones.
        let shown = std::env::args_os().map(|word| printable(word.display()));
        let error = Cli::command().try_get_matches_from(shown).err().unwrap_or(error);
        // With no command it may be a shortcut's mistake, or a file that was dropped on the program.
        let is_command = |word| Cli::command().find_subcommand(word).is_some();
        if error.use_stderr() && !std::env::args_os().skip(1).any(is_command) {
            platform::leave_own_console();
            platform::show_unseen_error(&error.to_string());
        }
        error.exit()
    });
    if let Some(name) = matches.subcommand_name()
        && matches.value_source("play") == Some(ValueSource::CommandLine)
    {
        let message = format!("the options of `{name}` go after it");
        command.error(ErrorKind::ArgumentConflict, message).exit();
    }
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn report(error: anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        platform::show_unseen_error(&usage.to_string());
        usage.exit();
    }
    // A reader such as `head` has had enough, which is no failure.
    let cause = error.downcast_ref::<io::Error>().filter(|_| error.chain().count() == 1);
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    files::report("error", format_args!("{error:#}"));
    platform::show_unseen_error(&printable(format_args!("{error:#}")));
    ExitCode::FAILURE
}

/// Writes `value` as one line of JSON.
fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    let mut line = String::new();
    // JSON itself lets through some letters that a terminal would obey.
    for letter in serde_json::to_string(value)?.chars() {
        match is_unprintable(letter) {
            true => line += &format!("\\u{:04x}", u32::from(letter)),
            false => line.push(letter),
        }
    }
    Ok(writeln!(out, "{line}")?)
}
