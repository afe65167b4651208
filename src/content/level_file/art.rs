//! Checks the materials and models that a level brings with it.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, anyhow};

use crate::content::model::{self, Bulk};
use crate::content::{Cache, Files, Looks, material};

/// Refuses art that is too much for one level, without loading any.
pub(super) fn survey(looks: &Looks, files: &Files) -> Result<()> {
    let mut bulk = Bulk::default();
    for (path, _) in distinct("material", files, looks.material_files())? {
        let textures = material::survey(files, path).with_context(|| about("material", path))?;
        bulk.textures.merge(textures);
        bulk.check()?;
    }
    for (path, times) in distinct("model", files, looks.model_uses())? {
        bulk.add(model::survey(files, path).with_context(|| about("model", path))?, times);
        bulk.check()?;
    }
    Ok(())
}

/// Loads it all, and returns a warning for each thing in it that will not be shown.
pub(super) fn load(looks: &Looks, files: &Files) -> Result<Vec<Error>> {
    // All are kept until the end, so that what they share is loaded once.
    let (cache, mut materials, mut models) = (Cache::default(), Vec::new(), Vec::new());
    for path in looks.material_files() {
        let loaded = cache.material_at_each_quality(files, path);
        materials.push(loaded.with_context(|| about("material", path))?);
    }
    for (path, _) in distinct("model", files, looks.model_uses())? {
        models.push((path, cache.model(files, path).with_context(|| about("model", path))?));
    }
    let notices = models.iter().flat_map(|(path, model)| {
        model.notices().iter().map(|notice| anyhow!(notice.clone()).context(about("model", path)))
    });
    Ok(notices.collect())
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
