//! `carom render`: draws one frame with no window.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::ArgPredicate;

use super::parse::{self, misuse};
use super::race::RaceRun;
use super::script::Script;
use super::staging::Staging;
use super::{Global, Size, write_picture};
use crate::app::{App, Picture, PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
use crate::arena::TICK;
use crate::bench::{Benchmark, DEFAULT_BALLS, SceneName};
use crate::levels::Quality;
use crate::raster::{Frame, Image, Options};
use crate::textures::TextureSet;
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
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse::seconds)]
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
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = parse::percent)]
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
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse::factor)]
    brightness: f32,

    /// Lighten the scene's shades if above 1, from 0.5 to 2
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse::factor)]
    gamma: f32,

    /// Draw scanlines this dark, from 0 to 1
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = parse::share)]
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

impl Args {
    fn picture_settings(&self) -> PictureSettings {
        PictureSettings {
            filter: self.filter,
            render_scale: RenderScale::Percent(self.render_scale),
            retro: self.retro,
            stereo: self.stereo,
            anti_aliasing: self.anti_aliasing,
            brightness: self.brightness,
            gamma: self.gamma,
            scanlines: self.scanlines,
            ..PictureSettings::default()
        }
    }

    fn last_tick(&self) -> u32 {
        (self.time / TICK).round() as u32
    }
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let backend = global.prepare_drawing()?;
    let options = Options { backend, exact: args.exact, ..Options::default() };
    let picture = &mut Picture::new(options, args.picture_settings());
    let mut image = Image::new(args.size.width, args.size.height);
    let frame = &mut image.frame();
    if args.model.is_some() || args.staging.material.is_some() {
        draw_model(args, picture, frame)?;
    } else {
        args.staging.refuse()?;
        match (args.scene, args.script.start_race()?) {
            (Some(name), _) => draw_scene(args, name, picture, frame),
            (None, Some(run)) => draw_race(args, run, picture, frame),
            (None, None) => draw_game(args, picture, frame)?,
        }
    }
    write_picture(&image, &args.output)
}

fn draw_scene(args: &Args, name: SceneName, picture: &mut Picture, frame: &mut Frame) {
    let mut benchmark = Benchmark::new(name, [frame.width(), frame.height()], DEFAULT_BALLS);
    picture.set_scene(benchmark.at((args.time / SCENE_SECONDS).min(1.0)));
    picture.draw(frame, |_| {});
}

fn draw_model(args: &Args, picture: &mut Picture, frame: &mut Frame) -> Result<()> {
    let mut exhibit = args.staging.exhibit(args.model.as_deref())?;
    let material = exhibit.load_material(args.quality)?;
    let mut showcase = args.staging.stage(&mut exhibit)?;
    showcase.material = material;
    showcase.fit([frame.width(), frame.height()], 0.0);
    picture.set_scene(showcase.scene(args.time));
    picture.draw(frame, |_| {});
    Ok(())
}

fn draw_game(args: &Args, picture: &mut Picture, frame: &mut Frame) -> Result<()> {
    ensure!(args.viewpoint.is_none(), misuse("--viewpoint needs --level race:SEED"));
    let mut run = args.script.start()?;
    let mut view = View::new(args.textures);
    (view.quality, view.rows) = (args.quality, picture.rows(frame));
    while run.tick(args.last_tick()).is_some() {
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
    while run.tick(args.last_tick()).is_some() {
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
