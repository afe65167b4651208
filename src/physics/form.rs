//! The convex forms that every shape is made of, each in its own frame.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// How far something is from a surface, and which way is out. Inside, the distance is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub distance: f32,
    pub normal: Vec3,
}

impl Gap {
    /// For a point at `offset` from the nearest point of a surface.
    fn beyond(offset: Vec3) -> Self {
        let distance = offset.length();
        Self { distance, normal: if distance > 1e-9 { offset / distance } else { Vec3::Y } }
    }

    pub fn less(self, margin: f32) -> Self {
        Self { distance: self.distance - margin, ..self }
    }

    /// The gap to a profile that is drawn out by `half` either way along `axis`.
    fn extruded(self, point: Vec3, axis: Vec3, half: f32) -> Self {
        let along = point.dot(axis);
        let end = Self { distance: along.abs() - half, normal: axis * along.signum() };
        if self.distance > 0.0 && end.distance > 0.0 {
            Self::beyond(self.normal * self.distance + end.normal * end.distance)
        } else if self.distance > end.distance {
            self
        } else {
            end
        }
    }
}

/// All but a triangle are centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `half` is half of its size along each axis.
    Box { half: Vec3 },
    /// The half of such a box that is under a slope, which rises along +z.
    Ramp { half: Vec3 },
    /// Upright. `half` is half of its height.
    Cylinder { radius: f32, half: f32 },
    /// All within `radius` of an upright line, which is a point for a sphere.
    Capsule { radius: f32, half: f32 },
    /// Two-sided, and of no thickness.
    Triangle([Vec3; 3]),
}

impl Form {
    pub fn gap(&self, point: Vec3) -> Gap {
        match *self {
            Self::Box { half } => box_gap(point, half),
            Self::Ramp { half } => {
                wedge_gap(point.zy(), half.zy()).extruded(point, Vec3::X, half.x)
            }
            Self::Cylinder { radius, half } => {
                let outward = point.with_y(0.0);
                let normal = outward.normalize_or(Vec3::X);
                Gap { distance: outward.length() - radius, normal }.extruded(point, Vec3::Y, half)
            }
            Self::Capsule { radius, half } => {
                Gap::beyond(point - Vec3::Y * point.y.max(-half).min(half)).less(radius)
            }
            Self::Triangle(corners) => triangle_gap(point, corners),
        }
    }

    /// How far it extends along the unit vector `way`.
    pub fn reach(&self, way: Vec3) -> f32 {
        match *self {
            Self::Box { half } => way.abs().dot(half),
            Self::Ramp { half } => {
                let Vec3 { x, y, z } = way * half;
                x.abs() + (z + y.abs()).max(-z - y)
            }
            Self::Cylinder { radius, half } => radius * way.xz().length() + half * way.y.abs(),
            Self::Capsule { radius, half } => radius + half * way.y.abs(),
            Self::Triangle([a, b, c]) => a.dot(way).max(b.dot(way)).max(c.dot(way)),
        }
    }

    /// The normal of its one face that lies along no axis, if it has such a face.
    pub fn slant(&self) -> Option<Vec3> {
        match *self {
            Self::Ramp { half } => Vec3::new(0.0, half.z, -half.y).try_normalize(),
            Self::Triangle([a, b, c]) => (b - a).cross(c - a).try_normalize(),
            _ => None,
        }
    }
}

fn box_gap(point: Vec3, half: Vec3) -> Gap {
    let past = point.abs() - half;
    let distance = past.max_element();
    if distance > 1e-9 {
        return Gap::beyond(past.max(Vec3::ZERO) * point.signum());
    }
    Gap { distance, normal: Vec3::AXES[past.max_position()] * point.signum() }
}

/// The gap to a ramp's profile, in which x stands for z.
fn wedge_gap(point: Vec2, half: Vec2) -> Gap {
    let lift = |flat: Vec2| Vec3::new(0.0, flat.y, flat.x);
    let slope = half.perp().normalize();
    let faces = [(point.dot(slope), slope), (point.x - half.x, Vec2::X)];
    let (distance, normal) =
        (faces.into_iter()).fold((-point.y - half.y, Vec2::NEG_Y), |far, face| {
            if face.0 > far.0 { face } else { far }
        });
    // Very near a face, the way to its nearest point is mostly rounding error.
    if distance < 1e-5 {
        return Gap { distance, normal: lift(normal) };
    }
    Gap::beyond(from_outline(lift(point), [-half, half.with_y(-half.y), half].map(lift)))
}

fn triangle_gap(point: Vec3, [a, b, c]: [Vec3; 3]) -> Gap {
    let front = (b - a).cross(c - a);
    let is_within = |from: Vec3, to: Vec3| (to - from).cross(point - from).dot(front) > 0.0;
    if is_within(a, b) && is_within(b, c) && is_within(c, a) {
        let front = front.normalize_or(Vec3::Y);
        let height = (point - a).dot(front);
        return Gap { distance: height.abs(), normal: front * height.signum() };
    }
    Gap::beyond(from_outline(point, [a, b, c]))
}

/// The offset of `point` from the nearest edge of a triangle.
fn from_outline(point: Vec3, [a, b, c]: [Vec3; 3]) -> Vec3 {
    let nearer = |p: Vec3, q: Vec3| if q.length_squared() < p.length_squared() { q } else { p };
    nearer(nearer(from_line(point, a, b), from_line(point, b, c)), from_line(point, c, a))
}

/// The offset of `point` from the nearest point between `from` and `to`.
pub fn from_line(point: Vec3, from: Vec3, to: Vec3) -> Vec3 {
    let (way, offset) = (to - from, point - from);
    offset - way * (offset.dot(way) / way.length_squared().max(1e-20)).clamp(0.0, 1.0)
}
