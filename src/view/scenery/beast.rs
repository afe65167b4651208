//! The creature: a stout lizard on two legs that is mostly jaws. It stands on the origin, facing +z.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3, vec3};

use super::mesh_builder::{MeshBuilder, Point, ball, grid, join, rod};
use crate::import::model::{Joint, Model, Node, Part, Placement};
use crate::raster::{Material, Mesh, Weights};
use crate::textures::brush::{ramp, rgb};
use Bone::*;

/// The model's nodes and joints. The right leg's three follow the left's.
#[derive(Clone, Copy, Debug)]
pub enum Bone {
    Hips,
    Chest,
    Head,
    Jaw,
    Tail,
    TailEnd,
    Thigh,
    Shin,
    Foot,
}

impl Bone {
    /// What takes a bone of the left leg to that of the right.
    pub const OTHER_LEG: usize = 3;
}

/// Each bone's parent, and where it turns.
const SKELETON: [(Option<usize>, [f32; 3]); 12] = [
    (None, [0.0, 0.66, -0.08]),
    (Some(0), [0.0, 0.74, 0.14]),
    (Some(1), [0.0, 0.92, 0.34]),
    (Some(2), [0.0, 0.86, 0.36]),
    (Some(0), [0.0, 0.66, -0.35]),
    (Some(4), [0.0, 0.68, -0.72]),
    (Some(0), [-0.3, 0.64, -0.06]),
    (Some(6), [-0.32, 0.4, 0.1]),
    (Some(7), [-0.32, 0.13, -0.07]),
    (Some(0), [0.3, 0.64, -0.06]),
    (Some(9), [0.32, 0.4, 0.1]),
    (Some(10), [0.32, 0.13, -0.07]),
];

const SKIN: u32 = 0x8446b8;
const STRIPE: u32 = 0x4c2880;
const BELLY: u32 = 0xf0cc94;
const MOUTH: u32 = 0xa01830;
const IVORY: u32 = 0xfff8e4;
const CREST: u32 = 0xff8a24;
const SEGMENTS: u32 = 12;

/// A cut across a limb: its y and z, its half width and half depth, the two bones that share it, and
/// the colours of its upper and lower sides.
type Section = ([f32; 4], [Bone; 2], [u32; 2]);

const BODY: [Section; 15] = [
    ([0.8, -1.2, 0.0, 0.0], [TailEnd; 2], [CREST; 2]),
    ([0.72, -0.98, 0.05, 0.055], [TailEnd; 2], [STRIPE, BELLY]),
    ([0.68, -0.75, 0.09, 0.1], [Tail, TailEnd], [SKIN, BELLY]),
    ([0.66, -0.55, 0.15, 0.16], [Tail; 2], [STRIPE, BELLY]),
    ([0.66, -0.36, 0.24, 0.25], [Hips, Tail], [SKIN, BELLY]),
    ([0.66, -0.2, 0.31, 0.31], [Hips; 2], [STRIPE, BELLY]),
    ([0.67, -0.03, 0.34, 0.34], [Hips; 2], [SKIN, BELLY]),
    ([0.73, 0.13, 0.33, 0.33], [Hips, Chest], [STRIPE, BELLY]),
    ([0.85, 0.27, 0.28, 0.27], [Chest; 2], [SKIN, BELLY]),
    ([0.97, 0.38, 0.29, 0.22], [Chest, Head], [SKIN, BELLY]),
    ([1.02, 0.53, 0.34, 0.19], [Head; 2], [SKIN, MOUTH]),
    ([1.01, 0.7, 0.31, 0.14], [Head; 2], [SKIN, MOUTH]),
    ([0.99, 0.88, 0.24, 0.11], [Head; 2], [SKIN, MOUTH]),
    ([0.98, 0.99, 0.15, 0.08], [Head; 2], [SKIN, SKIN]),
    ([0.97, 1.03, 0.0, 0.0], [Head; 2], [STRIPE; 2]),
];

