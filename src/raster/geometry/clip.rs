//! Cuts triangles to the near plane and the guard band.

use glam::{DVec3, DVec4, Vec3};

use crate::raster::lens::{GUARD_BAND, Lens};

/// A convex polygon in view space. Each of the five planes adds at most one corner to a triangle.
#[derive(Clone, Copy, Default)]
pub struct Polygon {
    corners: [DVec3; 8],
    pub len: usize,
}

impl Polygon {
    /// The part of `triangle` that can be projected.
    pub fn clip(triangle: [Vec3; 3], lens: &Lens) -> Self {
        let mut polygon = Self::default();
        if triangle.iter().all(|corner| corner.is_finite()) {
            triangle.into_iter().for_each(|corner| polygon.push(corner.into()));
        }
        let (reach, near) = (f64::from(GUARD_BAND / lens.focal), f64::from(lens.near));
        let band = if lens.is_parallel { DVec4::W } else { DVec4::Z } * reach;
        let sides = [DVec4::X, DVec4::NEG_X, DVec4::Y, DVec4::NEG_Y].map(|side| side + band);
        let ahead = polygon.cut(DVec4::new(0.0, 0.0, 1.0, -near), near);
        sides.into_iter().fold(ahead, |polygon, side| polygon.cut(side, near))
    }

    /// One coordinate of every corner.
    pub fn lanes(&self, axis: usize) -> [f32; 8] {
        self.corners.map(|corner| corner[axis] as f32)
    }

    fn cut(self, plane: DVec4, near: f64) -> Self {
        let height = |point: DVec3| plane.dot(point.extend(1.0));
        let mut kept = Self::default();
        for (index, &from) in self.corners[..self.len].iter().enumerate() {
            let to = self.corners[(index + 1) % self.len];
            let is_kept = height(from) >= 0.0;
            if is_kept {
                kept.push(from);
            }
            if is_kept != (height(to) >= 0.0) {
                // Always from the inside out, so that both triangles at an edge get the same point.
                let (inside, outside) = if is_kept { (from, to) } else { (to, from) };
                let share = height(inside) / (height(inside) - height(outside));
                let crossing = inside + (outside - inside) * share;
                // Rounding must not leave a cut of a huge triangle short of the near plane.
                kept.push(crossing.with_z(crossing.z.max(near)));
            }
        }
        kept
    }

    /// Rounding can make a sliver concave and give it more corners; those are dropped.
    fn push(&mut self, corner: DVec3) {
        if let Some(slot) = self.corners.get_mut(self.len) {
            *slot = corner;
            self.len += 1;
        }
    }
}
