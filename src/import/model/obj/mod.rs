//! Wavefront OBJ, which the tobj crate parses.

mod library;
mod material;
mod normals;
mod polygon;
mod text;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use glam::{Vec2, Vec3, vec2};
use rayon::prelude::*;

use super::geometry::Geometry;
use super::{Model, ModelSize, Node, Part, limits};
use crate::check::unknown;
use crate::files::{Files, decode};
use crate::import::{Cache, LoadOptions};
use crate::raster::{Mesh, Vertex};
use library::Libraries;
use material::MaterialSet;

pub fn survey(files: &Files, path: &str) -> Result<ModelSize> {
    let ((text, size), beside) = (read(files, path, drop)?, files.beside(path)?);
    let named = |keyword| text.lines().filter_map(move |line| line.strip_prefix(keyword));
    let materials: HashSet<_> = named("usemtl ").map(str::trim).collect();
    let mut libraries = Libraries::default();
    for statement in named("mtllib ").map(str::trim) {
        libraries.read(&beside, statement, drop);
    }
    let names = libraries.materials.iter().map(|material| &material.name).enumerate();
    let used = names.filter(|(_, name)| materials.contains(name.as_str())).map(|(index, _)| index);
    let material_set = MaterialSet::new(&libraries, used.collect(), &LoadOptions::default(), drop)?;
    Ok(ModelSize { textures: material_set.pictures.textures, ..size })
}

fn read(files: &Files, path: &str, notice: impl Fn(String)) -> Result<(String, ModelSize)> {
    let text = decode(&files.read(path, limits::MEGABYTES)?).0.into_owned();
    text::tidy(text, notice)
}

/// Models are often passed on without their materials or textures, so those only earn a notice.
pub fn load(cache: &Cache, files: &Files, path: &str, options: &LoadOptions) -> Result<Model> {
    let notices = RefCell::new(BTreeSet::new());
    let notice = |notice: String| _ = notices.borrow_mut().insert(notice);
    let (groups, libraries) = parse(read(files, path, notice)?.0, &files.beside(path)?, notice)?;
    let used = groups.iter().filter_map(|group| group.mesh.material_id).collect();
    let materials = MaterialSet::new(&libraries, used, options, notice)?.make_all(cache, notice);
    let part = |group: tobj::Model| {
        let [solid, sheet] = &materials[&group.mesh.material_id];
        let (mesh, is_solid) = mesh(group.mesh)?;
        let material = if is_solid { solid } else { sheet }.clone();
        Ok(Part { mesh: Arc::new(mesh), material, node: 0, skin: None })
    };
    let groups = groups.into_par_iter().filter(|group| !group.mesh.indices.is_empty());
    let parts = groups.map(part).collect::<Result<_>>()?;
    let mut model = Model::new(vec![Node::default()], parts, Vec::new(), Vec::new())?;
    model.notices.extend(notices.into_inner());
    Ok(model)
}

fn parse(
    text: String,
    files: &Files,
    notice: impl Fn(String),
) -> Result<(Vec<tobj::Model>, Libraries)> {
    let libraries = RefCell::new(Libraries::default());
    // tobj is given no materials, so that it takes each index as it is.
    let read_library = |path: &Path| {
        Ok((Vec::new(), libraries.borrow_mut().read(files, &path.to_string_lossy(), &notice)))
    };
    let options = tobj::LoadOptions { single_index: true, ..tobj::LoadOptions::default() };
    let mut unread = text.as_bytes();
    let (groups, _) = tobj::load_obj_buf(&mut unread, &options, read_library).map_err(|error| {
        anyhow!("line {}: {error}", text[..text.len() - unread.len()].lines().count())
    })?;
    let libraries = libraries.into_inner();
    let known: HashSet<_> = libraries.materials.iter().map(|it| it.name.as_str()).collect();
    let mut used = text.lines().filter_map(|line| line.strip_prefix("usemtl ")).map(str::trim);
    if let Some(name) = used.find(|name| !known.is_empty() && !known.contains(name)) {
        notice(format!("faces are left plain: {}", unknown("material", name, known)));
    }
    Ok((groups, libraries))
}

/// The mesh, and whether it is a closed solid.
fn mesh(written: tobj::Mesh) -> Result<(Mesh, bool)> {
    let (positions, normals) = (written.positions.as_chunks().0, written.normals.as_chunks().0);
    let (uvs, colors) = (written.texcoords.as_chunks().0, written.vertex_color.as_chunks().0);
    ensure!(written.positions.iter().all(|it| it.is_finite()), "a position is not a number");
    // Where only some corners have normals or coordinates, tobj does not say which.
    let has_normals = normals.len() == positions.len();
    let has_uvs = uvs.len() == positions.len();
    let upright = |[u, v]: [f32; 2]| vec2(u, 1.0 - v);
    let vertex = |index: usize| Vertex {
        position: positions[index].into(),
        normal: if has_normals { normals[index].into() } else { Vec3::ZERO },
        uv: if has_uvs { upright(uvs[index]) } else { Vec2::ZERO },
    };
    let white = if written.vertex_color.iter().any(|&part| part > 2.0) { 255.0 } else { 1.0 };
    let color = |&color| (Vec3::from_array(color) / white).max(Vec3::ZERO).extend(1.0);
    let mut geometry = Geometry {
        vertices: (0..positions.len()).map(vertex).collect(),
        triangles: triangles(&written),
        colors: colors.iter().map(color).collect(),
        ..Geometry::default()
    };
    drop(written);
    let is_solid = geometry.is_solid();
    if !has_normals {
        geometry.make_smooth_normals();
    }
    Ok((geometry.into_mesh(), is_solid))
}

/// tobj would make a fan of each face, which spills out of a concave one.
fn triangles(written: &tobj::Mesh) -> Vec<[u32; 3]> {
    // It lists no sizes if all faces are triangles.
    if written.face_arities.is_empty() {
        return written.indices.as_chunks().0.to_vec();
    }
    let (mut triangles, mut rest) = (Vec::new(), &written.indices[..]);
    for face in written.face_arities.iter().map_while(|&size| rest.split_off(..size as usize)) {
        polygon::triangulate(face, written.positions.as_chunks().0, &mut triangles);
    }
    triangles
}
