//! The materials of an OBJ file, and their pictures.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use super::library::{Libraries, find};
use crate::files::Files;
use crate::import::model::pictures::{PictureSet, Textures, Use, Uses};
use crate::import::model::treatment::Treatment;
use crate::import::picture::{self, Alpha, Header};
use crate::import::{Cache, LoadOptions};
use crate::raster::{Blend, Cull, Material, Sampler, Wrap};

const PLAIN_GREY: Vec3 = Vec3::splat(0.85);

/// The materials that a model uses, with their pictures found but not yet decoded.
pub struct MaterialSet<'a> {
    libraries: &'a Libraries,
    /// Each picture once, however many materials name it.
    sources: Vec<(&'a Files, &'a str)>,
    /// The materials' indices, in the order that `pictures` has them.
    used: BTreeSet<usize>,
    pub pictures: PictureSet,
}

impl<'a> MaterialSet<'a> {
    pub fn new(
        libraries: &'a Libraries,
        used: BTreeSet<usize>,
        options: &LoadOptions,
        notice: impl Fn(String),
    ) -> Result<Self> {
        let (mut sources, mut by_file, mut maps) = (Vec::new(), HashMap::new(), Vec::new());
        for &index in &used {
            let files = &libraries.folders[index];
            let map = |statement: Option<&'a str>| {
                let statement = statement?;
                let Some(path) = find(files, statement) else {
                    notice(format!("a texture is left out: there is no file \"{statement}\""));
                    return None;
                };
                let source = *by_file.entry(files.id(path).ok()?).or_insert_with(|| {
                    sources.push((files, path));
                    sources.len() - 1
                });
                let wrap = if statement.contains("-clamp on") { Wrap::Clamp } else { Wrap::Repeat };
                Some(Use::new(source, Sampler::default().with_wrap([wrap; 2])))
            };
            maps.push(uses(statements(&libraries.materials[index]).map(map)));
        }
        let header = |source: usize| Ok(Header::read(sources[source].0, sources[source].1).ok());
        let pictures = PictureSet::new(maps, options, header)?;
        pictures.notice.iter().cloned().for_each(notice);
        Ok(Self { libraries, sources, used, pictures })
    }

    /// Each material by its index, and the plain one under `None`.
    pub fn make_all(
        &self,
        cache: &Cache,
        notice: impl Fn(String),
    ) -> BTreeMap<Option<usize>, [Arc<Material>; 2]> {
        let (textures, errors) = self.pictures.load(cache, false, |source| {
            let (files, path) = self.sources[source];
            Ok(picture::read(files, path)?.into())
        });
        for (source, error) in errors {
            notice(format!("the texture \"{}\" is left out: {error:#}", self.sources[source].1));
        }
        let plain = for_solids_and_sheets(Material::default().with_diffuse(PLAIN_GREY));
        let mut materials = BTreeMap::from([(None, plain)]);
        for (&index, textures) in self.used.iter().zip(textures) {
            let material = make(&self.libraries.materials[index], textures);
            materials.insert(Some(index), for_solids_and_sheets(material));
        }
        materials
    }
}

/// The rasterizer's maps, from those that [`statements`] name.
fn uses([color, alpha, specular, emissive, bump]: [Option<Use>; 5]) -> Uses {
    let color = match (color, alpha) {
        (Some(color), Some(mask)) => {
            let sampler = if color.sampler == Sampler::default() { mask } else { color }.sampler;
            Some(Use { sampler, treatment: Treatment::Mask(mask.picture), ..color })
        }
        (None, Some(mask)) => Some(Use { treatment: Treatment::MaskAlone, ..mask }),
        (color, None) => color,
    };
    let color = color.map(|it| Use { alpha: Alpha::cut_at(0.5, 1.0), ..it });
    let normal = bump.map(|it| Use { treatment: Treatment::Bumps, ..it });
    [color, normal, None, specular, emissive, None]
}

/// OBJ does not say which sides are seen, so only a closed solid loses its backs.
fn for_solids_and_sheets(material: Material) -> [Arc<Material>; 2] {
    [material.clone(), material.with_cull(Cull::None)].map(Arc::new)
}

/// What follows the keywords of the colour, alpha, specular, emissive and bump maps.
fn statements(written: &tobj::Material) -> [Option<&str>; 5] {
    let other = |key: &str| written.unknown_param.get(key).map(String::as_str);
    let (color, alpha) = (written.diffuse_texture.as_deref(), written.dissolve_texture.as_deref());
    let specular = written.specular_texture.as_deref().filter(|_| shine(written) > 0.0);
    let bump = other("norm").or(written.normal_texture.as_deref());
    [color, alpha, specular, other("map_Ke"), bump]
}

fn shine(written: &tobj::Material) -> f32 {
    let is_shiny = written.illumination_model.is_none_or(|model| model >= 2);
    let strength = Vec3::from(written.specular.unwrap_or_default()).element_sum() / 3.0;
    // A power near zero is a way of saying matt, and would wash everything white.
    let is_tight = written.shininess.is_some_and(|power| power >= 2.0);
    if is_shiny && is_tight && strength > 0.0 { strength.min(1.0) } else { 0.0 }
}

fn make(written: &tobj::Material, Textures { maps, has_alpha }: Textures) -> Material {
    let [texture, normal_map, _, specular_map, emissive_map, _] = maps;
    // Exporters leave a colour black when a map stands in for it.
    let factor = |given: Option<[f32; 3]>, has_map: bool, usual: Vec3| {
        let given = given.map(|it| Vec3::from(it).max(Vec3::ZERO).min(Vec3::ONE));
        if has_map {
            given.filter(|&it| it != Vec3::ZERO).unwrap_or(Vec3::ONE)
        } else {
            given.unwrap_or(usual)
        }
    };
    let clearness = written.unknown_param.get("Tr").and_then(|text| text.parse::<f32>().ok());
    // Some write 0 for opaque, and nobody means a surface to be invisible.
    let opacity =
        written.dissolve.or(clearness.map(|it| 1.0 - it)).filter(|it| 0.0 < *it && *it < 1.0);
    let has_colors = texture.is_some() && written.diffuse_texture.is_some();
    Material {
        texture,
        diffuse: factor(written.diffuse, has_colors, PLAIN_GREY),
        specular: shine(written),
        power: written.shininess.unwrap_or(1.0).clamp(1.0, 1024.0).max(1.0) as u32,
        emissive: factor(written.emissive, emissive_map.is_some(), Vec3::ZERO),
        normal_map,
        specular_map,
        emissive_map,
        opacity: opacity.unwrap_or(1.0),
        blend: if opacity.is_some() { Blend::Alpha } else { Blend::Opaque },
        cutoff: (opacity.is_none() && has_alpha).then_some(0.5),
        ..Material::default()
    }
}
