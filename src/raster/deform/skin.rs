//! Moves vertices with their joints.

use glam::{Affine3A, Mat3A, Vec3A, Vec4};

use crate::raster::{Vertex, Weights, parallel};

/// The vertices that a thread takes at a time.
const SHARE: usize = 2048;

/// Vertices that have no weights stay where they are.
pub fn pose(vertices: &mut [Vertex], weights: &[Weights], joints: &[Affine3A]) {
    move_each(vertices, weights, joints, |vertex, transform| {
        vertex.position = transform.transform_point3a(vertex.position.into()).into();
        vertex.normal = transform.transform_vector3a(vertex.normal.into()).into();
    });
}

/// A joint that mirrors turns a cross product round, and so the sign in w.
pub fn pose_tangents(tangents: &mut [Vec4], weights: &[Weights], joints: &[Affine3A]) {
    move_each(tangents, weights, joints, |tangent, Affine3A { matrix3, .. }| {
        let sign = tangent.w * matrix3.determinant().signum();
        *tangent = (matrix3 * Vec3A::from_vec4(*tangent)).extend(sign);
    });
}

/// Has `apply` move each of `values` by its own blend of the joints.
fn move_each<T: Send>(
    values: &mut [T],
    weights: &[Weights],
    joints: &[Affine3A],
    apply: impl Fn(&mut T, Affine3A) + Sync,
) {
    parallel::for_each(values.chunks_mut(SHARE).zip(weights.chunks(SHARE)), |(values, weights)| {
        for (value, weights) in values.iter_mut().zip(weights) {
            apply(value, blend(weights, joints));
        }
    });
}

#[inline(always)]
fn blend(weights: &Weights, joints: &[Affine3A]) -> Affine3A {
    if weights.shares == [0.0; 4] {
        return Affine3A::IDENTITY;
    }
    let mut sum = Affine3A { matrix3: Mat3A::ZERO, translation: Vec3A::ZERO };
    for (&joint, &share) in weights.joints.iter().zip(&weights.shares) {
        if share != 0.0 {
            let joint = joints.get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY);
            sum.matrix3 += joint.matrix3 * share;
            sum.translation += joint.translation * share;
        }
    }
    sum
}
