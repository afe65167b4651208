//! Takes a mesh's triangles apart.

use std::iter::Sum;
use std::ops::Div;

use glam::Vec3;

use crate::raster::{Effect, Mesh, Vertex};

/// The corners of a spike's three sides, of which 3 is its tip.
const SIDES: [[usize; 3]; 3] = [[0, 1, 3], [1, 2, 3], [2, 0, 3]];

/// Adds to `target` what an effect makes of the triangles of `original`, which has `vertices` now.
pub fn apply(effect: Effect, original: &Mesh, vertices: &[Vertex], target: &mut Mesh) {
    let sides = if matches!(effect, Effect::Spikes { .. }) { &SIDES[..] } else { &[[0, 1, 2]] };
    for triangle in original.triangles() {
        let corners = triangle.map(|index| vertices[index as usize]);
        let outward = face_normal(corners);
        match effect {
            Effect::None => add(target, corners),
            Effect::Explode { distance } => {
                let moved =
                    |it: Vertex| Vertex { position: it.position + outward * distance, ..it };
                add(target, corners.map(moved));
            }
            Effect::Spikes { height } => add_spike(target, corners, outward * height),
        }
        copy(original.colors(), triangle, sides, &mut target.colors);
        for (set, copied) in original.more_uvs.iter().zip(&mut target.more_uvs) {
            copy(set, triangle, sides, copied);
        }
    }
}

fn add_spike(target: &mut Mesh, [a, b, c]: [Vertex; 3], rise: Vec3) {
    let position = (a.position + b.position + c.position) / 3.0 + rise;
    let corners = [a, b, c, Vertex { position, normal: rise, uv: (a.uv + b.uv + c.uv) / 3.0 }];
    for side in SIDES.map(|side| side.map(|corner| corners[corner])) {
        let normal = face_normal(side);
        add(target, side.map(|corner| Vertex { normal, ..corner }));
    }
}

fn add(target: &mut Mesh, corners: [Vertex; 3]) {
    let first = target.vertices.len() as u32;
    target.triangles.push([first, first + 1, first + 2]);
    target.vertices.extend(corners);
}

/// Gives the corners of `sides` their `values`, if the mesh has any. A tip gets the mean.
fn copy<T>(values: &[T], triangle: &[u32; 3], sides: &[[usize; 3]], target: &mut Vec<T>)
where
    T: Copy + Sum + Div<f32, Output = T>,
{
    if !values.is_empty() {
        let [a, b, c] = triangle.map(|index| values[index as usize]);
        let corners = [a, b, c, [a, b, c].into_iter().sum::<T>() / 3.0];
        target.extend(sides.as_flattened().iter().map(|&corner| corners[corner]));
    }
}

fn face_normal([a, b, c]: [Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position).normalize_or_zero()
}
