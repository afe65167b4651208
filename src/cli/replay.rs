//! `carom replay`: plays a recording back, and checks it.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::play::in_window;
use super::summary::Summary;
use super::{Global, Size};
use crate::app::App;
use crate::replay::{Player, Replay};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file that --record wrote, or a .replay file in the data folder
    file: PathBuf,

    /// Only check it, with no window
    #[arg(long, conflicts_with_all = ["size", "fullscreen", "mute"])]
    headless: bool,

    /// The window's size, such as 640x480 or 1080p
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,

    /// Play no sound
    #[arg(long)]
    mute: bool,
}

/// The result is that of the whole replay, however much of it is watched.
pub fn run(args: &Args, global: &Global) -> Result<()> {
    let replay = Replay::load(&args.file)?;
    if !args.headless {
        in_window(args.size, args.mute, global, |files| {
            let mut shown = replay.clone();
            shown.find_files(&[&files.levels]);
            let mut app = App::watching(shown).keeping_in(files)?;
            app.override_settings(|settings| settings.fullscreen |= args.fullscreen);
            Ok(app)
        })?;
    }
    let mut player = Player::new(replay);
    player.finish().with_context(|| args.file.display().to_string())?;
    super::write_json(&mut io::stdout(), &Summary::of(player.game()))
}
