//! The pictures of one model, within one budget of memory.

use std::borrow::Cow;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use glam::Vec4;
use rayon::prelude::*;

use super::limits;
use crate::content::Cache;
use crate::content::image_file::{ImageFile, KEPT_SIDE, texels};
use crate::raster::{Image, Sampler, Texture, Wrap};

/// A prime, so that samples do not fall in step with a pattern.
const SAMPLES: usize = 16_381;
/// The aprons of a texture's mipmaps take about as much as this many texels.
const TEXTURE_OVERHEAD: usize = 8192;

pub struct Picture {
    pub image: Image,
    /// The same for equal pictures.
    pub digest: u64,
    pub is_opaque: bool,
}

impl Picture {
    /// Enough of its pixels to judge it by.
    pub fn samples(&self) -> impl Iterator<Item = Vec4> {
        let pixels = self.image.pixels();
        let spread = (0..SAMPLES).map(|index| pixels[index * pixels.len() / SAMPLES]);
        spread.map(texels::unpack)
    }

    pub fn mean(&self) -> Vec4 {
        self.samples().sum::<Vec4>() / SAMPLES as f32
    }

    /// A copy in which `change` has been applied to each pixel.
    pub fn map(&self, change: impl Fn(Vec4) -> u32) -> Cow<'_, Image> {
        let pixel = |x, y| change(texels::unpack(self.image.pixel(x, y)));
        Cow::Owned(Image::from_fn(self.image.width(), self.image.height(), pixel))
    }
}

/// Decodes pictures, all no larger than lets them fit the budget, and returns a notice if that cost
/// any detail. `read` is called twice for each, so that their files are never all in memory.
pub fn decode_all<'a, K: Sync>(
    cache: &Cache,
    keys: &[K],
    read: impl Fn(&K) -> Result<Cow<'a, [u8]>> + Sync,
) -> (Vec<Result<Picture>>, Option<String>) {
    let size = |key| Some(ImageFile::open(&read(key).ok()?).ok()?.size());
    let sizes: Vec<_> = keys.par_iter().filter_map(size).collect();
    let mut longest = KEPT_SIDE;
    let texels = |longest: usize| -> usize {
        let kept = |side: usize| side.next_power_of_two().min(longest);
        sizes.iter().map(|&[width, height]| kept(width) * kept(height)).sum()
    };
    while longest > 1 && texels(longest) > limits::TEXELS {
        longest /= 2;
    }
    let decode = |key| {
        let bytes = read(key)?;
        let image = ImageFile::open(&bytes)?.decode(longest)?;
        let is_opaque = image.pixels().iter().all(|pixel| pixel >> 24 == 0xff);
        Ok(Picture { image, digest: cache.digest((bytes, longest)), is_opaque })
    };
    let notice = (sizes.as_flattened().iter().any(|&side| side > longest))
        .then(|| format!("pictures were shrunk to {longest} pixels a side, to save memory"));
    (keys.par_iter().map(decode).collect(), notice)
}

/// Makes pictures into textures. One picture can become many, so these are counted too.
pub struct Easel<'a> {
    pub cache: &'a Cache,
    texels: AtomicUsize,
}

impl<'a> Easel<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self { cache, texels: AtomicUsize::new(0) }
    }

    /// The texture of `picture` as it is.
    pub fn plain(&self, picture: &Picture, sampler: Sampler) -> Result<Arc<Texture>> {
        self.treated(picture, sampler, "plain", || Cow::Borrowed(&picture.image))
    }

    /// The texture of what `treat` makes of `picture`. `recipe` tells that from other treatments.
    pub fn treated<'p>(
        &self,
        picture: &Picture,
        sampler: Sampler,
        recipe: impl Hash,
        treat: impl FnOnce() -> Cow<'p, Image>,
    ) -> Result<Arc<Texture>> {
        self.cache.share((picture.digest, sampler.wrap, sampler.filter, recipe), || {
            let image = treat();
            let mirrors = sampler.wrap.iter().filter(|&&wrap| wrap == Wrap::Mirror).count();
            let area = image.width().next_power_of_two() * image.height().next_power_of_two();
            let texels = (area << mirrors) + TEXTURE_OVERHEAD;
            let spent = self.texels.fetch_add(texels, Ordering::Relaxed) + texels;
            ensure!(spent <= 3 * limits::TEXELS, "its textures would take more than 3 GB");
            Ok(Texture::with_sampler(&image, sampler))
        })
    }
}
