//! The `skinned` scene: a shoal of octopuses that share one mesh, each in a pose of its own.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, vec2, vec3};

use super::{room, textures};
use crate::raster::{Instance, Lighting, Mesh, Scene, Vertex, Weights, shapes};

const OCTOPUSES: usize = 48;
const ARMS: usize = 8;
/// Joint 0 is the head's, and then come each arm's from its root to its tip.
const ARM_JOINTS: usize = 5;
const ARM_LENGTH: f32 = 1.0;
/// The bands along an arm, and the faces round it.
const BANDS: u32 = 24;
const FACES: u32 = 10;

pub fn scene() -> Scene {
    let mesh = Arc::new(octopus());
    let skin = Arc::new(room::material(textures::skin(), Lighting::PerPixel, 0.5, 40));
    let mut between = room::dice(3);
    let swimmer = |index: usize| {
        let (column, row, layer) = (index % 4, index / 4 % 4, index / 16);
        let home =
            vec3(column as f32 * 1.7 - 2.55, layer as f32 * 1.4 - 2.0, 1.7 - row as f32 * 2.0);
        let position = home + Vec3::from_array([(); 3].map(|()| between(-0.35, 0.35)));
        let turn =
            Quat::from_rotation_y(between(0.0, TAU)) * Quat::from_rotation_x(between(0.0, 0.6));
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(0.75), turn, position);
        Instance::new(mesh.clone(), skin.clone(), transform)
            .with_tint((room::hue(between(0.0, 1.0)) * 0.8 + 0.25).extend(1.0))
            .with_pose(Some(Arc::new([Affine3A::IDENTITY; 1 + ARMS * ARM_JOINTS])))
    };
    let mut instances: Vec<_> = (0..OCTOPUSES).map(swimmer).collect();
    instances.extend(room::paved_shell());
    Scene::default()
        .with_instances(instances)
        .with_lights(room::lights(0.33))
        .with_ambient(vec3(0.12, 0.2, 0.26))
}

/// A wave runs down each arm.
pub fn animate(scene: &mut Scene, progress: f32) {
    let poses = scene.instances.iter_mut().filter_map(|instance| instance.pose.as_mut());
    for (index, pose) in poses.enumerate() {
        for (arm, joints) in Arc::make_mut(pose)[1..].chunks_mut(ARM_JOINTS).enumerate() {
            let (outward, mut parent) = (outward(arm), Affine3A::IDENTITY);
            for (link, joint) in joints.iter_mut().enumerate() {
                let along = link as f32 / ARM_JOINTS as f32;
                let phase = 2.0 * progress + 0.37 * index as f32 + 0.06 * arm as f32 - 0.7 * along;
                let droop = if link == 0 { 0.75 } else { -0.1 } + 0.5 * room::around(phase).x;
                let pivot = spine(outward, along);
                parent = parent
                    * Affine3A::from_translation(pivot)
                    * Affine3A::from_axis_angle(Vec3::Y.cross(outward), droop)
                    * Affine3A::from_translation(-pivot);
                *joint = parent;
            }
        }
    }
}

/// A head, with its arms stretched out level.
fn octopus() -> Mesh {
    let (head, size) = (shapes::sphere(26), vec3(0.24, 0.32, 0.24));
    let upright = |vertex: &Vertex| {
        let normal = Quat::from_rotation_x(PI / 2.0) * vertex.normal;
        Vertex { position: normal * size + Vec3::Y * 0.2, normal: normal / size, uv: vertex.uv }
    };
    let mut vertices: Vec<_> = head.vertices().iter().map(upright).collect();
    let mut weights =
        vec![Weights { joints: [0; 4], shares: [1.0, 0.0, 0.0, 0.0] }; vertices.len()];
    let mut triangles = head.triangles().to_vec();
    for (arm, band, face) in (0..ARMS)
        .flat_map(|arm| (0..=BANDS).map(move |band| (arm, band)))
        .flat_map(|(arm, band)| (0..=FACES).map(move |face| (arm, band, face)))
    {
        let (here, next) = (vertices.len() as u32, vertices.len() as u32 + FACES + 1);
        if band < BANDS && face < FACES {
            triangles.extend([[here, here + 1, next], [here + 1, next + 1, next]]);
        }
        let (along, outward) = (band as f32 / BANDS as f32, outward(arm));
        let rim = room::around((face % FACES) as f32 / FACES as f32);
        let normal = Vec3::Y * rim.x + outward.cross(Vec3::Y) * rim.z;
        let position = spine(outward, along) + normal * (0.075 * libm::powf(1.0 - along, 0.7));
        let uv = vec2(along, face as f32 / FACES as f32 / 4.0);
        vertices.push(Vertex { position, normal, uv });
        weights.push(arm_weights(arm, along));
    }
    Mesh::new(vertices, triangles).with_weights(weights)
}

/// The four joints nearest to a point of an arm, with the shares of a cubic B-spline.
fn arm_weights(arm: usize, along: f32) -> Weights {
    let place = along * ARM_JOINTS as f32 + 0.5;
    let joints = [0, 1, 2, 3].map(|step| match (place as usize + step).saturating_sub(1) {
        0 => 0,
        link => (arm * ARM_JOINTS + link.min(ARM_JOINTS)) as u16,
    });
    let outer = |t: f32| t * t * t / 6.0;
    let inner = |t: f32| 2.0 / 3.0 - t * t + t * t * t / 2.0;
    let (past, short) = (place.fract(), 1.0 - place.fract());
    Weights { joints, shares: [outer(short), inner(past), inner(short), outer(past)] }
}

fn outward(arm: usize) -> Vec3 {
    room::around(arm as f32 / ARMS as f32)
}

/// The middle of an arm at rest, at this share of its length.
fn spine(outward: Vec3, along: f32) -> Vec3 {
    outward * (0.08 + along * ARM_LENGTH)
}
