//! Material files.

mod check;
mod fields;
mod maps;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use glam::Vec3;

use super::{Cache, Document, Files, Quality};
use crate::raster::{Blend, Material, Reflection, Sampler};
use fields::Fields;
pub use maps::CubeMapSource;

const VERSION: u32 = 1;
const DEFAULT_RELIEF: f32 = 0.01;
/// Wide enough to be seen on a coarse mesh, and narrow enough to look like a highlight.
const DEFAULT_POWER: f32 = 32.0;

impl Cache {
    /// The best technique of the material file at `path` that `quality` allows. Paths in the file
    /// start beside it. To vary one instance, use its tint or `Arc::make_mut`.
    pub fn material(&self, files: &Files, path: &str, quality: Quality) -> Result<Arc<Material>> {
        self.share((files.id(path)?, quality), || {
            let (bytes, beside) = (files.read(path, Document::MAX_MEGABYTES)?, files.beside(path)?);
            let build = |file: Fields| {
                check::file(&file)?;
                self.choose_technique(&beside, &file, quality)
            };
            Document::new(&bytes)
                .and_then(|document| document.read(VERSION, build))
                .with_context(|| files.name_of(path))
        })
    }

    fn choose_technique(&self, files: &Files, file: &Fields, quality: Quality) -> Result<Material> {
        let allowed = file.techniques.iter().find(|it| it.needs.unwrap_or_default() <= quality);
        self.build(files, allowed.unwrap_or(file).over(file))
    }

    fn build(&self, files: &Files, fields: Fields) -> Result<Material> {
        let wrap = [fields.wrap, fields.wrap_v.or(fields.wrap)].map(choice);
        let sampler = Sampler::default().with_wrap(wrap).with_filter(choice(fields.filter));
        let map = |name: Option<Option<String>>| {
            name.flatten().map(|name| self.texture(files, &name, sampler)).transpose()
        };
        let normal_map = match (map(fields.normal_map)?, fields.height_map.flatten()) {
            (Some(_), Some(_)) => bail!("height_map and normal_map cannot be used together"),
            (None, Some(name)) => {
                Some(self.bumps(files, &name, sampler, fields.relief.unwrap_or(DEFAULT_RELIEF))?)
            }
            (normal_map, None) => normal_map,
        };
        let reflection = fields.reflection.flatten().map(|it| -> Result<_> {
            let map = self.cube_map(files, &it.map)?;
            Ok(Reflection::new(map, it.color.unwrap_or(Vec3::ONE)).with_blur(it.blur))
        });
        let pass = |pass: Fields| {
            let blend = pass.blend.map_or(Blend::Alpha, Blend::from);
            Ok(self.build(files, pass)?.with_blend(blend))
        };
        let (specular_map, emissive_map) = (map(fields.specular_map)?, map(fields.emissive_map)?);
        // A map that scaled nothing would be a puzzle.
        let [specular, emissive] = [&specular_map, &emissive_map].map(|it| f32::from(it.is_some()));
        let plain = Material::default();
        Ok(Material {
            texture: map(fields.texture)?,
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
            passes: fields.passes.into_iter().flatten().map(pass).collect::<Result<_>>()?,
        })
    }
}

fn choice<T: Default>(written: Option<impl Into<T>>) -> T {
    written.map(Into::into).unwrap_or_default()
}

/// Loads a material at every quality, and so finds whatever is wrong with it or its pictures.
pub fn check_material(files: &Files, path: &str) -> Result<()> {
    let cache = Cache::default();
    let loaded = Quality::value_variants().iter().map(|&it| cache.material(files, path, it));
    loaded.collect::<Result<Vec<_>>>().map(drop)
}
