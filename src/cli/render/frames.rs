//! Draws scenes, and writes each as a picture and a depth map.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3};
use indicatif::{ProgressBar, ProgressFinish};

use super::args::Args;
use super::background::Background;
use super::resolve::resolve;
use super::timeline::{Motion, Timeline};
use crate::app::{Picture, vantage_points};
use crate::import::picture::{PngStyle, encode, encode_depths, encode_png};
use crate::raster::{Frame, Image, Options, Post, Renderer, Scene};
use crate::replay::GameState;

/// [`start`](Self::start), and then for each frame [`set_scene`](Self::set_scene) and
/// [`write`](Self::write).
pub struct FrameWriter<'a> {
    args: &'a Args,
    picture: Picture,
    /// For coverage and depths.
    renderer: Renderer,
    scene: Scene,
    samples: Image,
    written: u32,
    fitted_level: Option<usize>,
    progress: ProgressBar,
}

impl<'a> FrameWriter<'a> {
    pub fn new(args: &'a Args, options: Options) -> Self {
        let [width, height] = args.sampled_size();
        Self {
            args,
            picture: Picture::new(options, args.picture_settings()),
            renderer: Renderer::new(options.with_filter(args.filter.into())),
            scene: Scene::default(),
            samples: Image::new(width, height),
            written: 0,
            fitted_level: None,
            progress: ProgressBar::hidden(),
        }
    }

    /// The height at which scenes are drawn.
    pub fn rows(&mut self) -> usize {
        self.picture.rows(&self.samples.frame())
    }

    /// See [`HudFrame::zoom`](crate::view::HudFrame::zoom).
    pub fn zoom(&self) -> Option<usize> {
        self.picture.hud_frame(Vec2::from(self.args.sampled_size().map(|side| side as f32))).zoom
    }

    /// Fits the retro palette to the scene that is set, if that is the first of its level.
    pub fn fit_palette(&mut self, state: GameState) {
        let level = if let GameState::Arena { game, .. } = state { game.level_index() } else { 0 };
        if self.fitted_level.replace(level) != Some(level) {
            self.picture.fit_palette(&vantage_points(state));
        }
    }

    /// The width of an eye's picture over its height.
    pub fn aspect(&mut self) -> f32 {
        self.picture.fit(&self.samples.frame())
    }

    /// See [`Picture::held`].
    pub fn set_held(&mut self, held: Range<usize>) {
        self.picture.held = held;
    }

    /// The frames that are asked for of `motion`, once it is sure that all may be written.
    pub fn start(&mut self, motion: Motion, is_input: impl Fn(&Path) -> bool) -> Result<Timeline> {
        let args = self.args;
        let timeline = Timeline::new(args.time, args.frames, args.fps, motion)?;
        args.destinations().try_for_each(|it| it.check(timeline.count, &is_input))?;
        if timeline.count > 1 {
            let bar = ProgressBar::new(timeline.count.into());
            self.progress = bar.with_finish(ProgressFinish::AndClear);
        }
        Ok(timeline)
    }

    pub fn set_scene(&mut self, scene: &Scene, post: Post) {
        self.scene.clone_from(scene);
        if let Some(background) = self.args.background {
            self.scene.sky = None;
            self.scene.background = match background {
                Background::Color(color) => color,
                Background::Transparent => Vec3::ZERO,
            };
        }
        // Lines keep their width in the picture's pixels.
        for lines in self.scene.instances.iter_mut().filter(|it| !it.mesh.segments().is_empty()) {
            Arc::make_mut(&mut lines.material).line_width *= f32::from(self.args.supersample);
        }
        self.picture.post = post;
        self.picture.set_scene(&self.scene);
    }

    /// `hud` draws over the scene.
    pub fn write(&mut self, hud: impl FnMut(&mut Frame)) -> Result<()> {
        let args = self.args;
        self.picture.draw(&mut self.samples.frame(), hud);
        let file = self.encode_picture()?;
        args.pictures().write(self.written, &file)?;
        if let Some(maps) = args.depth_maps() {
            let depths = self.renderer.depths(&self.scene, [args.size.width, args.size.height]);
            maps.write(self.written, &encode_depths(depths, args.size.width, maps.name)?)?;
        }
        self.written += 1;
        self.progress.inc(1);
        Ok(())
    }

    fn encode_picture(&mut self) -> Result<Vec<u8>> {
        let (args, factor) = (self.args, self.args.supersample.into());
        // A pipe's reader unpacks each frame at once, so its size matters less than its speed.
        let style = PngStyle { has_alpha: args.has_alpha(), is_quick: args.pictures().is_stdout() };
        let coverage =
            style.has_alpha.then(|| self.renderer.coverage(&self.scene, args.sampled_size()));
        let resolved =
            (style.has_alpha || factor > 1).then(|| resolve(&self.samples, coverage, factor));
        let image = resolved.as_ref().unwrap_or(&self.samples);
        match style.has_alpha || style.is_quick {
            true => encode_png(image, style),
            false => encode(image, &args.output),
        }
    }
}
