//! The small picture of a level that a list shows.

use std::fmt;
use std::sync::OnceLock;

use anyhow::Result;

use crate::levels::LoadedLevel;
use crate::raster::Image;

/// A page shows it once it is painted, which is done on another thread.
pub struct Thumbnail {
    load: Box<dyn Fn() -> Result<LoadedLevel> + Send + Sync>,
    /// The inner `None` is for a level that does not load.
    image: OnceLock<Option<Image>>,
}

impl Thumbnail {
    pub const SIZE: [usize; 2] = [320, 180];

    pub fn new(load: impl Fn() -> Result<LoadedLevel> + Send + Sync + 'static) -> Self {
        Self { load: Box::new(load), image: OnceLock::new() }
    }

    pub fn image(&self) -> Option<&Image> {
        self.image.get()?.as_ref()
    }

    pub fn is_settled(&self) -> bool {
        self.image.get().is_some()
    }

    /// Loads its level, and takes what `paint` makes of that.
    pub fn settle(&self, paint: impl FnOnce(&LoadedLevel) -> Image) {
        self.image.get_or_init(|| (self.load)().ok().as_ref().map(paint));
    }
}

/// Two are equal if they are the same one.
impl PartialEq for Thumbnail {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Thumbnail {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Thumbnail").field("is_settled", &self.is_settled()).finish()
    }
}
