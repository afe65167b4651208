//! Checks the materials and models that a level brings with it.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::memory;
use crate::check::{Checked, Diagnostic, Diagnostics, Locate, MAX_DIAGNOSTICS, all, require};
use crate::files::Files;
use crate::import::Cache;
use crate::import::model::{self, ModelSize};
use crate::levels::{Looks, Origin, Quality, material};

/// Art of so few bytes fits without asking.
const ANY_MACHINE: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Material,
    Model,
}

/// Fails, and names them, if files that stored `looks` need are missing or cannot be used.
pub fn check_files(looks: &Looks) -> Result<()> {
    if let Some(Origin { source: Some(source), files: None, .. }) = &looks.origin
        && looks.paths().next().is_some()
    {
        let names = Vec::from_iter(looks.paths().map(|path| format!("\"{path}\"")));
        bail!("{source} is missing, and with it {}", names.join(", "));
    }
    let Err(Diagnostics(found)) = survey(looks) else { return Ok(()) };
    bail!(Vec::from_iter(found.iter().map(ToString::to_string)).join("; "))
}

/// Counts all the art without loading any, and refuses what this machine could never hold. The
/// sounds are checked too.
pub(super) fn survey(looks: &Looks) -> Checked<ModelSize> {
    let mut errors = Vec::new();
    looks.soundtrack(&mut errors);
    let (mut size, memory) = (ModelSize::default(), LazyCell::new(memory::limit));
    if let Some(files) = looks.files() {
        let materials = looks.material_files().into_iter().map(|path| (Kind::Material, path));
        let models = looks.model_uses().map(|path| (Kind::Model, path));
        for (kind, path, times) in distinct(files, materials.chain(models)) {
            let counted = match kind {
                Kind::Material => material::survey(files, path).map(|it| size.textures.merge(it)),
                Kind::Model => model::survey(files, path).map(|it| size.add(it, times)),
            };
            errors.extend(about(kind, path, counted).err());
            let fits = size.bytes() <= ANY_MACHINE || size.bytes() <= *memory;
            require!(fits, "its art needs more than this machine's {} MB of memory", *memory >> 20);
            if errors.len() >= MAX_DIAGNOSTICS {
                break;
            }
        }
    }
    all(errors.into_iter().map(Err)).map(|()| size)
}

/// Loads all the art, and returns a warning for each thing in it that will not be shown. `size` is
/// from its [`survey`].
pub(super) fn load(looks: &Looks, size: &ModelSize) -> Checked<Vec<Diagnostic>> {
    let Some(files) = looks.files() else { return Ok(Vec::new()) };
    let excess =
        size.check().err().map(|it| format!("its art is too much for most machines: {it}"));
    let (may_keep, mut notices) = (excess.is_none(), Vec::from_iter(excess.map(Diagnostic::new)));
    // While they are kept, the pictures that they share are decoded once.
    let (cache, mut materials, mut models) = (Cache::default(), Vec::new(), Vec::new());
    all(looks.material_files().into_iter().map(|path| {
        let each = Quality::value_variants().iter().map(|&it| cache.material(files, path, it));
        let loaded: Vec<_> = about(Kind::Material, path, each.collect())?;
        materials.extend(may_keep.then_some(loaded));
        Ok(())
    }))?;
    let paths = distinct(files, looks.model_uses().map(|path| (Kind::Model, path)));
    all(paths.into_iter().map(|(kind, path, _)| {
        let model = about(kind, path, cache.model(files, path))?;
        let place = |notice| Diagnostic::new(format!("model \"{path}\": {notice}")).quoting(path);
        notices.extend(model.notices().iter().map(place));
        models.extend(may_keep.then_some(model));
        Ok(())
    }))?;
    Ok(notices)
}

/// One path for each file, however many ways it is written, and how often it is named.
fn distinct<'a>(
    files: &Files,
    paths: impl Iterator<Item = (Kind, &'a str)>,
) -> Vec<(Kind, &'a str, usize)> {
    let (mut spellings, mut found) = (BTreeMap::new(), BTreeMap::new());
    paths.for_each(|named| *spellings.entry(named).or_insert(0) += 1);
    let mut missing = 0;
    for ((kind, path), times) in spellings {
        let id = files.id(path).map_err(|_| path);
        missing += usize::from(id.is_err());
        found.entry((kind, id)).or_insert((kind, path, 0)).2 += times;
        // Each costs a search of its folder.
        if missing == MAX_DIAGNOSTICS {
            break;
        }
    }
    found.into_values().collect()
}

fn about<T>(kind: Kind, path: &str, result: Result<T>) -> Checked<T> {
    let kind = if kind == Kind::Model { "model" } else { "material" };
    result.with_context(|| format!("{kind} \"{path}\"")).quoting(path)
}
