//! `carom view`: a model or a material in a window.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::staging::Staging;
use super::{Global, Size};
use crate::app::{InputSettings, Settings, SettingsFile, Viewer};
use crate::files::report;
use crate::levels::Quality;
use crate::platform::{self, FrameLog, Window};
use crate::raster::Options;
use crate::view::CameraPath;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .gltf, .glb or .obj file
    #[arg(required_unless_present = "material")]
    model: Option<PathBuf>,

    /// The window's size, such as 640x480 or 1080p
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Which technique of --material is shown first
    #[arg(long, value_enum, default_value = "high")]
    quality: Quality,

    /// Write each frame's times to this file, as CSV
    #[arg(long, value_name = "FILE")]
    frame_log: Option<PathBuf>,

    /// Save the camera path that R records in this file [default: camera-1.path, or the next free name]
    #[arg(long, value_name = "FILE.path")]
    record: Option<PathBuf>,

    #[command(flatten)]
    staging: Staging,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let options = Options { backend: global.prepare_drawing()?, ..Options::default() };
    if let Some(file) = &args.record {
        CameraPath::OUTPUT.check(file)?;
        let refusal = CameraPath::OUTPUT.cannot_write(file);
        ensure!(!args.staging.follows(file), "{refusal}: it is the path that is played");
    }
    let mut exhibit = args.staging.exhibit(args.model.as_deref())?;
    let mut showcase = args.staging.stage(&mut exhibit)?;
    showcase.rig = args.staging.rig_for_showing();
    args.frame_log.iter().try_for_each(|path| FrameLog::OUTPUT.check(path))?;
    let title = format!("{} - Carom", exhibit.title());
    let window = Window::open(&title, args.size.width, args.size.height)?;
    let mut viewer = Viewer::new(exhibit, showcase, args.quality, options);
    (viewer.input, viewer.path_file) = (players_controls(global), args.record.clone());
    let log = FrameLog::create(args.frame_log.as_deref())?;
    platform::view(&mut viewer, window, log).context("the window has failed")?;
    ensure!(!viewer.has_lost_a_path(), "the camera path could not be saved");
    Ok(())
}

/// Those of the game's settings, which are only read.
fn players_controls(global: &Global) -> InputSettings {
    let (mut settings, mut notices) = (Settings::default(), Vec::new());
    if let Ok(folder) = global.data_dir() {
        SettingsFile::new(&folder).sync(&mut settings, &mut notices);
    }
    notices.into_iter().for_each(|notice| report("warning", notice));
    settings.input
}
