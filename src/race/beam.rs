//! One beam: a chain of line segments.
//!
//! A place on it is a *station*: the number of a joint, and the share of the segment after it. The
//! same station is abreast on every beam of a course, though their lengths differ.

use glam::{Affine3A, Vec3};

/// A point on a beam, and how the beam lies there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub position: Vec3,
    pub forward: Vec3,
    pub up: Vec3,
    /// The curve's normal divided by its radius.
    pub bend: Vec3,
}

impl Frame {
    pub fn right(&self) -> Vec3 {
        self.up.cross(self.forward)
    }

    /// The roll, to the right, that lays an up vector along the curve's normal.
    pub fn lean(&self) -> f32 {
        libm::atan2f(self.bend.dot(self.right()), self.bend.dot(self.up))
    }

    /// Turned to the right about `forward`.
    pub fn rolled(self, roll: f32) -> Self {
        let (sin, cos) = libm::sincosf(roll);
        Self { up: self.up * cos + self.right() * sin, ..self }
    }

    /// The point that lies `offset` to the right, up and forward.
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.position + self.right() * offset.x + self.up * offset.y + self.forward * offset.z
    }

    pub fn transform(&self) -> Affine3A {
        let axes = [self.right(), self.up, self.forward, self.position].map(Into::into);
        Affine3A::from_cols(axes[0], axes[1], axes[2], axes[3])
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let forward = self.forward.lerp(other.forward, share).normalize_or(Vec3::Z);
        Self {
            position: self.position + (other.position - self.position) * share,
            forward,
            up: square_to(forward, self.up.lerp(other.up, share)),
            bend: self.bend.lerp(other.bend, share),
        }
    }
}

/// The unit vector nearest to `vector` that is square to `axis`.
fn square_to(axis: Vec3, vector: Vec3) -> Vec3 {
    vector.reject_from_normalized(axis).normalize_or(Vec3::Y)
}

#[derive(Clone, Debug)]
pub struct Beam {
    joints: Vec<Frame>,
    lengths: Vec<f64>,
}

impl Beam {
    /// Through two or more distinct `points`, each with the way that is roughly up there.
    pub fn new(points: &[(Vec3, Vec3)]) -> Self {
        let ways: Vec<_> = points.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        let joint = |(index, &(position, up)): (usize, &(Vec3, Vec3))| {
            let (before, after) = (ways[index.saturating_sub(1)], ways[index.min(ways.len() - 1)]);
            let span = (before.length() + after.length()) / 2.0;
            let [before, after] = [before, after].map(Vec3::normalize_or_zero);
            let forward = (before + after).normalize_or(Vec3::Z);
            Frame { position, forward, up: square_to(forward, up), bend: (after - before) / span }
        };
        Self {
            joints: points.iter().enumerate().map(joint).collect(),
            lengths: ways.iter().map(|way| way.length().into()).collect(),
        }
    }

    pub fn joints(&self) -> &[Frame] {
        &self.joints
    }

    /// The last station.
    pub fn end(&self) -> f64 {
        self.lengths.len() as f64
    }

    pub fn frame(&self, station: f64) -> Frame {
        let (segment, share) = self.split(station);
        self.joints[segment].lerp(&self.joints[segment + 1], share as f32)
    }

    /// The station that lies `metres` on along the segments, or back. It stops at the ends.
    pub fn advance(&self, station: f64, metres: f32) -> f64 {
        let (mut segment, share) = self.split(station);
        let mut along = share * self.lengths[segment] + f64::from(metres);
        while along < 0.0 && segment > 0 {
            segment -= 1;
            along += self.lengths[segment];
        }
        while along > self.lengths[segment] && segment + 1 < self.lengths.len() {
            along -= self.lengths[segment];
            segment += 1;
        }
        segment as f64 + (along / self.lengths[segment]).clamp(0.0, 1.0)
    }

    fn split(&self, station: f64) -> (usize, f64) {
        let segment = (station as usize).min(self.lengths.len() - 1);
        (segment, (station - segment as f64).clamp(0.0, 1.0))
    }
}
