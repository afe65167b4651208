//! Solid shapes, and where a sphere touches them.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

/// A shape, described from its origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Two-sided and of no thickness, with a corner at the origin. `width × height` points out of
    /// its front.
    Rectangle { width: Vec3, height: Vec3 },
    /// Upright, standing on the origin. Only its side is solid.
    Pillar { radius: f32, height: f32 },
    /// Centred on the origin, as are the next three.
    Box { size: Vec3 },
    /// The half of a box that is under a slope, which rises along +z.
    Ramp { size: Vec3 },
    /// Upright, and solid all through.
    Cylinder { radius: f32, height: f32 },
    /// Solid all through.
    Sphere { radius: f32 },
    /// One of a list of [`Mesh`]es that is kept beside the shapes.
    Mesh { index: usize },
}

/// Triangles that are solid from both sides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// A rotation about a shape's origin: first the roll, then the pitch, then the yaw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Turn {
    /// Turns +z toward +x.
    pub yaw: f32,
    /// Turns +z toward +y.
    pub pitch: f32,
    /// Turns +x toward +y.
    pub roll: f32,
}

impl Turn {
    pub fn matrix(self) -> Mat3 {
        Mat3::from_rotation_y(self.yaw)
            * Mat3::from_rotation_x(-self.pitch)
            * Mat3::from_rotation_z(self.roll)
    }
}

/// Where a sphere touches a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// On the surface.
    pub point: Vec3,
    /// From the shape toward the sphere; zero if the sphere is on a pillar's axis.
    pub normal: Vec3,
}

impl Shape {
    /// Whether Microsoft's sample has it.
    pub fn is_classic(self) -> bool {
        matches!(self, Self::Rectangle { .. } | Self::Pillar { .. })
    }

    /// The contact of a classic shape, placed at `origin`, with the sphere around `centre`.
    pub fn contact(self, origin: Vec3, centre: Vec3, reach: f32) -> Option<Contact> {
        let offset = centre - origin;
        match self {
            Self::Rectangle { width, height } => {
                let front = width.cross(height).normalize_or_zero();
                let distance = front.dot(offset);
                // The zone has square corners, and its edges push along the face's normal.
                let spans = |side: Vec3| {
                    let along = offset.dot(side.normalize_or_zero());
                    -reach < along && along < side.length() + reach
                };
                (distance.abs() < reach && spans(width) && spans(height)).then(|| Contact {
                    point: centre - distance * front,
                    normal: if distance < 0.0 { -front } else { front },
                })
            }
            Self::Pillar { radius, height } => {
                let outward = offset.with_y(0.0);
                let beside = (0.0..=height).contains(&offset.y);
                (beside && outward.length() < reach + radius).then(|| {
                    let normal = outward.normalize_or_zero();
                    Contact { point: origin + Vec3::Y * offset.y + radius * normal, normal }
                })
            }
            _ => None,
        }
    }

    /// The middle of the shape, from its origin.
    pub fn centre(self) -> Vec3 {
        match self {
            Self::Rectangle { width, height } => (width + height) / 2.0,
            Self::Pillar { height, .. } => Vec3::Y * height / 2.0,
            _ => Vec3::ZERO,
        }
    }
}
