//! A scene and its HUD to the window's pixels, at the scale, in the look and for the eyes chosen.
//!
//! A frame is [`Picture::set_scene`], [`Picture::draw`], and then [`Picture::adapt`] if it was one
//! of a steady run.

mod governor;
mod layout;
mod palette;
mod scale;
mod settings;
mod stereo;

use std::time::{Duration, Instant};

use glam::Vec2;

pub use governor::{FrameCost, Governor, Quality};
pub use settings::{PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
pub use stereo::eye_offset;

use crate::raster::{Camera, Frame, Options, Renderer, Scene, Stats};
use crate::view::FrameTimes;
use layout::Layout;
use stereo::Eye;

/// The rate to hold when there is no frame cap.
const USUAL_FPS: u32 = 60;

/// What drawing keeps from one frame to the next.
#[derive(Debug, Default)]
pub struct Picture {
    pub settings: PictureSettings,
    governor: Governor,
    studio: Studio,
    /// The scene, when it is not drawn at the size at which it is shown.
    small: Buffer,
    /// One eye's finished picture, when that does not fill the window.
    pane: Buffer,
}

impl Picture {
    /// The filter of `options` gives way to that of `settings`.
    pub fn new(options: Options, settings: PictureSettings) -> Self {
        let studio = Studio { renderer: Renderer::new(options), ..Studio::default() };
        Self { settings, studio, ..Self::default() }
    }

    pub fn options(&mut self) -> &mut Options {
        &mut self.studio.renderer.options
    }

    /// The filter and the render scale that are in use now.
    pub fn quality(&self) -> Quality {
        let filter = self.settings.filter;
        match self.settings.render_scale {
            _ if self.settings.retro != Retro::Off => Quality { filter, percent: 100 },
            RenderScale::Percent(percent) => Quality { filter, percent: percent.min(100) },
            RenderScale::Auto => self.governor.quality(filter),
        }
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
        // Field by field, to keep the allocations.
        let Scene { camera, lights, instances, background } = scene;
        let copy = &mut self.studio.scene;
        (copy.camera, copy.background) = (*camera, *background);
        copy.lights.clone_from(lights);
        copy.instances.clone_from(instances);
    }

    /// Sets every pixel of `frame`, and returns the time that the scene and the HUD took. `hud`
    /// draws over the scene, and is called for each half of a side-by-side picture.
    pub fn draw(&mut self, frame: &mut Frame, mut hud: impl FnMut(&mut Frame)) -> FrameTimes {
        let quality = self.quality();
        let layout = Layout::new(self.settings, [frame.width(), frame.height()]);
        let Self { settings, studio, small, pane, .. } = self;
        studio.renderer.options.filter = quality.filter.into();
        studio.stats = Stats::default();
        let started = Instant::now();
        let mut hud_time = Duration::ZERO;
        let mut draw_pane = |eye, pane: &mut Frame| {
            let scaled = layout.pane.map(|side| (side * quality.percent as usize).div_ceil(100));
            if let Some(zoom) = layout.zoom {
                let small = &mut small.frame(layout.pane.map(|side| side / zoom));
                studio.shoot(eye, small);
                scale::repeat(small, pane, zoom);
            } else if scaled != layout.pane && !scaled.contains(&0) {
                let small = &mut small.frame_within(scaled, layout.pane);
                studio.shoot(eye, small);
                scale::stretch(small, pane);
            } else {
                studio.shoot(eye, pane);
            }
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
                let pane = &mut pane.frame(layout.pane);
                draw_pane(eye, pane);
                scale::paste(pane, frame, layout.corner(index));
            }
        }
        // Scaling and dithering are work on each pixel, so they count as shading.
        let Stats { geometry, visibility, .. } = studio.stats;
        let shading = started.elapsed().saturating_sub(geometry + visibility + hud_time);
        let raster = Stats { shading, ..studio.stats };
        FrameTimes { raster, hud: hud_time, ..FrameTimes::default() }
    }

    /// Learns from a frame what this machine can do. `max_fps` is the frame cap, or 0 for none.
    pub fn adapt(&mut self, times: FrameTimes, max_fps: u32) {
        if self.settings.render_scale != RenderScale::Auto || self.settings.retro != Retro::Off {
            return;
        }
        let FrameTimes { ticks, raster, hud, present, .. } = times;
        let cost = FrameCost {
            pixels: raster.visibility + raster.shading,
            rest: ticks + raster.geometry + hud + present,
        };
        let budget = Duration::from_secs(1) / if max_fps == 0 { USUAL_FPS } else { max_fps };
        self.governor.observe(cost, budget);
    }

    fn layout(&self, window: Vec2) -> Layout {
        Layout::new(self.settings, window.to_array().map(|side| side as usize))
    }
}

/// Draws the scene as an eye sees it.
#[derive(Debug, Default)]
struct Studio {
    renderer: Renderer,
    scene: Scene,
    right_eye: Buffer,
    /// Summed over the eyes.
    stats: Stats,
}

impl Studio {
    fn shoot(&mut self, eye: Eye, frame: &mut Frame) {
        let Self { renderer, scene, right_eye, stats } = self;
        let size = [frame.width(), frame.height()];
        let middle = scene.camera;
        let mut draw = |side: f32, frame: &mut Frame| {
            let position = middle.position + side * stereo::to_right_eye(middle, size);
            scene.camera = if side == 0.0 { middle } else { Camera { position, ..middle } };
            add(stats, renderer.draw(scene, frame));
        };
        match eye {
            Eye::Middle => draw(0.0, frame),
            Eye::Left => draw(-1.0, frame),
            Eye::Right => draw(1.0, frame),
            Eye::Both => {
                let right = &mut right_eye.frame(size);
                draw(-1.0, frame);
                draw(1.0, right);
                stereo::merge_red_cyan(frame, right);
            }
        }
        scene.camera = middle;
    }
}

fn add(total: &mut Stats, more: Stats) {
    total.geometry += more.geometry;
    total.visibility += more.visibility;
    total.serial += more.serial;
    total.triangles += more.triangles;
}

/// Pixels that serve for frames of any size.
#[derive(Debug, Default)]
struct Buffer(Vec<u32>);

impl Buffer {
    fn frame(&mut self, size: [usize; 2]) -> Frame<'_> {
        self.frame_within(size, size)
    }

    /// Makes room for `largest` too, so that a change of scale allocates nothing.
    fn frame_within(&mut self, [width, height]: [usize; 2], largest: [usize; 2]) -> Frame<'_> {
        if self.0.len() < largest[0] * largest[1] {
            // Fresh zeroes cost no memory until they are written.
            self.0 = vec![0; largest[0] * largest[1]];
        }
        Frame::new(&mut self.0, width, height).expect("`largest` is no smaller")
    }
}
