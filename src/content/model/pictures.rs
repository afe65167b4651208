//! The pictures of one model, within one budget of memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec4;
use rayon::prelude::*;

use super::limits;
use crate::content::Cache;
use crate::content::image_file::{Header, ImageFile, KEPT_SIDE, Tally, texels};
use crate::raster::{Image, Sampler, Texture};

/// A prime, so that samples do not fall in step with a pattern.
const SAMPLES: usize = 16_381;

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
    pub fn map(&self, change: impl Fn(Vec4) -> u32) -> Image {
        let pixel = |x, y| change(texels::unpack(self.image.pixel(x, y)));
        Image::from_fn(self.image.width(), self.image.height(), pixel)
    }

    /// Its texture, as it is.
    pub fn texture(&self, cache: &Cache, sampler: Sampler) -> Result<Arc<Texture>> {
        let key = (self.digest, sampler.wrap, sampler.filter);
        cache.share(key, || Ok(Texture::with_sampler(&self.image, sampler)))
    }

    /// The texture of what `treat` makes of it. `recipe` tells that from other treatments.
    pub fn treated(
        &self,
        cache: &Cache,
        sampler: Sampler,
        recipe: impl Hash,
        treat: impl FnOnce() -> Image,
    ) -> Result<Arc<Texture>> {
        let key = (self.digest, sampler.wrap, sampler.filter, recipe);
        cache.share(key, || Ok(Texture::with_sampler(&treat(), sampler)))
    }
}

/// One texture that a material may make of the picture `K`.
pub struct Use<K> {
    pub picture: K,
    pub sampler: Sampler,
    /// Tells what is done to the picture from all else that might be.
    pub recipe: u64,
}

/// The pictures of a model, and the size at which they fit its budget.
pub struct Album<K> {
    pictures: Vec<K>,
    longest: usize,
    /// If that costs any detail.
    pub notice: Option<String>,
    pub textures: Tally,
}

impl<K: Copy + Ord + Send + Sync> Album<K> {
    /// `header` gives `None` for a picture that will be left out.
    pub fn new(uses: &[Use<K>], header: impl FnMut(K) -> Result<Option<Header>>) -> Result<Self> {
        let pictures = Vec::from_iter(BTreeSet::from_iter(uses.iter().map(|it| it.picture)));
        let headers = headers(&pictures, header)?;
        let mut longest = KEPT_SIDE;
        let textures = loop {
            let mut textures = Tally::default();
            for (it, header) in uses.iter().filter_map(|it| Some((it, headers.get(&it.picture)?))) {
                textures.add((header, it.recipe), header.texels(longest), it.sampler);
            }
            let texels: usize = headers.values().map(|header| header.texels(longest)).sum();
            if longest == 1 || (texels <= limits::TEXELS && textures.check().is_ok()) {
                break textures;
            }
            longest /= 2;
        };
        textures.check()?;
        let notice = (headers.values().flat_map(|it| it.size).any(|side| side > longest))
            .then(|| format!("pictures were shrunk to {longest} pixels a side, to save memory"));
        Ok(Self { pictures, longest, notice, textures })
    }

    /// Each picture's file is in memory only while it is decoded.
    pub fn decode<'a>(
        &self,
        cache: &Cache,
        read: impl Fn(K) -> Result<Cow<'a, [u8]>> + Sync,
    ) -> BTreeMap<K, Result<Picture>> {
        let decode = |key| {
            let bytes = read(key)?;
            let image = ImageFile::open(&bytes)?.decode(self.longest)?;
            let is_opaque = image.pixels().iter().all(|pixel| pixel >> 24 == 0xff);
            Ok(Picture { image, digest: cache.digest((bytes, self.longest)), is_opaque })
        };
        self.pictures.par_iter().map(|&key| (key, decode(key))).collect()
    }
}

/// Refuses pictures that would take too long to decode.
fn headers<K: Copy + Ord>(
    pictures: &[K],
    mut header: impl FnMut(K) -> Result<Option<Header>>,
) -> Result<BTreeMap<K, Header>> {
    let (mut headers, mut pixels, mut bytes) = (BTreeMap::new(), 0, 0);
    for &picture in pictures {
        let Some(header) = header(picture)? else { continue };
        pixels += header.size.iter().product::<usize>() as u64;
        bytes += header.bytes;
        let (millions, megabytes) = (limits::PIXELS / 1_000_000, limits::PICTURE_MEGABYTES);
        ensure!(pixels <= limits::PIXELS, "its pictures have more than {millions} million pixels");
        ensure!(bytes <= megabytes << 20, "its pictures' files take more than {megabytes} MB");
        headers.insert(picture, header);
    }
    Ok(headers)
}
