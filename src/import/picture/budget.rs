//! Counts the memory that textures would take, before any is made.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use anyhow::{Result, ensure};

use crate::raster::{Map, Sampler, Wrap};

/// These take about 3 GB.
const MAX_TEXELS: usize = 288 << 20;
/// The most that a texel takes, with its neighbours and its mipmaps.
const TEXEL_BYTES: u64 = 11;
/// The same for each four channels of a texture that holds several maps.
const PLANE_TEXEL_BYTES: usize = 6;
/// The aprons of a texture's mipmaps take about as much as this many texels.
const TEXTURE_OVERHEAD: usize = 8192;

/// A texture counts once however often it is added, as the cache will make it once.
#[derive(Debug, Default)]
pub struct TextureBudget {
    textures: HashMap<u64, usize>,
    texels: usize,
}

impl TextureBudget {
    /// `picture` tells a picture, and what is done to it, from all others.
    pub fn add(&mut self, picture: impl Hash, texels: usize, sampler: Sampler) {
        let mirrors = sampler.wrap.iter().filter(|&&wrap| wrap == Wrap::Mirror).count();
        let key = fingerprint((picture, texels, sampler.wrap, sampler.filter));
        self.insert(key, (texels << mirrors) + TEXTURE_OVERHEAD);
    }

    /// The same for maps of `texels` each that share a texture. `held` says which kinds of
    /// [`Map`] they are. It has colours even if it is given none.
    pub fn add_together(
        &mut self,
        maps: impl Hash,
        held: [bool; Map::COUNT],
        texels: usize,
        sampler: Sampler,
    ) {
        let [_, normals, finish, specular, emissive, _] = held.map(usize::from);
        let planes = 1 + normals.max(finish) + specular + emissive;
        self.add(maps, planes * texels * PLANE_TEXEL_BYTES / TEXEL_BYTES as usize, sampler);
    }

    pub fn merge(&mut self, other: Self) {
        other.textures.into_iter().for_each(|(key, texels)| self.insert(key, texels));
    }

    pub fn bytes(&self) -> u64 {
        TEXEL_BYTES.saturating_mul(self.texels as u64)
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.texels <= MAX_TEXELS, "its textures would take more than 3 GB");
        Ok(())
    }

    fn insert(&mut self, key: u64, texels: usize) {
        if self.textures.insert(key, texels).is_none() {
            self.texels = self.texels.saturating_add(texels);
        }
    }
}

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
