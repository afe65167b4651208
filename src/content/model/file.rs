//! Model files of any format.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Model, gltf, limits, obj};
use crate::content::{Cache, Files};

impl Cache {
    /// The glTF or Wavefront OBJ file at `path`. Paths in the file start beside it.
    pub fn model(&self, files: &Files, path: &str) -> Result<Arc<Model>> {
        let load = || {
            self.share(files.id(path)?, || {
                let (bytes, beside) = (files.read(path, limits::MEGABYTES)?, files.beside(path)?);
                ensure!(!bytes.is_empty(), "the file is empty");
                let model = match has_extension(path.as_ref(), "obj") {
                    true => obj::load(self, &beside, bytes)?,
                    false => gltf::load(self, &beside, &bytes)?,
                };
                let notices = model.notices().iter().map(|it| format!("; {it}"));
                ensure!(
                    model.triangle_count() > 0,
                    "it has no triangles{}",
                    String::from_iter(notices)
                );
                Ok(model)
            })
        };
        load().with_context(|| files.name_of(path))
    }
}

/// Whether a file is named as models are.
pub fn is_model(path: &Path) -> bool {
    ["gltf", "glb", "obj"].into_iter().any(|extension| has_extension(path, extension))
}

/// Loads a model, and returns a notice for each thing in it that will not be shown.
pub fn check_model(files: &Files, path: &str) -> Result<Vec<String>> {
    Ok(Cache::default().model(files, path)?.notices().to_vec())
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
