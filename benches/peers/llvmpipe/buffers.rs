//! Meshes, uploaded.

use anyhow::Result;
use bytemuck::cast_slice;
use carom::raster::{Mesh, shapes};
use glam::{Vec2, Vec3};
use glow::Context;

use super::objects;

/// The sizes, in floats, of a vertex's attributes, of an instance's, and of a vertex's joints.
const VERTEX_LAYOUT: [i32; 3] = [3, 3, 2];
const INSTANCE_LAYOUT: [i32; 8] = [3, 3, 3, 3, 3, 3, 3, 4];
const JOINT_LAYOUT: [i32; 2] = [4, 4];
/// Under many lights, walls are cut into pieces of about this size, so that few reach each.
const PIECE: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Buffers {
    pub vertex_array: glow::VertexArray,
    pub instances: glow::Buffer,
    pub indices: i32,
    /// Its box, and the ball round its vertices that has the same centre.
    pub centre: Vec3,
    pub half_size: Vec3,
    pub radius: f32,
}

impl Buffers {
    pub fn new(gl: &Context, mesh: &Mesh) -> Result<Self> {
        let [low, high] = mesh.bounds().unwrap_or_default();
        let (centre, half_size) = (low.midpoint(high), (high - low) / 2.0);
        let distances = mesh.vertices().iter().map(|vertex| vertex.position.distance(centre));
        let vertex_array = objects::vertex_array(gl, mesh.triangles())?;
        objects::attribute_buffer(gl, 0, &VERTEX_LAYOUT, 0, cast_slice(mesh.vertices()))?;
        if !mesh.weights().is_empty() {
            let weights = mesh.weights().iter().map(|it| [it.joints.map(f32::from), it.shares]);
            let weights: Vec<_> = weights.collect();
            objects::attribute_buffer(gl, 11, &JOINT_LAYOUT, 0, cast_slice(&weights))?;
        }
        if !mesh.colors().is_empty() {
            objects::attribute_buffer(gl, 13, &[4], 0, cast_slice(mesh.colors()))?;
        }
        if !mesh.tangents().is_empty() {
            objects::attribute_buffer(gl, 14, &[4], 0, cast_slice(mesh.tangents()))?;
        }
        Ok(Self {
            vertex_array,
            instances: objects::attribute_buffer(gl, 3, &INSTANCE_LAYOUT, 1, &[])?,
            indices: 3 * mesh.triangles().len() as i32,
            centre,
            half_size,
            radius: distances.fold(0.0, f32::max),
        })
    }
}

/// Cuts up a mesh that [`shapes::quad`] made.
pub fn pieces(quad: &Mesh) -> impl Iterator<Item = Mesh> {
    let [first, right, below, last] = [0, 1, 2, 3].map(|corner| quad.vertices()[corner]);
    let (across, down) = (right.position - first.position, below.position - first.position);
    let counts = (Vec2::new(across.length(), down.length()) / PIECE).round().max(Vec2::ONE);
    (0..counts.element_product() as u32).map(move |index| {
        let start = Vec2::new(index as f32 % counts.x, (index as f32 / counts.x).floor());
        let places = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| (start + step) / counts);
        let [uv_min, .., uv_max] = places.map(|place| first.uv + (last.uv - first.uv) * place);
        let corners = places.map(|place| first.position + across * place.x + down * place.y);
        shapes::quad(corners, uv_min, uv_max)
    })
}
