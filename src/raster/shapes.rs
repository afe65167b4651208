//! Meshes of simple solids.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::{Mesh, Vertex};

/// A flat quad from its top left, top right, bottom left and bottom right corners as seen from the
/// front, with texture coordinates from `uv_min` at the first corner to `uv_max` at the last.
pub fn quad(corners: [Vec3; 4], uv_min: Vec2, uv_max: Vec2) -> Mesh {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
    let uvs = [uv_min, Vec2::new(uv_max.x, uv_min.y), Vec2::new(uv_min.x, uv_max.y), uv_max];
    let vertices =
        corners.into_iter().zip(uvs).map(|(position, uv)| Vertex { position, normal, uv });
    Mesh::new(vertices.collect(), vec![[0, 1, 2], [1, 3, 2]])
}

/// A ball of radius 1 around the origin with its poles on z, in `segments / 2` bands.
pub fn sphere(segments: u32) -> Mesh {
    let segments = segments.max(4);
    let bands = segments / 2;
    let mut vertices = Vec::new();
    for band in 0..=bands {
        let (sin, cos) = libm::sincosf(PI * band as f32 / bands as f32);
        // Every vertex of a pole must be the very same point, or the mesh would have cracks.
        let sin = if band == bands { 0.0 } else { sin };
        vertices.extend(rim(segments).map(|(along, around)| {
            let normal = (around * sin).extend(cos);
            Vertex { position: normal, normal, uv: Vec2::new((1.0 - cos) / 2.0, along) }
        }));
    }
    Mesh::new(vertices, join_rings(bands, segments, |_| true))
}

/// A closed upright cylinder of radius 1 and height 1, standing on the origin.
pub fn cylinder(segments: u32) -> Mesh {
    let segments = segments.max(3);
    // Radius, height, and the normal's y. Each rim comes twice, for its end and for the side.
    let rings = [
        (0.0, 1.0, 1.0),
        (1.0, 1.0, 1.0),
        (1.0, 1.0, 0.0),
        (1.0, 0.0, 0.0),
        (1.0, 0.0, -1.0),
        (0.0, 0.0, -1.0),
    ];
    let mut vertices = Vec::new();
    for (radius, y, facing) in rings {
        vertices.extend(rim(segments).map(|(along, around)| {
            let outward = Vec3::new(around.x, 0.0, -around.y);
            let normal = if facing == 0.0 { outward } else { Vec3::Y * facing };
            Vertex {
                position: outward * radius + Vec3::Y * y,
                normal,
                uv: Vec2::new(along, 1.0 - y),
            }
        }));
    }
    Mesh::new(vertices, join_rings(5, segments, |band| band % 2 == 0))
}

/// The fraction of the turn and the point at each step round a unit circle, the first one twice.
fn rim(segments: u32) -> impl Iterator<Item = (f32, Vec2)> {
    (0..=segments).map(move |step| {
        let (sin, cos) = libm::sincosf(TAU * (step % segments) as f32 / segments as f32);
        (step as f32 / segments as f32, Vec2::new(cos, sin))
    })
}

/// The triangles between consecutive rings of vertices, of which the first and last are points.
fn join_rings(bands: u32, segments: u32, is_drawn: impl Fn(u32) -> bool) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    for band in (0..bands).filter(|&band| is_drawn(band)) {
        for step in 0..segments {
            let upper = band * (segments + 1) + step;
            let lower = upper + segments + 1;
            if band > 0 {
                triangles.push([upper, lower, upper + 1]);
            }
            if band + 1 < bands {
                triangles.push([upper + 1, lower, lower + 1]);
            }
        }
    }
    triangles
}
