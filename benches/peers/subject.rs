//! What is drawn: one of the benchmark's scenes, or a model.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use carom::internals::bench::{Benchmark, DEFAULT_BALLS, SceneName, Subject as _, Turntable};
use carom::internals::cli::{Size, Staging};
use carom::internals::import::model::is_model;
use carom::internals::levels::Quality;
use carom::internals::view::Rig;
use carom::raster::Scene;
use clap::ValueEnum;

#[derive(Clone)]
pub enum Source {
    Scene(SceneName),
    Model(PathBuf),
}

pub enum Subject {
    Scene(Benchmark),
    Model(Box<Turntable>),
    /// A model, from one of its cameras or from `--eye`.
    Still(Scene),
}

impl Source {
    pub fn parse(text: &str) -> Result<Self> {
        if is_model(Path::new(text)) {
            return Ok(Self::Model(text.into()));
        }
        let name = SceneName::from_str(text, false).ok().filter(|&name| name != SceneName::Race);
        name.map(Self::Scene).ok_or(anyhow!("it is no glTF or OBJ model, nor a scene with a twin"))
    }

    /// All the scenes but `race`, which has no twin.
    pub fn twinned() -> Vec<Self> {
        let names = SceneName::value_variants().iter().filter(|&&name| name != SceneName::Race);
        names.copied().map(Self::Scene).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Self::Scene(name) => name.to_string(),
            Self::Model(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    pub fn load(&self, size: Size, staging: &Staging) -> Result<Subject> {
        let size = [size.width, size.height];
        let path = match self {
            Self::Scene(name) => {
                return Ok(Subject::Scene(Benchmark::new(*name, size, DEFAULT_BALLS)));
            }
            Self::Model(path) => path,
        };
        let mut exhibit = staging.exhibit(Some(path))?;
        let mut showcase = staging.stage(&mut exhibit)?;
        ensure!(showcase.rig == Rig::Plain, "llvmpipe is given only `--light plain`");
        showcase.material = exhibit.load_material(Quality::High)?;
        let is_still = !showcase.is_orbiting() && showcase.path.is_none();
        let mut turntable = Turntable::new(showcase, Vec::new());
        turntable.fit(size);
        Ok(match is_still {
            true => Subject::Still(turntable.at(0.5).clone()),
            false => Subject::Model(turntable.into()),
        })
    }
}

impl Subject {
    /// The scene at `progress` through a run, from 0 to 1.
    pub fn at(&mut self, progress: f32) -> &Scene {
        match self {
            Self::Scene(benchmark) => benchmark.at(progress),
            Self::Model(turntable) => turntable.at(progress),
            Self::Still(scene) => scene,
        }
    }
}
