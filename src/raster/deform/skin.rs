//! Moves vertices with their joints.

use glam::{Affine3A, Mat3A, Vec3A, Vec4};
use rayon::prelude::*;

use crate::raster::{Vertex, Weights};

/// Fewer vertices than this are not worth another thread.
const LEAST_SHARE: usize = 2048;

/// Replaces `posed` with `vertices` in a pose.
pub fn pose(
    vertices: &[Vertex],
    weights: &[Weights],
    joints: &[Affine3A],
    posed: &mut Vec<Vertex>,
) {
    (vertices.par_iter().zip(weights))
        .with_min_len(LEAST_SHARE)
        .map(|(vertex, weights)| {
            let transform = blend(weights, joints);
            Vertex {
                position: transform.transform_point3a(vertex.position.into()).into(),
                normal: transform.transform_vector3a(vertex.normal.into()).into(),
                uv: vertex.uv,
            }
        })
        .collect_into_vec(posed);
}

/// A joint that mirrors turns a cross product round, and so the sign in w.
pub fn pose_tangents(tangents: &mut [Vec4], weights: &[Weights], joints: &[Affine3A]) {
    tangents.par_iter_mut().zip(weights).with_min_len(LEAST_SHARE).for_each(
        |(tangent, weights)| {
            let matrix = blend(weights, joints).matrix3;
            let sign = tangent.w * matrix.determinant().signum();
            *tangent = (matrix * Vec3A::from_vec4(*tangent)).extend(sign);
        },
    );
}

#[inline]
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
