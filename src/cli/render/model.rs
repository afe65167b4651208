//! Frames of a model or a material.

use std::f32::consts::{PI, TAU};

use anyhow::Result;

use super::args::Args;
use super::frames::FrameWriter;
use super::timeline::Motion;
use crate::app::{Retro, Stereo};
use crate::import::{LoadOptions, Shot};
use crate::raster::Post;

pub fn draw(args: &Args, writer: &mut FrameWriter) -> Result<()> {
    let mut exhibit = args.staging.exhibit(args.model.as_deref())?;
    let material = exhibit.load_material(args.quality)?;
    let mut showcase = args.staging.stage_with(&mut exhibit, load_options(args)?)?;
    (showcase.material, showcase.rig) = (material, args.staging.rig_for_showing());
    let motion = match showcase.run_seconds() {
        seconds if showcase.path.is_some() => Motion::Once(seconds),
        0.0 => Motion::Endless,
        seconds => Motion::Loop(seconds),
    };
    let timeline = writer.start(motion, |file| exhibit.uses(file))?;
    let turns = timeline.count > 1 && (args.turntable || matches!(motion, Motion::Endless));
    showcase.fit([args.size.width, args.size.height], if turns { PI } else { 0.0 });
    for (index, seconds) in timeline.times().enumerate() {
        if turns {
            showcase.swing = TAU * index as f32 / timeline.count as f32;
        }
        writer.set_scene(showcase.scene(seconds), Post::default());
        writer.write(|_| {})?;
    }
    Ok(())
}

/// For a single frame, a model's pictures are loaded only as finely as its samples can show them.
fn load_options(args: &Args) -> Result<LoadOptions> {
    if args.exact || args.is_sequence() || args.stereo != Stereo::Off || args.retro != Retro::Off {
        return Ok(LoadOptions::default());
    }
    let (staging, time, filter) = (args.staging.clone(), args.time, args.filter.into());
    let (size, path) = (args.sampled_size(), staging.load_path()?);
    Ok(LoadOptions::default().with_shot(move |model| {
        let mut showcase = staging.arrange(model, path.clone()).ok()?;
        showcase.fit(size, 0.0);
        Some(Shot::new(showcase.scene(time).clone(), size, filter))
    }))
}
