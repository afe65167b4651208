//! `carom replay`: plays a recording back, and checks it.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::play::in_window;
use super::summary::Summary;
use super::{Global, Size};
use crate::app::App;
use crate::replay::{AnyReplay, Kind, Log, Playback, Recording};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file that --record wrote, or a .replay file in the data folder
    file: PathBuf,

    /// Only check it, with no window
    #[arg(long, conflicts_with_all = ["size", "fullscreen", "mute", "frame_log"])]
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

    /// Write each frame's times to this file, as CSV
    #[arg(long, value_name = "FILE")]
    frame_log: Option<PathBuf>,
}

/// The result is that of the whole replay, however much of it is watched.
pub fn run(args: &Args, global: &Global) -> Result<()> {
    let replay = AnyReplay::load(&args.file)?;
    if !args.headless {
        in_window(args.size, args.mute, args.frame_log.as_deref(), global, |files| {
            let app = match replay.clone() {
                Kind::Arena(mut shown) => {
                    shown.find_files(&[&files.levels]);
                    App::watching(shown)
                }
                Kind::Race(shown) => App::watching_race(shown),
            };
            let mut app = app.keeping_in(files)?;
            app.override_settings(|settings| settings.fullscreen |= args.fullscreen);
            Ok(app)
        })?;
    }
    let summary = match replay {
        Kind::Arena(replay) => summarise(replay, Summary::of),
        Kind::Race(replay) => summarise(replay, Summary::of_race),
    };
    super::write_json(&mut io::stdout(), &summary.with_context(|| args.file.display().to_string())?)
}

fn summarise<H: Log>(replay: Recording<H>, summary: fn(&H::Game) -> Summary) -> Result<Summary> {
    let mut player = Playback::new(replay);
    player.finish()?;
    Ok(summary(player.game()))
}
