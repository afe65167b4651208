//! Takes a mesh's triangles apart.

use glam::{Vec3, Vec4};

use crate::raster::{Effect, Mesh, Vertex};

/// Adds to `target` what an effect makes of the triangles of `original`, which has `vertices` now.
pub fn apply(effect: Effect, original: &Mesh, vertices: &[Vertex], target: &mut Mesh) {
    let has_colors = !original.colors().is_empty();
    for triangle in original.triangles() {
        let corners = triangle.map(|index| vertices[index as usize]);
        let colors = has_colors.then(|| triangle.map(|index| original.colors()[index as usize]));
        let outward = face_normal(corners);
        match effect {
            Effect::None => add(target, corners, colors),
            Effect::Explode { distance } => {
                let moved =
                    |it: Vertex| Vertex { position: it.position + outward * distance, ..it };
                add(target, corners.map(moved), colors);
            }
            Effect::Spikes { height } => add_spike(target, corners, colors, outward * height),
        }
    }
}

fn add_spike(target: &mut Mesh, corners: [Vertex; 3], colors: Option<[Vec4; 3]>, rise: Vec3) {
    let [a, b, c] = corners;
    let position = (a.position + b.position + c.position) / 3.0 + rise;
    let tip = Vertex { position, normal: rise, uv: (a.uv + b.uv + c.uv) / 3.0 };
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let side = [corners[from], corners[to], tip];
        let normal = face_normal(side);
        let colors = colors.map(|it| [it[from], it[to], it.iter().sum::<Vec4>() / 3.0]);
        add(target, side.map(|corner| Vertex { normal, ..corner }), colors);
    }
}

fn add(target: &mut Mesh, corners: [Vertex; 3], colors: Option<[Vec4; 3]>) {
    let first = target.vertices.len() as u32;
    target.triangles.push([first, first + 1, first + 2]);
    target.vertices.extend(corners);
    target.colors.extend(colors.into_iter().flatten());
}

fn face_normal([a, b, c]: [Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position).normalize_or_zero()
}
