//! Checks the materials and models that a level brings with it.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, ensure};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::files::Files;
use crate::import::model::{self, ModelSize};
use crate::import::{Cache, Model};
use crate::levels::{Looks, material};
use crate::raster::Material;

/// Art of so few bytes fits without asking.
const ANY_MACHINE: u64 = 256 << 20;

/// Keeps what has been checked, so that what is shared, or is checked again, is loaded once.
#[derive(Default)]
pub(in crate::levels) struct LoadedArt {
    cache: Cache,
    materials: Vec<Arc<Material>>,
    models: Vec<Arc<Model>>,
}

impl LoadedArt {
    /// Loads it all, and returns a warning for each thing in it that will not be shown. `model_size` is
    /// from its [`survey`].
    pub(super) fn load(
        &mut self,
        looks: &Looks,
        files: &Files,
        model_size: &ModelSize,
    ) -> Result<Vec<Error>> {
        let excess = model_size.check().context("its art is too much for most machines").err();
        let (may_keep, mut notices) = (excess.is_none(), Vec::from_iter(excess));
        for path in looks.material_files() {
            let loaded = self.cache.material_at_each_quality(files, path);
            let loaded = loaded.with_context(|| about("material", path))?;
            self.materials.extend(loaded.into_iter().filter(|_| may_keep));
        }
        for (path, _) in distinct("model", files, looks.model_uses())? {
            let model = self.cache.model(files, path).with_context(|| about("model", path))?;
            let place = |notice: &String| anyhow!(notice.clone()).context(about("model", path));
            notices.extend(model.notices().iter().map(place));
            self.models.extend(may_keep.then_some(model));
        }
        Ok(notices)
    }
}

/// Counts it all without loading any, and refuses what this machine could never hold.
pub(super) fn survey(looks: &Looks, files: &Files) -> Result<ModelSize> {
    let (mut model_size, memory) = (ModelSize::default(), LazyCell::new(memory_and_swap));
    let check = |model_size: &ModelSize| {
        let fits = model_size.bytes() <= ANY_MACHINE || model_size.bytes() <= *memory;
        ensure!(fits, "its art needs more than this machine's {} MB of memory", *memory >> 20);
        Ok(())
    };
    for (path, _) in distinct("material", files, looks.material_files())? {
        let textures = material::survey(files, path).with_context(|| about("material", path))?;
        model_size.textures.merge(textures);
        check(&model_size)?;
    }
    for (path, times) in distinct("model", files, looks.model_uses())? {
        model_size.add(model::survey(files, path).with_context(|| about("model", path))?, times);
        check(&model_size)?;
    }
    Ok(model_size)
}

/// In bytes. A system that does not tell is taken to have enough.
fn memory_and_swap() -> u64 {
    let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::everything());
    let system = System::new_with_specifics(wanted);
    Some(system.total_memory() + system.total_swap()).filter(|&it| it > 0).unwrap_or(u64::MAX)
}

/// One path for each file, however many ways it is written, and how often it is named.
fn distinct<'a>(
    kind: &str,
    files: &Files,
    paths: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<(&'a str, usize)>> {
    let mut found = BTreeMap::new();
    for path in paths {
        let id = files.id(path).with_context(|| about(kind, path))?;
        found.entry(id).or_insert((path, 0)).1 += 1;
    }
    Ok(found.into_values().collect())
}

fn about(kind: &str, path: &str) -> String {
    format!("{kind} \"{path}\"")
}
