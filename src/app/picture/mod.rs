//! A scene and its HUD to the window's pixels, at the scale, in the look and for the eyes chosen.
//!
//! A frame is [`Picture::set_scene`], [`Picture::draw`], and then [`Picture::adapt`] if it was one
//! of a steady run.

mod copy;
mod eye_renderer;
mod governor;
mod layout;
mod palette;
mod scale;
mod settings;
mod stereo;
mod survey;

use std::ops::Range;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};

pub use governor::{FrameCost, Governor, Grade, ProcessorUse};
pub use settings::{PictureSettings, QualityChoice, RenderScale, Retro, Stereo, TextureFilter};
#[cfg(feature = "internals")]
pub use stereo::eye_offset;
pub use survey::vantage_points;

use crate::levels::Quality;
use crate::raster::{Frame, Options, Post, Renderer, Scene, Stats, View};
use crate::view::{FrameTimes, HudFrame};
use eye_renderer::EyeRenderer;
use layout::Layout;
use palette::Palette;
use stereo::Eye;

/// The rate to hold when there is no frame cap.
const USUAL_FPS: u32 = 60;

/// What drawing keeps from one frame to the next.
#[derive(Debug, Default)]
pub struct Picture {
    settings: PictureSettings,
    /// What is done to the scene, before what the settings ask for.
    pub post: Post,
    /// From 0 to 1: how far the scene has faded to black.
    pub fade: f32,
    /// Which instances of the scene are shrunk toward the eye, as a weapon in hand is.
    pub held: Range<usize>,
    /// Nothing moves, so the automatic scale is the full one.
    pub is_still: bool,
    governor: Governor,
    palette: Palette,
    eye_renderer: EyeRenderer,
    /// The scene before it is enlarged, or else the right eye's half of a red-cyan picture.
    spare: Buffer,
    /// One eye's finished picture, when that does not fill the window.
    pane: Buffer,
}

impl Picture {
    /// The filter of `options` gives way to that of `settings`.
    pub fn new(options: Options, settings: PictureSettings) -> Self {
        let eye_renderer =
            EyeRenderer { renderer: Renderer::new(options), ..EyeRenderer::default() };
        let mut picture = Self { eye_renderer, ..Self::default() };
        picture.set_settings(settings);
        picture
    }

    pub fn set_settings(&mut self, settings: PictureSettings) {
        let adapts_scale =
            settings.render_scale == RenderScale::Auto && settings.retro == Retro::Off;
        self.governor.allow(settings.quality == QualityChoice::Auto, adapts_scale);
        self.settings = settings;
    }

    pub fn options(&mut self) -> &mut Options {
        &mut self.eye_renderer.renderer.options
    }

    /// The quality that scenes should have now.
    pub fn quality(&self) -> Quality {
        self.settings.quality.fixed().unwrap_or(self.governor.quality())
    }

    /// The filter and the render scale that are in use now.
    pub fn grade(&self) -> Grade {
        let filter = self.settings.filter;
        match self.settings.render_scale {
            _ if self.settings.retro != Retro::Off => {
                Grade { filter: TextureFilter::Nearest, percent: 100 }
            }
            RenderScale::Percent(percent) => Grade { filter, percent: percent.min(100) },
            RenderScale::Auto if self.is_still => Grade { filter, percent: 100 },
            RenderScale::Auto => self.governor.grade(filter),
        }
    }

    /// Whether the automatic scale has taken anything from the picture.
    pub fn is_reduced(&self) -> bool {
        let PictureSettings { filter, render_scale, retro, .. } = self.settings;
        let is_automatic = render_scale == RenderScale::Auto && retro == Retro::Off;
        is_automatic && self.grade() != Grade { filter, percent: 100 }
    }

    /// Gets ready for frames of this size, and returns the width of an eye's picture over its height.
    pub fn fit(&mut self, frame: &Frame) -> f32 {
        let [width, height] = Layout::new(self.settings, [frame.width(), frame.height()]).pane;
        self.governor.set_rows(height);
        width as f32 / height.max(1) as f32
    }

    /// The height at which the scene is drawn for `frame`.
    pub fn rows(&self, frame: &Frame) -> usize {
        Layout::new(self.settings, [frame.width(), frame.height()]).scene(self.grade().percent)[1]
    }

    /// The frame that the HUD is drawn on, in a window of this size.
    pub fn hud_frame(&self, window: Vec2) -> HudFrame {
        let layout = self.layout(window);
        HudFrame {
            pixels: Vec2::from_array(layout.grid().map(|side| side as f32)),
            zoom: layout.zoom,
        }
    }

    /// Where the window's `pixel` is on the frame that the HUD is drawn on. It may be outside it.
    pub fn to_hud(&self, window: Vec2, pixel: Vec2) -> Vec2 {
        self.layout(window).to_grid(pixel)
    }

    /// Sets what [`Picture::draw`] draws.
    pub fn set_scene(&mut self, scene: &Scene) {
        copy::scene(scene, &mut self.eye_renderer.scene);
    }

