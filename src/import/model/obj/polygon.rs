//! Faces of any number of corners, as triangles.

use glam::{Vec2, Vec3, vec2};

use crate::raster::Vertex;

/// Finding ears takes at least the square of the corners, so a larger face becomes a fan.
const MAX_CLIPPED: usize = 1024;

/// Adds triangles that cover `face`, which has at least three corners and may be concave.
pub fn triangulate(face: &[u32], vertices: &[Vertex], triangles: &mut Vec<[u32; 3]>) {
    if !(4..=MAX_CLIPPED).contains(&face.len()) {
        return triangles.extend(fan(face));
    }
    let mut ring = flatten(face, vertices);
    let (mut at, mut misses) = (1, 0);
    // A face that crosses itself can run out of ears.
    while ring.len() > 3 && misses < ring.len() {
        let ear = [at + ring.len() - 1, at, at + 1].map(|index| ring[index % ring.len()]);
        if is_ear(ear.map(|(_, point)| point), &ring) {
            triangles.push(ear.map(|(vertex, _)| vertex));
            ring.remove(at);
            misses = 0;
        } else {
            (at, misses) = (at + 1, misses + 1);
        }
        at %= ring.len();
    }
    triangles.extend(fan(&Vec::from_iter(ring.iter().map(|&(vertex, _)| vertex))));
}

fn fan(face: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    face.windows(2).skip(1).map(|edge| [face[0], edge[0], edge[1]])
}

/// Each corner with its place in the face's plane, where they run anticlockwise.
fn flatten(face: &[u32], vertices: &[Vertex]) -> Vec<(u32, Vec2)> {
    let origin = vertices[face[0] as usize].position;
    let point = |vertex: u32| vertices[vertex as usize].position - origin;
    let normal: Vec3 = fan(face).map(|[_, b, c]| point(b).cross(point(c))).sum();
    let (x, y) = normal.normalize_or(Vec3::Z).any_orthonormal_pair();
    face.iter().map(|&it| (it, vec2(point(it).dot(x), point(it).dot(y)))).collect()
}

/// Whether the triangle turns left and holds no other corner. A face with a hole visits some places
/// twice, and those are not other corners.
fn is_ear([a, b, c]: [Vec2; 3], ring: &[(u32, Vec2)]) -> bool {
    let side = |from: Vec2, to: Vec2, point: Vec2| (to - from).perp_dot(point - from);
    let holds =
        |point| [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| side(from, to, point) >= 0.0);
    side(a, b, c) > 0.0 && !ring.iter().any(|&(_, it)| ![a, b, c].contains(&it) && holds(it))
}
