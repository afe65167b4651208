//! The meshes of a world's shapes. Textures keep their size on them, and run on from one to the next.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles, vec2};

use super::mesh_builder::{MeshBuilder, Point, ball, grid, lathe};
use crate::physics::{self, Room, Shape};
use crate::raster::Mesh;

/// The segments of a round shape: the fewest, and more from each size in pixels on.
const FEWEST_SEGMENTS: u32 = 10;
const DETAIL: [(u32, f32); 2] = [(20, 50.0), (40, 220.0)];

/// A flat side. Its front is where `across × down` points.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub corner: Vec3,
    pub across: Vec3,
    pub down: Vec3,
    /// It is only the triangle of `corner` and its two neighbours.
    pub is_half: bool,
}

impl Face {
    fn new(corner: Vec3, across: Vec3, down: Vec3) -> Self {
        Self { corner, across, down, is_half: false }
    }

    /// The sides of a shape that has only flat ones, or else none.
    pub fn all(shape: Shape, place: Affine3A) -> Vec<Self> {
        let faces = match shape {
            Shape::Box { size } => Self::of_box(size).into(),
            Shape::Ramp { size } => {
                let ([.., back, _, bottom], low) = (Self::of_box(size), -size / 2.0);
                let (x, y, z) = (Vec3::X * size, Vec3::Y * size, Vec3::Z * size);
                let half = |face| Self { is_half: true, ..face };
                let sides = [Self::new(low + z, y, -z), Self::new(low + z + x, -z, y)].map(half);
                vec![Self::new(low + y + z, x, -y - z), back, bottom, sides[0], sides[1]]
            }
            Shape::Rectangle { width, height } => {
                vec![Self::new(height, width, -height), Self::new(height + width, -width, -height)]
            }
            _ => Vec::new(),
        };
        faces.into_iter().map(|face| face.moved(place)).collect()
    }

    /// Those that face -z, +x, -x and +z, the top and the bottom.
    fn of_box(size: Vec3) -> [Self; 6] {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        [(x, -y), (z, -y), (-z, -y), (-x, -y), (x, -z), (x, z)].map(|(across, down)| {
            Self::new((across.cross(down) - across - down) * size / 2.0, across * size, down * size)
        })
    }

    /// The four walls, the ceiling and the floor, facing inward.
    pub fn of_room(room: &Room) -> [Self; 6] {
        Self::of_box(room.max - room.min).map(|Self { corner, across, down, .. }| {
            Self::new(room.min.midpoint(room.max) + corner + across, -across, down)
        })
    }

    pub fn moved(self, place: Affine3A) -> Self {
        let [across, down] = [self.across, self.down].map(|side| place.transform_vector3(side));
        Self { corner: place.transform_point3(self.corner), across, down, ..self }
    }

    /// The reverse of [`at`](Self::at), for a point in its plane.
    pub fn shares_of(self, point: Vec3) -> Vec2 {
        let (offset, area) = (point - self.corner, self.across.cross(self.down));
        vec2(offset.cross(self.down).dot(area), self.across.cross(offset).dot(area))
            / area.length_squared()
    }

    pub fn normal(self) -> Vec3 {
        self.across.cross(self.down).normalize_or(Vec3::Y)
    }

    /// The point at these shares of its sides.
    pub fn at(self, shares: Vec2) -> Vec3 {
        self.corner + self.across * shares.x + self.down * shares.y
    }

    /// `uv` gives the texture coordinates at shares of its sides.
    pub fn builder(self, uv: impl Fn(Vec2) -> Vec2) -> MeshBuilder {
        grid(2, 2, |row, column| {
            // Half a face folds its last corner onto its second.
            let shares =
                vec2(column as f32, if self.is_half && column == 1 { 0.0 } else { row as f32 });
            Point::new(self.at(shares), self.normal(), uv(shares))
        })
    }

