//! `carom replay`: plays a recording back, and checks it.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::summary::Summary;
use crate::replay::{Player, Replay};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file that --record wrote, or last.replay or best.replay in the data folder
    file: PathBuf,

    /// Only check it, with no window
    #[arg(long)]
    headless: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut player = Player::new(Replay::load(&args.file)?);
    player.finish().with_context(|| args.file.display().to_string())?;
    super::write_json(&mut io::stdout(), &Summary::of(player.game()))
}
