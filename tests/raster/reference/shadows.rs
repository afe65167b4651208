//! Shadows by rays toward the light. A shadow map may blur and shift an edge by a few texels, so
//! this answers only where all the rays that near agree.

use carom::raster::{Camera, Casting, Light, LightKind};
use glam::{DVec2, DVec3, UVec2, Vec3};

use super::eye::{Eye, Seen};
use super::geometry::{Role, Triangle};

/// How many texels from a point the filter and the lift can reach together.
const REACH: f64 = 3.6;
/// Triangles are sorted into squares of this many texels, only to be found faster.
const SQUARE: u32 = 16;

pub struct Casters<'a> {
    eye: &'a Eye,
    all: Vec<Seen<'a>>,
    squares: Vec<Vec<usize>>,
}

/// An eye whose pixels are as large as the texels of a light's map. A sun must have a region.
pub fn eye_of(light: &Light) -> Option<Eye> {
    let shadow = light.shadow?;
    let camera = Camera::default().with_forward(light.direction);
    let camera = camera.with_up(light.direction.normalize().any_orthonormal_vector());
    let camera = match light.kind {
        LightKind::Spot { outer, .. } => {
            camera.with_position(light.position).with_vertical_fov(2.0 * outer)
        }
        LightKind::Directional => {
            let (centre, radius): (Vec3, f32) = shadow.region.unwrap();
            camera
                .with_position(centre)
                .with_orthographic_height(Some(2.0 * radius))
                .with_near(-1e3)
        }
        _ => return None,
    };
    Some(Eye::new(&camera, DVec2::splat(shadow.size.into())))
}

impl<'a> Casters<'a> {
    pub fn new(eye: &'a Eye, triangles: &'a [Triangle]) -> Self {
        let casts = |triangle: &&Triangle| match triangle.material.casting {
            _ if triangle.role != Role::Solid => false,
            Casting::AsSeen => triangle.is_drawn_from(eye.position),
            casting => casting == Casting::BothSides,
        };
        let all: Vec<_> = triangles.iter().filter(casts).map(|it| Seen::new(it, eye)).collect();
        let across = eye.size.x as u32 / SQUARE;
        let mut squares = vec![Vec::new(); across.pow(2) as usize];
        for (index, seen) in all.iter().enumerate() {
            let [low, high] = seen.bounds(REACH).map(|corner| corner.as_uvec2() / SQUARE);
            let high = high.min(UVec2::splat(across - 1));
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                squares[(y * across + x) as usize].push(index);
            }
        }
        Self { eye, all, squares }
    }

    /// Whether a point of a surface with this unit normal is in shadow, if that is certain.
    pub fn hide(&self, point: DVec3, normal: DVec3) -> Option<bool> {
        let eye = self.eye;
        let texel = eye.depth(point) / eye.focal;
        let lifted = point + normal * texel * (0.25 + 2.4 * normal.cross(eye.forward).length());
        let (place, depth) = (eye.project(lifted), eye.depth(lifted));
        // The map may be turned any way about its middle.
        if place.distance(eye.size / 2.0) > eye.size.x / 2.0 - REACH {
            return None;
        }
        let is_lit_side = normal.dot(eye.position - point) > 0.0;
        let is_above = |corner: &DVec3| (corner - point).dot(normal) > 0.01 * texel;
        let around = |steps: i32| {
            let offset = move |step: i32| f64::from(step) / f64::from(steps) * REACH;
            let row = move |y| (-steps..=steps).map(move |x| DVec2::new(offset(x), offset(y)));
            (-steps..=steps).flat_map(row).map(move |offset| place + offset)
        };
        let square = place.as_uvec2() / SQUARE;
        let near: Vec<_> = self.squares
            [(square.y * (eye.size.x as u32 / SQUARE) + square.x) as usize]
            .iter()
            .map(|&index| &self.all[index])
            .filter(|seen| seen.margin(place) > -REACH)
            .filter(|seen| !is_lit_side || seen.triangle.positions.iter().any(is_above))
            .filter(|seen| around(1).any(|at| seen.depth(at) < depth + texel))
            .collect();
        let stops = |seen: &Seen, at: DVec2| {
            seen.triangle.material.cutoff.is_none()
                && seen.margin(at) >= 0.0
                && (eye.near + 0.1..depth - texel).contains(&seen.depth(at))
        };
        if near.is_empty() {
            return Some(false);
        }
        around(2).all(|at| near.iter().any(|seen| stops(seen, at))).then_some(true)
    }
}
