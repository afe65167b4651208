//! Wavefront OBJ, and its MTL libraries.

mod doubles;
mod library;
mod map;
mod material;
mod mesh;
mod mtl;
mod normals;
mod notices;
mod parse;
mod polygon;
mod surface;
mod text;
mod topology;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;
use rayon::prelude::*;

use super::geometry::{Geometry, MIRROR};
use super::origin::far_centre;
use super::{Model, Node, Part, Placement, limits};
use crate::files::{Files, decode};
use crate::import::{Cache, LoadOptions, Stage};
use crate::raster::{Mesh, parallel};
use doubles::{Layer, Showing};
use library::Libraries;
use material::{Element, MaterialSet};
use mesh::Builder;
use notices::Notices;
use parse::{Group, Obj};
use topology::Topology;

/// What a part needs besides its mesh: the index of its material, and what it is made of.
type Dress = (Option<usize>, Element);

#[cfg(feature = "game")]
pub fn survey(files: &Files, path: &str) -> Result<super::ModelSize> {
    let notices = &mut Notices::default();
    let (obj, libraries) = read(files, path, notices)?;
    let materials = MaterialSet::new(&libraries, used(&obj), &LoadOptions::default(), notices)?;
    Ok(super::ModelSize { textures: materials.pictures.textures, ..obj.size })
}

/// Models are often passed on without their materials or textures, so those only earn a notice.
pub fn load(cache: &Cache, files: &Files, path: &str, options: &LoadOptions) -> Result<Model> {
    let mut notices = Notices::default();
    let (obj, libraries) = read(files, path, &mut notices)?;
    let materials = MaterialSet::new(&libraries, used(&obj), options, &mut notices)?;
    let origin = origin(&obj);
    let node = Node { rest: Placement::at(origin * MIRROR.as_dvec3()), ..Node::default() };
    let meshes = meshes(obj, &materials, origin, options);
    let assemble = |textures| {
        let looks = materials.looks(textures);
        let parts = meshes.iter().map(|(mesh, (material, element))| {
            let material = looks[material].for_part(*element);
            Part { mesh: mesh.clone(), material, node: 0, skin: None }
        });
        Model::new(vec![node], parts.collect(), Vec::new(), Vec::new())
    };
    let fitted = materials.pictures.fitted_to_shot(assemble)?;
    let pictures = fitted.as_ref().unwrap_or(&materials.pictures);
    let mut model = assemble(materials.textures(pictures, cache, &mut notices))?;
    model.notices.extend(notices.into_list());
    Ok(model)
}

fn read(files: &Files, path: &str, notices: &mut Notices) -> Result<(Obj, Libraries)> {
    parse::parse(&decode(&files.read(path, limits::MEGABYTES)?).0, &files.beside(path)?, notices)
}

fn used(obj: &Obj) -> BTreeSet<usize> {
    obj.groups.iter().filter_map(|group| group.material).collect()
}

/// What is taken from every position, so that those far out keep their precision as `f32`.
fn origin(obj: &Obj) -> DVec3 {
    let ends = obj.groups.iter().flat_map(|group| group.segments.as_flattened()).copied();
    let used = obj.corners.iter().map(|corner| corner.position).chain(ends);
    far_centre(used.map(|index| obj.positions[index as usize])).unwrap_or_default()
}

fn meshes(
    obj: Obj,
    materials: &MaterialSet,
    origin: DVec3,
    options: &LoadOptions,
) -> Vec<(Arc<Mesh>, Dress)> {
    _ = options.start(Stage::Meshes, 0);
    let geometries = geometries(obj, materials, origin);
    let step = options.start(Stage::Meshes, geometries.len());
    parallel::map(geometries.into_iter(), |(geometry, dress)| {
        let mesh = Arc::new(geometry.into_mesh());
        step();
        (mesh, dress)
    })
}

/// It takes `obj`, so that its memory is free before the meshes need theirs.
fn geometries(mut obj: Obj, materials: &MaterialSet, origin: DVec3) -> Vec<(Geometry, Dress)> {
    let showings = settle_faces(&mut obj, materials);
    let white = if obj.colors.iter().any(|it| it.max_element() > 2.0) { 255.0 } else { 1.0 };
    let parts = |builder: &mut Builder, group: &Group| {
        let (mappings, mut parts) = (materials.mappings(group.material), Vec::new());
        for layer in [Layer::Surface, Layer::Decal] {
            for showing in [false, true].map(|has_back| Showing { has_back, layer }) {
                if showings[group.faces.clone()].contains(&showing) {
                    let faces = group.faces.clone().filter(|&face| showings[face] == showing);
                    parts.push((
                        builder.faces(faces, mappings),
                        (group.material, Element::Faces(showing)),
                    ));
                }
            }
        }
        if !group.segments.is_empty() {
            parts.push((builder.segments(&group.segments), (group.material, Element::Segments)));
        }
        parts
    };
    let builder = || Builder::new(&obj, origin, white);
    obj.groups.par_iter().map_init(builder, parts).flatten_iter().collect()
}

/// Gives every corner a normal, and says how each face is drawn.
fn settle_faces(obj: &mut Obj, materials: &MaterialSet) -> Vec<Showing> {
    let topology = Topology::new(obj);
    let mut showings = doubles::showings(obj, &topology, |it| materials.is_opaque(it));
    for Group { faces, .. } in &obj.groups {
        let drawn = faces.clone().filter(|&face| showings[face].layer != Layer::Hidden);
        if topology.is_solid(obj, drawn) {
            showings[faces.clone()].iter_mut().for_each(|it| it.has_back = false);
        }
    }
    normals::complete(obj, &topology, &showings);
    showings
}
