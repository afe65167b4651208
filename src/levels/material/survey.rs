//! Counts a material's textures from the headers of its pictures.

use std::collections::HashSet;

use clap::ValueEnum;

use super::check::MAX_PASSES;
use super::fields::Fields;
use super::maps::{CubeMapSource, KEPT_FACE_SIDE, is_path};
use crate::check::{Checked, Locate};
use crate::files::Files;
use crate::import::picture::{Header, KEPT_SIDE, TextureBudget, fingerprint};
use crate::levels::Quality;
use crate::raster::Sampler;

/// No painted surface has more texels than this.
const PAINTED_TEXELS: usize = 512 * 512;

/// Checks `file` at each quality, and returns the textures of the one that needs most.
pub fn of_file(files: &Files, file: &Fields) -> Checked<TextureBudget> {
    let each = Quality::value_variants().iter().map(|&it| of_technique(files, &file.at(it)));
    let each = each.collect::<Checked<Vec<_>>>()?;
    Ok(each.into_iter().max_by_key(TextureBudget::bytes).unwrap_or_default())
}

/// The textures of one technique and its passes. Too many are refused.
pub fn of_technique(files: &Files, fields: &Fields) -> Checked<TextureBudget> {
    let mut textures = TextureBudget::default();
    count(files, fields, &mut textures).map(|()| textures)
}

fn count(files: &Files, fields: &Fields, textures: &mut TextureBudget) -> Checked {
    let (names, sampler) = (fields.maps()?, fields.sampler());
    let (mut maps, mut sizes) = (Vec::new(), HashSet::new());
    for (name, relief) in names.into_iter().flatten() {
        let (picture, texels) = measure(files, name, KEPT_SIDE)?;
        maps.push(((picture, relief.map(f32::to_bits)), texels));
        let header = is_path(name).then(|| Header::read(files, name)).transpose()?;
        sizes.insert(header.map(|it| it.size));
    }
    if maps.len() > 1 && sizes.len() == 1 {
        textures.add_together(&maps, names.map(|it| it.is_some()), maps[0].1, sampler);
    } else {
        maps.iter().for_each(|&(map, texels)| textures.add(map, texels, sampler));
    }
    match fields.reflection.as_ref().and_then(Option::as_ref).map(|it| &it.map) {
        Some(CubeMapSource::Faces(a, b, c, d, e, f)) => {
            let faces = [a, b, c, d, e, f].map(|name| measure(files, name, KEPT_FACE_SIDE));
            let faces = faces.into_iter().collect::<Checked<Vec<_>>>()?;
            textures.add(&faces, faces.iter().map(|face| face.1).sum(), Sampler::default());
        }
        Some(CubeMapSource::Panorama(name)) => {
            let (picture, texels) = measure(files, name, 2 * KEPT_FACE_SIDE)?;
            textures.add((picture, "panorama"), texels, Sampler::default());
        }
        _ => {}
    }
    textures.check()?;
    let passes = fields.passes.iter().flatten();
    passes.take(MAX_PASSES).try_for_each(|pass| count(files, pass, textures))
}

/// What tells the picture `name` from others, and its texels.
fn measure(files: &Files, name: &str, longest: usize) -> Checked<(u64, usize)> {
    if !is_path(name) {
        return Ok((fingerprint(name), PAINTED_TEXELS));
    }
    let header = Header::read(files, name).quoting(name)?;
    Ok((fingerprint(header), header.texels(longest)))
}
