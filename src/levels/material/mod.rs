//! Material files.

mod check;
mod fields;
mod maps;
mod survey;

use std::sync::Arc;

use anyhow::{Context, Error, Result};
use clap::ValueEnum;
use glam::Vec3;

use super::Quality;
use crate::check::{Checked, all};
use crate::files::{Document, Files};
use crate::import::Cache;
use crate::import::picture::TextureBudget;
use crate::raster::{Material, Reflection};
use fields::{Blend, Fields, choice};

const VERSION: u32 = 1;
/// Wide enough to be seen on a coarse mesh, and narrow enough to look like a highlight.
const DEFAULT_POWER: f32 = 32.0;

impl Cache {
    /// The best technique of the material file at `path` that `quality` allows. Paths in the file
    /// start beside it. To vary one instance, use its tint or `Arc::make_mut`.
    pub fn material(&self, files: &Files, path: &str, quality: Quality) -> Result<Arc<Material>> {
        self.share((files.id(path)?, quality), || {
            read(files, path, |beside, file| self.technique(beside, file, quality))
        })
    }

    fn technique(&self, files: &Files, file: &Fields, quality: Quality) -> Checked<Material> {
        let fields = file.at(quality);
        survey::of_technique(files, &fields)?;
        self.build(files, fields)
    }

    fn build(&self, files: &Files, fields: Fields) -> Checked<Material> {
        let [texture, normal_map, _, specular_map, emissive_map, _] =
            self.maps_of(files, fields.maps()?, fields.sampler(), fields.alpha())?;
        let reflection = fields.reflection.flatten().map(|it| -> Checked<_> {
            let map = self.cube_map(files, &it.map)?;
            Ok(Reflection::new(map, it.color.unwrap_or(Vec3::ONE)).with_blur(it.blur))
        });
        let pass = |pass: Fields| {
            self.build(files, Fields { blend: pass.blend.or(Some(Blend::Alpha)), ..pass })
        };
        // A map that scaled nothing would be a puzzle.
        let [specular, emissive] = [&specular_map, &emissive_map].map(|it| f32::from(it.is_some()));
        let plain = Material::default();
        Ok(Material {
            texture,
            lighting: choice(fields.lighting),
            diffuse: fields.diffuse.unwrap_or(plain.diffuse),
            specular: fields.specular.unwrap_or(specular),
            power: fields.power.unwrap_or(DEFAULT_POWER).round() as u32,
            highlight: choice(fields.highlight),
            emissive: fields.emissive.unwrap_or(Vec3::splat(emissive)),
            normal_map,
            specular_map,
            emissive_map,
            reflection: reflection.transpose()?,
            uv_scale: fields.uv_scale.unwrap_or(plain.uv_scale),
            uv_offset: fields.uv_offset.unwrap_or(plain.uv_offset),
            opacity: fields.opacity.unwrap_or(plain.opacity),
            blend: choice(fields.blend),
            cutoff: fields.cutoff.flatten(),
            cull: choice(fields.cull),
            depth: choice(fields.depth),
            casting: choice(fields.casting),
            fogged: fields.fogged.unwrap_or(plain.fogged),
            passes: fields.passes.into_iter().flatten().map(pass).collect::<Checked<_>>()?,
            ..plain
        })
    }
}

/// What `take` makes of the checked file at `path`, given the files beside it.
fn read<T>(
    files: &Files,
    path: &str,
    take: impl FnOnce(&Files, &Fields) -> Checked<T>,
) -> Result<T> {
    let beside = files.beside(path)?;
    let read = |document: Document| {
        document.read(VERSION, |file: Fields| {
            document.require("version")?;
            check::file(&file)?;
            take(&beside, &file)
        })
    };
    Document::load(files, path).and_then(read).with_context(|| files.name_of(path))
}

/// The most textures that the material at `path` needs at once, none of which is loaded.
pub fn survey(files: &Files, path: &str) -> Result<TextureBudget> {
    read(files, path, survey::of_file)
}

/// Finds all the mistakes that it can in a material, and in its pictures among `files`.
pub fn review_material(files: &Files, document: &Document) -> Result<(), Vec<Error>> {
    let cache = Cache::default();
    document.review(VERSION, &[], |file: Fields| {
        document.require("version")?;
        all([check::file(&file), survey::of_file(files, &file).map(drop)])?;
        // While they are kept, the pictures that they share are decoded once.
        let each = Quality::value_variants().iter().map(|&it| cache.technique(files, &file, it));
        each.collect::<Checked<Vec<_>>>().map(drop)
    })
}
