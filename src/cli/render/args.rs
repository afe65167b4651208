//! The options of `carom render`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::ArgPredicate;
use clap::{ArgGroup, value_parser};

use super::background::Background;
use super::destination::Destination;
use super::timeline::MAX_FRAMES;
use crate::app::{PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
use crate::bench::SceneName;
use crate::cli::Size;
use crate::cli::parse::{self, misuse};
use crate::cli::script::Script;
use crate::cli::staging::Staging;
use crate::import::picture::is_jpeg;
use crate::levels::Quality;
use crate::raster::MAX_FRAME_SIDE;
use crate::store::Output;
use crate::textures::TextureSet;
use crate::view::race::Viewpoint;

const PICTURE: Output = Output {
    noun: "picture",
    endings: &["png", "jpg", "jpeg"],
    signatures: &[b"\x89PNG", b"\xff\xd8\xff"],
};
const DEPTH_MAP: Output =
    Output { noun: "depth map", endings: &["pfm", "png"], signatures: &[b"Pf\n", b"\x89PNG"] };
/// Four for each pixel of 8K, which take half a gigabyte.
const MAX_SAMPLES: usize = 4 * 7680 * 4320;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("shown").args(["material"]).conflicts_with_all(["Script", "textures", "panel", "scene", "replay", "viewpoint"]))]
pub struct Args {
    /// Write the picture to this file, as PNG or, if its name says so, as JPEG; `-` is standard output
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,

    /// The picture's size, such as 640x480 or 1080p
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Size,

    /// Play this many seconds first, or until the game ends
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse::seconds)]
    #[arg(allow_hyphen_values = true)]
    pub time: f32,

    /// Draw this many frames from --time on: of a path, a clip, a replay, or else a model's full turn.
    /// Each frame's number takes the place of ### in a name such as f-###.png
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    pub frames: Option<u32>,

    /// Draw this many frames for each second [default: --frames covers the whole length, or else 30]
    #[arg(long, value_name = "RATE", value_parser = parse::rate)]
    pub fps: Option<f32>,

    /// Go once round a model over the frames, even though its clip plays
    #[arg(long, conflicts_with = "path")]
    pub turntable: bool,

    /// Put this behind the scene: a colour such as ff8800 or white, or `none` for a PNG with alpha
    #[arg(long, value_name = "COLOUR")]
    pub background: Option<Background>,

    /// Make each pixel of N by N samples, from 1 to 8
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    #[arg(conflicts_with_all = ["render_scale", "retro", "scanlines"])]
    pub supersample: u8,

    /// Also write each pixel's distance ahead of the eye: as 32-bit floats in a PFM file, or as 16-bit
    /// grey in a .png
    #[arg(long, value_name = "FILE.pfm")]
    depth: Option<PathBuf>,

    #[command(flatten)]
    pub script: Script,

    /// Draw a benchmark scene instead of the game; its run lasts 10 seconds of --time
    #[arg(long, value_name = "NAME", value_enum)]
    #[arg(conflicts_with_all = ["Script", "textures", "panel", "viewpoint"])]
    pub scene: Option<SceneName>,

    /// Draw a .gltf, .glb or .obj file instead of the game, --time into its clip
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["Script", "textures", "panel", "scene", "viewpoint"])]
    pub model: Option<PathBuf>,

    /// Draw a recorded game, --time into it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["Script", "panel", "scene", "model"])]
    pub replay: Option<PathBuf>,

    /// What the room looks like
    #[arg(long, value_name = "SET", value_enum, default_value_t)]
    pub textures: TextureSet,

    /// How rich the game's picture is; with --bot or --fire, --time leads into the action
    #[arg(long, value_enum, default_value_t)]
    #[arg(default_value_if("material", ArgPredicate::IsPresent, "high"))]
    pub quality: Quality,

    /// How textures are sampled
    #[arg(long, value_enum, default_value_t)]
    pub filter: TextureFilter,

    /// Draw the scene at this percentage of each side, and stretch it
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = parse::percent)]
    render_scale: u8,

    /// Draw the scene at this size in 256 colours, and enlarge it a whole number of times
    #[arg(long, value_name = "WxH", value_enum, default_value_t, conflicts_with = "render_scale")]
    pub retro: Retro,

    /// Draw a picture for each eye
    #[arg(long, value_name = "MODE", value_enum, default_value_t)]
    pub stereo: Stereo,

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
    #[arg(long, value_enum)]
    pub viewpoint: Option<Viewpoint>,

    /// Light every pixel, with no grid, and load all the detail of a model's pictures
    #[arg(long)]
    pub exact: bool,

    /// Draw the scene alone, with nothing over it
    #[arg(long)]
    pub no_hud: bool,

    /// Stop the game and show its panel: the briefing, the pause or the result
    #[arg(long, conflicts_with = "no_hud")]
    pub panel: bool,

    #[command(flatten)]
    pub staging: Staging,
}

