//! The meshes that only the better qualities have.

use glam::{UVec2, Vec2, Vec3};

use super::meshes::joined;
use crate::physics::Room;
use crate::raster::{Mesh, Vertex, shapes};
use crate::textures::brush::random;
use crate::textures::steel_room::LAMP_RAIL;

/// A broken board has twice the square of this many pieces.
const CRACKS: u32 = 4;
/// How far a rail stands off its wall, which is enough for the depth buffer.
const RAIL_DEPTH: f32 = 0.01;
const MAX_RAILS: usize = 64;

/// The parts of a wall, one of [`super::meshes::room`]'s, where its texture has a rail of lamps.
pub fn lamp_rails(wall: &Mesh) -> Mesh {
    let [top_left, top_right, bottom_left, bottom_right] =
        [0, 1, 2, 3].map(|at| wall.vertices()[at]);
    let (top, bottom) = (top_left.uv.y, bottom_left.uv.y);
    let rail = |repeat: i32| {
        let [upper, lower] = LAMP_RAIL.map(|v| (repeat as f32 + v).clamp(top, bottom));
        let row = |v: f32| {
            let lift = wall.vertices()[0].normal * RAIL_DEPTH;
            let down =
                |a: Vertex, b: Vertex| a.position.lerp(b.position, (v - top) / (bottom - top));
            [down(top_left, bottom_left) + lift, down(top_right, bottom_right) + lift]
        };
        let ([a, b], [c, d]) = (row(upper), row(lower));
        let uv = [Vec2::new(top_left.uv.x, upper), Vec2::new(top_right.uv.x, lower)];
        (lower > upper).then(|| shapes::quad([a, b, c, d], uv[0], uv[1]))
    };
    joined((top.floor() as i32..=bottom as i32).rev().take(MAX_RAILS).filter_map(rail))
}

/// Bars along the twelve edges of a room, which show where its unseen walls are.
pub fn cage(room: &Room, thickness: f32) -> Mesh {
    let size = room.max - room.min;
    let bars = (0..3).flat_map(|axis| {
        let [along, first, second] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        [Vec3::ZERO, first, second, first + second].map(|corner| {
            let middle = room.min + size * (corner + along / 2.0);
            block(middle, [along * (size + thickness), first * thickness, second * thickness])
        })
    });
    joined(bars)
}

/// A frame round the rectangle that has these sides.
pub fn rim(width: Vec3, height: Vec3, thickness: f32) -> Mesh {
    let depth = width.cross(height).normalize_or_zero() * thickness;
    let bars = [(width, height), (height, width)].into_iter().flat_map(|(along, across)| {
        let [length, breadth] = [along, across].map(|side| side.normalize_or_zero() * thickness);
        [Vec3::ZERO, across].map(|side| block(side + along / 2.0, [along + length, breadth, depth]))
    });
    joined(bars)
}

/// The pieces of [`super::meshes::board`]: each about its own centre, and where that is.
pub fn shards() -> Vec<(Mesh, Vec3)> {
    let point = |corner: UVec2| {
        let is_inner = corner.cmpgt(UVec2::ZERO) & corner.cmplt(UVec2::splat(CRACKS));
        let jitter = 0.6 * (Vec2::new(random(corner, 400), random(corner, 401)) - 0.5);
        (corner.as_vec2() + Vec2::select(is_inner, jitter, Vec2::ZERO)) / CRACKS as f32
    };
    let pair = |index: u32| {
        let cell = UVec2::new(index % CRACKS, index / CRACKS);
        let mut corners = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|it| point(cell + it));
        corners.rotate_left(usize::from(random(cell, 402) < 0.5));
        let [a, b, c, d] = corners;
        [shard([a, b, c]), shard([a, c, d])]
    };
    (0..CRACKS * CRACKS).flat_map(pair).collect()
}

fn shard(corners: [Vec2; 3]) -> (Mesh, Vec3) {
    let centre = corners.iter().sum::<Vec2>() / 3.0;
    let side = |facing: f32| {
        corners.map(|corner| Vertex {
            position: (corner - centre).extend(0.0),
            normal: Vec3::Z * facing,
            uv: Vec2::new(0.5 + facing * (0.5 - corner.x), 1.0 - corner.y),
        })
    };
    (Mesh::new([side(1.0), side(-1.0)].concat(), vec![[0, 1, 2], [3, 5, 4]]), centre.extend(0.0))
}

/// A box from its middle and its three edges.
fn block(middle: Vec3, mut edges: [Vec3; 3]) -> Mesh {
    edges[2] *= edges[0].cross(edges[1]).dot(edges[2]).signum();
    let sides = (0..3).flat_map(|axis| {
        let [right, down, out] = [0, 1, 2].map(|step| edges[(axis + step) % 3] / 2.0);
        [(right, out), (-right, -out)].map(|(right, out)| {
            let corners = [-right - down, right - down, down - right, right + down];
            shapes::quad(corners.map(|corner| middle + out + corner), Vec2::ZERO, Vec2::ONE)
        })
    });
    joined(sides)
}
