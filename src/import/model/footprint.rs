//! How large a frame's pixels are in the texture coordinates of the triangles that it shows.

use glam::{Mat4, Vec2, Vec3, Vec3A, Vec4, vec2, vec4};

use crate::import::Shot;
use crate::raster::{Cull, Instance, Weights};

/// One triangle, as far as it is in view.
pub struct Footprint {
    /// How many pixels it covers.
    pub pixels: f32,
    /// No pixel of it has less area than this in texture coordinates.
    pub least_area: f32,
}

/// A camera and its frame, in the camera's space.
struct Lens {
    is_perspective: bool,
    /// The side of a pixel: at a depth of 1, for a perspective.
    pixel: f32,
    /// What is in view is on the positive side of all of these.
    planes: [Vec4; 5],
}

/// Calls `take` for each triangle of `instance` that is in view and is not culled.
pub fn for_each_footprint(
    shot: &Shot,
    instance: &Instance,
    uv_set: u8,
    mut take: impl FnMut(Footprint),
) {
    let (lens, mesh, camera) = (Lens::new(shot), &instance.mesh, shot.scene.camera);
    // The eye is taken away first, as both may be far from the origin.
    let mut from_eye = instance.transform;
    from_eye.translation -= Vec3A::from(camera.position);
    let to_eye = camera.with_position(Vec3::ZERO).view() * Mat4::from(from_eye);
    let place = |vertex| to_eye.transform_point3(posed(instance, vertex));
    let places = Vec::from_iter((0..mesh.vertices().len()).map(place));
    let more_uvs = usize::from(uv_set).checked_sub(1).and_then(|set| mesh.more_uvs().get(set));
    let uv = |vertex: u32| {
        let own = mesh.vertices()[vertex as usize].uv;
        more_uvs.and_then(|set| set.get(vertex as usize).copied()).unwrap_or(own)
    };
    // Joints may mirror a mesh, so a posed one counts from both sides.
    let culls = instance.material.cull == Cull::Back && instance.pose.is_none();
    let side = instance.transform.matrix3.determinant().signum();
    let mut polygons = [Vec::new(), Vec::new()];
    for triangle in mesh.triangles() {
        let corners = triangle.map(|vertex| places[vertex as usize]);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let facing = -normal.dot(if lens.is_perspective { corners[0] } else { Vec3::Z });
        if culls && facing * side <= 0.0 {
            continue;
        }
        let Some((pixels, depth)) = lens.extent(corners, &mut polygons) else { continue };
        let [a, b, c] = triangle.map(uv);
        // On a plane at a distance h, a pixel at depth z covers z³ / h times its area at depth 1.
        let spread = if lens.is_perspective { depth.powi(3) } else { 1.0 } / facing.abs();
        let least_area = (b - a).perp_dot(c - a).abs() * spread * lens.pixel * lens.pixel;
        take(Footprint { pixels, least_area });
    }
}

impl Lens {
    fn new(Shot { scene, size, .. }: &Shot) -> Self {
        let camera = scene.camera;
        let height = camera.orthographic_height;
        let pixel = height.unwrap_or(2.0 * (camera.vertical_fov / 2.0).tan()) / size[1] as f32;
        let reach = vec2(size[0] as f32, size[1] as f32) * pixel / 2.0;
        let side = |inward: Vec2| {
            let reach = reach.dot(inward.abs());
            let (slope, offset) = if height.is_none() { (reach, 0.0) } else { (0.0, reach) };
            vec4(inward.x, inward.y, slope, offset)
        };
        let [left, right, bottom, top] = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(side);
        let planes = [vec4(0.0, 0.0, 1.0, -camera.near), left, right, bottom, top];
        Self { is_perspective: height.is_none(), pixel, planes }
    }

    /// The pixels that a triangle covers, and the least depth among them.
    fn extent(&self, corners: [Vec3; 3], [kept, spare]: &mut [Vec<Vec3>; 2]) -> Option<(f32, f32)> {
        kept.clear();
        kept.extend(corners);
        for plane in self.planes {
            if kept.iter().any(|corner| plane.dot(corner.extend(1.0)) < 0.0) {
                clip(kept, plane, spare);
                std::mem::swap(kept, spare);
            }
        }
        let flat = |it: &Vec3| it.truncate() / if self.is_perspective { it.z } else { 1.0 };
        let first = flat(kept.first()?);
        let fan = kept.windows(2).map(|it| (flat(&it[0]) - first).perp_dot(flat(&it[1]) - first));
        let pixels = fan.sum::<f32>().abs() / (2.0 * self.pixel * self.pixel);
        let depth = kept.iter().map(|it| it.z).fold(f32::INFINITY, f32::min);
        (pixels > 0.0).then_some((pixels, depth))
    }
}

/// Puts the part of `polygon` on the positive side of `plane` into `kept`.
fn clip(polygon: &[Vec3], plane: Vec4, kept: &mut Vec<Vec3>) {
    kept.clear();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|corner| plane.dot(corner.extend(1.0)));
        if start >= 0.0 {
            kept.push(from);
        }
        if (start >= 0.0) != (end >= 0.0) {
            kept.push(from.lerp(to, start / (start - end)));
        }
    }
}

fn posed(instance: &Instance, vertex: usize) -> Vec3 {
    let morphs = instance
        .mesh
        .morph_targets()
        .iter()
        .zip(instance.morph_weights.as_deref().unwrap_or_default());
    let offsets = morphs
        .filter(|(_, weight)| weight.is_normal())
        .map(|(target, weight)| target.offset(vertex as u32) * weight);
    let bound = instance.mesh.vertices()[vertex].position + offsets.sum::<Vec3>();
    let weights = instance.mesh.weights().get(vertex);
    let (Some(pose), Some(Weights { joints, shares })) = (&instance.pose, weights) else {
        return bound;
    };
    let moved =
        |joint: u16| pose.get(usize::from(joint)).map_or(bound, |it| it.transform_point3(bound));
    let pulls = joints.iter().zip(shares).map(|(&joint, &share)| (moved(joint) - bound) * share);
    bound + pulls.sum::<Vec3>()
}
