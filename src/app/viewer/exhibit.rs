//! The files that a user has asked to see.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::files::{Files, printable};
use crate::import::{Cache, LoadOptions, Model};
use crate::levels::{Quality, survey_material};
use crate::raster::Material;
use crate::view::swatch;

/// A model, a material, or both. Each remembers the files that it was last loaded from.
#[derive(Debug)]
pub struct Exhibit {
    model: Option<Watched>,
    material: Option<Watched>,
    cache: Cache,
    max_texture: Option<usize>,
}

#[derive(Debug)]
struct Watched {
    path: PathBuf,
    files: Files,
}

impl Watched {
    fn new(path: &Path) -> Result<Self> {
        let found = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(found.is_file(), "{} is not a file", path.display());
        Ok(Self { path: path.into(), files: Files::around(path).0 })
    }

    /// Forgets what was read before, and returns the file's source and its path there.
    fn reopen(&mut self) -> (&Files, String) {
        let name;
        (self.files, name) = Files::around(&self.path);
        (&self.files, name)
    }
}

impl Exhibit {
    /// Fails if either file is missing.
    pub fn new(model: Option<&Path>, material: Option<&Path>) -> Result<Self> {
        let [model, material] = [model, material].map(|path| path.map(Watched::new).transpose());
        Ok(Self { model: model?, material: material?, cache: Cache::default(), max_texture: None })
    }

    /// The model as it is now on disk, or plain shapes if none was named.
    pub fn load_model(&mut self) -> Result<Arc<Model>> {
        self.load_model_with(&LoadOptions::default().with_max_texture(self.max_texture))
    }

    /// The same, with `options`. Their `max_texture` holds for later loads too.
    pub fn load_model_with(&mut self, options: &LoadOptions) -> Result<Arc<Model>> {
        self.max_texture = options.max_texture;
        match self.model.as_mut().map(Watched::reopen) {
            Some((files, path)) => self.cache.model_with(files, &path, options),
            None => swatch().map(Arc::new),
        }
    }

    /// The material as it is now on disk.
    pub fn load_material(&mut self, quality: Quality) -> Result<Option<Arc<Material>>> {
        let opened = self.material.as_mut().map(Watched::reopen);
        opened.map(|(files, path)| self.cache.material(files, &path, quality)).transpose()
    }

    /// Whether any file of the model, and any of the material, has changed since it was loaded.
    pub(super) fn changes(&self) -> [bool; 2] {
        [&self.model, &self.material].map(|it| it.as_ref().is_some_and(|it| it.files.has_changed()))
    }

    /// Whether `file` is one that the model needs, or that the material does at any quality.
    pub fn uses(&self, file: &Path) -> bool {
        self.survey_material();
        [&self.model, &self.material].into_iter().flatten().any(|it| it.files.has_sought(file))
    }

    /// The files that the model was loaded from, and those that the material needs at any quality.
    pub fn files(&self) -> Vec<PathBuf> {
        self.survey_material();
        [&self.model, &self.material]
            .into_iter()
            .flatten()
            .flat_map(|it| it.files.found())
            .collect()
    }

    fn survey_material(&self) {
        if let Some(Watched { path, files }) = &self.material {
            survey_material(files, &Files::around(path).1).ok();
        }
    }

    pub(super) fn has_material(&self) -> bool {
        self.material.is_some()
    }

    /// The model's file as the user named it, which tells it from others of the same name.
    pub fn model_name(&self) -> String {
        self.model.as_ref().map_or_else(|| self.title(), |it| it.path.display().to_string())
    }

    /// The names of the files.
    pub fn title(&self) -> String {
        let paths = [&self.model, &self.material].into_iter().flatten().map(|it| &it.path);
        Vec::from_iter(paths.filter_map(|path| Some(printable(path.file_name()?.display()))))
            .join(" in ")
    }
}
