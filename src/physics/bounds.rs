//! Boxes along the axes.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// All that it covers when moved by any point of `travel`.
    pub fn swept(self, travel: Self) -> Self {
        Self { min: self.min + travel.min, max: self.max + travel.max }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn contains(self, point: Vec3) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    /// The nearest point in it.
    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// The distance from the origin to its furthest corner.
    pub fn radius(self) -> f32 {
        self.min.abs().max(self.max.abs()).length()
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }
}
