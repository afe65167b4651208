//! Makes triangles from surfaces, and sorts them into parts by material and by neighbourhood.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::materials::Finish;
use crate::raster::Vertex;
use crate::textures::brush;

/// Flat surfaces get a vertex about this often, in metres, to hold the baked light.
const SPACING: f32 = 0.6;
/// The side of the squares of ground whose surfaces share a mesh.
const DISTRICT: f32 = 14.0;

/// Triangles of one material, in the world. Texture coordinates are in metres, except on cloth
/// and leaves.
#[derive(Default)]
pub struct Part {
    pub vertices: Vec<Vertex>,
    /// For each vertex, what scales its colour in linear light.
    pub tints: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// With fewer triangles, for the reflection and the baking.
    Coarse,
}

pub struct Builder {
    pub parts: BTreeMap<(Finish, [i32; 2]), Part>,
    /// Scales the colour of what is added.
    pub tint: Vec3,
    pub detail: Detail,
    to_world: Affine3A,
    draws: u32,
}

impl Builder {
    pub fn new(detail: Detail) -> Self {
        let parts = BTreeMap::new();
        Self { parts, tint: Vec3::ONE, detail, to_world: Affine3A::IDENTITY, draws: 0 }
    }

    /// The next of a fixed series of numbers from `low` to `high`.
    pub fn random(&mut self, low: f32, high: f32) -> f32 {
        self.draws += 1;
        low + (high - low) * brush::random(UVec2::new(self.draws, 0), 1)
    }

    pub fn random_direction(&mut self) -> Vec3 {
        let (y, turn) = (self.random(-1.0, 1.0), self.random(0.0, TAU));
        around(turn) * (1.0 - y * y).sqrt() + Vec3::Y * y
    }

    /// Runs `build` with the origin moved to `place`, and turned about y.
    pub fn at(&mut self, place: Vec3, turn: f32, build: impl FnOnce(&mut Self)) {
        let (outer, tint) = (self.to_world, self.tint);
        self.to_world = outer * Affine3A::from_translation(place) * Affine3A::from_rotation_y(turn);
        build(self);
        (self.to_world, self.tint) = (outer, tint);
    }

