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

use super::geometry::{Geometry, MIRROR};
use super::origin::far_centre;
use super::{Model, ModelSize, Node, Part, Placement, limits};
use crate::files::{Files, decode};
use crate::import::{Cache, LoadOptions, Stage};
use crate::raster::Material;
use doubles::{Layer, Showing};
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
    let origin = origin(&obj);
    _ = options.start(Stage::Meshes, 0);
    let geometries = geometries(obj, &looks, origin);
    let step = options.start(Stage::Meshes, geometries.len());
    let part = |(geometry, material): (Geometry, _)| {
        let mesh = Arc::new(geometry.into_mesh());
        step();
        Part { mesh, material, node: 0, skin: None }
    };
    let parts = geometries.into_par_iter().map(part).collect();
    let node = Node { rest: Placement::at(origin * MIRROR.as_dvec3()), ..Node::default() };
    let mut model = Model::new(vec![node], parts, Vec::new(), Vec::new())?;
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

/// It takes `obj`, so that its memory is free before the meshes need theirs.
fn geometries(mut obj: Obj, looks: &Looks, origin: DVec3) -> Vec<(Geometry, Arc<Material>)> {
    let showings = settle_faces(&mut obj, looks);
    let white = if obj.colors.iter().any(|it| it.max_element() > 2.0) { 255.0 } else { 1.0 };
    let parts = |builder: &mut Builder, group: &Group| {
        let (look, mut parts) = (&looks[&group.material], Vec::new());
        for layer in [Layer::Surface, Layer::Decal] {
            for showing in [false, true].map(|has_back| Showing { has_back, layer }) {
                if showings[group.faces.clone()].contains(&showing) {
                    let faces = group.faces.clone().filter(|&face| showings[face] == showing);
                    parts.push((builder.faces(faces, &look.mappings), look.for_faces(showing)));
                }
            }
        }
        if !group.segments.is_empty() {
            parts.push((builder.segments(&group.segments), look.for_segments()));
        }
        parts
    };
    let builder = || Builder::new(&obj, origin, white);
    obj.groups.par_iter().map_init(builder, parts).flatten_iter().collect()
}

/// Gives every corner a normal, and says how each face is drawn.
fn settle_faces(obj: &mut Obj, looks: &Looks) -> Vec<Showing> {
    let topology = Topology::new(obj);
    let mut showings = doubles::showings(obj, &topology, |material| looks[&material].is_opaque());
    for Group { faces, .. } in &obj.groups {
        let drawn = faces.clone().filter(|&face| showings[face].layer != Layer::Hidden);
        if topology.is_solid(obj, drawn) {
            showings[faces.clone()].iter_mut().for_each(|it| it.has_back = false);
        }
    }
    normals::complete(obj, &topology, &showings);
    showings
}
