//! Draws the scene as an eye sees it, at the size of a pane.

use super::layout::Layout;
use super::stereo::{self, Eye};
use super::{frame_in, scale};
use crate::raster::{Frame, Renderer, Scene, Stats};

#[derive(Debug, Default)]
pub(super) struct Studio {
    pub renderer: Renderer,
    pub scene: Scene,
    /// Summed over the eyes.
    pub stats: Stats,
}

impl Studio {
    /// `percent` is the render scale. `spare` is room to work in, as large as `pane`.
    pub fn fill_pane(
        &mut self,
        eye: Eye,
        layout: Layout,
        percent: u8,
        spare: &mut [u32],
        pane: &mut Frame,
    ) {
        let size = layout.pane.map(|side| match layout.zoom {
            Some(zoom) => side / zoom,
            None => (side * usize::from(percent)).div_ceil(100),
        });
        if size == layout.pane || size.contains(&0) {
            return self.shoot(eye, pane, spare);
        }
        let small = &mut frame_in(spare, size);
        self.shoot(eye, small, pane.pixels_mut());
        match layout.zoom {
            Some(zoom) => scale::repeat(small, pane, zoom),
            None => scale::stretch(small, pane),
        }
    }

    fn shoot(&mut self, eye: Eye, frame: &mut Frame, spare: &mut [u32]) {
        match eye {
            Eye::Middle => self.draw_from(0.0, frame),
            Eye::Left => self.draw_from(-1.0, frame),
            Eye::Right => self.draw_from(1.0, frame),
            Eye::Both => {
                let right = &mut frame_in(spare, [frame.width(), frame.height()]);
                self.draw_from(-1.0, frame);
                self.draw_from(1.0, right);
                stereo::merge_red_cyan(frame, right);
            }
        }
    }

    /// `side` runs from -1, the left eye, to 1, the right one.
    fn draw_from(&mut self, side: f32, frame: &mut Frame) {
        let middle = self.scene.camera;
        if side != 0.0 {
            self.scene.camera.position +=
                side * stereo::to_right_eye(middle, [frame.width(), frame.height()]);
        }
        let Stats { geometry, visibility, serial, triangles, .. } =
            self.renderer.draw(&self.scene, frame);
        self.scene.camera = middle;
        self.stats.geometry += geometry;
        self.stats.visibility += visibility;
        self.stats.serial += serial;
        self.stats.triangles += triangles;
    }
}
