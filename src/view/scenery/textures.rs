//! Textures, painted when a level first needs them and kept while it does.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use glam::UVec2;

use crate::files::Files;
use crate::import::Cache;
use crate::levels::Quality;
use crate::raster::{CubeMap, Material, Texture, parallel};
use crate::textures::{Sky, Surface, TextureSet, brush, cube_maps, target};

/// The player's choices that scenery depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub set: TextureSet,
    pub quality: Quality,
}

/// All that decides a texture's texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TextureKey {
    Surface(Surface),
    Target { number: usize, bounces: u32, size: UVec2, is_hit: bool },
}

impl TextureKey {
    fn make(self) -> Texture {
        Texture::new(&match self {
            Self::Surface(surface) => surface.paint(),
            Self::Target { .. } if brush::IS_FUZZING => Surface::SAND.paint(),
            Self::Target { number, bounces: 0, size, is_hit } => target::face(number, size, is_hit),
            Self::Target { number, bounces, size, is_hit } => {
                target::carom_face(number, bounces, size, is_hit)
            }
        })
    }
}

/// The textures of the present level.
#[derive(Debug, Default)]
pub struct Textures {
    painted: HashMap<TextureKey, Arc<Texture>>,
    pub(super) sky: Option<(Sky, Arc<CubeMap>)>,
    pub(super) cache: Cache,
    progress: Progress,
}

/// How far the latest round of painting has got, for another thread to watch.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    done: Arc<AtomicUsize>,
    total: Arc<AtomicUsize>,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }
}

impl Textures {
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Drops the textures that are not `wanted`, and paints the missing ones in parallel.
    pub(super) fn keep_exactly(&mut self, mut wanted: HashSet<TextureKey>, sky: Option<Sky>) {
        self.sky.take_if(|kept| Some(kept.0) != sky);
        self.painted.retain(|key, _| wanted.remove(key));
        let Progress { done, total } = &self.progress;
        done.store(0, Relaxed);
        total.store(wanted.len(), Relaxed);
        self.painted.extend(parallel::map(wanted.into_iter(), |key| {
            let texture = Arc::new(key.make());
            done.fetch_add(1, Relaxed);
            (key, texture)
        }));
        if self.sky.is_none() {
            self.sky = sky.map(|sky| (sky, Arc::new(cube_maps::paint(sky))));
        }
    }

    /// Our material `assets/materials/NAME.ron`.
    pub(super) fn finish(&self, name: &str, quality: Quality) -> Arc<Material> {
        let path = format!("materials/{name}.ron");
        self.cache.material(&Files::built_in(), &path, quality).expect("our materials are tested")
    }

    pub(super) fn get(&self, key: TextureKey) -> Option<Arc<Texture>> {
        self.painted.get(&key).cloned()
    }
}
