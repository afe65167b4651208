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

use std::time::{Duration, Instant};

use glam::Vec2;

pub use governor::{FrameCost, Governor, Grade};
pub use settings::{PictureSettings, QualityChoice, RenderScale, Retro, Stereo, TextureFilter};
#[cfg(feature = "internals")]
pub use stereo::eye_offset;

use crate::levels::Quality;
use crate::raster::{Frame, Options, Post, Renderer, Scene, Stats};
use crate::view::FrameTimes;
use eye_renderer::EyeRenderer;
use layout::Layout;
use stereo::Eye;

/// The rate to hold when there is no frame cap.
const USUAL_FPS: u32 = 60;

/// What drawing keeps from one frame to the next.
#[derive(Debug, Default)]
pub struct Picture {
    settings: PictureSettings,
    /// What is done to the scene, before what the settings ask for.
    pub post: Post,
    governor: Governor,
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
            _ if self.settings.retro != Retro::Off => Grade { filter, percent: 100 },
            RenderScale::Percent(percent) => Grade { filter, percent: percent.min(100) },
            RenderScale::Auto => self.governor.grade(filter),
        }
    }

    /// The height at which the scene is drawn for `frame`.
    pub fn rows(&self, frame: &Frame) -> usize {
        Layout::new(self.settings, [frame.width(), frame.height()]).scene(self.grade().percent)[1]
    }

    /// The size of the frame that the HUD is drawn on, in a window of this size.
    pub fn hud_size(&self, window: Vec2) -> Vec2 {
        Vec2::from_array(self.layout(window).pane.map(|side| side as f32))
    }

    /// Where the window's `pixel` is on the frame that the HUD is drawn on. It may be outside it.
    pub fn to_hud(&self, window: Vec2, pixel: Vec2) -> Vec2 {
        self.layout(window).to_pane(pixel)
    }

    /// Sets what [`Picture::draw`] draws.
    pub fn set_scene(&mut self, scene: &Scene) {
        copy::scene(scene, &mut self.eye_renderer.scene);
    }

    /// Sets every pixel of `frame`, and returns the time that the scene and the HUD took. `hud`
    /// draws over the scene, and is called for each half of a side-by-side picture.
    pub fn draw(&mut self, frame: &mut Frame, mut hud: impl FnMut(&mut Frame)) -> FrameTimes {
        let grade = self.grade();
        let layout = Layout::new(self.settings, [frame.width(), frame.height()]);
        let Self { settings, post, eye_renderer, spare, pane, .. } = self;
        eye_renderer.renderer.options.filter = grade.filter.into();
        let PictureSettings { anti_aliasing, brightness, gamma, scanlines, .. } = *settings;
        eye_renderer.post = post
            .with_anti_aliasing(anti_aliasing)
            .with_brightness(brightness)
            .with_gamma(gamma)
            .with_scanlines(scanlines);
        eye_renderer.stats = Stats::default();
        let started = Instant::now();
        let mut hud_time = Duration::ZERO;
        let mut draw_pane = |eye, pane: &mut Frame| {
            eye_renderer.fill_pane(eye, layout, grade.percent, spare.pixels(layout.pane), pane);
            let hud_start = Instant::now();
            hud(pane);
            hud_time += hud_start.elapsed();
            if let Some(zoom) = layout.zoom {
                palette::dither(pane, zoom);
            }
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
    pub fn adapt(&mut self, times: FrameTimes, max_fps: u32) {
        let FrameTimes { ticks, scene, raster, hud, present, .. } = times;
        let cost = FrameCost {
            pixels: raster.visibility + raster.shading,
            rest: ticks + scene + raster.geometry + hud + present,
        };
        let budget = Duration::from_secs(1) / if max_fps == 0 { USUAL_FPS } else { max_fps };
        self.governor.observe(cost, budget);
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
