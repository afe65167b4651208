//! The materials of an OBJ file, and their pictures.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use super::library::{Libraries, find};
use crate::content::image_file::{self, Header, fingerprint, texels};
use crate::content::model::pictures::{Album, Picture, Use};
use crate::content::{Cache, Files};
use crate::raster::{Blend, Cull, Image, Material, Sampler, Wrap, pack_color};

/// How far white stands above black in a bump map, in texels.
const BUMP_TEXELS: f32 = 3.0;
const PLAIN_GREY: Vec3 = Vec3::splat(0.85);

/// The colour, alpha, specular, emissive and bump maps.
type Maps<T> = [Option<(T, Sampler)>; 5];

/// The materials that a model uses, with their pictures found but not yet decoded.
pub struct Palette<'a> {
    libraries: &'a Libraries,
    /// Each picture once, however many materials name it.
    sources: Vec<(&'a Files, &'a str)>,
    /// For each material's index, indices of `sources`.
    maps: BTreeMap<usize, Maps<usize>>,
    pub album: Album<usize>,
}

impl<'a> Palette<'a> {
    pub fn new(
        libraries: &'a Libraries,
        used: BTreeSet<usize>,
        notice: impl Fn(String),
    ) -> Result<Self> {
        let (mut sources, mut by_file, mut maps) = (Vec::new(), HashMap::new(), BTreeMap::new());
        for index in used {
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
                Some((source, Sampler::default().with_wrap([wrap; 2])))
            };
            maps.insert(index, statements(&libraries.materials[index]).map(map));
        }
        let header = |source: usize| Ok(Header::read(sources[source].0, sources[source].1).ok());
        let album = Album::new(&Vec::from_iter(maps.values().flat_map(uses)), header)?;
        album.notice.iter().cloned().for_each(notice);
        Ok(Self { libraries, sources, maps, album })
    }

    /// Each material by its index, and the plain one under `None`.
    pub fn make_all(
        &self,
        cache: &Cache,
        notice: impl Fn(String),
    ) -> Result<BTreeMap<Option<usize>, [Arc<Material>; 2]>> {
        let pictures = self.album.decode(cache, |source| {
            let (files, path) = self.sources[source];
            Ok(image_file::read(files, path)?.into())
        });
        for (&source, picture) in &pictures {
            if let (Err(error), (_, path)) = (picture, self.sources[source]) {
                notice(format!("the texture \"{path}\" is left out: {error:#}"));
            }
        }
        let plain = for_solids_and_sheets(Material::default().with_diffuse(PLAIN_GREY));
        let mut materials = BTreeMap::from([(None, plain)]);
        let decoded = |(source, sampler)| Some((pictures[&source].as_ref().ok()?, sampler));
        for (&index, maps) in &self.maps {
            let maps = maps.map(|map| map.and_then(decoded));
            let material = make(cache, &self.libraries.materials[index], maps)?;
            materials.insert(Some(index), for_solids_and_sheets(material));
        }
        Ok(materials)
    }
}

/// A colour map is made anew for each alpha map that it is used with, and heights become normals.
fn uses(maps: &Maps<usize>) -> impl Iterator<Item = Use<usize>> {
    let plain = fingerprint(None::<usize>);
    let masked = fingerprint(maps[1].map(|(mask, _)| mask));
    let recipes = [masked, plain, plain, plain, fingerprint("bumps")];
    let used = maps.iter().zip(recipes).filter_map(|(map, recipe)| Some(((*map)?, recipe)));
    used.map(|((picture, sampler), recipe)| Use { picture, sampler, recipe })
}

/// OBJ does not say which sides are seen, so only a closed solid loses its backs.
fn for_solids_and_sheets(material: Material) -> [Arc<Material>; 2] {
    [material.clone(), material.with_cull(Cull::None)].map(Arc::new)
}

