//! Rectangles.

use glam::Vec2;

/// An upright rectangle, from its top left corner to its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(left + width, top + height) }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// How far `point` lies outside the rectangle with its corners rounded; negative inside.
    #[inline]
    pub fn distance(self, point: Vec2, corner_radius: f32) -> f32 {
        let beyond = (point - self.centre()).abs() - self.size() / 2.0 + corner_radius;
        let squared = beyond.max(Vec2::ZERO).length_squared();
        squared.sqrt() + beyond.max_element().min(0.0) - corner_radius
    }
}
