//! `carom man`: manual pages, made from the same words as `--help`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Command;
use clap_mangen::Man;

/// That of games.
const SECTION: &str = "6";
/// What the main page says after the options and commands.
const MAIN_ENDING: &str = include_str!("man.roff");
const COMMAND_ENDING: &str = ".SH \"SEE ALSO\"\n.BR carom (6)\n";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to put carom.6 and a page for each command; it is made if need be
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn run(args: &Args, command: Command) -> Result<()> {
    write_pages(command, &args.folder)
        .with_context(|| format!("cannot write the manual pages in {}", args.folder.display()))
}

fn write_pages(command: Command, folder: &Path) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    // This gives each command its full name and the global options.
    command.build();
    fs::create_dir_all(folder)?;
    write_page(&command, MAIN_ENDING, folder)?;
    command.get_subcommands().try_for_each(|command| write_page(command, COMMAND_ENDING, folder))
}

fn write_page(command: &Command, ending: &str, folder: &Path) -> Result<()> {
    let source = concat!("Carom ", env!("CARGO_PKG_VERSION"));
    // With no date at all, the later fields of the title would each move up a place.
    let page = Man::new(command.clone()).section(SECTION).date("\"\"").source(source);
    let mut text = Vec::new();
    page.render(&mut text)?;
    text.extend(ending.as_bytes());
    Ok(crate::store::replace(&folder.join(page.get_filename()), &text)?)
}