/// What follows the keywords of the colour, alpha, specular, emissive and bump maps.
fn statements(written: &tobj::Material) -> [Option<&str>; 5] {
    let other = |key: &str| written.unknown_param.get(key);
    let specular = written.specular_texture.as_ref().filter(|_| shine(written) > 0.0);
    let bump = other("norm").or(written.normal_texture.as_ref());
    [
        written.diffuse_texture.as_ref(),
        written.dissolve_texture.as_ref(),
        specular,
        other("map_Ke"),
        bump,
    ]
    .map(|statement| statement.map(String::as_str))
}

fn shine(written: &tobj::Material) -> f32 {
    let is_shiny = written.illumination_model.is_none_or(|model| model >= 2);
    let strength = Vec3::from(written.specular.unwrap_or_default()).element_sum() / 3.0;
    // A power near zero is a way of saying matt, and would wash everything white.
    let is_tight = written.shininess.is_some_and(|power| power >= 2.0);
    if is_shiny && is_tight && strength > 0.0 { strength.min(1.0) } else { 0.0 }
}

fn make(
    cache: &Cache,
    written: &tobj::Material,
    [color, alpha, specular, emissive, bump]: Maps<&Picture>,
) -> Result<Material> {
    let plain = |map: Option<(&Picture, _)>| {
        map.map(|(it, sampler)| it.texture(cache, sampler)).transpose()
    };
    // Exporters leave a colour black when a map stands in for it.
    let factor = |given: Option<[f32; 3]>, map: Option<_>, usual: Vec3| {
        let given = given.map(|it| Vec3::from(it).max(Vec3::ZERO).min(Vec3::ONE));
        if map.is_some() {
            given.filter(|&it| it != Vec3::ZERO).unwrap_or(Vec3::ONE)
        } else {
            given.unwrap_or(usual)
        }
    };
    let clearness = written.unknown_param.get("Tr").and_then(|text| text.parse::<f32>().ok());
    // Some write 0 for opaque, and nobody means a surface to be invisible.
    let opacity =
        written.dissolve.or(clearness.map(|it| 1.0 - it)).filter(|it| 0.0 < *it && *it < 1.0);
    let has_holes = color.is_some_and(|(picture, _)| !picture.is_opaque);
    let texture = match alpha.filter(|_| !has_holes) {
        Some((mask, sampler)) => {
            let color = color.map(|(picture, _)| picture);
            let recipe = ("masked", color.map(|picture| picture.digest));
            Some(mask.treated(cache, sampler, recipe, || masked(color, mask))?)
        }
        None => plain(color)?,
    };
    // The same statement is used for heights, which are grey, and for normals, which are blue.
    let normal_map = match bump {
        Some((heights, sampler)) if heights.mean().z < heights.mean().x + 0.1 => {
            let relief = BUMP_TEXELS / heights.image.width() as f32;
            let treat = || texels::normals_from_heights(&heights.image, relief);
            Some(heights.treated(cache, sampler, "bumps", treat)?)
        }
        _ => plain(bump)?,
    };
    Ok(Material {
        texture,
        diffuse: factor(written.diffuse, color, PLAIN_GREY),
        specular: shine(written),
        power: written.shininess.unwrap_or(1.0).clamp(1.0, 1024.0).max(1.0) as u32,
        emissive: factor(written.emissive, emissive, Vec3::ZERO),
        normal_map,
        specular_map: plain(specular)?,
        emissive_map: plain(emissive)?,
        opacity: opacity.unwrap_or(1.0),
        blend: if opacity.is_some() { Blend::Alpha } else { Blend::Opaque },
        cutoff: (opacity.is_none() && (has_holes || alpha.is_some())).then_some(0.5),
        ..Material::default()
    })
}

/// `color`, or white, with the alpha of `mask`, or its brightness if it has none.
fn masked(color: Option<&Picture>, mask: &Picture) -> Image {
    let sized = color.unwrap_or(mask);
    let (width, height) = (sized.image.width(), sized.image.height());
    Image::from_fn(width, height, |x, y| {
        let (u, v) = (x * mask.image.width() / width, y * mask.image.height() / height);
        let texel = texels::unpack(mask.image.pixel(u, v));
        let color = color.map_or(Vec3::ONE, |it| texels::unpack(it.image.pixel(x, y)).truncate());
        pack_color(color, if mask.is_opaque { texel.y } else { texel.w })
    })
}
