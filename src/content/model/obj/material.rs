//! MTL files.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::Vec3;

use crate::content::image_file::{self, texels};
use crate::content::model::pictures::{self, Easel, Picture};
use crate::content::{Cache, Files};
use crate::raster::{Blend, Cull, Image, Material, Sampler, Wrap, pack_color};
use crate::store;

const MAX_MEGABYTES: u64 = 64;
/// How far white stands above black in a bump map, in texels.
const BUMP_TEXELS: f32 = 3.0;
const PLAIN_GREY: Vec3 = Vec3::splat(0.85);

/// The materials of an `mtllib` statement, and their indices by name. For each, `folders` gains
/// where its paths start.
pub fn read_library(
    files: &Files,
    statement: &str,
    folders: &mut Vec<Files>,
    notice: impl Fn(String),
) -> (Vec<tobj::Material>, HashMap<String, usize>) {
    // It is one name with spaces in it, or several names.
    let whole = statement.trim_matches('"');
    let is_several = !files.contains(whole) && whole.split(' ').any(|path| files.contains(path));
    let mut materials = Vec::new();
    for path in whole.split(|letter| is_several && letter == ' ').filter(|it| !it.is_empty()) {
        let read = || -> Result<_> {
            let text = store::decode(&files.read(path, MAX_MEGABYTES)?).replace('\r', "\n");
            let parsed = tobj::load_mtl_buf(&mut tidy(&text).as_bytes());
            Ok((parsed.map_err(|error| anyhow!("\"{path}\": {error}"))?.0, files.beside(path)?))
        };
        match read() {
            Ok((found, folder)) => {
                folders.extend(found.iter().map(|_| folder.clone()));
                materials.extend(found);
            }
            Err(error) => notice(format!("materials are left out: {error:#}")),
        }
    }
    let names = materials.iter().map(|it| it.name.clone()).zip(0..).collect();
    (materials, names)
}

/// tobj would refuse a whole library for a map with no file, or a grey given as one number.
fn tidy(text: &str) -> String {
    let line = |line: &str| match *Vec::from_iter(line.split_whitespace()) {
        [_] => String::new(),
        [key @ ("Ka" | "Kd" | "Ks" | "Ke"), grey] => format!("{key} {grey} {grey} {grey}\n"),
        _ => format!("{}\n", line.trim()),
    };
    text.lines().map(line).collect()
}

/// Each `used` material by its index, and the plain one under `None`.
pub fn make_all(
    cache: &Cache,
    written: &[tobj::Material],
    folders: &[Files],
    used: BTreeSet<usize>,
    notice: impl Fn(String),
) -> Result<BTreeMap<Option<usize>, [Arc<Material>; 2]>> {
    // Each picture is decoded once, however many materials name it.
    let (mut sources, mut by_file, mut by_use) = (Vec::new(), HashMap::new(), HashMap::new());
    for &index in &used {
        for statement in statements(&written[index]).into_iter().flatten() {
            let (files, path) = (&folders[index], find(&folders[index], statement));
            match files.id(path) {
                Ok(id) => {
                    let source = by_file.entry(id).or_insert_with(|| {
                        sources.push((files, path));
                        sources.len() - 1
                    });
                    by_use.insert((index, statement), *source);
                }
                Err(error) => notice(format!("a texture is left out: {error:#}")),
            }
        }
    }
    let read =
        |(files, path): &(&Files, &str)| Ok(files.read(path, image_file::MAX_MEGABYTES)?.into());
    let (decoded, shrunk) = pictures::decode_all(cache, &sources, read);
    shrunk.into_iter().for_each(&notice);
    for ((_, path), error) in
        sources.iter().zip(&decoded).filter_map(|(at, it)| Some((at, it.as_ref().err()?)))
    {
        notice(format!("the texture \"{path}\" is left out: {error:#}"));
    }
    let easel = Easel::new(cache);
    let plain = for_solids_and_sheets(Material::default().with_diffuse(PLAIN_GREY));
    let mut materials = BTreeMap::from([(None, plain)]);
    for index in used {
        let maps = statements(&written[index]).map(|statement| {
            let picture = decoded[*by_use.get(&(index, statement?))?].as_ref().ok()?;
            let wrap = if statement?.contains("-clamp on") { Wrap::Clamp } else { Wrap::Repeat };
            Some((picture, Sampler::default().with_wrap([wrap; 2])))
        });
        materials.insert(Some(index), for_solids_and_sheets(make(&easel, &written[index], maps)?));
    }
    Ok(materials)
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

/// The path in a map's statement, which may have options before it and spaces in it. A path from
/// the author's own disk is looked for by its last part.
fn find<'a>(files: &Files, statement: &'a str) -> &'a str {
    let after =
        |marks: &'static [char]| statement.match_indices(marks).map(|(at, _)| &statement[at + 1..]);
    let tails = [statement].into_iter().chain(after(&[' ', '\t'])).chain(after(&['/', '\\']));
    let mut paths = tails.take(64).map(|path| path.trim_matches('"'));
    paths.find(|path| files.contains(path)).unwrap_or(statement)
}

fn shine(written: &tobj::Material) -> f32 {
    let is_shiny = written.illumination_model.is_none_or(|model| model >= 2);
    let strength = Vec3::from(written.specular.unwrap_or_default()).element_sum() / 3.0;
    // A power near zero is a way of saying matt, and would wash everything white.
    let is_tight = written.shininess.is_some_and(|power| power >= 2.0);
    if is_shiny && is_tight && strength > 0.0 { strength.min(1.0) } else { 0.0 }
}

fn make(
    easel: &Easel,
    written: &tobj::Material,
    [color, alpha, specular, emissive, bump]: [Option<(&Picture, Sampler)>; 5],
) -> Result<Material> {
    let plain =
        |map: Option<(&Picture, _)>| map.map(|(it, sampler)| easel.plain(it, sampler)).transpose();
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
            Some(easel.treated(mask, sampler, recipe, || Cow::Owned(masked(color, mask)))?)
        }
        None => plain(color)?,
    };
    // The same statement is used for heights, which are grey, and for normals, which are blue.
    let normal_map = match bump {
        Some((heights, sampler)) if heights.mean().z < heights.mean().x + 0.1 => {
            let relief = BUMP_TEXELS / heights.image.width() as f32;
            let treat = || Cow::Owned(texels::normals_from_heights(&heights.image, relief));
            Some(easel.treated(heights, sampler, "bumps", treat)?)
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