const LOWER_JAW: [Section; 6] = [
    ([0.78, 0.22, 0.0, 0.0], [Chest; 2], [BELLY; 2]),
    ([0.78, 0.34, 0.24, 0.14], [Chest, Jaw], [MOUTH, BELLY]),
    ([0.79, 0.53, 0.3, 0.11], [Jaw; 2], [MOUTH, BELLY]),
    ([0.8, 0.72, 0.27, 0.08], [Jaw; 2], [MOUTH, BELLY]),
    ([0.81, 0.9, 0.18, 0.06], [Jaw; 2], [MOUTH, BELLY]),
    ([0.82, 0.97, 0.0, 0.0], [Jaw; 2], [BELLY; 2]),
];

const LEG: [Section; 9] = [
    ([0.86, -0.14, 0.0, 0.0], [Hips; 2], [SKIN; 2]),
    ([0.76, -0.11, 0.11, 0.16], [Hips, Thigh], [SKIN; 2]),
    ([0.58, -0.02, 0.14, 0.2], [Thigh; 2], [SKIN; 2]),
    ([0.4, 0.07, 0.1, 0.12], [Thigh, Shin], [STRIPE; 2]),
    ([0.27, 0.0, 0.07, 0.08], [Shin; 2], [SKIN; 2]),
    ([0.13, -0.07, 0.065, 0.07], [Shin, Foot], [STRIPE; 2]),
    ([0.06, 0.04, 0.1, 0.06], [Foot; 2], [STRIPE; 2]),
    ([0.05, 0.18, 0.13, 0.05], [Foot; 2], [STRIPE; 2]),
    ([0.04, 0.23, 0.0, 0.0], [Foot; 2], [STRIPE; 2]),
];

/// Its parts are its body and then its eyes, which are white so that a tint shows its mood.
pub fn beast(hide: Arc<Material>, shining: Arc<Material>) -> Model {
    let place = |bone: usize| Vec3::from(SKELETON[bone].1).as_dvec3();
    let node = |(bone, &(parent, _)): (usize, &(Option<usize>, _))| {
        let translation = place(bone) - parent.map_or(DVec3::ZERO, place);
        Node { parent, rest: Placement::at(translation), ..Node::default() }
    };
    let joint = |node| Joint { node, inverse_bind: DAffine3::from_translation(-place(node)) };
    let eyes = bound_to(ball(0.085, 8).at(0.2, 1.14, 0.66).paired(), Head);
    let body = join([limb(&BODY), limb(&LOWER_JAW), legs(), teeth(), details()]);
    let part = |mesh: Mesh, material| Part { mesh: mesh.into(), material, node: 0, skin: Some(0) };
    let parts = vec![part(body.mesh(), hide), part(eyes.mesh(), shining)];
    let nodes = SKELETON.iter().enumerate().map(node).collect();
    let skin = (0..SKELETON.len()).map(joint).collect();
    Model::new(nodes, parts, vec![skin], Vec::new()).expect("the creature is tested")
}

/// A skin over sections that lie square to the line through them.
fn limb(sections: &[Section]) -> MeshBuilder {
    let neighbours = |row: usize| [row.saturating_sub(1), (row + 1).min(sections.len() - 1)];
    let middle = |row: usize| vec3(0.0, sections[row].0[0], sections[row].0[1]);
    let along = |row: usize| middle(neighbours(row)[1]) - middle(neighbours(row)[0]);
    let skin = |row: usize, angle: f32| {
        let ([.., width, depth], up) = (sections[row].0, along(row).cross(Vec3::X).normalize());
        middle(row) + Vec3::X * width * angle.sin() + up * depth * angle.cos()
    };
    grid(sections.len() as u32, SEGMENTS + 1, |row, column| {
        let (row, angle) = (row as usize, TAU * (column % SEGMENTS) as f32 / SEGMENTS as f32);
        let ([before, after], (_, bones, [upper, lower])) = (neighbours(row), sections[row]);
        let round = skin(row, angle + 0.1) - skin(row, angle - 0.1);
        let end = if row == 0 { -along(row) } else { along(row) };
        let normal = (skin(after, angle) - skin(before, angle)).cross(round);
        Point {
            color: rgb(upper).lerp(rgb(lower), ramp(0.0, -0.7, angle.cos())).extend(1.0),
            weights: weights_of(bones),
            ..Point::new(skin(row, angle), normal.normalize_or(end.normalize()), Vec2::ZERO)
        }
    })
}