    /// Its mesh, with an upright texture that repeats after so many metres or fits it once. One
    /// that repeats meets the height `floor` half way down, as on the room's walls.
    pub fn textured(self, repeat: Option<f32>, floor: f32) -> MeshBuilder {
        let Some(repeat) = repeat else { return self.builder(|shares| shares) };
        let normal = self.normal();
        let right = if normal.y.abs() < 0.99 { normal.cross(Vec3::Y) } else { self.across };
        let axes = Mat3::from_cols(right.normalize(), normal.cross(right).normalize(), normal);
        let uv = |shares| {
            (axes.transpose() * (self.at(shares) - Vec3::Y * floor)).xy() / repeat + vec2(0.0, 0.5)
        };
        let whole = uv(Vec2::splat(0.5)).floor();
        self.builder(|shares| uv(shares) - whole)
    }
}

/// The meshes of cylinders, pillars and spheres. Those of about one size share a mesh, which they
/// stretch by up to a tenth, so that no level has very many.
#[derive(Default)]
pub struct CurvedMeshes(HashMap<[u32; 3], Arc<Mesh>>);

impl CurvedMeshes {
    /// A mesh, and what takes it to `shape`, if that is round.
    pub fn get(&mut self, shape: Shape, repeat: Option<f32>) -> Option<(Arc<Mesh>, Affine3A)> {
        let near = |length: f32| ((4.0 * length.log2()).round() / 4.0).exp2();
        let (radius, height, foot) = match shape {
            Shape::Cylinder { radius, height } => (radius, Some(height), -height / 2.0),
            Shape::Pillar { radius, height } => (radius, Some(height), 0.0),
            Shape::Sphere { radius } => (radius, None, 0.0),
            _ => return None,
        };
        let key =
            [Some(near(radius)), height.map(near), repeat].map(|it| it.map_or(0, f32::to_bits));
        let mesh = self.0.entry(key).or_insert_with(|| match height {
            Some(height) => {
                detailed(|segments| cylinder(near(radius), near(height), repeat, segments))
            }
            None => detailed(|segments| sphere(near(radius), repeat, segments)),
        });
        let [wide, high] = [radius, height.unwrap_or(radius)].map(|length| length / near(length));
        let stretch = Affine3A::from_scale(Vec3::new(wide, high, wide));
        Some((mesh.clone(), Affine3A::from_translation(Vec3::Y * foot) * stretch))
    }
}

/// A mesh with levels of detail, which have fewer segments where it is seen small.
fn detailed(builder: impl Fn(u32) -> MeshBuilder) -> Arc<Mesh> {
    let finer = |coarser, (segments, pixels)| {
        builder(segments).mesh().with_coarser(Arc::new(coarser), pixels)
    };
    Arc::new(DETAIL.into_iter().fold(builder(FEWEST_SEGMENTS).mesh(), finer))
}

/// How often a texture goes round, which is a whole number so that it has no seam.
fn laps(radius: f32, repeat: Option<f32>) -> f32 {
    repeat.map_or(4.0, |repeat| (TAU * radius / repeat).round().max(1.0))
}

fn cylinder(radius: f32, height: f32, repeat: Option<f32>, segments: u32) -> MeshBuilder {
    let profile = [[0.0, height], [radius, height], [radius, 0.0], [0.0, 0.0]];
    lathe(&profile, segments).with(|Point { vertex, .. }| {
        vertex.uv = match (vertex.normal.y == 0.0, repeat) {
            (true, Some(metres)) => vertex.uv * vec2(laps(radius, repeat), metres.recip()) + 0.5,
            (true, None) => vertex.uv * vec2(laps(radius, repeat), height.recip()),
            (false, _) => vertex.position.xz() / repeat.unwrap_or(2.0 * radius) + 0.5,
        };
    })
}

fn sphere(radius: f32, repeat: Option<f32>, segments: u32) -> MeshBuilder {
    ball(radius, segments).with(|Point { vertex, .. }| {
        let down = vertex.normal.y.clamp(-1.0, 1.0).acos() / PI;
        vertex.uv = vec2(vertex.uv.x, down / 2.0) * laps(radius, repeat);
    })
}

/// Both sides of the triangles of a solid whose model is missing.
pub fn collision_faces(mesh: &physics::Mesh) -> impl Iterator<Item = Face> {
    mesh.triangles.iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(|end| mesh.vertices[end as usize]);
        [(b, c), (c, b)].map(|(b, c)| Face { is_half: true, ..Face::new(a, b - a, c - a) })
    })
}
