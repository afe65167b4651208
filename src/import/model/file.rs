//! Model files of any format.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Model, gltf, limits, obj};
use crate::files::{Files, has_extension};
use crate::import::{Cache, LoadOptions, Stage};

impl Cache {
    /// The glTF or Wavefront OBJ file at `path`. Paths in the file start beside it.
    #[cfg(feature = "game")]
    pub fn model(&self, files: &Files, path: &str) -> Result<Arc<Model>> {
        self.model_with(files, path, &LoadOptions::default())
    }

    /// The same, with `options`.
    pub fn model_with(
        &self,
        files: &Files,
        path: &str,
        options: &LoadOptions,
    ) -> Result<Arc<Model>> {
        let load = || {
            _ = options.start(Stage::Reading, 0);
            let model = match is_obj(files, path)? {
                true => obj::load(self, files, path, options)?,
                false => gltf::load(self, files, path, options)?,
            };
            let reasons: String = model.notices().iter().map(|it| format!("; {it}")).collect();
            let count = model.triangle_count() + model.segment_count();
            ensure!(count > 0, "it has no triangles, lines or points{reasons}");
            Ok(model)
        };
        // A model that is fitted to one frame is of no use to others.
        let model = match options.shot {
            Some(_) => load().map(Arc::new),
            None => files.id(path).and_then(|id| self.share((id, options.max_texture), load)),
        };
        model.with_context(|| files.name_of(path))
    }
}

/// Whether a file is named as models are.
#[cfg(feature = "game")]
pub fn is_model(path: &std::path::Path) -> bool {
    ["gltf", "glb", "obj"].into_iter().any(|extension| has_extension(path, extension))
}

/// How much there is of the model at `path`, which is refused if that is too much, but not built.
#[cfg(feature = "game")]
pub fn survey(files: &Files, path: &str) -> Result<super::ModelSize> {
    let survey = || match is_obj(files, path)? {
        true => obj::survey(files, path),
        false => gltf::survey(files, path),
    };
    survey().with_context(|| files.name_of(path))
}

/// Whether the file is OBJ and not glTF. One that is empty or too large is refused.
fn is_obj(files: &Files, path: &str) -> Result<bool> {
    ensure!(files.size(path, limits::MEGABYTES)? > 0, "the file is empty");
    Ok(has_extension(path.as_ref(), "obj"))
}
