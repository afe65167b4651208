//! `carom play`: the game in a window.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::parse::misuse;
use super::{Global, Size};
use crate::app::{App, DataFolder, QualityChoice, Retro, Settings, TextureFilter};
use crate::levels::Selection;
use crate::platform::{self, FrameLog, Window};
use crate::raster::Options;
use crate::replay::Replay;
use crate::textures::TextureSet;

#[derive(Debug, clap::Args)]
#[group(id = "play")]
pub struct Args {
    /// Play only this, and leave the saved games alone: 1 to 6, a campaign level's or a trial's name,
    /// random:SEED, race:SEED, or a level file or pack, which is reloaded whenever it is saved
    #[arg(long, value_name = "L")]
    level: Option<PathBuf>,

    /// Race the run in this replay as a ghost, on its own level unless --level names one
    #[arg(long, value_name = "FILE")]
    ghost: Option<PathBuf>,

    /// Start flying about that level file, through walls and with the clock stopped, as F2 does
    #[arg(long, requires = "level")]
    fly: bool,

    /// Write a replay of the latest game to this file, or beside it if it holds a better-ended game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// The window's size, such as 640x480 or 1080p
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Play no sound
    #[arg(long)]
    mute: bool,

    /// Fill the screen, whatever the settings say
    #[arg(long)]
    fullscreen: bool,

    /// Draw at most this many frames a second, whatever the settings say; 0 for no cap
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1000))]
    max_fps: Option<u32>,

    /// What the room looks like, whatever the settings say
    #[arg(long, value_name = "SET", value_enum)]
    textures: Option<TextureSet>,

    /// How rich the picture is, whatever the settings say
    #[arg(long, value_enum)]
    quality: Option<QualityChoice>,

    /// How textures are sampled, whatever the settings say
    #[arg(long, value_enum)]
    filter: Option<TextureFilter>,

    /// Look as in 1996, with about this many pixels, whatever the settings say
    #[arg(long, value_name = "WxH", value_enum)]
    retro: Option<Retro>,

    /// Write each frame's times to this file, as CSV
    #[arg(long, value_name = "FILE")]
    frame_log: Option<PathBuf>,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    global.prepare_drawing()?;
    let level = args.level.as_deref().map(Selection::named).transpose()?;
    let is_own = matches!(level, Some(Selection::Levels(_, Some(_))));
    ensure!(is_own || !args.fly, misuse("--fly needs a level file or a pack for --level"));
    args.record.iter().try_for_each(|path| Replay::OUTPUT.check(path))?;
    let alone = match &args.ghost {
        Some(path) => {
            Some(App::against(path, level, &DataFolder::new(&global.data_dir()?).levels)?)
        }
        None => level.map(App::new),
    };
    in_window(args.size, args.mute, args.frame_log.as_deref(), global, |folder| {
        let mut app = match alone {
            Some(app) => app.keeping_in(folder)?,
            None => App::resume(folder)?,
        };
        app.override_settings(|settings| args.apply_to(settings));
        if let Some(path) = &args.record {
            // The frame log may have taken the name meanwhile.
            Replay::OUTPUT.check(path)?;
            app.record_to(path.clone());
        }
        if args.fly {
            app.start_flight();
        }
        Ok(app)
    })
}

/// Opens a window, and runs in it the app that `start` makes from the data folder.
pub fn in_window(
    size: Size,
    mute: bool,
    frame_log: Option<&Path>,
    global: &Global,
    start: impl FnOnce(DataFolder) -> Result<App>,
) -> Result<()> {
    let backend = global.prepare_drawing()?;
    frame_log.into_iter().try_for_each(|path| FrameLog::OUTPUT.check(path))?;
    // Before the saves are read, so that a launch that fails changes no file.
    let window = Window::open("Carom", size.width, size.height)?;
    let log = FrameLog::create(frame_log)?;
    let mut app = start(DataFolder::new(&global.data_dir()?))?;
    app.set_renderer(Options { backend, ..Options::default() });
    platform::play(app, window, log, mute)
}

impl Args {
    fn apply_to(&self, settings: &mut Settings) {
        settings.ghost |= self.ghost.is_some();
        settings.fullscreen |= self.fullscreen;
        settings.max_fps = self.max_fps.unwrap_or(settings.max_fps);
        settings.textures = self.textures.unwrap_or(settings.textures);
        settings.picture.quality = self.quality.unwrap_or(settings.picture.quality);
        settings.picture.retro = self.retro.unwrap_or(settings.picture.retro);
        settings.picture.filter = self.filter.unwrap_or(settings.picture.filter);
    }
}
