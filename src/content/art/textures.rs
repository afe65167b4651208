//! Textures, painted when a level first needs them and kept while it does.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::UVec2;
use rayon::prelude::*;

use super::{Surface, target};
use crate::raster::Texture;

/// All that decides a texture's texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Design {
    Surface(Surface),
    Target { number: usize, size: UVec2, is_hit: bool },
}

impl Design {
    fn make(self) -> Texture {
        Texture::new(&match self {
            Self::Surface(surface) => surface.paint(),
            Self::Target { number, size, is_hit } => target::face(number, size, is_hit),
        })
    }
}

/// The textures of the present level.
#[derive(Debug, Default)]
pub struct Textures(HashMap<Design, Arc<Texture>>);

impl Textures {
    /// Drops the textures that are not `wanted`, and paints the missing ones in parallel.
    pub(super) fn keep_exactly(&mut self, mut wanted: HashSet<Design>) {
        self.0.retain(|design, _| wanted.remove(design));
        let missing = Vec::from_iter(wanted).into_par_iter().with_max_len(1);
        self.0.par_extend(missing.map(|design| (design, Arc::new(design.make()))));
    }

    pub(super) fn get(&self, design: Design) -> Option<Arc<Texture>> {
        self.0.get(&design).cloned()
    }
}
