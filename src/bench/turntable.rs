//! A user's model as a benchmark.

use std::sync::Arc;

use super::Subject;
use crate::levels::Quality;
use crate::raster::{Material, Post, Scene};
use crate::view::Showcase;

/// How far the eye goes to either side over a run, in radians.
const SWING: f32 = 0.5;

/// Over a run the eye swings and the clip plays once, or else the eye goes along its path.
#[derive(Debug)]
pub struct Turntable {
    showcase: Showcase,
    /// What the model wears at each quality, instead of its own materials.
    materials: Vec<Option<Arc<Material>>>,
}

impl Turntable {
    pub fn new(showcase: Showcase, materials: Vec<Option<Arc<Material>>>) -> Self {
        Self { showcase, materials }
    }

    /// Keeps the whole model within a frame of this size throughout the run.
    pub fn fit(&mut self, size: [usize; 2]) -> &mut Self {
        self.showcase.fit(size, SWING);
        self
    }
}

impl Subject for Turntable {
    fn set_quality(&mut self, quality: Quality, _rows: usize) -> Post {
        self.showcase.material.clone_from(&self.materials[quality as usize]);
        Post::default()
    }

    fn at(&mut self, progress: f32) -> &Scene {
        if self.showcase.path.is_none() {
            self.showcase.swing = SWING * (2.0 * progress - 1.0);
        }
        self.showcase.scene(progress * self.showcase.run_seconds())
    }
}
