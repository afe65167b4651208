//! Particle effects as data: the files in `assets/effects/`.

use anyhow::{Context, Result};
use glam::Vec3;
use serde::Deserialize;

use crate::check::{Checked, check_each, require, within};
use crate::files::{Document, Files};
use crate::physics::particles::{Emitter, Integrator, Operator};
use crate::textures::Sprite;

const VERSION: u32 = 1;
const FOLDER: &str = "effects";
const MAX_CAPACITY: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    version: u32,
    /// In the order that they are drawn.
    pub layers: Vec<Layer>,
    pub flash: Option<Flash>,
}

/// One kind of particle.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub sprite: Sprite,
    /// It hides what is behind it, as smoke does, instead of adding its light.
    #[serde(default)]
    pub covers: bool,
    /// It is left out for players who asked for less motion and flashing.
    #[serde(default)]
    pub flashes: bool,
    /// Each particle is drawn as long as the way that it goes in this many seconds.
    #[serde(default)]
    pub streak: f32,
    /// The most particles alive at once, over all uses of the effect.
    pub capacity: usize,
    pub emitter: Emitter,
    #[serde(default)]
    pub integrator: Integrator,
    #[serde(default)]
    pub operators: Vec<Operator>,
}

/// A point light that each burst gives off, and that dies away.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flash {
    pub color: Vec3,
    pub range: f32,
    pub seconds: f32,
}

impl Effect {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Document::new(bytes)?.read(VERSION, |effect: Self| {
            check_each("layers", "layer", &effect.layers, usize::MAX, Layer::check)?;
            Ok(effect)
        })
    }

    /// The effects of the shooting game.
    pub fn built_in() -> Vec<(String, Self)> {
        Self::built_into(FOLDER)
    }

    /// The effects in one `folder` of `assets/`, each with its file's name less `.ron`.
    pub fn built_into(folder: &str) -> Vec<(String, Self)> {
        let files = Files::built_in();
        let load = |file: String| {
            let bytes = files.read(&format!("{folder}/{file}"), Document::MAX_MEGABYTES);
            let effect = bytes.and_then(|bytes| Self::parse(&bytes)).context(file.clone());
            (file.trim_end_matches(".ron").into(), effect.expect("our effects are tested"))
        };
        files.list(folder).into_iter().map(load).collect()
    }
}

impl Layer {
    fn check(&self) -> Checked {
        within("capacity", self.capacity, 1..=MAX_CAPACITY)?;
        self.emitter.life.into_iter().try_for_each(|life| within("life", life, 0.001..=600.0))?;
        let pictures = self.sprite.frames();
        for operator in &self.operators {
            if let &Operator::Animate { frames, .. } = operator {
                require!(frames <= pictures, at "frames", "frames is {frames}, but the sprite has {pictures}");
            }
        }
        Ok(())
    }
}
