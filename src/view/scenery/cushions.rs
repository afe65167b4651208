//! The marks that tell what a solid does to a round: shining edges, a pivot, the bars of a fence.

use glam::{Affine3A, Mat3, Vec3};

use super::mesh_builder::{MeshBuilder, block, join, rod, torus};
use super::solids::Face;
use crate::physics::{Bounds, Mesh, Piece, Shape, Turn};

const LIVELY: u32 = 0x9cff5a;
const TURNABLE: u32 = 0xffa81f;
const FENCE: u32 = 0x70c8f0;
const EDGE: f32 = 0.05;
const BAR: f32 = 0.025;
/// The metres between the bars of a fence, unless it is too large to have so many.
const BAR_SPACING: f32 = 0.35;
const MAX_BARS: f32 = 12.0;

/// The shining edges of a lively cushion. A model shows those of the box round it.
pub fn lively_edges(shape: Shape, meshes: &[Mesh]) -> MeshBuilder {
    let Shape::Mesh { .. } = shape else { return edges(shape).painted(LIVELY) };
    let bounds = Piece::of(shape, Turn::default(), meshes).into_iter().map(|piece| piece.bounds);
    let Some(Bounds { min, max }) = bounds.reduce(Bounds::union) else { return join([]) };
    let place = Affine3A::from_translation(min.midpoint(max));
    edges(Shape::Box { size: max - min }).moved(place).painted(LIVELY)
}

/// An axle through a cushion that the player turns, in the colour of a switch.
pub fn axle(shape: Shape, turn: Turn, axis: Vec3) -> MeshBuilder {
    let axis = axis.normalize();
    let Bounds { min, max } = Piece::of(shape, turn, &[])[0].bounds;
    let (low, high) = ((min * axis).min(max * axis), (min * axis).max(max * axis));
    let cap = |along: f32, outward: f32| {
        let at = |beyond: f32| axis * (along + outward * beyond);
        join([rod(at(0.0), at(0.08), [0.22; 2], 12), rod(at(0.08), at(0.3), [0.1, 0.03], 8)])
    };
    join([cap(low.element_sum(), -1.0), cap(high.element_sum(), 1.0)]).painted(TURNABLE)
}

/// Level bars round a box, with a post at each corner. Any other shape shows its edges.
pub fn fence(shape: Shape) -> MeshBuilder {
    let Shape::Box { size } = shape else { return edges(shape).painted(FENCE) };
    let gaps = (size.y / BAR_SPACING).ceil().min(MAX_BARS);
    // A thin fence needs only one row of bars.
    let half = size.map(|side| if side < 0.5 { 0.0 } else { side / 2.0 });
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, z)| half * Vec3::new(x, 0.0, z));
    let is_thin = half.x == 0.0 || half.z == 0.0;
    let sides = if is_thin { &[(0, 2), (2, 0)][..] } else { &[(0, 1), (1, 2), (2, 3), (3, 0)] };
    let posts = sides.iter().map(|&(at, _)| {
        block(2.0 * BAR, size.y, 2.0 * BAR).moved(Affine3A::from_translation(corners[at]))
    });
    let bars = (1..=gaps as u32).flat_map(|row| {
        let lift = Vec3::Y * size.y * (row as f32 / gaps - 0.5);
        let rails = sides.iter().take(if is_thin { 1 } else { 4 });
        rails.filter_map(move |&(from, to)| bar(corners[from] + lift, corners[to] + lift, BAR))
    });
    join(posts.chain(bars)).painted(FENCE)
}

fn edges(shape: Shape) -> MeshBuilder {
    let ring = |radius: f32, y: f32| torus(radius, EDGE, 24).at(0.0, y, 0.0);
    match shape {
        Shape::Cylinder { radius, height } => join([-0.5, 0.5].map(|y| ring(radius, y * height))),
        Shape::Pillar { radius, height } => join([0.0, height].map(|y| ring(radius, y))),
        Shape::Sphere { radius } => ring(radius, 0.0),
        _ => {
            let mut ends: Vec<[Vec3; 2]> = Vec::new();
            for Face { corner, across, down, is_half } in Face::all(shape, Affine3A::IDENTITY) {
                let far = if is_half { corner + down } else { corner + across + down };
                let outline = [corner, corner + across, far, corner + down, corner];
                for pair in outline.windows(2) {
                    let middle = pair[0].midpoint(pair[1]);
                    if !ends.iter().any(|[from, to]| from.midpoint(*to).distance(middle) < 1e-3) {
                        ends.push([pair[0], pair[1]]);
                    }
                }
            }
            join(ends.into_iter().filter_map(|[from, to]| bar(from, to, EDGE)))
        }
    }
}

/// Square in section. `None` if it would have no length.
fn bar(from: Vec3, to: Vec3, thickness: f32) -> Option<MeshBuilder> {
    let along = (to - from).try_normalize()?;
    let (side, up) = along.any_orthonormal_pair();
    let place =
        Affine3A::from_mat3_translation(Mat3::from_cols(side, up, along), from.midpoint(to));
    Some(block(thickness, thickness, from.distance(to) + thickness).moved(place))
}
