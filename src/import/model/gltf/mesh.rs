//! glTF's primitives as meshes.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor::Accessor;
use super::asset::{Asset, item, size, valid};
use super::material::as_shown;
use super::textures::Mapping;
use crate::import::model::geometry::Geometry;
use crate::raster::{Mesh, Vertex, Weights};

/// The triangles in a primitive, found without reading it.
pub fn count(asset: &Asset, primitive: &Primitive) -> Result<usize> {
    let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        asset.notice("a primitive with no positions is left out");
        return Ok(0);
    };
    let list = primitive.indices.unwrap_or(positions).value();
    let corners = size(item("accessor", &asset.root.accessors, list)?.count.0);
    if primitive.targets.as_ref().is_some_and(|targets| !targets.is_empty()) {
        asset.notice("morph targets are ignored");
    }
    Ok(match valid("mode", &primitive.mode)? {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            asset.notice("points and lines are left out");
            0
        }
    })
}

/// The mesh of a primitive whose [`count`] is within the limit. It gets a set of texture coordinates
/// for each of `mappings`, in their order.
pub fn build(asset: &Asset, primitive: &Primitive, mappings: &[Mapping]) -> Result<Mesh> {
    let open = |name: Semantic, shapes: &[Type]| {
        let index = primitive.attributes.get(&Checked::Valid(name));
        index.map(|&index| Accessor::new(asset, index, shapes)).transpose()
    };
    let positions = open(Semantic::Positions, &[Type::Vec3])?.context("it has no positions")?;
    let attribute = |name: Semantic, shapes: &[Type]| {
        let found = open(name.clone(), shapes)?;
        let (count, needed) = (found.as_ref().map_or(usize::MAX, |it| it.count), positions.count);
        ensure!(count >= needed, "it has {needed} positions, but {count} of {}", name.to_string());
        Ok(found)
    };
    let normals = attribute(Semantic::Normals, &[Type::Vec3])?;
    let uvs = mappings.iter().map(|it| attribute(Semantic::TexCoords(it.set), &[Type::Vec2]));
    let uvs = uvs.collect::<Result<Vec<_>>>()?;
    let colors = attribute(Semantic::Colors(0), &[Type::Vec4, Type::Vec3])?;
    let mut influences = Vec::new();
    for set in 0..2 {
        let joints = attribute(Semantic::Joints(set), &[Type::Vec4])?;
        influences.extend(joints.zip(attribute(Semantic::Weights(set), &[Type::Vec4])?));
    }

    let mut triangles = triangles(asset, primitive, positions.count)?;
    let used = keep_used(&mut triangles, positions.count);
    let each = || used.iter().map(|&index| index as usize);
    let uv = |set: usize, index| match uvs.get(set) {
        Some(Some(it)) => mappings[set].transform.transform_point2(it.numbers(index).into()),
        _ => Vec2::ZERO,
    };
    let vertex = |index| Vertex {
        position: positions.numbers(index).into(),
        normal: normals.as_ref().map_or(Vec3::ZERO, |normals| normals.numbers(index).into()),
        uv: uv(0, index),
    };
    let color = |colors: &Accessor, index| {
        let linear = colors.vector(index);
        as_shown(linear.truncate()).extend(linear.w.clamp(0.0, 1.0))
    };
    let mut geometry = Geometry {
        vertices: each().map(vertex).collect(),
        triangles,
        more_uvs: (1..uvs.len()).map(|set| each().map(|index| uv(set, index)).collect()).collect(),
        colors: colors.map_or(Vec::new(), |it| each().map(|index| color(&it, index)).collect()),
        weights: match influences.is_empty() {
            true => Vec::new(),
            false => each().map(|index| weights(&influences, index)).collect(),
        },
    };
    let is_finite = geometry.vertices.iter().all(|vertex| vertex.position.is_finite());
    ensure!(is_finite, "a position is not a number");
    if normals.is_none() {
        geometry.make_flat_normals();
    }
    Ok(geometry.into_mesh())
}

/// Refuses a mesh that is held by any joint beyond a skin's `count`.
pub fn check_joints(mesh: &Mesh, count: usize) -> Result<()> {
    let last = mesh.weights().iter().flat_map(|weights| weights.joints).max().unwrap_or(0);
    ensure!(usize::from(last) < count, "it has {count} joints, but a vertex names joint {last}");
    Ok(())
}

fn triangles(asset: &Asset, primitive: &Primitive, vertices: usize) -> Result<Vec<[u32; 3]>> {
    let indices =
        primitive.indices.map(|it| Accessor::new(asset, it, &[Type::Scalar])).transpose()?;
    let mode = valid("mode", &primitive.mode)?;
    let triangle = |at: usize| {
        let corners = match mode {
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Mode::TriangleFan => [at + 1, at + 2, 0],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        corners.map(|corner| indices.as_ref().map_or(corner as u32, |it| it.integer(corner)))
    };
    let triangles: Vec<_> = (0..count(asset, primitive)?).map(triangle).collect();
    let last = triangles.as_flattened().iter().max().map_or(0, |&last| last as usize);
    ensure!(last < vertices, "the index {last} is out of range for {vertices} vertices");
    Ok(triangles)
}

/// The vertices to read, for which `triangles` are renumbered. Thousands of primitives may each use
/// a little of one huge list.
fn keep_used(triangles: &mut [[u32; 3]], vertices: usize) -> Vec<u32> {
    let corners = triangles.as_flattened_mut();
    if vertices <= corners.len() {
        return (0..vertices as u32).collect();
    }
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    for corner in corners {
        *corner = used.partition_point(|index| index < corner) as u32;
    }
    used
}

/// The four strongest of a vertex's joints, with shares that add up to 1.
fn weights(influences: &[(Accessor, Accessor)], index: usize) -> Weights {
    let mut all = [(0.0, 0); 8];
    for (four, (joints, shares)) in all.chunks_mut(4).zip(influences) {
        let pairs = shares.numbers::<4>(index).into_iter().zip(joints.numbers::<4>(index));
        for (kept, (share, joint)) in four.iter_mut().zip(pairs) {
            if share > 0.0 && share.is_finite() {
                *kept = (share, joint as u16);
            }
        }
    }
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    let total = all[..4].iter().map(|(share, _)| share).sum::<f32>().max(f32::MIN_POSITIVE);
    Weights {
        joints: std::array::from_fn(|at| all[at].1),
        shares: std::array::from_fn(|at| all[at].0 / total),
    }
}
