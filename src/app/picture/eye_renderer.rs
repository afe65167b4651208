//! Draws the scene as an eye sees it, at the size of a pane.

use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::layout::Layout;
use super::stereo::{self, Eye};
use super::{frame_in, scale};
use crate::raster::{Frame, Post, PostProcessor, Renderer, Scene, Stats};

/// What is held is so near that the eyes could not fuse it, so it goes all but this share of the way
/// with each. It then seems to be about a metre and a half off.
const HELD_PARALLAX: f32 = 0.04;

#[derive(Debug, Default)]
pub(super) struct EyeRenderer {
    pub renderer: Renderer,
    pub processor: PostProcessor,
    pub scene: Scene,
    pub post: Post,
    /// See [`Picture::held`](super::Picture::held).
    pub held: Range<usize>,
    /// Summed over the eyes.
    pub stats: Stats,
}

impl EyeRenderer {
    /// `percent` is the render scale. `spare` is room to work in, as large as `pane`.
    pub fn fill_pane(
        &mut self,
        eye: Eye,
        layout: Layout,
        percent: u8,
        spare: &mut [u32],
        pane: &mut Frame,
    ) {
        let size = layout.scene(percent);
        let post = self.post.with_scanline_period(layout.scanline_period());
        if size == layout.pane || size.contains(&0) {
            return self.shoot(eye, &post, pane, spare);
        }
        let small = &mut frame_in(spare, size);
        self.shoot(eye, &post.with_scanlines(0.0), small, pane.pixels_mut());
        scale::stretch(small, pane);
        self.add_scanlines(layout, pane);
    }

    /// They lie on the window's own rows, and so come after any enlarging.
    pub fn add_scanlines(&mut self, layout: Layout, pane: &mut Frame) {
        let lines = Post::default().with_scanlines(self.post.scanlines);
        self.processor.apply(&lines.with_scanline_period(layout.scanline_period()), pane);
    }

    /// `spare` is room to work in, as large as `frame`.
    pub fn shoot(&mut self, eye: Eye, post: &Post, frame: &mut Frame, spare: &mut [u32]) {
        match eye {
            Eye::Middle => self.draw_from(0.0, post, frame),
            Eye::Left => self.draw_from(-1.0, post, frame),
            Eye::Right => self.draw_from(1.0, post, frame),
            Eye::Both => {
                let right = &mut frame_in(spare, [frame.width(), frame.height()]);
                self.draw_from(-1.0, post, frame);
                self.draw_from(1.0, post, right);
                stereo::merge_red_cyan(frame, right);
            }
        }
    }

    fn carry_held(&mut self, way: Vec3) {
        for instance in self.scene.instances.get_mut(self.held.clone()).unwrap_or_default() {
            instance.transform.translation += Vec3A::from(way * (1.0 - HELD_PARALLAX));
        }
    }

    /// `side` runs from -1, the left eye, to 1, the right one.
    fn draw_from(&mut self, side: f32, post: &Post, frame: &mut Frame) {
        let middle = self.scene.camera;
        let to_eye = side * stereo::to_right_eye(middle, [frame.width(), frame.height()]);
        if side != 0.0 {
            self.scene.camera.position += to_eye;
            self.carry_held(to_eye);
        }
        let Stats { geometry, visibility, serial, triangles, .. } =
            self.renderer.draw(&self.scene, frame);
        if side != 0.0 {
            self.scene.camera = middle;
            self.carry_held(-to_eye);
        }
        self.processor.backend = self.renderer.options.backend;
        self.processor.apply(post, frame);
        self.stats.geometry += geometry;
        self.stats.visibility += visibility;
        self.stats.serial += serial;
        self.stats.triangles += triangles;
    }
}
