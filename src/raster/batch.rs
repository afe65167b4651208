//! The positions of eight triangles, laid out for one lane each.

use glam::{Affine3A, Vec3};

use super::simd::{Floats, Simd, Vectors};

/// The positions of eight triangles, by corner, axis and triangle. Transforming a shared vertex
/// once for each of its triangles costs no more than gathering it by index would.
#[derive(Debug, Default)]
#[repr(align(32))]
pub struct Batch(pub [[[f32; 8]; 3]; 3]);

impl Batch {
    /// Spare lanes get three equal corners, which cover nothing.
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut batch = Self::default();
        for (lane, corners) in triangles.enumerate() {
            for (axes, corner) in batch.0.iter_mut().zip(corners) {
                for (axis, lanes) in axes.iter_mut().enumerate() {
                    lanes[lane] = corner[axis];
                    lanes[lane + 1..].fill(corners[0][axis]);
                }
            }
        }
        batch
    }
}

/// One corner of each triangle of a batch, in view space.
#[inline(always)]
pub fn corner_in_view<S: Simd>(batch: &Batch, corner: usize, to_view: &Affine3A) -> Vectors<S> {
    let [x, y, z] = batch.0[corner];
    let mut point = Vectors::splat(&to_view.translation);
    point = Vectors::splat(&to_view.matrix3.x_axis).mul_add(Floats::new(x), point);
    point = Vectors::splat(&to_view.matrix3.y_axis).mul_add(Floats::new(y), point);
    Vectors::splat(&to_view.matrix3.z_axis).mul_add(Floats::new(z), point)
}
