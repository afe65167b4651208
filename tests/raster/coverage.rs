//! Which pixels a triangle covers.

use std::sync::Arc;

use carom::raster::{Blend, Camera, Image, Material, Options, Scene, Texture, View, shapes};
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::support::{Random, draw, every_backend, instance, seeded, soup, square, unlit};

/// With the default camera, a frame of this size has a focal length of 128, which is exact.
const SIZE: [usize; 2] = [320, 256];

/// The point at depth `z` that lands on a position in the frame.
fn at(pixel: Vec2, z: f32) -> Vec3 {
    vec3(pixel.x - 160.0, 128.0 - pixel.y, 128.0) / 128.0 * z
}

/// White at a quarter of full alpha, so that a pixel's value tells how often it was covered.
fn veil() -> Material {
    let texture = Arc::new(Texture::new(&Image::from_fn(1, 1, |_, _| 0x40FF_FFFF)));
    unlit(Vec3::ONE).with_texture(Some(texture)).with_blend(Blend::Alpha)
}

fn scene_of(corners: &[Vec3], material: Material) -> Scene {
    let instances = vec![instance(soup(corners.to_vec()), material, Affine3A::IDENTITY)];
    Scene::default().with_instances(instances)
}

fn count(corners: &[Vec3], material: Material, options: Options) -> usize {
    draw(&scene_of(corners, material), SIZE, options)
        .into_iter()
        .filter(|&pixel| pixel != 0)
        .count()
}

#[test]
fn centres_on_an_edge_follow_the_top_left_rule() {
    // Sides of 5 are Direct3D's own example. The larger ones take the other ways through the rasterizer.
    for (options, side) in
        every_backend().flat_map(|options| [5, 40, 150].map(|side| (options, side)))
    {
        let corner =
            |(x, y): (usize, usize)| at(vec2(x as f32, y as f32) * side as f32 + 61.5, 1.0);
        for material in [unlit(Vec3::ONE), veil()] {
            let upper = count(&[(0, 0), (1, 0), (1, 1)].map(corner), material.clone(), options);
            let lower = count(&[(0, 1), (0, 0), (1, 1)].map(corner), material, options);
            assert_eq!(
                [upper, lower],
                [side * (side + 1) / 2, side * (side - 1) / 2],
                "{options:?}"
            );
        }
    }
}

#[test]
fn only_the_clockwise_side_is_drawn() {
    for (options, side) in
        every_backend().flat_map(|options| [9.0, 200.0].map(|side| (options, side)))
    {
        let [a, b, c] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|corner| at(corner * side + 20.0, 2.0));
        assert!(count(&[a, b, c], unlit(Vec3::ONE), options) > 30);
        assert_eq!(count(&[a, c, b], unlit(Vec3::ONE), options), 0);
    }
}

/// A sheet of triangles that overhangs the frame. Its spacing varies from a pixel to several tiles,
/// and many of its corners lie exactly on pixel centres.
fn random_sheet(random: &mut Random) -> Vec<Vec3> {
    let widest = random.pick(&[4.0, 12.0, 40.0, 300.0]);
    let mut lines = |length: usize| {
        let mut lines = vec![-400.0, -3.0];
        while lines[lines.len() - 1] < length as f32 + 2.0 {
            lines.push(lines[lines.len() - 1] + random.magnitude(1.0, widest).round());
        }
        lines.push(lines[lines.len() - 1] + 400.0);
        lines
    };
    let (columns, rows) = (lines(SIZE[0]), lines(SIZE[1]));
    let mut jitter = |lines: &[f32], index: usize| {
        let gaps =
            lines[index.saturating_sub(1)..].windows(2).take(2).map(|pair| pair[1] - pair[0]);
        let room = gaps.fold(f32::MAX, f32::min) * 0.2;
        lines[index] + 0.5 + random.between(-room, room) * random.pick(&[0.0, 1.0])
    };
    let points: Vec<Vec<_>> = (0..rows.len())
        .map(|y| {
            (0..columns.len())
                .map(|x| at(vec2(jitter(&columns, x), jitter(&rows, y)), 4.0))
                .collect()
        })
        .collect();
    let mut corners = Vec::new();
    for (y, x) in (1..rows.len()).flat_map(|y| (1..columns.len()).map(move |x| (y, x))) {
        let [a, b, c, d] = [points[y - 1][x - 1], points[y - 1][x], points[y][x - 1], points[y][x]];
        corners.extend(random.pick(&[[a, b, c, b, d, c], [a, b, d, a, d, c]]));
    }
    corners
}

