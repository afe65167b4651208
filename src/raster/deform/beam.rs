//! Turns a beam to face the eye.

use glam::{Vec2, Vec3};

use crate::raster::lens::Lens;
use crate::raster::{Beam, Mesh, Vertex};

/// Adds to an empty mesh two vertices for each point, and two triangles between any two points that
/// have not both faded away.
pub fn strip(beam: &Beam, lens: &Lens, mesh: &mut Mesh) {
    let points = &beam.points;
    let (mut across, mut was_seen) = (Vec3::ZERO, false);
    for (index, point) in points.iter().enumerate() {
        let before = points[index.saturating_sub(1)].position;
        let after = points.get(index + 1).unwrap_or(point).position;
        let tangent = (after - point.position).normalize_or_zero()
            + (point.position - before).normalize_or_zero();
        let to_eye = lens.to_eye(point.position);
        // Where the curve points at the eye, the side would swap over and knot the strip.
        let side = tangent.cross(to_eye).normalize_or(across);
        across = if side.dot(across) < 0.0 { -side } else { side };

        let normal = tangent.cross(across);
        mesh.vertices.extend([0.0, 1.0].map(|u| Vertex {
            position: point.position + across * (point.width * (u - 0.5)),
            normal,
            uv: Vec2::new(u, point.along),
        }));
        let left = beam.fade.map_or(1.0, |[start, end]| {
            ((end - to_eye.length()) / (end - start).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
        });
        mesh.colors.extend([point.color.with_w(point.color.w * left); 2]);

        let last = 2 * index as u32 + 1;
        if index > 0 && (was_seen || left > 0.0) {
            mesh.triangles.extend([[last - 3, last - 1, last - 2], [last - 2, last - 1, last]]);
        }
        was_seen = left > 0.0;
    }
}
