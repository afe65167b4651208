//! The room's six sides, and the board that targets are made of.

use glam::{Vec2, Vec3};

use crate::physics::Room;
use crate::raster::{Mesh, shapes};

/// The floor, the ceiling and the four walls, facing inward. Each of the three has a number of
/// metres after which its texture repeats.
pub fn room(room: &Room, [floor, ceiling, walls]: [f32; 3]) -> [Mesh; 6] {
    let (low, high) = (room.min, room.max);
    // The corners of the plan, clockwise from above.
    let plan = [(low.x, high.z), (high.x, high.z), (high.x, low.z), (low.x, low.z)];
    let [bottom, top] = [low.y, high.y].map(|y| plan.map(|(x, z)| Vec3::new(x, y, z)));
    // The texture runs on round the corners, and meets the floor at the same line in any room.
    let mut uv = Vec2::new(0.0, 1.5 - (high.y - low.y) / walls);
    let mut wall = |left: usize, right: usize| {
        let mesh = side([top[left], top[right], bottom[left], bottom[right]], uv, walls);
        uv.x = (uv.x + top[left].distance(top[right]) / walls).fract();
        mesh
    };
    [
        side([bottom[0], bottom[1], bottom[3], bottom[2]], Vec2::ZERO, floor),
        side([top[3], top[2], top[0], top[1]], Vec2::new(-0.15, 0.0), ceiling),
        wall(0, 1),
        wall(1, 2),
        wall(2, 3),
        wall(3, 0),
    ]
}

fn side(corners: [Vec3; 4], first_uv: Vec2, repeat: f32) -> Mesh {
    let size = Vec2::new(corners[0].distance(corners[1]), corners[0].distance(corners[2]));
    shapes::quad(corners, first_uv, first_uv + size / repeat)
}

/// The unit square in x and y. Each side has its own normal, and shows its texture unmirrored.
pub fn board() -> Mesh {
    joined([(Vec3::X, Vec3::ZERO), (Vec3::ZERO, Vec3::X)].map(|(left, right)| {
        shapes::quad([left + Vec3::Y, right + Vec3::Y, left, right], Vec2::ZERO, Vec2::ONE)
    }))
}

pub fn joined(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for part in parts {
        let first = vertices.len() as u32;
        triangles.extend(part.triangles().iter().map(|ends| ends.map(|end| first + end)));
        vertices.extend_from_slice(part.vertices());
    }
    Mesh::new(vertices, triangles)
}
