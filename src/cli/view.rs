//! `carom view`: a model or a material in a window.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::staging::Staging;
use super::{Global, Size};
use crate::app::Viewer;
use crate::levels::Quality;
use crate::platform::{self, FrameLog, Window};
use crate::raster::Options;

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

    #[command(flatten)]
    staging: Staging,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let options = Options { backend: global.prepare_drawing()?, ..Options::default() };
    let mut exhibit = args.staging.exhibit(args.model.as_deref())?;
    let mut showcase = args.staging.stage(&mut exhibit)?;
    showcase.rig = args.staging.rig_for_showing();
    args.frame_log.iter().try_for_each(|path| FrameLog::OUTPUT.check(path))?;
    let title = format!("{} - Carom", exhibit.title());
    let window = Window::open(&title, args.size.width, args.size.height)?;
    let viewer = Viewer::new(exhibit, showcase, args.quality, options);
    let log = FrameLog::create(args.frame_log.as_deref())?;
    platform::view(viewer, window, log).context("the window has failed")
}