    /// In the retro look, chooses the colours for every frame from now on: those that the scene
    /// shows from `places`, which are [`vantage_points`].
    pub fn fit_palette(&mut self, places: &[Vec3]) {
        if self.settings.retro != Retro::Off {
            let view = std::mem::replace(&mut self.options().view, View::Shaded);
            self.set_up_renderer(0.0);
            let eye = Eye::of(self.settings.stereo)[0];
            self.palette = Palette::fitted_to(&survey::survey(&mut self.eye_renderer, eye, places));
            self.options().view = view;
        }
    }

    /// Sets every pixel of `frame`, and returns the time that the scene and the HUD took. `hud`
    /// draws over the scene, and is called for each half of a side-by-side picture.
    pub fn draw(&mut self, frame: &mut Frame, mut hud: impl FnMut(&mut Frame)) -> FrameTimes {
        let grade = self.grade();
        let layout = Layout::new(self.settings, [frame.width(), frame.height()]);
        if layout.zoom.is_some() && self.palette.is_empty() {
            self.fit_palette(&[]);
        }
        self.set_up_renderer(self.fade);
        let Self { settings, eye_renderer, spare, pane, palette, .. } = self;
        (eye_renderer.stats, eye_renderer.held) = (Stats::default(), self.held.clone());
        let started = Instant::now();
        let mut hud_time = Duration::ZERO;
        let mut timed_hud = |frame: &mut Frame| {
            let hud_start = Instant::now();
            hud(frame);
            hud_time += hud_start.elapsed();
        };
        let mut draw_pane = |eye, pane: &mut Frame| {
            let spare = spare.pixels(layout.grid());
            let Some(zoom) = layout.zoom.filter(|_| !layout.pane.contains(&0)) else {
                eye_renderer.fill_pane(eye, layout, grade.percent, spare, pane);
                return timed_hud(pane);
            };
            let (grid, post) = (&mut frame_in(spare, layout.grid()), eye_renderer.post);
            eye_renderer.shoot(eye, &post.with_scanlines(0.0), grid, pane.pixels_mut());
            palette::dither(grid);
            timed_hud(grid);
            palette.apply(grid);
            scale::repeat(grid, pane, zoom);
            eye_renderer.add_scanlines(layout, pane);
        };

        let eyes = Eye::of(settings.stereo);
        if layout.fills_window() {
            draw_pane(eyes[0], frame);
        } else {
            frame.pixels_mut().fill(0);
            for (index, &eye) in eyes.iter().enumerate() {
                let pane = &mut frame_in(pane.pixels(layout.pane), layout.pane);
                draw_pane(eye, pane);
                scale::paste(pane, frame, layout.corner(index));
            }
        }
        // Post-processing, scaling and dithering are work on each pixel, so they count as shading.
        let Stats { geometry, visibility, .. } = eye_renderer.stats;
        let shading = started.elapsed().saturating_sub(geometry + visibility + hud_time);
        let raster = Stats { shading, ..eye_renderer.stats };
        FrameTimes { raster, hud: hud_time, ..FrameTimes::default() }
    }

    /// Learns from a frame what this machine can do. `max_fps` is the frame cap, or 0 for none.
    pub fn adapt(&mut self, times: FrameTimes, processor: Option<ProcessorUse>, max_fps: u32) {
        let FrameTimes { ticks, scene, raster, hud, present, .. } = times;
        let cost = FrameCost {
            pixels: raster.visibility + raster.shading,
            rest: ticks + scene + raster.geometry + hud + present,
        };
        let budget = Duration::from_secs(1) / if max_fps == 0 { USUAL_FPS } else { max_fps };
        if !self.is_still {
            self.governor.observe(processor.map_or(cost, |it| it.own_part(cost, present)), budget);
        }
    }

    /// Gives it the filter and the post-processing that the scene and the settings ask for.
    fn set_up_renderer(&mut self, fade: f32) {
        let PictureSettings { anti_aliasing, bloom, brightness, gamma, scanlines, .. } =
            self.settings;
        // Retro pixels are meant to be seen, and a soft glow would be rings in so few colours.
        let post = match self.settings.retro {
            Retro::Off => self.post.with_anti_aliasing(anti_aliasing),
            _ => self.post.with_bloom(None).with_vignette(0.0),
        };
        let post = (post.with_bloom(post.bloom.filter(|_| bloom)))
            .with_brightness(post.brightness * brightness * (1.0 - fade))
            .with_gamma(gamma)
            .with_scanlines(scanlines);
        self.options().filter = self.grade().filter.into();
        // A debug view's colours have meanings.
        let is_shaded = self.options().view == View::Shaded;
        self.eye_renderer.post = if is_shaded { post } else { Post::default() };
    }

    fn layout(&self, window: Vec2) -> Layout {
        Layout::new(self.settings, window.to_array().map(|side| side as usize))
    }
}

/// Pixels that serve for frames of any size.
#[derive(Debug, Default)]
struct Buffer(Vec<u32>);

impl Buffer {
    /// At least enough for a frame of this size.
    fn pixels(&mut self, [width, height]: [usize; 2]) -> &mut [u32] {
        if self.0.len() < width * height {
            // Fresh zeroes cost no memory until they are written.
            self.0 = vec![0; width * height];
        }
        &mut self.0
    }
}

fn frame_in(pixels: &mut [u32], [width, height]: [usize; 2]) -> Frame<'_> {
    Frame::new(pixels, width, height).expect("no frame is larger than a pane")
}
