//! A primitive's morph targets, and the weights that a node gives them.

use anyhow::{Result, ensure};
use glam::Vec3;
use gltf_json::mesh::{self as written, Primitive};
use gltf_json::{self as json, Index};

use super::attributes::Attributes;
use crate::import::model::geometry::{Geometry, MIRROR};
use crate::raster::MorphTarget;

pub fn targets(primitive: &Primitive) -> &[written::MorphTarget] {
    primitive.targets.as_deref().unwrap_or_default()
}

/// How many weights a mesh has. All its primitives should have as many targets.
pub fn weight_count(mesh: &json::Mesh) -> usize {
    mesh.primitives.iter().map(|primitive| targets(primitive).len()).max().unwrap_or(0)
}

/// The `count` weights of a node that no clip moves.
pub fn rest_weights(node: &json::Node, mesh: &json::Mesh, count: usize) -> Result<Vec<f32>> {
    let given = node.weights.as_ref().or(mesh.weights.as_ref()).into_iter().flatten();
    let weights = Vec::from_iter(given.copied().chain(std::iter::repeat(0.0)).take(count));
    ensure!(weights.iter().all(|weight| weight.is_finite()), "a morph weight is infinite");
    Ok(weights)
}

/// The targets of the vertices that are `used`. `flat` is their geometry if its normals were made
/// flat, in which case it must be unwelded, and each target gets flat normals of its own.
pub fn read(from: &Attributes, used: &[u32], flat: Option<&Geometry>) -> Result<Vec<MorphTarget>> {
    let list = |index: Option<Index<json::Accessor>>| -> Result<Vec<Vec3>> {
        let Some(index) = index else { return Ok(Vec::new()) };
        let offsets = from.offsets(index)?;
        Ok(used.iter().map(|&vertex| offsets.numbers(vertex as usize).into()).collect())
    };
    let target = |written: &written::MorphTarget| {
        let positions = list(written.positions)?;
        let [normals, tangents] = match flat {
            Some(geometry) => [flat_normal_offsets(geometry, &positions), Vec::new()],
            None => [list(written.normals)?, list(written.tangents)?],
        };
        let mut lists = [positions, normals, tangents];
        lists.iter_mut().flatten().for_each(|offset| *offset *= MIRROR);
        Ok(MorphTarget::new(&lists[0], &lists[1], &lists[2]))
    };
    targets(from.primitive).iter().map(target).collect()
}

fn flat_normal_offsets(geometry: &Geometry, offsets: &[Vec3]) -> Vec<Vec3> {
    let faces = geometry.vertices.as_chunks::<3>().0.iter().zip(offsets.as_chunks::<3>().0);
    let turns = faces.map(|(corners, offsets)| {
        let [a, b, c] = [0, 1, 2].map(|at| corners[at].position + offsets[at]);
        let normal = corners[0].normal;
        [(b - a).cross(c - a).normalize_or(normal) - normal; 3]
    });
    turns.flatten().collect()
}