seeded!(a_sheet_covers_each_pixel_exactly_once, 6 of 100);
fn a_sheet_covers_each_pixel_exactly_once(seed: u64) {
    let corners = random_sheet(&mut Random::new(seed));
    let (blended, opaque) = (scene_of(&corners, veil()), scene_of(&corners, unlit(Vec3::ONE)));
    // Opaque triangles take another path and hide an overlap, but two halves of them cannot.
    let halves = [0, 1].map(|half| {
        let triangles = corners.chunks(3).skip(half).step_by(2);
        scene_of(&triangles.flatten().copied().collect::<Vec<_>>(), unlit(Vec3::ONE))
    });
    for options in every_backend() {
        assert!(
            draw(&blended, SIZE, options).iter().all(|&pixel| pixel == 0x40_4040),
            "seed {seed}, {options:?}"
        );
        assert!(
            draw(&opaque, SIZE, options).iter().all(|&pixel| pixel == 0xFF_FFFF),
            "seed {seed}, {options:?}"
        );
        let [even, odd] = halves.each_ref().map(|half| draw(half, SIZE, options));
        assert!(
            even.iter().zip(odd).all(|(even, odd)| even ^ odd == 0xFF_FFFF),
            "seed {seed}, {options:?}"
        );
    }
}

seeded!(a_clipped_shell_round_the_eye_covers_each_pixel_exactly_once, 20 of 300);
fn a_clipped_shell_round_the_eye_covers_each_pixel_exactly_once(seed: u64) {
    let mut random = Random::new(seed);
    let ball = shapes::sphere(random.pick(&[4, 6, 10]));
    let inside_out = ball.triangles().iter().flat_map(|&[a, b, c]| [a, c, b]);
    let corners: Vec<_> =
        inside_out.map(|index| ball.vertices()[index as usize].position).collect();
    let mut scene = scene_of(&corners, veil());
    scene.camera = Camera::default()
        .with_position(random.vector(-0.3, 0.3))
        .with_forward(random.rotation() * Vec3::Z)
        .with_vertical_fov(random.magnitude(0.01, 2.5))
        .with_near(random.magnitude(1e-5, 1e-2));
    for options in every_backend() {
        assert!(
            draw(&scene, SIZE, options).iter().all(|&pixel| pixel == 0x40_4040),
            "seed {seed}, {options:?}"
        );
    }
}

#[test]
fn the_inspecting_views_show_what_they_say() {
    let layer = |z, scale: f32| {
        let transform =
            Affine3A::from_translation(Vec3::Z * z) * Affine3A::from_scale(Vec3::splat(z * scale));
        instance(square(1.0), unlit(Vec3::ONE), transform)
    };
    let scene = Scene::default().with_instances(vec![layer(12.0, 0.75), layer(4.0, 0.25)]);
    for options in every_backend() {
        let greens = |view, columns: [usize; 3]| {
            let pixels = draw(&scene, SIZE, options.with_view(view));
            columns.map(|x| pixels[118 * SIZE[0] + x] >> 8 & 0xFF)
        };
        // The background, the far square, and the near square over it.
        assert_eq!(greens(View::Depth, [10, 100, 150]), [0, 64, 128]);
        let pixels = draw(&scene, SIZE, options.with_view(View::Overdraw));
        let [none, one, two] = [10, 100, 150].map(|x| pixels[118 * SIZE[0] + x]);
        assert!(none == 0 && one > none && two > one);
        let [inside, edge, diagonal] = greens(View::Wireframe, [100, 128, 169]);
        assert!(inside < 20 && edge > 100 && diagonal > 200);
    }
}
