//! `carom play`: the game in a window.

use std::path::PathBuf;

use anyhow::Result;

use super::render::filter_parser;
use super::{Global, Size};
use crate::app::{App, Files};
use crate::content::{Campaign, TextureSet};
use crate::platform::{self, PlayOptions, Window};
use crate::raster::{Filter, Options};

#[derive(Debug, clap::Args)]
#[group(id = "play")]
pub struct Args {
    /// Play only this level, 1 to 6 or a level file, and leave the saved game alone
    #[arg(long, value_name = "L")]
    level: Option<PathBuf>,

    /// The window's size, such as 640x480 or 1080p
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,

    /// Play no sound
    #[arg(long)]
    mute: bool,

    /// Draw at most this many frames a second; 0 for no cap
    #[arg(long, value_name = "N", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=1000))]
    max_fps: u32,

    /// What the room looks like
    #[arg(long, value_name = "SET", value_enum, default_value_t)]
    textures: TextureSet,

    /// How textures are sampled
    #[arg(long, default_value = "trilinear", value_parser = filter_parser())]
    filter: Filter,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let backend = global.prepare_drawing()?;
    let level = args.level.as_deref().map(Campaign::named).transpose()?;
    // Before the saves are read, so that a launch that fails changes no file.
    let window = Window::open("Carom", args.size.width, args.size.height)?;
    let mut app = match level {
        Some(level) => App::new(level),
        None => App::resume(Files::new(&global.data_dir()?))?,
    };
    app.set_look(Options { backend, filter: args.filter, ..Options::default() }, args.textures);
    let Args { fullscreen, mute, max_fps, .. } = *args;
    platform::play(app, window, PlayOptions { fullscreen, mute, max_fps })
}
