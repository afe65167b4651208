//! `carom replay`: plays a recording back, and checks it.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::play::in_window;
use super::summary::Summary;
use super::{Global, Size};
use crate::app::App;
use crate::replay::{Playback, Replay};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file that --record wrote, or a .replay file in the data folder
    file: PathBuf,

    /// Only check it, with no window
    #[arg(long, conflicts_with_all = ["size", "fullscreen", "mute", "frame_log"])]
    pub headless: bool,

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
    let mut replay = Replay::load(&args.file)?;
    if !args.headless {
        in_window(args.size, args.mute, args.frame_log.as_deref(), global, |folder| {
            replay.find_files(&[&folder.levels]);
            let mut app = App::watching(replay.clone()).keeping_in(folder)?;
            replay.stand_in_notice().into_iter().for_each(|notice| app.shell.notify(notice));
            app.override_settings(|settings| settings.fullscreen |= args.fullscreen);
            Ok(app)
        })?;
    }
    let mut playback = Playback::new(replay);
    let end = playback.finish().with_context(|| args.file.display().to_string())?;
    super::write_json(&mut io::stdout(), &Summary::of(end))
}
