//! The choices that a caller has in loading a model.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Model;
use crate::raster::{Filter, Scene};

/// How a model is loaded. The default loads all of it, and reports nothing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The longest side that a picture keeps. A larger one is shrunk, and keeps its aspect.
    /// No picture keeps more than 4096.
    pub max_texture: Option<usize>,
    /// Is told how far loading has got, from any thread.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// For a model that will be drawn only once, as for a thumbnail. It is given the model with blank
    /// textures, and says how that will be seen. Each picture is then halved until it is no finer
    /// than that frame can show. It is not called if there is little to save.
    pub shot: Option<Arc<Shoot>>,
}

type Shoot = dyn Fn(Arc<Model>) -> Option<Shot> + Send + Sync;

/// One frame that will be drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// What it shows.
    pub scene: Scene,
    /// Its width and height, in pixels.
    pub size: [usize; 2],
    /// The renderer's filter.
    pub filter: Filter,
}

impl Shot {
    /// A shot of these three.
    pub fn new(scene: Scene, size: [usize; 2], filter: Filter) -> Self {
        Self { scene, size, filter }
    }
}

/// How far one stage of loading has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// How many of its steps are done. Reports from several threads may arrive out of order.
    pub done: usize,
    /// How many steps it has, or 0 if that is not known.
    pub total: usize,
}

/// A part of the work of loading a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Its file and buffers are read and parsed.
    Reading,
    /// Its meshes are built.
    Meshes,
    /// Its pictures are decoded and become textures.
    Pictures,
}

impl LoadOptions {
    /// The same, with another [`max_texture`](field@Self::max_texture).
    #[must_use]
    pub fn with_max_texture(self, max_texture: Option<usize>) -> Self {
        Self { max_texture, ..self }
    }

    /// The same, with a function for [`progress`](field@Self::progress).
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// The same, with a function for [`shot`](field@Self::shot).
    #[must_use]
    pub fn with_shot(
        self,
        shot: impl Fn(Arc<Model>) -> Option<Shot> + Send + Sync + 'static,
    ) -> Self {
        Self { shot: Some(Arc::new(shot)), ..self }
    }

    /// Reports that a stage of `total` steps starts. The result is called as each step is done.
    pub(crate) fn start(&self, stage: Stage, total: usize) -> impl Fn() + Sync + '_ {
        let report = move |done| {
            self.progress.iter().for_each(|report| report(Progress { stage, done, total }));
        };
        report(0);
        let done = AtomicUsize::new(0);
        move || report(done.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

impl fmt::Debug for LoadOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("LoadOptions");
        fields.field("max_texture", &self.max_texture).finish_non_exhaustive()
    }
}
