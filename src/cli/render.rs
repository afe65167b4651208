//! `carom render`: draws one frame with no window.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::ArgPredicate;
use clap::error::ErrorKind;

use super::race::RaceRun;
use super::script::{Script, parse_finite};
use super::staging::Staging;
use super::{Global, Size, write_png};
use crate::app::{App, Picture, PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
use crate::arena::TICK;
use crate::bench::{Benchmark, DEFAULT_BALLS, SceneName};
use crate::content::{Quality, TextureSet};
use crate::raster::{Frame, Image, Options};
use crate::view::race::{RaceView, Viewpoint};
use crate::view::{Dashboard, Hud, Moment, Status, View};

/// How long a benchmark scene's run is said to last.
const SCENE_SECONDS: f32 = 10.0;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("shown").args(["material"]).conflicts_with_all(["Script", "textures", "panel", "scene"]))]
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

    /// Draw a .gltf, .glb or .obj file instead of the game, --time into its clip
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["Script", "textures", "panel", "scene"])]
    model: Option<PathBuf>,

    /// What the room looks like
    #[arg(long, value_name = "SET", value_enum, default_value_t)]
    textures: TextureSet,

    /// How rich the game's picture is; with --bot or --fire, --time leads into the action
    #[arg(long, value_enum, default_value_t)]
    #[arg(default_value_if("material", ArgPredicate::IsPresent, "high"))]
    quality: Quality,

    /// How textures are sampled
    #[arg(long, value_enum, default_value_t)]
    filter: TextureFilter,

    /// Draw the scene at this percentage of each side, and stretch it
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = parse_percent)]
    render_scale: u8,

    /// Draw the scene at this size in 256 colours, and enlarge it a whole number of times
    #[arg(long, value_name = "WxH", value_enum, default_value_t, conflicts_with = "render_scale")]
    retro: Retro,

    /// Draw a picture for each eye
    #[arg(long, value_name = "MODE", value_enum, default_value_t)]
    stereo: Stereo,

    /// Smooth jagged edges
    #[arg(long)]
    anti_aliasing: bool,

    /// Scale the scene's colours by this, from 0.5 to 2
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_factor)]
    brightness: f32,

    /// Lighten the scene's shades if above 1, from 0.5 to 2
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_factor)]
    gamma: f32,

    /// Draw scanlines this dark, from 0 to 1
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = parse_share)]
    scanlines: f32,

    /// Where a race is seen from [default: chase]
    #[arg(long, value_enum, requires = "level")]
    viewpoint: Option<Viewpoint>,

    /// Light every pixel, with no grid
    #[arg(long)]
    exact: bool,

    /// Draw the scene alone, with nothing over it
    #[arg(long)]
    no_hud: bool,

    /// Stop the game and show its panel: the briefing, the pause or the result
    #[arg(long, conflicts_with = "no_hud")]
    panel: bool,

    #[command(flatten)]
    staging: Staging,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let backend = global.prepare_drawing()?;
    let Args { filter, render_scale, retro, stereo, brightness, gamma, scanlines, exact, .. } =
        *args;
    let render_scale = RenderScale::Percent(render_scale);
    let mut picture = Picture::new(
        Options { backend, exact, ..Options::default() },
        PictureSettings {
            filter,
            render_scale,
            retro,
            stereo,
            anti_aliasing: args.anti_aliasing,
            brightness,
            gamma,
            scanlines,
            ..PictureSettings::default()
        },
    );
    let mut image = Image::new(args.size.width, args.size.height);
    if let Some(name) = args.scene {
        args.staging.refuse()?;
        let mut benchmark = Benchmark::new(name, [image.width(), image.height()], DEFAULT_BALLS);
        picture.set_scene(benchmark.at((args.time / SCENE_SECONDS).min(1.0)));
        picture.draw(&mut image.frame(), |_| {});
    } else if args.model.is_some() || args.staging.material.is_some() {
        let mut exhibit = args.staging.exhibit(args.model.as_deref())?;
        let material = exhibit.load_material(args.quality)?;
        let mut showcase = args.staging.stage(&mut exhibit)?;
        showcase.material = material;
        showcase.fit([image.width(), image.height()], 0.0);
        picture.set_scene(showcase.scene(args.time));
        picture.draw(&mut image.frame(), |_| {});
    } else if let Some(run) = args.script.start_race()? {
        args.staging.refuse()?;
        draw_race(args, run, &mut picture, &mut image.frame());
    } else {
        args.staging.refuse()?;
        draw_game(args, &mut picture, &mut image.frame())?;
    }
    write_png(&image, &args.output)
}

fn draw_game(args: &Args, picture: &mut Picture, frame: &mut Frame) -> Result<()> {
    let stray = "--viewpoint needs --level race:SEED\n";
    ensure!(args.viewpoint.is_none(), clap::Error::raw(ErrorKind::ArgumentConflict, stray));
    let mut run = args.script.start()?;
    let mut view = View::new(args.textures);
    (view.quality, view.rows) = (args.quality, picture.rows(frame));
    while run.tick((args.time / TICK).round() as u32).is_some() {
        view.witness(&run.game.arena, &run.events);
    }
    let (game, looks) = (&run.game, run.campaign.looks(&run.game));

    picture.post = view.post();
    picture.set_scene(view.scene(Moment::latest(&game.arena, looks)));
    let (mut spelled, app) = (looks.clone(), App::new(run.campaign.clone()));
    spelled.hints.iter_mut().for_each(|hint| *hint = app.with_controls(hint));
    let status = Some(Status::of(game, &spelled));
    let page = App::page_of(game, &run.campaign).filter(|_| args.panel);
    let hud = Hud { status, crosshair: !args.panel, page: page.as_ref(), ..Hud::default() };
    picture.draw(frame, |frame| {
        if !args.no_hud {
            view.draw_hud(&hud, frame);
        }
    });
    Ok(())
}

fn draw_race(args: &Args, mut run: RaceRun, picture: &mut Picture, frame: &mut Frame) {
    let mut view = RaceView::default();
    (view.quality, view.viewpoint) = (args.quality, args.viewpoint.unwrap_or_default());
    view.showroom = args.panel.then_some(0.0);
    while run.tick((args.time / TICK).round() as u32).is_some() {
        view.witness(&run.race, &run.events);
    }
    picture.post = view.post();
    picture.set_scene(view.scene(&run.race, 1.0));
    let page = App::page_of_race(&run.race).filter(|_| args.panel);
    let race = Some(Dashboard { race: &run.race, blend: 1.0, view: &view, best: None });
    let (hud, mut printer) = (Hud { race, page: page.as_ref(), ..Hud::default() }, View::default());
    picture.draw(frame, |frame| {
        if !args.no_hud {
            printer.draw_hud(&hud, frame);
        }
    });
}

fn parse_seconds(text: &str) -> Result<f32, String> {
    let seconds = parse_finite(text)?;
    if seconds >= 0.0 { Ok(seconds) } else { Err("a time cannot be negative".into()) }
}

fn parse_factor(text: &str) -> Result<f32, String> {
    parse_between(text, 0.5, 2.0)
}

fn parse_share(text: &str) -> Result<f32, String> {
    parse_between(text, 0.0, 1.0)
}

fn parse_between(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = Some(parse_finite(text)?).filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a number from {least} to {most}"))
}

fn parse_percent(text: &str) -> Result<u8, String> {
    let (least, most) = RenderScale::PERCENTS.into_inner();
    let percent = text.parse().ok().filter(|percent| RenderScale::PERCENTS.contains(percent));
    percent.ok_or_else(|| format!("give a whole number from {least} to {most}"))
}
