//! `carom render`: draws frames with no window.

mod args;
mod background;
mod destination;
mod frames;
mod game;
mod model;
mod resolve;
mod timeline;

use anyhow::Result;

use super::Global;
use crate::bench::{Benchmark, DEFAULT_BALLS, SceneName};
use crate::raster::{Options, Post};
pub use args::Args;
use frames::FrameWriter;
use timeline::Motion;

/// How long a benchmark scene's run is said to last.
const SCENE_SECONDS: f32 = 10.0;

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let backend = global.prepare_drawing()?;
    args.check()?;
    let options = Options { backend, exact: args.exact, ..Options::default() };
    let writer = &mut FrameWriter::new(args, options);
    if args.model.is_some() || args.staging.material.is_some() {
        return model::draw(args, writer);
    }
    args.staging.refuse()?;
    match (args.scene, &args.replay) {
        (Some(name), _) => draw_scene(args, name, writer),
        (None, Some(file)) => game::draw_replay(args, file, writer),
        (None, None) => game::draw_script(args, writer),
    }
}

fn draw_scene(args: &Args, name: SceneName, writer: &mut FrameWriter) -> Result<()> {
    let timeline = writer.start(Motion::Once(SCENE_SECONDS), |_| false)?;
    let mut benchmark = Benchmark::new(name, args.sampled_size(), DEFAULT_BALLS);
    timeline.times().try_for_each(|seconds| {
        writer.set_scene(benchmark.at((seconds / SCENE_SECONDS).min(1.0)), Post::default());
        writer.write(|_| {})
    })
}