fn weights_of([first, second]: [Bone; 2]) -> Weights {
    Weights { joints: [first as u16, second as u16, 0, 0], shares: [0.5, 0.5, 0.0, 0.0] }
}

fn bound_to(builder: MeshBuilder, bone: Bone) -> MeshBuilder {
    builder.with(|point| point.weights = weights_of([bone; 2]))
}

fn spike(from: Vec3, way: Vec3, radius: f32, color: u32) -> MeshBuilder {
    rod(from, from + way, [radius, 0.0], 4).painted(color)
}

fn legs() -> MeshBuilder {
    let claw = |x: f32| spike(vec3(x, 0.05, 0.17), vec3(0.4 * x, -0.04, 0.16), 0.04, IVORY);
    let leg = join([limb(&LEG), bound_to(join([-0.085, 0.0, 0.085].map(claw)), Foot)]);
    let right = leg.clone().at(0.32, 0.0, 0.0).with(|point| {
        let own = point.weights.joints.iter_mut().filter(|joint| **joint >= Thigh as u16);
        own.for_each(|joint| *joint += Bone::OTHER_LEG as u16);
    });
    join([leg.at(-0.32, 0.0, 0.0), right])
}

fn teeth() -> MeshBuilder {
    let row = |places: [[f32; 2]; 4], y: f32, length: f32, bone| {
        let teeth = places.map(|[x, z]| spike(vec3(x, y, z), Vec3::Y * length, 0.038, IVORY));
        bound_to(join(teeth).paired(), bone)
    };
    join([
        row([[0.28, 0.62], [0.25, 0.75], [0.19, 0.87], [0.08, 0.96]], 0.95, -0.16, Head),
        row([[0.24, 0.57], [0.22, 0.69], [0.17, 0.81], [0.1, 0.89]], 0.82, 0.12, Jaw),
    ])
}

/// The crest, the face and two small arms.
fn details() -> MeshBuilder {
    let plate = |&([y, z, _, depth], bones, _): &Section| {
        let foot = vec3(0.0, y + 0.85 * depth, z - 0.03);
        let plate = spike(foot, vec3(0.0, 0.1 + 0.42 * depth, -0.09), 0.09, CREST);
        plate.scaled(0.45, 1.0, 1.0).with(|point| point.weights = weights_of(bones))
    };
    let brow = ball(0.05, 8).scaled(2.6, 0.8, 1.7).turned(Vec3::Z, 0.35);
    let face = join([
        ball(0.04, 6).scaled(0.6, 1.4, 1.0).at(0.215, 1.14, 0.72).painted(0x100810),
        brow.at(0.2, 1.21, 0.66).painted(STRIPE),
        ball(0.028, 6).at(0.075, 1.06, 0.95).painted(0x201028),
        spike(vec3(0.22, 1.14, 0.48), vec3(0.14, 0.24, -0.16), 0.07, IVORY),
    ]);
    let arm = join([
        rod(vec3(0.22, 0.66, 0.25), vec3(0.27, 0.53, 0.42), [0.065, 0.04], 6).painted(SKIN),
        spike(vec3(0.27, 0.54, 0.41), vec3(-0.02, -0.08, 0.1), 0.04, IVORY),
    ]);
    let crest = join(BODY[1..10].iter().map(plate));
    join([crest, bound_to(face.paired(), Head), bound_to(arm.paired(), Chest)])
}
