//! Content that is loaded once and shared.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::picture::{Alpha, holds_colors};
use crate::raster::{Image, Map, Maps, Sampler, Texture};

type Entries = HashMap<u64, Weak<dyn Any + Send + Sync>>;

/// All that a texture depends on besides its pictures. See [`Maps`].
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct TextureStyle {
    pub sampler: Sampler,
    pub alpha: Alpha,
    /// Whether colours are averaged in linear light.
    pub is_linear: bool,
    pub is_compact: bool,
}

/// Hands out one copy of each texture, cube map, material and model. It keeps none alive itself, so
/// each is released with its last user. Threads may load through one cache at once.
#[derive(Debug, Default)]
pub struct Cache {
    /// A key may be a whole file, so only its hash is kept. Nobody can aim at a random hash.
    hasher: RandomState,
    entries: Mutex<Entries>,
}

impl Cache {
    /// How many things are in use.
    #[cfg(feature = "internals")]
    pub fn count(&self) -> usize {
        self.entries().values().filter(|kept| kept.strong_count() > 0).count()
    }

    /// A short stand-in for a long part of a key.
    pub fn digest(&self, value: impl Hash) -> u64 {
        self.hasher.hash_one(value)
    }

    /// The `T` that is in use under `key`.
    #[cfg(feature = "game")]
    pub fn find<T: Any + Send + Sync>(&self, key: impl Hash) -> Option<Arc<T>> {
        let key = self.digest((TypeId::of::<T>(), key));
        self.entries().get(&key)?.upgrade()?.downcast().ok()
    }

    /// The `T` that is in use under `key`, or else a new one. `key` holds all that `make` depends on.
    pub fn share<T: Any + Send + Sync, E>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let key = self.digest((TypeId::of::<T>(), key));
        let find = |entries: &Entries| entries.get(&key)?.upgrade()?.downcast().ok();
        if let Some(found) = find(&self.entries()) {
            return Ok(found);
        }
        // No lock is held meanwhile, since `make` loads other things. In a race the first one wins.
        let made = Arc::new(make()?);
        let mut entries = self.entries();
        Ok(find(&entries).unwrap_or_else(|| {
            if entries.len() == entries.capacity() {
                entries.retain(|_, kept| kept.strong_count() > 0);
            }
            entries.insert(key, Arc::<T>::downgrade(&made));
            made
        }))
    }

    /// The textures for a material's maps, in the order of [`Map`]: one for all if they have one
    /// size. Each image comes with a digest that is the same for equal ones.
    pub(crate) fn maps(
        &self,
        images: [Option<(u64, &Image)>; Map::COUNT],
        style: TextureStyle,
    ) -> [Option<Arc<Texture>>; Map::COUNT] {
        let share = |images: [Option<(u64, &Image)>; Map::COUNT], style: TextureStyle| {
            let key = (images.map(|it| Some(it?.0)), style);
            let [color, normal, metallic_roughness, specular, emissive, occlusion] =
                images.map(|it| Some(it?.1));
            let maps = Maps {
                color,
                normal,
                metallic_roughness,
                specular,
                emissive,
                occlusion,
                cutoff: style.alpha.cutoff(),
                is_see_through: style.alpha.is_opacity(),
                is_compact: style.is_compact,
                linear_light: style.is_linear,
            };
            self.share(key, || Texture::from_maps(&maps, style.sampler).ok_or(())).ok()
        };
        let are_several = images.iter().flatten().count() > 1;
        let together = are_several.then(|| share(images, style)).flatten();
        std::array::from_fn(|map| {
            // A texture's colours serve as any map, and take the least memory.
            let as_color = std::array::from_fn(|slot| images[map].filter(|_| slot == 0));
            let alpha = if map == Map::Color as usize { style.alpha } else { Alpha::Ignored };
            let is_linear = style.is_linear && holds_colors(map);
            let alone = || share(as_color, TextureStyle { alpha, is_linear, ..style });
            images[map].and(together.clone()).or_else(alone)
        })
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
