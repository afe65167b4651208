//! Whether a primitive's own tangents are worth drawing with.

use glam::{Vec2, Vec3, Vec4};

use crate::raster::Mesh;

/// Tangents that are within 2° of those that the rasterizer derives look the same. This is its cosine.
const ALIKE: f32 = 0.9994;

/// `mesh`, with its `tangents` if they change how it looks with a normal map at the coordinates
/// `normal_set`. Drawing is quicker without.
pub fn attach(mesh: Mesh, mut tangents: Vec<Vec4>, normal_set: Option<u8>) -> Mesh {
    let Some(set) = normal_set.filter(|_| !tangents.is_empty()).map(usize::from) else {
        return mesh;
    };
    let more = set.checked_sub(1).and_then(|index| mesh.more_uvs().get(index));
    let vertices = mesh.vertices();
    let mut is_alike = true;
    for corners in mesh.triangles().iter().map(|it| it.map(|vertex| vertex as usize)) {
        let uvs = corners.map(|vertex| more.map_or(vertices[vertex].uv, |uvs| uvs[vertex]));
        let Some([right, up]) = axes(corners.map(|it| vertices[it].position), uvs) else {
            continue;
        };
        for vertex in corners {
            let (given, normal) = (&mut tangents[vertex], vertices[vertex].normal);
            let Some(derived) = right.cross(normal).try_normalize() else { continue };
            let sign = derived.dot(up).signum();
            match given.truncate().cross(normal).try_normalize() {
                Some(own) => is_alike &= own.dot(derived) >= ALIKE && given.w == sign,
                // Exporters write zeros where they could find no tangent.
                None => *given = normal.cross(derived).extend(sign),
            }
        }
    }
    if is_alike { mesh } else { mesh.with_tangents(tangents) }
}

/// The ways along a triangle to a picture's right and to its top, unless it shows no area of it.
fn axes([a, b, c]: [Vec3; 3], [first, second, third]: [Vec2; 3]) -> Option<[Vec3; 2]> {
    let (edges, steps) = ([b - a, c - a], [second - first, third - first]);
    let area = steps[0].perp_dot(steps[1]);
    let right = (edges[0] * steps[1].y - edges[1] * steps[0].y) / area;
    let up = (edges[0] * steps[1].x - edges[1] * steps[0].x) / area;
    Some([right.try_normalize()?, up.try_normalize()?])
}
