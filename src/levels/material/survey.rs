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

/// No painted surface is larger than this.
const PAINTED_SIZE: [usize; 2] = [512; 2];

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
        let (picture, size) = measure(files, name, KEPT_SIDE)?;
        maps.push(((picture, relief.map(f32::to_bits)), size));
        let header = is_path(name).then(|| Header::read(files, name)).transpose()?;
        sizes.insert(header.map(|it| it.size));
    }
    if maps.len() > 1 && sizes.len() == 1 {
        textures.add_together(&maps, names.map(|it| it.is_some()), maps[0].1, sampler);
    } else {
        maps.iter().for_each(|&(map, size)| textures.add(map, size, sampler));
    }
    match fields.reflection.as_ref().and_then(Option::as_ref).map(|it| &it.map) {
        Some(CubeMapSource::Faces(a, b, c, d, e, f)) => {
            let faces = [a, b, c, d, e, f].map(|name| measure(files, name, KEPT_FACE_SIDE));
            let faces = faces.into_iter().collect::<Checked<Vec<_>>>()?;
            let side = faces.iter().flat_map(|face| face.1).max().unwrap_or(1);
            textures.add(&faces, cube_size(side), Sampler::default());
        }
        Some(CubeMapSource::Panorama(name)) => {
            let (picture, size) = measure(files, name, 4 * KEPT_FACE_SIDE)?;
            textures.add((picture, "panorama"), cube_size(size[0].div_ceil(4)), Sampler::default());
        }
        _ => {}
    }
    textures.check()?;
    let passes = fields.passes.iter().flatten();
    passes.take(MAX_PASSES).try_for_each(|pass| count(files, pass, textures))
}

/// The size of a texture that takes as much memory as a cube map with faces of this `side`.
fn cube_size(side: usize) -> [usize; 2] {
    [side.next_power_of_two(), 11 * side.next_power_of_two()]
}

/// What tells the picture `name` from others, and its size.
fn measure(files: &Files, name: &str, longest: usize) -> Checked<(u64, [usize; 2])> {
    if !is_path(name) {
        return Ok((fingerprint(name), PAINTED_SIZE));
    }
    let header = Header::read(files, name).quoting(name)?;
    Ok((fingerprint(header), header.size.map(|side| side.min(longest))))
}
