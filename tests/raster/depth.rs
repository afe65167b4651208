//! Depth far from the origin and in orthographic views, the order of layers, and what is read back.

use carom::raster::*;
use glam::{Affine3A, Vec3, vec3};

use crate::support::{Random, draw, every_backend, instance, soup, square, unlit};

const SIZE: [usize; 2] = [100, 100];

fn card(material: Material, centre: Vec3, reach: f32) -> Instance {
    let place = Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::splat(reach));
    instance(square(1.0), material, place)
}

#[test]
fn a_scene_far_from_the_origin_looks_the_same() {
    let mut near = Random::new(3).scene();
    near.lights.iter_mut().for_each(|it| it.position = it.position.round());
    near.instances
        .iter_mut()
        .for_each(|it| it.transform.translation = it.transform.translation.round());
    near.camera.position = near.camera.position.round();
    let (mut far, shift) = (near.clone(), vec3(5e6, -1e6, 3e6));
    far.lights.iter_mut().for_each(|it| it.position += shift);
    far.instances.iter_mut().for_each(|it| it.transform.translation += shift.to_vec3a());
    far.camera.position += shift;
    assert!(draw(&near, SIZE, Options::default()) == draw(&far, SIZE, Options::default()));
}

#[test]
fn an_orthographic_view_keeps_sizes_and_close_depths_apart_wherever_its_planes_are() {
    for (near, far) in [(0.0, 1e3), (-1e9, 1e9), (f32::NEG_INFINITY, f32::INFINITY)] {
        let camera =
            Camera::default().with_orthographic_height(Some(2.0)).with_near(near).with_far(far);
        let scene = Scene::default().with_camera(camera).with_instances(vec![
            card(unlit(Vec3::X), vec3(0.0, 0.0, 500.001), 0.5),
            card(unlit(Vec3::Y), vec3(0.0, 0.0, 500.0), 0.4),
            card(unlit(Vec3::Z), vec3(0.8, 0.8, 1.0), 0.1),
        ]);
        for options in every_backend() {
            let pixels = draw(&scene, SIZE, options);
            let counts = [0xFF_0000, 0xFF00, 0xFF]
                .map(|color| pixels.iter().filter(|&&it| it == color).count());
            assert_eq!(counts, [900, 1600, 100], "{near} to {far}, {options:?}");
        }
    }
}

#[test]
fn sorted_triangles_that_cross_are_in_order_on_both_sides() {
    let slanted = |slope: f32| {
        [(-9.0, -3.0), (0.0, 9.0), (9.0, -3.0)].map(|(x, y)| vec3(x, y, 3.0 + slope * x))
    };
    let colors = [Vec3::X, Vec3::Y].into_iter().flat_map(|it| [it.extend(0.8); 3]);
    let mesh = soup([slanted(0.1), slanted(-0.1)].concat()).with_colors(colors.collect());
    let veil = unlit(Vec3::ONE).with_blend(Blend::Alpha).with_depth(Depth::Sorted);
    let scene = Scene::default().with_instances(vec![instance(mesh, veil, Affine3A::IDENTITY)]);
    for options in every_backend() {
        let pixels = draw(&scene, SIZE, options);
        let is_red = Vec::from_iter(pixels[5000..5100].iter().map(|it| it >> 16 > it >> 8 & 0xFF));
        assert_eq!(is_red, [[true; 50], [false; 50]].concat(), "{options:?}");
    }
}

#[test]
fn sorted_layers_in_one_plane_keep_the_scenes_order() {
    let veil = |color| unlit(color).with_blend(Blend::Alpha).with_depth(Depth::Sorted);
    let cards = vec![card(veil(Vec3::X), Vec3::ZERO, 5.0), card(veil(Vec3::Y), Vec3::X, 50.0)];
    let camera = Camera::looking_at(vec3(1.0, 2.0, -3.0), Vec3::ZERO).with_vertical_fov(0.7);
    let scene = Scene::default().with_camera(camera).with_instances(cards);
    for options in every_backend() {
        assert!(draw(&scene, SIZE, options).iter().all(|&pixel| pixel == 0xFF00), "{options:?}");
    }
}

#[test]
fn depth_and_coverage_are_read_back() {
    let veil = unlit(Vec3::Y).with_blend(Blend::Alpha).with_opacity(0.5);
    let line = Mesh::lines(&[vec3(-9.0, -1.61, 2.0), vec3(9.0, -1.61, 2.0)], vec![[0, 1]]);
    let mut scene = Scene::default().with_background(Vec3::ONE).with_instances(vec![
        card(unlit(Vec3::X), vec3(-1.0, 0.0, 2.0), 0.5),
        card(veil.clone(), vec3(1.0, 0.0, 2.0), 0.5),
        card(veil, vec3(1.0, 0.5, 2.0), 0.3),
        instance(line, unlit(Vec3::ONE), Affine3A::IDENTITY),
    ]);
    for height in [None, Some(4.0)] {
        scene.camera.orthographic_height = height;
        for mut renderer in every_backend().map(Renderer::new) {
            // The solid, nothing, one veil, both, and the line.
            let places = [5025, 5050, 5575, 4175, 9050];
            let depths = renderer.depths(&scene, SIZE);
            let [solid, none @ .., line] = places.map(|at| depths[at]);
            assert!((solid - 2.0).abs() < 1e-4 && (line - 2.0).abs() < 0.2, "{solid}, {line}");
            assert_eq!(none, [f32::INFINITY; 3]);
            let coverage = renderer.coverage(&scene, SIZE);
            assert_eq!(
                places.map(|at| (coverage[at] * 100.0).round()),
                [100.0, 0.0, 50.0, 75.0, 100.0]
            );
        }
    }
    assert!(Renderer::default().depths(&scene, [usize::MAX; 2]).is_empty());
}
