//! A convex piece of a body, and its distance from the things that move about.

use glam::{Mat3, Vec3};

use super::{Bounds, Form, Gap, Mesh, SKIN, Shape, Turn};

/// The outline of something that moves about. It never turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hull {
    /// As [`Form::Capsule`].
    Capsule { radius: f32, half: f32 },
    /// As [`Form::Box`].
    Box { half: Vec3 },
}

impl Hull {
    pub fn sphere(radius: f32) -> Self {
        Self::Capsule { radius, half: 0.0 }
    }

    /// Half of its size along each axis.
    pub fn half(self) -> Vec3 {
        match self {
            Self::Capsule { radius, half } => Vec3::new(radius, radius + half, radius),
            Self::Box { half } => half,
        }
    }
}

/// Points are given from the origin of its body.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub bounds: Bounds,
    form: Form,
    centre: Vec3,
    axes: Mat3,
}

impl From<Hull> for Piece {
    fn from(hull: Hull) -> Self {
        let form = match hull {
            Hull::Capsule { radius, half } => Form::Capsule { radius, half },
            Hull::Box { half } => Form::Box { half },
        };
        let bounds = Bounds::around(Vec3::ZERO, hull.half());
        Self { bounds, form, centre: Vec3::ZERO, axes: Mat3::IDENTITY }
    }
}

impl Piece {
    /// The pieces of `shape`: one, or a mesh's triangles.
    pub fn of(shape: Shape, turn: Turn, meshes: &[Mesh]) -> Vec<Self> {
        let axes = turn.matrix();
        let form = match shape {
            Shape::Rectangle { width, height } => {
                let front = width.cross(height).normalize();
                let own = Mat3::from_cols(width.normalize(), front.cross(width.normalize()), front);
                let half = Vec3::new(width.length(), height.length(), 0.0) / 2.0;
                return vec![Self::new(Form::Box { half }, axes * shape.centre(), axes * own)];
            }
            Shape::Mesh { index } => {
                let Mesh { vertices, triangles } = &meshes[index];
                let form = |corners: &[u32; 3]| corners.map(|corner| vertices[corner as usize]);
                let forms = triangles.iter().map(form).map(Form::Triangle);
                return forms.map(|form| Self::new(form, Vec3::ZERO, axes)).collect();
            }
            Shape::Box { size } => Form::Box { half: size / 2.0 },
            Shape::Ramp { size } => Form::Ramp { half: size / 2.0 },
            Shape::Pillar { radius, height } | Shape::Cylinder { radius, height } => {
                Form::Cylinder { radius, half: height / 2.0 }
            }
            Shape::Sphere { radius } => Form::Capsule { radius, half: 0.0 },
        };
        vec![Self::new(form, axes * shape.centre(), axes)]
    }

    fn new(form: Form, centre: Vec3, axes: Mat3) -> Self {
        let piece = Self { bounds: Bounds::EMPTY, form, centre, axes };
        let reach = |sign: f32| Vec3::from(Vec3::AXES.map(|axis| sign * piece.reach(sign * axis)));
        Self { bounds: Bounds { min: reach(-1.0), max: reach(1.0) }, ..piece }
    }

    /// Turned about the origin of its body.
    pub fn turned(&self, rotation: Mat3) -> Self {
        Self::new(self.form, rotation * self.centre, rotation * self.axes)
    }

    fn reach(&self, way: Vec3) -> f32 {
        self.centre.dot(way) + self.form.reach(self.axes.transpose() * way)
    }

    pub fn point_gap(&self, point: Vec3) -> Gap {
        let gap = self.form.gap(self.axes.transpose() * (point - self.centre));
        Gap { normal: self.axes * gap.normal, ..gap }
    }

    pub fn gap(&self, hull: Hull, centre: Vec3) -> Gap {
        match hull {
            Hull::Capsule { radius, half } => self.line_gap(centre, half).less(radius),
            Hull::Box { half } => self.box_gap(centre, half),
        }
    }

    /// Distance from a convex form has a single dip along a line, so halving finds it.
    fn line_gap(&self, centre: Vec3, half: f32) -> Gap {
        const LEVEL: f32 = 1e-4;
        let at = |height: f32| self.point_gap(centre + Vec3::Y * height);
        let mut gap = at(-half);
        if half == 0.0 || gap.normal.y > -LEVEL {
            return gap;
        }
        gap = at(half);
        if gap.normal.y < LEVEL {
            return gap;
        }
        let (mut height, mut stride) = (0.0, half);
        for _ in 0..14 {
            gap = at(height);
            if gap.normal.y.abs() < LEVEL {
                break;
            }
            stride /= 2.0;
            height -= stride.copysign(gap.normal.y);
        }
        gap
    }

    /// The widest separation along the likely axes. Where two slanted edges cross it is a little
    /// less than the true one, and never more.
    fn box_gap(&self, centre: Vec3, half: Vec3) -> Gap {
        let facing = self.point_gap(centre);
        let nearest =
            Bounds::around(centre, half).nearest(centre - facing.normal * facing.distance);
        let Mat3 { x_axis, y_axis, z_axis } = self.axes;
        let slant = self.form.slant().map_or(Vec3::Y, |normal| self.axes * normal);
        let faces = [Vec3::Y, Vec3::X, Vec3::Z, x_axis, y_axis, z_axis, slant];
        let curved = [facing.normal, self.point_gap(nearest).normal];
        let along = |normal: Vec3| {
            let distance = centre.dot(normal) - normal.abs().dot(half) - self.reach(normal);
            Gap { distance, normal }
        };
        let gaps = faces.into_iter().flat_map(|axis| [axis, -axis]).chain(curved).map(along);
        gaps.fold(along(Vec3::Y), |wide, gap| if gap.distance > wide.distance { gap } else { wide })
    }

    /// The share of `way` that a sphere travels before it touches, and the gap there. A sphere that
    /// starts inside touches at once.
    ///
    /// These are Newton's steps, which on a convex form never overshoot, however thin it is.
    pub fn cast(&self, from: Vec3, way: Vec3, radius: f32) -> Option<(f32, Gap)> {
        let (mut share, grazing) = (0.0, 1e-4 * way.length());
        for _ in 0..24 {
            let gap = self.point_gap(from + way * share).less(radius);
            let closing = -gap.normal.dot(way);
            if gap.distance < 0.0 || (closing > grazing && gap.distance < 2.0 * SKIN) {
                return Some((share, gap));
            }
            share += (gap.distance - SKIN) / closing;
            if closing <= grazing || share > 1.0 {
                break;
            }
        }
        None
    }
}
