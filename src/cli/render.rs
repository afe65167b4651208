//! `carom render`: draws one frame with no window.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use clap::builder::ArgPredicate;

use super::parse::{self, misuse};
use super::script::Script;
use super::staging::Staging;
use super::{Global, Size};
use crate::app::{self, Picture, PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
use crate::arena::TICK;
use crate::bench::{Benchmark, DEFAULT_BALLS, SceneName};
use crate::canvas::Typesetter;
use crate::import::picture::encode;
use crate::import::{LoadOptions, Shot};
use crate::levels::Quality;
use crate::raster::{Frame, Image, Options};
use crate::replay::GameState;
use crate::store::Output;
use crate::textures::TextureSet;
use crate::view::race::Viewpoint;
use crate::view::{Feedback, Hud, Moment, View};

const PICTURE: Output = Output {
    noun: "picture",
    endings: &["png", "jpg", "jpeg"],
    signatures: &[b"\x89PNG", b"\xff\xd8\xff"],
};
/// How long a benchmark scene's run is said to last.
const SCENE_SECONDS: f32 = 10.0;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("shown").args(["material"]).conflicts_with_all(["Script", "textures", "panel", "scene"]))]
pub struct Args {
    /// Write the picture to this file, as PNG or, if its name says so, as JPEG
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

    /// Light every pixel, with no grid, and load all the detail of a model's pictures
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

    /// A model's pictures are loaded only as finely as this one frame can show them.
    fn load_options(&self) -> LoadOptions {
        if self.exact || self.stereo != Stereo::Off || self.retro != Retro::Off {
            return LoadOptions::default();
        }
        let (staging, time, filter) = (self.staging.clone(), self.time, self.filter.into());
        let size = [self.size.width, self.size.height];
        LoadOptions::default().with_shot(move |model| {
            let mut showcase = staging.arrange(model).ok()?;
            showcase.fit(size, 0.0);
            Some(Shot::new(showcase.scene(time).clone(), size, filter))
        })
    }

    /// A texture is a picture too, so its kind does not protect it.
    fn refuse_output(&self, is_an_input: bool) -> Result<()> {
        ensure!(
            !is_an_input,
            "{}: it is one of the files that are drawn",
            PICTURE.cannot_write(&self.output)
        );
        Ok(())
    }

    fn last_tick(&self) -> u32 {
        (self.time / TICK).round() as u32
    }
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let backend = global.prepare_drawing()?;
    PICTURE.check(&args.output)?;
    let has_folder = args.output.with_file_name(".").is_dir();
    ensure!(has_folder, "{}: there is no such folder", PICTURE.cannot_write(&args.output));
    let options = Options { backend, exact: args.exact, ..Options::default() };
    let picture = &mut Picture::new(options, args.picture_settings());
    let mut image = Image::new(args.size.width, args.size.height);
    let frame = &mut image.frame();
    if args.model.is_some() || args.staging.material.is_some() {
        draw_model(args, picture, frame)?;
    } else {
        args.staging.refuse()?;
        match args.scene {
            Some(name) => draw_scene(args, name, picture, frame),
            None => draw_game(args, picture, frame)?,
        }
    }
    PICTURE.write(&args.output, &encode(&image, &args.output)?)
}

fn draw_scene(args: &Args, name: SceneName, picture: &mut Picture, frame: &mut Frame) {
    let mut benchmark = Benchmark::new(name, [frame.width(), frame.height()], DEFAULT_BALLS);
    picture.set_scene(benchmark.at((args.time / SCENE_SECONDS).min(1.0)));
    picture.draw(frame, |_| {});
}

fn draw_model(args: &Args, picture: &mut Picture, frame: &mut Frame) -> Result<()> {
    let mut exhibit = args.staging.exhibit(args.model.as_deref())?;
    let material = exhibit.load_material(args.quality)?;
    let mut showcase = args.staging.stage_with(&mut exhibit, args.load_options())?;
    args.refuse_output(exhibit.uses(&args.output))?;
    (showcase.material, showcase.rig) = (material, args.staging.rig_for_showing());
    showcase.fit([frame.width(), frame.height()], 0.0);
    picture.set_scene(showcase.scene(args.time));
    picture.draw(frame, |_| {});
    Ok(())
}

fn draw_game(args: &Args, picture: &mut Picture, frame: &mut Frame) -> Result<()> {
    let mut run = args.script.start()?;
    let is_race = matches!(run.state(), GameState::Race { .. });
    ensure!(is_race || args.viewpoint.is_none(), misuse("--viewpoint needs --level race:SEED"));
    args.refuse_output(run.pack.iter().any(|pack| pack.watched().has_sought(&args.output)))?;
    let mut view = View::default();
    (view.texture_set, view.viewpoint) = (args.textures, args.viewpoint.unwrap_or_default());
    (view.quality, view.rows) = (args.quality, picture.rows(frame));
    while run.tick(args.last_tick()).is_some() {
        view.witness(run.state());
    }
    let moment = Moment { showroom: args.panel.then_some(0.0), ..Moment::latest(run.state()) };
    picture.post = view.post(moment.state);
    picture.set_scene(view.scene(moment));

    let page = args.panel.then(|| app::panel(run.simulation.clone())).flatten();
    let hint = view.hud(moment).hint().map(app::spell_out);
    let own = view.hud(moment).with_news(hint.as_deref(), Feedback::default());
    let hud = Hud { crosshair: own.crosshair && !args.panel, page: page.as_ref(), ..own };
    let typesetter = &mut Typesetter::default();
    picture.draw(frame, |frame| {
        if !args.no_hud {
            hud.draw(typesetter, frame);
        }
    });
    Ok(())
}
