//! How much there is of a model, counted before it is built.

use anyhow::Result;

use super::limits;
use crate::import::picture::TextureBudget;
#[cfg(feature = "game")]
use crate::raster::Instance;

/// The least that a stored triangle takes.
#[cfg(feature = "game")]
const TRIANGLE_BYTES: u64 = 64;

/// The size of one model, or of all that a level shows.
#[derive(Debug, Default)]
pub struct ModelSize {
    pub stored_triangles: usize,
    pub drawn_triangles: usize,
    pub parts: usize,
    pub textures: TextureBudget,
}

impl ModelSize {
    pub(super) fn of_part(triangles: usize) -> Self {
        Self {
            stored_triangles: triangles,
            drawn_triangles: triangles,
            parts: 1,
            ..Self::default()
        }
    }

    /// Adds a model that is shown so many `times`.
    pub fn add(&mut self, model: Self, times: usize) {
        let sum = |sum: usize, more: usize| sum.saturating_add(more.saturating_mul(times));
        self.stored_triangles = self.stored_triangles.saturating_add(model.stored_triangles);
        self.drawn_triangles = sum(self.drawn_triangles, model.drawn_triangles);
        self.parts = sum(self.parts, model.parts);
        self.textures.merge(model.textures);
    }

    /// The least memory that it takes.
    #[cfg(feature = "game")]
    pub fn bytes(&self) -> u64 {
        let triangles = TRIANGLE_BYTES.saturating_mul(self.stored_triangles as u64);
        let parts = (size_of::<Instance>() as u64).saturating_mul(self.parts as u64);
        triangles.saturating_add(parts).saturating_add(self.textures.bytes())
    }

    /// Refuses more than one model may have.
    pub fn check(&self) -> Result<()> {
        limits::check("triangles", self.stored_triangles, limits::STORED_TRIANGLES)?;
        limits::check("parts", self.parts, limits::NODES)?;
        limits::check("triangles to draw", self.drawn_triangles, limits::DRAWN_TRIANGLES)?;
        self.textures.check()
    }
}
