//! `carom render`: draws one frame with no window.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::script::{Script, parse_finite};
use super::{Global, Size, write_png};
use crate::arena::{Game, Outcome, TICK};
use crate::bench::{Benchmark, DEFAULT_BALLS, SceneName};
use crate::content::{Looks, TextureSet};
use crate::raster::{Filter, Frame, Image, Options, Renderer};
use crate::view::{Hud, Moment, Panel, Status, View};

/// How long a benchmark scene's run is said to last.
const SCENE_SECONDS: f32 = 10.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Write the picture to this file
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,

    /// The picture's size, such as 640x480 or 1080p
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// Play this many seconds first, or until the game ends
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse_seconds)]
    #[arg(allow_hyphen_values = true)]
    time: f32,

    #[command(flatten)]
    script: Script,

    /// Draw a benchmark scene instead of the game; its run lasts 10 seconds of --time
    #[arg(long, value_name = "NAME", value_enum)]
    #[arg(conflicts_with_all = ["Script", "textures", "panel"])]
    scene: Option<SceneName>,

    /// What the room looks like
    #[arg(long, value_name = "SET", value_enum, default_value_t)]
    textures: TextureSet,

    /// How textures are sampled
    #[arg(long, default_value = "trilinear", value_parser = filter_parser())]
    filter: Filter,

    /// Light every pixel, with no grid
    #[arg(long)]
    exact: bool,

    /// Draw the scene alone, with nothing over it
    #[arg(long)]
    no_hud: bool,

    /// Stop the game and show its panel: the briefing, the pause or the result
    #[arg(long, conflicts_with = "no_hud")]
    panel: bool,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let backend = global.prepare_drawing()?;
    let mut renderer = Renderer::new(Options {
        backend,
        filter: args.filter,
        exact: args.exact,
        ..Options::default()
    });
    let mut image = Image::new(args.size.width, args.size.height);
    if let Some(name) = args.scene {
        let mut benchmark = Benchmark::new(name, [image.width(), image.height()], DEFAULT_BALLS);
        renderer.draw(benchmark.at((args.time / SCENE_SECONDS).min(1.0)), &mut image.frame());
    } else {
        draw_game(args, &mut renderer, &mut image.frame())?;
    }
    write_png(&image, &args.output)
}

fn draw_game(args: &Args, renderer: &mut Renderer, frame: &mut Frame) -> Result<()> {
    let mut run = args.script.start()?;
    while run.tick((args.time / TICK).round() as u32) {}
    let (game, looks) = (&run.game, run.campaign.looks(&run.game));

    let mut view = View::new(args.textures);
    renderer.draw(view.scene(Moment::latest(&game.arena, looks)), frame);
    if !args.no_hud {
        let status = Some(Status::of(game, looks));
        let panel = args.panel.then(|| panel(game, looks));
        view.draw_hud(&Hud { status, crosshair: !args.panel, panel, ..Hud::default() }, frame);
    }
    Ok(())
}

fn panel<'a>(game: &Game, looks: &'a Looks) -> Panel<'a> {
    match game.outcome() {
        Some(outcome) => {
            Panel::Over { won: outcome == Outcome::Won, score: game.score(), best_hits: None }
        }
        None if game.arena.ticks == 0 => Panel::briefing(game, looks),
        None => Panel::Paused,
    }
}

fn parse_seconds(text: &str) -> Result<f32, String> {
    let seconds = parse_finite(text)?;
    if seconds >= 0.0 { Ok(seconds) } else { Err("a time cannot be negative".into()) }
}

/// Reads the value of a `--filter` option.
pub fn filter_parser() -> impl TypedValueParser<Value = Filter> {
    PossibleValuesParser::new(["nearest", "bilinear", "trilinear"]).map(|name| match &*name {
        "nearest" => Filter::Nearest,
        "bilinear" => Filter::Bilinear,
        _ => Filter::Trilinear,
    })
}
