//! The shapes that the race's models are put together from.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, Vec4, vec3};
use serde::Deserialize;

use crate::raster::shapes;
use crate::textures::brush::random;
use crate::view::scenery::mesh_builder::{MeshBuilder, Point, facet, grid, join};

const HULL_SIDES: usize = 12;

#[derive(Debug, Deserialize)]
pub(super) enum Part {
    /// A smooth tube along z. A ring is its z, half its width and height, and its lift.
    Hull { at: Vec2, rings: Vec<Vec4> },
    /// A plate with sharp edges, which is `thickness` thick on each side of its middle.
    Fin { corners: Vec<Vec3>, thickness: f32 },
    /// A polygon round z, of bars that are twice `thickness` across and along z.
    Hoop { radii: Vec2, sides: usize, thickness: Vec2 },
}

impl Part {
    /// With its mirror image, if it lies off the middle.
    pub fn builder(&self) -> MeshBuilder {
        let builder = match self {
            Self::Hull { at, rings } => hull(*at, rings),
            Self::Fin { corners, thickness } => fin(corners, *thickness),
            Self::Hoop { radii, sides, thickness } => hoop(*radii, *sides, *thickness),
        };
        let is_aside = builder.points.iter().all(|point| point.vertex.position.x >= 0.0);
        if is_aside { builder.paired() } else { builder }
    }
}

/// A lumpy ball with flat faces, of about radius 1.
pub(super) fn rock(seed: u32) -> MeshBuilder {
    let ball = shapes::sphere(10);
    let dented = |index: u32| {
        let position = ball.vertices()[index as usize].position;
        let cell = (position * 20.0 + 32.0).round().as_uvec3();
        let dent = random(UVec2::new(cell.x + 64 * cell.z, cell.y), seed);
        position * vec3(1.0, 0.72, 0.88) * (0.72 + 0.38 * dent)
    };
    join(ball.triangles().iter().map(|corners| facet(corners.map(dented), Vec3::ZERO)))
}

fn hull(at: Vec2, rings: &[Vec4]) -> MeshBuilder {
    let centre = |ring: usize| (at + Vec2::Y * rings[ring].w).extend(rings[ring].x);
    let point = |ring: usize, side: usize| {
        // Squarer than an ellipse.
        let round = turned(side, HULL_SIDES, 0.0).map(|it| it.abs().powf(0.75).copysign(it));
        centre(ring) + (round * Vec2::new(rings[ring].y, rings[ring].z)).extend(0.0)
    };
    let last = rings.len() - 1;
    let skin = grid(rings.len() as u32, HULL_SIDES as u32 + 1, |ring, side| {
        let (ring, side) = (ring as usize, side as usize);
        let around = point(ring, side + 1) - point(ring, side + HULL_SIDES - 1);
        let along = point((ring + 1).min(last), side) - point(ring.saturating_sub(1), side);
        Point::new(point(ring, side), around.cross(along).normalize(), Vec2::ZERO)
    });
    let ends = (0..HULL_SIDES).flat_map(|side| {
        [(0, last), (last, 0)].map(|(end, other)| {
            facet([centre(end), point(end, side), point(end, side + 1)], centre(other))
        })
    });
    join(ends.chain([skin]))
}

fn fin(corners: &[Vec3], thickness: f32) -> MeshBuilder {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let lift = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize() * thickness;
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    join(edges.flat_map(|(&from, &to)| {
        [lift, -lift].map(|lift| facet([from, to, middle + lift], middle))
    }))
}

fn hoop(radii: Vec2, sides: usize, thickness: Vec2) -> MeshBuilder {
    let point = |side: usize, edge: usize| {
        let across = turned(edge, 4, 0.0) * thickness;
        (turned(side, sides, 0.5) * (radii + across.x)).extend(across.y)
    };
    let faces = (0..sides).flat_map(|side| (0..4).map(move |edge| (side, edge)));
    join(faces.flat_map(|(side, edge)| {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(on, round)| point(side + on, edge + round));
        let inside = a.midpoint(point(side, edge + 2));
        [[a, b, c], [b, c, d]].map(|corners| facet(corners, inside))
    }))
}

/// The point on the unit circle after `step` and `extra` of `steps`.
fn turned(step: usize, steps: usize, extra: f32) -> Vec2 {
    Vec2::from_angle(TAU * ((step % steps) as f32 + extra) / steps as f32)
}