impl Args {
    pub fn picture_settings(&self) -> PictureSettings {
        PictureSettings {
            filter: self.filter,
            render_scale: RenderScale::Percent(self.render_scale),
            retro: self.retro,
            bloom: true,
            stereo: self.stereo,
            anti_aliasing: self.anti_aliasing,
            brightness: self.brightness,
            gamma: self.gamma,
            scanlines: self.scanlines,
            ..PictureSettings::default()
        }
    }

    /// The size at which frames are drawn.
    pub fn sampled_size(&self) -> [usize; 2] {
        [self.size.width, self.size.height].map(|side| side * usize::from(self.supersample))
    }

    pub fn is_sequence(&self) -> bool {
        self.frames.is_some() || self.fps.is_some()
    }

    pub fn has_alpha(&self) -> bool {
        self.background == Some(Background::Transparent)
    }

    pub fn pictures(&self) -> Destination<'_> {
        Destination { kind: PICTURE, name: &self.output, is_sequence: self.is_sequence() }
    }

    pub fn depth_maps(&self) -> Option<Destination<'_>> {
        Some(Destination { kind: DEPTH_MAP, name: self.depth.as_ref()?, ..self.pictures() })
    }

    pub fn destinations(&self) -> impl Iterator<Item = Destination<'_>> {
        [self.pictures()].into_iter().chain(self.depth_maps())
    }

    /// Refuses all that can be refused before anything is loaded.
    pub fn check(&self) -> Result<()> {
        self.check_samples()?;
        let is_model = self.model.is_some() || self.staging.material.is_some();
        ensure!(is_model || !self.turntable, misuse("`--turntable` needs a model"));
        ensure!(self.is_sequence() || !self.turntable, misuse("--turntable needs --frames"));
        let is_rearranged = self.stereo != Stereo::Off || self.retro != Retro::Off;
        if let Some(maps) = self.depth_maps() {
            ensure!(!is_rearranged, misuse("--depth cannot be used with --stereo or --retro"));
            ensure!(!maps.clashes_with(&self.pictures()), misuse("-o and --depth have one name"));
        }
        if self.has_alpha() {
            ensure!(!is_jpeg(&self.output), misuse("a JPEG has no alpha; name a .png file"));
            let advice = "--background none cannot be used with --stereo, --retro, --render-scale \
                or --anti-aliasing; --supersample smooths its edges";
            ensure!(
                !is_rearranged && self.render_scale == 100 && !self.anti_aliasing,
                misuse(advice)
            );
        }
        self.destinations().try_for_each(|it| it.check(self.frames.unwrap_or(1), |_| false))
    }

    fn check_samples(&self) -> Result<()> {
        let Size { width, height } = self.size;
        let most =
            (MAX_FRAME_SIDE / width.max(height)).min((MAX_SAMPLES / (width * height)).isqrt());
        let advice = format!("at {}, --supersample can be at most {most}", self.size);
        ensure!(usize::from(self.supersample) <= most, misuse(advice));
        Ok(())
    }
}
