//! What models are made of: simple solids that are painted, moved and joined.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec2, vec3};

use crate::raster::{Mesh, Vertex, Weights};
use crate::textures::brush::rgb;

/// Triangles, in any winding: their fronts are where their normals point.
#[derive(Clone, Debug, Default)]
pub struct MeshBuilder {
    pub points: Vec<Point>,
    triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub vertex: Vertex,
    pub color: Vec4,
    pub weights: Weights,
    /// Where it lies in a light map.
    pub second_uv: Vec2,
}

impl Point {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        let vertex = Vertex { position, normal, uv };
        Self { vertex, color: Vec4::ONE, weights: Weights::default(), second_uv: Vec2::ZERO }
    }
}

/// A grid of `rows` by `columns` points.
pub fn grid(rows: u32, columns: u32, point: impl Fn(u32, u32) -> Point) -> MeshBuilder {
    let points = (0..rows * columns).map(|index| point(index / columns, index % columns));
    let firsts = (0..(rows - 1) * columns).filter(|index| (index + 1) % columns != 0);
    let pair = |at| [[at, at + 1, at + columns], [at + 1, at + columns + 1, at + columns]];
    MeshBuilder { points: points.collect(), triangles: firsts.flat_map(pair).collect() }
}

/// A flat triangle that faces away from `inside`.
pub fn facet([a, b, c]: [Vec3; 3], inside: Vec3) -> MeshBuilder {
    let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
    let outward = normal * normal.dot(a - inside).signum();
    let points = [a, b, c].map(|corner| Point::new(corner, outward, Vec2::ZERO));
    MeshBuilder { points: points.into(), triangles: vec![[0, 1, 2]] }
}

/// Centred on the origin.
pub fn block(x: f32, y: f32, z: f32) -> MeshBuilder {
    let side = |index: usize| {
        let [right, down, out] = [0, 1, 2].map(|step| Vec3::AXES[(index + step) % 3]);
        let out = if index < 3 { out } else { -out };
        grid(2, 2, |row, column| {
            let corner = out / 2.0 + right * (column as f32 - 0.5) + down * (row as f32 - 0.5);
            Point::new(corner * vec3(x, y, z), out, Vec2::ZERO)
        })
    };
    join((0..6).map(side))
}

/// What a profile of radii and heights, from the top down, sweeps about y. It has a crease at
/// each of them. Its u is the share of the turn, and its v the depth.
pub fn lathe(profile: &[[f32; 2]], segments: u32) -> MeshBuilder {
    join(profile.windows(2).map(|ends| {
        let [top, bottom] = [ends[0], ends[1]].map(Vec2::from);
        let out = (bottom - top).perp().normalize();
        revolve(2, segments, |row| ([top, bottom][row as usize], out))
    }))
}

pub fn ball(radius: f32, segments: u32) -> MeshBuilder {
    let bands = segments / 2;
    revolve(bands + 1, segments, |row| {
        let (sin, cos) = (PI * row as f32 / bands as f32).sin_cos();
        let out = vec2(if row == bands { 0.0 } else { sin }, cos);
        (out * radius, out)
    })
}

/// About y, and `thickness` through.
pub fn torus(radius: f32, thickness: f32, segments: u32) -> MeshBuilder {
    revolve(7, segments, |row| {
        let out = Vec2::from_angle(TAU * (row % 6) as f32 / 6.0);
        (Vec2::X * radius + out * thickness / 2.0, out)
    })
}

/// With flat ends, of these two radii.
pub fn rod(from: Vec3, to: Vec3, [first, last]: [f32; 2], segments: u32) -> MeshBuilder {
    let (along, length) = (to - from).normalize_and_length();
    let mut profile = vec![[0.0, length], [last, length], [first, 0.0], [0.0, 0.0]];
    profile.dedup();
    let turn = Quat::from_rotation_arc(Vec3::Y, along);
    lathe(&profile, segments).moved(Affine3A::from_rotation_translation(turn, from))
}

/// `outline` gives each row's radius and height, and its normal in the same plane.
fn revolve(rows: u32, segments: u32, outline: impl Fn(u32) -> (Vec2, Vec2)) -> MeshBuilder {
    grid(rows, segments + 1, |row, column| {
        let (sin, cos) = (TAU * (column % segments) as f32 / segments as f32).sin_cos();
        let turned = |it: Vec2| vec3(it.x * cos, it.y, it.x * sin);
        let (place, out) = outline(row);
        let uv = vec2(column as f32 / segments as f32, -place.y);
        Point::new(turned(place), turned(out), uv)
    })
}

pub fn join(parts: impl IntoIterator<Item = MeshBuilder>) -> MeshBuilder {
    let mut all = MeshBuilder::default();
    for part in parts {
        let first = all.points.len() as u32;
        all.triangles.extend(part.triangles.iter().map(|ends| ends.map(|end| first + end)));
        all.points.extend(part.points);
    }
    all
}

impl MeshBuilder {
    pub fn with(mut self, change: impl FnMut(&mut Point)) -> Self {
        self.points.iter_mut().for_each(change);
        self
    }

    pub fn moved(self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        self.with(|Point { vertex, .. }| {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize();
        })
    }

    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_translation(vec3(x, y, z)))
    }

    pub fn turned(self, axis: Vec3, angle: f32) -> Self {
        self.moved(Affine3A::from_axis_angle(axis, angle))
    }

    /// With its y along z, so that a ring or a disc faces that way.
    pub fn upright(self) -> Self {
        self.turned(Vec3::X, PI / 2.0)
    }

    pub fn scaled(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_scale(vec3(x, y, z)))
    }

    /// With its mirror image in x.
    pub fn paired(self) -> Self {
        join([self.clone().scaled(-1.0, 1.0, 1.0), self])
    }

    /// In the colour `0xRRGGBB`.
    pub fn painted(self, color: u32) -> Self {
        self.with(|point| point.color = rgb(color).extend(1.0))
    }

    /// It has colours, weights and second coordinates only if some differ from the usual.
    pub fn mesh(self) -> Mesh {
        let vertices: Vec<_> = self.points.iter().map(|point| point.vertex).collect();
        let outward = |[a, b, c]: [u32; 3]| {
            let [first, second, third] = [a, b, c].map(|end| vertices[end as usize]);
            let face = (second.position - first.position).cross(third.position - first.position);
            let agreement = face.dot(first.normal + second.normal + third.normal);
            (agreement != 0.0).then_some(if agreement > 0.0 { [a, b, c] } else { [a, c, b] })
        };
        let triangles = self.triangles.into_iter().filter_map(outward).collect();
        let mut mesh = Mesh::new(vertices, triangles);
        if self.points.iter().any(|point| point.color != Vec4::ONE) {
            mesh = mesh.with_colors(self.points.iter().map(|point| point.color).collect());
        }
        if self.points.iter().any(|point| point.weights != Weights::default()) {
            mesh = mesh.with_weights(self.points.iter().map(|point| point.weights).collect());
        }
        if self.points.iter().any(|point| point.second_uv != Vec2::ZERO) {
            mesh = mesh.with_more_uvs(self.points.iter().map(|point| point.second_uv).collect());
        }
        mesh
    }
}
