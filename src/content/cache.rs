//! Content that is loaded once and shared.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::Result;

type Shelf = HashMap<u64, Weak<dyn Any + Send + Sync>>;

/// Hands out one copy of each texture, cube map, material and model. It keeps none alive itself, so
/// each is released with its last user. Threads may load through one cache at once.
#[derive(Debug, Default)]
pub struct Cache {
    /// A key may be a whole file, so only its hash is kept. Nobody can aim at a random hash.
    hasher: RandomState,
    shelf: Mutex<Shelf>,
}

impl Cache {
    /// How many things are in use.
    pub fn count(&self) -> usize {
        self.shelf().values().filter(|kept| kept.strong_count() > 0).count()
    }

    /// A short stand-in for a long part of a key.
    pub(super) fn digest(&self, value: impl Hash) -> u64 {
        self.hasher.hash_one(value)
    }

    /// The `T` that is in use under `key`.
    pub(super) fn find<T: Any + Send + Sync>(&self, key: impl Hash) -> Option<Arc<T>> {
        let key = self.digest((TypeId::of::<T>(), key));
        self.shelf().get(&key)?.upgrade()?.downcast().ok()
    }

    /// The `T` that is in use under `key`, or else a new one. `key` holds all that `make` depends on.
    pub(super) fn share<T: Any + Send + Sync>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = self.digest((TypeId::of::<T>(), key));
        let find = |shelf: &Shelf| shelf.get(&key)?.upgrade()?.downcast().ok();
        if let Some(found) = find(&self.shelf()) {
            return Ok(found);
        }
        // No lock is held meanwhile, since `make` loads other things. In a race the first one wins.
        let made = Arc::new(make()?);
        let mut shelf = self.shelf();
        Ok(find(&shelf).unwrap_or_else(|| {
            if shelf.len() == shelf.capacity() {
                shelf.retain(|_, kept| kept.strong_count() > 0);
            }
            shelf.insert(key, Arc::<T>::downgrade(&made));
            made
        }))
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