    /// A smooth surface through `point(column, row)`, which gives a position and its texture
    /// coordinates, and is asked one step beyond each edge too. Its front is toward the cross
    /// product of the ways that columns and rows count up.
    pub fn grid(
        &mut self,
        finish: Finish,
        [columns, rows]: [u32; 2],
        point: &dyn Fn(f32, f32) -> (Vec3, Vec2),
    ) {
        let position = |column, row| self.to_world.transform_point3(point(column, row).0);
        let district = (position(0.0, 0.0).xz() / DISTRICT).floor().as_ivec2().to_array();
        let part = self.parts.entry((finish, district)).or_default();
        let first = part.vertices.len() as u32;
        for (column, row) in cells(columns + 1, rows + 1).map(|(x, y)| (x as f32, y as f32)) {
            let across = position(column + 1.0, row) - position(column - 1.0, row);
            let along = position(column, row + 1.0) - position(column, row - 1.0);
            let (normal, uv) = (across.cross(along).normalize_or(Vec3::Y), point(column, row).1);
            part.vertices.push(Vertex { position: position(column, row), normal, uv });
            part.tints.push(self.tint);
        }
        for (column, row) in cells(columns, rows) {
            let a = first + row * (columns + 1) + column;
            let (b, c) = (a + 1, a + columns + 1);
            let has_area = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| part.vertices[index as usize].position);
                (b - a).cross(c - a).length_squared() > 1e-14
            };
            part.triangles.extend([[a, b, c], [b, c + 1, c]].into_iter().filter(has_area));
        }
    }

    /// A [`grid`](Self::grid) over the unit square, which is also its texture.
    pub fn sheet(&mut self, finish: Finish, size: [u32; 2], point: impl Fn(Vec2) -> Vec3) {
        let size = size.map(|steps| self.steps(steps));
        self.grid(finish, size, &|column, row| {
            let uv = vec2(column, row) / UVec2::from(size).as_vec2();
            (point(uv), uv)
        });
    }

    /// A parallelogram that faces `across × along`, with its texture projected along an axis.
    pub fn panel(&mut self, finish: Finish, corner: Vec3, across: Vec3, along: Vec3) {
        let spacing = if self.detail == Detail::Full { SPACING } else { 2.0 * SPACING };
        let size = [across, along].map(|side| (side.length() / spacing - 0.01).ceil().max(1.0));
        let axis = across.cross(along).abs().max_position();
        self.grid(finish, size.map(|steps| steps as u32), &|column, row| {
            let at = corner + across * (column / size[0]) + along * (row / size[1]);
            (at, [vec2(at.z, -at.y), at.xz(), vec2(at.x, -at.y)][axis])
        });
    }

    /// A box between its least and its greatest corner.
    pub fn block(&mut self, finish: Finish, low: Vec3, high: Vec3) {
        let sides = Vec3::AXES.map(|axis| axis * (high - low));
        for axis in 0..3 {
            let (across, along) = (sides[(axis + 1) % 3], sides[(axis + 2) % 3]);
            self.panel(finish, low + sides[axis], across, along);
            self.panel(finish, low, along, across);
        }
    }

    /// A square block about the y axis.
    pub fn slab(&mut self, finish: Finish, half: f32, bottom: f32, top: f32) {
        self.block(finish, vec3(-half, bottom, -half), vec3(half, top, half));
    }

    /// Turns a profile of radii and heights, from the bottom up, about the y axis. A point that is
    /// given twice is a crease.
    pub fn lathe(&mut self, finish: Finish, sides: u32, profile: &[(f32, f32)]) {
        self.carve(finish, sides, profile, |_, _| 1.0);
    }

    /// The same, with each radius scaled by `relief(angle, height)`.
    pub fn carve(
        &mut self,
        finish: Finish,
        sides: u32,
        profile: &[(f32, f32)],
        relief: impl Fn(f32, f32) -> f32,
    ) {
        let (sides, last) = (self.steps(sides), profile.len() - 1);
        let girth = (TAU * profile.iter().fold(0.0, |most, it| it.0.max(most))).round().max(1.0);
        let mut lengths = vec![0.0];
        for (index, pair) in profile.windows(2).enumerate() {
            lengths.push(lengths[index] + Vec2::from(pair[0]).distance(pair[1].into()));
        }
        self.grid(finish, [sides, last as u32], &|column, row| {
            let (row, share) = ((row as usize).min(last), column / sides as f32);
            let ((radius, height), angle) = (profile[row], share * TAU);
            let at = around(angle) * radius * relief(angle, height) + Vec3::Y * height;
            (at, vec2(share * girth, -lengths[row]))
        });
    }

    pub fn ball(&mut self, finish: Finish, centre: Vec3, radius: f32, sides: u32) {
        let point = |step| Vec2::from_angle(step as f32 * TAU / sides as f32) * radius;
        let profile: Vec<_> = (0..=sides / 2).map(point).map(|it| (it.y, -it.x)).collect();
        self.at(centre, 0.0, |it| it.lathe(finish, sides, &profile));
    }

    /// A tube along a curve from 0 to 1, which gives its middle and its radius. The curve must
    /// never run along `aside`.
    pub fn tube(
        &mut self,
        finish: Finish,
        [sides, steps]: [u32; 2],
        aside: Vec3,
        curve: impl Fn(f32) -> (Vec3, f32),
    ) {
        let (sides, steps) = (self.steps(sides), self.steps(steps));
        let length = curve(0.0).0.distance(curve(0.01).0) * 100.0;
        self.grid(finish, [sides, steps], &|column, row| {
            let (round, share) = (column / sides as f32, row / steps as f32);
            let (middle, radius) = curve(share);
            let ahead = (curve(share + 0.01).0 - middle).normalize();
            let (first, turn) = (ahead.cross(aside).normalize(), Vec2::from_angle(round * TAU));
            let out = first * turn.x + ahead.cross(first) * turn.y;
            (middle + out * radius, vec2(round, share * length))
        });
    }

    fn steps(&self, full: u32) -> u32 {
        if self.detail == Detail::Full { full } else { (full / 2).max(full.min(3)) }
    }
}

/// The level unit vector at this angle from z toward x.
pub fn around(angle: f32) -> Vec3 {
    let turn = Vec2::from_angle(angle);
    vec3(turn.y, 0.0, turn.x)
}

fn cells(columns: u32, rows: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
}
