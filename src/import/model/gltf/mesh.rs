//! glTF's primitives as meshes.

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec2, Vec3, Vec4};
use gltf_json::accessor::Type;
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::{self as json, Index};

use super::accessor::Accessor;
use super::asset::{Asset, item, size, valid};
use super::attributes::{self, Attributes};
use super::material::as_shown;
use super::morph;
use super::textures::Mapping;
use super::topology::{self, Topology};
use crate::import::model::geometry::{Geometry, MIRROR};
use crate::import::model::origin::far_centre;
use crate::raster::{Mesh, Vertex, Weights};

/// Vertices nearer than this to their origin are left as they are, so that primitives which share
/// an edge agree on it to the bit.
const NEAR: f64 = 65_536.0;
/// The most sets of four joints that are read for one vertex.
const JOINT_SETS: usize = 8;

pub struct Built {
    pub mesh: Mesh,
    /// The file's own for each vertex, or none.
    pub tangents: Vec<Vec4>,
    /// What was taken off every position, if they were all far from their origin.
    pub offset: Option<DVec3>,
}

/// The triangles, lines or points in a primitive, found without reading it.
pub fn count(asset: &Asset, primitive: &Primitive) -> Result<usize> {
    let Some(positions) = attributes::index(primitive, Semantic::Positions) else {
        asset.notice("a primitive with no positions is left out");
        return Ok(0);
    };
    let indices = length(asset, primitive.indices.unwrap_or(positions))?;
    Ok(topology::count(valid("mode", &primitive.mode)?, indices))
}

/// The most vertices that all the morph targets of a primitive of this [`count`] come to.
pub fn count_morphed(asset: &Asset, primitive: &Primitive, count: usize) -> Result<usize> {
    let mut vertices = count.saturating_mul(3);
    if let Some(normals) = attributes::index(primitive, Semantic::Normals) {
        vertices = vertices.min(length(asset, normals)?);
    }
    Ok(vertices.saturating_mul(morph::targets(primitive).len()))
}

/// The mesh of a primitive whose counts are within the limits. It gets a set of texture coordinates
/// for each of `mappings`, in their order.
pub fn build(asset: &Asset, primitive: &Primitive, mappings: &[Mapping]) -> Result<Built> {
    let from = Attributes::new(asset, primitive, count(asset, primitive)?)?;
    let positions = from.get(Semantic::Positions, &[Type::Vec3])?.context("it has no positions")?;
    let normals = from.get(Semantic::Normals, &[Type::Vec3])?;
    let mut topology = from.topology()?;
    let is_flat = normals.is_none() && !topology.triangles.is_empty();
    let used = match is_flat && !morph::targets(primitive).is_empty() {
        true => topology.unweld(),
        false => topology.keep_used(from.count),
    };
    let vertex = |index| Vertex {
        position: positions.numbers(index).into(),
        normal: normals.as_ref().map_or(Vec3::ZERO, |normals| normals.numbers(index).into()),
        uv: Vec2::ZERO,
    };
    let Topology { triangles, segments } = topology;
    let mut geometry = Geometry {
        vertices: gather(&used, vertex),
        triangles,
        segments,
        colors: colors(&from, &used)?,
        weights: weights(&from, &used)?,
        ..Geometry::default()
    };
    let is_finite = geometry.vertices.iter().all(|vertex| vertex.position.is_finite());
    ensure!(is_finite, "a position is not a number");
    add_uvs(&from, &used, mappings, &mut geometry)?;
    let offset = recentre(&mut geometry.vertices);
    if is_flat {
        geometry.make_flat_normals();
    }
    let targets = morph::read(&from, &used, is_flat.then_some(&geometry))?;
    // glTF says that tangents count only beside normals.
    let tangents = if normals.is_some() { tangents(&from, &used)? } else { Vec::new() };
    Ok(Built { mesh: geometry.into_mesh().with_morph_targets(targets), tangents, offset })
}

/// Refuses a mesh that is held by any joint beyond a skin's `count`.
pub fn check_joints(mesh: &Mesh, count: usize) -> Result<()> {
    let last = mesh.weights().iter().flat_map(|weights| weights.joints).max().unwrap_or(0);
    ensure!(usize::from(last) < count, "it has {count} joints, but a vertex names joint {last}");
    Ok(())
}

fn length(asset: &Asset, index: Index<json::Accessor>) -> Result<usize> {
    Ok(size(item("accessor", &asset.root.accessors, index.value())?.count.0))
}

fn gather<T>(used: &[u32], read: impl Fn(usize) -> T) -> Vec<T> {
    used.iter().map(|&index| read(index as usize)).collect()
}

/// Brings vertices that are all far off to their origin, and returns where they were in our world.
fn recentre(vertices: &mut [Vertex]) -> Option<DVec3> {
    vertices.first().filter(|first| first.position.as_dvec3().length() > NEAR)?;
    let centre = far_centre(vertices.iter().map(|it| it.position.as_dvec3()))?.as_vec3();
    vertices.iter_mut().for_each(|vertex| vertex.position -= centre);
    Some((centre * MIRROR).as_dvec3())
}

fn add_uvs(from: &Attributes, used: &[u32], mappings: &[Mapping], to: &mut Geometry) -> Result<()> {
    for (number, Mapping { set, transform }) in mappings.iter().enumerate() {
        let list = from.get(Semantic::TexCoords(*set), &[Type::Vec2])?;
        let read = |index| list.as_ref().map_or(Vec2::ZERO, |it| it.numbers(index).into());
        let uvs = used.iter().map(|&index| transform.transform_point2(read(index as usize)));
        match number {
            0 => to.vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = uv),
            _ => to.more_uvs.push(uvs.collect()),
        }
    }
    Ok(())
}

fn colors(from: &Attributes, used: &[u32]) -> Result<Vec<Vec4>> {
    let list = from.get(Semantic::Colors(0), &[Type::Vec4, Type::Vec3])?;
    let shown = |linear: Vec4| as_shown(linear.truncate()).extend(linear.w.clamp(0.0, 1.0));
    Ok(list.map_or(Vec::new(), |list| gather(used, |index| shown(list.vector(index)))))
}

/// glTF's green points along the normal's cross product with the tangent. Our mirror turns that
/// round, and our product is the other way round, so w stays as it is.
fn tangents(from: &Attributes, used: &[u32]) -> Result<Vec<Vec4>> {
    let list = from.get(Semantic::Tangents, &[Type::Vec4, Type::Vec3])?;
    let ours = |it: Vec4| (it.truncate() * MIRROR).extend(if it.w < 0.0 { -1.0 } else { 1.0 });
    Ok(list.map_or(Vec::new(), |list| gather(used, |index| ours(list.vector(index)))))
}

fn weights(from: &Attributes, used: &[u32]) -> Result<Vec<Weights>> {
    let mut influences = Vec::new();
    for set in 0..JOINT_SETS as u32 {
        let joints = from.get(Semantic::Joints(set), &[Type::Vec4])?;
        influences.extend(joints.zip(from.get(Semantic::Weights(set), &[Type::Vec4])?));
    }
    let used = if influences.is_empty() { &[] } else { used };
    Ok(gather(used, |index| strongest(&influences, index)))
}

/// The four strongest of a vertex's joints, with shares that add up to 1.
fn strongest(influences: &[(Accessor, Accessor)], index: usize) -> Weights {
    let all = &mut [(0.0, 0); 4 * JOINT_SETS][..4 * influences.len()];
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
