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

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;
use rayon::prelude::*;

use super::geometry::Geometry;
use super::{Model, ModelSize, Node, Part, limits};
use crate::files::{Files, decode};
use crate::import::{Cache, LoadOptions, Stage};
use crate::raster::{Blend, Material};
use doubles::Sides;
use library::Libraries;
use material::{Look, MaterialSet};
use mesh::Builder;
use notices::Notices;
use parse::{Group, Obj};
use topology::Topology;

type Looks = BTreeMap<Option<usize>, Look>;

pub fn survey(files: &Files, path: &str) -> Result<ModelSize> {
    let notices = &mut Notices::default();
    let (obj, libraries) = read(files, path, notices)?;
    let materials = MaterialSet::new(&libraries, used(&obj), &LoadOptions::default(), notices)?;
    Ok(ModelSize { textures: materials.pictures.textures, ..obj.size })
}

/// Models are often passed on without their materials or textures, so those only earn a notice.
pub fn load(cache: &Cache, files: &Files, path: &str, options: &LoadOptions) -> Result<Model> {
    let mut notices = Notices::default();
    let (obj, libraries) = read(files, path, &mut notices)?;
    let materials = MaterialSet::new(&libraries, used(&obj), options, &mut notices)?;
    let looks = materials.make_all(cache, &mut notices);
    let origin = DVec3::ZERO;
    _ = options.start(Stage::Meshes, 0);
    let geometries = geometries(obj, &looks, origin);
    let step = options.start(Stage::Meshes, geometries.len());
    let part = |(geometry, material): (Geometry, _)| {
        let mesh = Arc::new(geometry.into_mesh());
        step();
        Part { mesh, material, node: 0, skin: None }
    };
    let parts = geometries.into_par_iter().map(part).collect();
    let mut model = Model::new(vec![Node::default()], parts, Vec::new(), Vec::new())?;
    model.notices.extend(notices.into_list());
    Ok(model)
}

fn read(files: &Files, path: &str, notices: &mut Notices) -> Result<(Obj, Libraries)> {
    parse::parse(&decode(&files.read(path, limits::MEGABYTES)?).0, &files.beside(path)?, notices)
}

fn used(obj: &Obj) -> BTreeSet<usize> {
    obj.groups.iter().filter_map(|group| group.material).collect()
}

/// It takes `obj`, so that its memory is free before the meshes need theirs.
fn geometries(mut obj: Obj, looks: &Looks, origin: DVec3) -> Vec<(Geometry, Arc<Material>)> {
    let sides = settle_faces(&mut obj, looks);
    let white = if obj.colors.iter().any(|it| it.max_element() > 2.0) { 255.0 } else { 1.0 };
    let parts = |builder: &mut Builder, group: &Group| {
        let look = &looks[&group.material];
        let mut parts = Vec::new();
        for (side, material) in [(Sides::Front, &look.one_sided), (Sides::Both, &look.two_sided)] {
            let faces = group.faces.clone().filter(|&face| sides[face] == side);
            parts.push((builder.faces(faces, &look.mappings), material.clone()));
        }
        parts.retain(|(geometry, _)| !geometry.vertices.is_empty());
        parts
    };
    obj.groups
        .par_iter()
        .map_init(|| Builder::new(&obj, origin, white), parts)
        .flatten_iter()
        .collect()
}

/// Gives every corner a normal, and says which sides of each face are drawn.
fn settle_faces(obj: &mut Obj, looks: &Looks) -> Vec<Sides> {
    let is_opaque = |group: u32| {
        let material = &looks[&obj.groups[group as usize].material].one_sided;
        material.blend == Blend::Opaque && material.cutoff.is_none()
    };
    let topology = Topology::new(obj);
    let repeats = doubles::repeats(obj, &topology);
    let mut sides = doubles::sides(obj, &topology, &repeats, is_opaque);
    for Group { faces, .. } in &obj.groups {
        if topology.is_solid(obj, faces.clone().filter(|&face| sides[face] != Sides::Neither)) {
            let open = sides[faces.clone()].iter_mut().filter(|it| **it == Sides::Both);
            open.for_each(|side| *side = Sides::Front);
        }
    }
    normals::complete(obj, &topology, &sides);
    doubles::align(obj, &repeats);
    sides
}
