//! Counts the memory that textures would take, before any is made.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use anyhow::{Result, ensure};

use crate::raster::{Map, Sampler, Texture};

const MAX_BYTES: u64 = 3 << 30;

/// A texture counts once however often it is added, as the cache will make it once.
#[derive(Clone, Debug, Default)]
pub struct TextureBudget {
    textures: HashMap<u64, u64>,
    bytes: u64,
}

impl TextureBudget {
    /// `picture` tells a picture, and what is done to it, from all others.
    pub fn add(&mut self, picture: impl Hash, size: [usize; 2], sampler: Sampler) {
        self.add_together(picture, std::array::from_fn(|map| map == 0), size, sampler);
    }

    /// The same for maps of one `size` that share a texture. `held` says which kinds of [`Map`]
    /// they are.
    pub fn add_together(
        &mut self,
        maps: impl Hash,
        held: [bool; Map::COUNT],
        size: [usize; 2],
        sampler: Sampler,
    ) {
        let bytes = Texture::bytes_for(size, held, sampler) as u64;
        self.insert(fingerprint((maps, size, sampler)), bytes);
    }

    pub fn merge(&mut self, other: Self) {
        other.textures.into_iter().for_each(|(key, bytes)| self.insert(key, bytes));
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.bytes <= MAX_BYTES, "its textures would take more than 3 GB");
        Ok(())
    }

    fn insert(&mut self, key: u64, bytes: u64) {
        if self.textures.insert(key, bytes).is_none() {
            self.bytes = self.bytes.saturating_add(bytes);
        }
    }
}

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
