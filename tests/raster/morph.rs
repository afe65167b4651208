//! Morph targets, against meshes that are made in the blended shape.

use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Quat, Vec3, vec3};

use crate::allocations;
use crate::support::{draw, every_backend, instance, psnr, square};

const SIZE: [usize; 2] = [160, 120];
const WEIGHTS: [f32; 2] = [1.0, -0.5];

/// A ball of more vertices than one thread takes, which is out of sight until it is morphed.
fn hidden_ball() -> (Vec<Vertex>, Vec<[u32; 3]>) {
    let ball = shapes::sphere(128);
    assert!(ball.vertices().len() > 5000);
    let hide = |it: &Vertex| Vertex { position: it.position + Vec3::X * 50.0, ..*it };
    (ball.vertices().iter().map(hide).collect(), ball.triangles().to_vec())
}

/// What each target adds to a vertex's position and to its normal. The second moves only the top.
fn offsets(vertex: &Vertex) -> [[Vec3; 2]; 2] {
    let lift = -2.0 * vertex.normal.y.max(0.0);
    [[Vec3::X * -50.0, Vec3::X * 0.5], [Vec3::Y * lift, Vec3::Z * lift]]
}

fn morphing() -> Mesh {
    let (vertices, triangles) = hidden_ball();
    let list = |target: usize, kind: usize| {
        Vec::from_iter(vertices.iter().map(|vertex| offsets(vertex)[target][kind]))
    };
    let targets = [0, 1].map(|target| MorphTarget::new(&list(target, 0), &list(target, 1), &[]));
    Mesh::new(vertices, triangles).with_morph_targets(targets.into())
}

fn blended() -> Mesh {
    let (mut vertices, triangles) = hidden_ball();
    for vertex in &mut vertices {
        for ([position, normal], weight) in offsets(vertex).into_iter().zip(WEIGHTS) {
            vertex.position += position * weight;
            vertex.normal += normal * weight;
        }
    }
    Mesh::new(vertices, triangles)
}

fn scene(ball: Instance, shadow: Option<Shadow>) -> Scene {
    let wall = Affine3A::from_translation(Vec3::Z * 2.0) * Affine3A::from_scale(Vec3::splat(5.0));
    Scene::default()
        .with_camera(Camera::looking_at(vec3(0.0, 0.0, -6.0), Vec3::ZERO))
        .with_ambient(Vec3::splat(0.1))
        .with_lights(vec![Light::directional(vec3(1.0, -0.3, 1.0), Vec3::ONE).with_shadow(shadow)])
        .with_instances(vec![ball, instance(square(1.0), Material::default(), wall)])
}

fn ball(mesh: Mesh, weights: &[f32]) -> Instance {
    let red = Material::default().with_diffuse(Vec3::X);
    instance(mesh, red, Affine3A::IDENTITY).with_morph_weights(Some(weights.into()))
}

#[test]
fn a_morphed_mesh_is_seen_posed_burst_and_shadowed_in_its_new_shape() {
    let held = |mesh: Mesh| {
        let weights = Weights { joints: [0; 4], shares: [1.0, 0.0, 0.0, 0.0] };
        let weights = vec![weights; mesh.vertices().len()];
        mesh.with_weights(weights)
    };
    let pose: Arc<[_]> = Arc::from([Affine3A::from_quat(Quat::from_rotation_z(1.0))]);
    for (pose, effect, shadow) in [
        (None, Effect::None, None),
        (None, Effect::None, Some(Shadow::default())),
        (Some(pose.clone()), Effect::None, None),
        (Some(pose), Effect::Explode { distance: 0.2 }, None),
    ] {
        let scenes = [morphing(), blended()].map(|mesh| {
            scene(ball(held(mesh), &WEIGHTS).with_pose(pose.clone()).with_effect(effect), shadow)
        });
        for options in every_backend() {
            let [found, expected] = scenes.each_ref().map(|scene| draw(scene, SIZE, options));
            assert!(expected.iter().filter(|&&it| it > 0 && it & 0xFFFF == 0).count() > 300);
            assert!(psnr(&found, &expected) > 45.0, "{effect:?}, {shadow:?}");
        }
    }
}

#[test]
fn weights_and_offsets_that_are_missing_or_no_numbers_are_zero() {
    let picture = |mesh, weights| draw(&scene(ball(mesh, weights), None), SIZE, Options::default());
    let expected = picture(morphing(), &[1.0, 0.0]);
    for weights in [&[1.0][..], &[1.0, f32::NAN], &[1.0, f32::INFINITY, 7.0]] {
        assert!(picture(morphing(), weights) == expected, "{weights:?}");
    }
    let odd = [[Vec3::NAN; 4], [Vec3::ONE; 4]].concat();
    let target = MorphTarget::new(&odd, &odd, &odd);
    assert!(
        picture(square(1.0).with_morph_targets(vec![target]), &[1.0]) == picture(square(1.0), &[])
    );
}

#[test]
fn morphing_allocates_nothing_in_a_steady_frame() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let scene = scene(ball(morphing(), &WEIGHTS), None);
    let (mut renderer, mut image) = (Renderer::default(), Image::new(160, 120));
    let mut run = || _ = renderer.draw(&scene, &mut image.frame());
    let [first, second] = [(); 2].map(|()| pool.install(|| allocations::count(&mut run)));
    assert!(first > 0 && second == 0, "{first}, then {second}");
}
