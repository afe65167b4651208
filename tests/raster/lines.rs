//! Lines and points.

use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec3};

use crate::allocations;
use crate::support::{Random, color_of, draw, every_backend, instance, seeded, square, unlit};

const SIDE: usize = 200;
const RED: u32 = 0xFF_0000;
const GREEN: u32 = 0x00_FF00;

/// From the origin along z, with a right angle of view.
fn scene(instances: Vec<Instance>) -> Scene {
    let camera = Camera::looking_at(Vec3::ZERO, Vec3::Z).with_near(0.1).with_far(100.0);
    let camera = camera.with_vertical_fov(std::f32::consts::FRAC_PI_2);
    Scene::default().with_camera(camera).with_instances(instances)
}

/// What is seen at a pixel, whose centre has whole coordinates, at depth `z`.
fn under(pixel: Vec2, z: f32) -> Vec3 {
    ((pixel - 99.5) * vec2(0.01, -0.01)).extend(1.0) * z
}

fn line(ends: [Vec3; 2], material: Material) -> Instance {
    instance(Mesh::lines(&ends, vec![[0, 1]]), material, Affine3A::IDENTITY)
}

fn wall(z: f32, material: Material) -> Instance {
    let place = Affine3A::from_translation(Vec3::Z * z) * Affine3A::from_scale(Vec3::splat(50.0));
    instance(square(1.0), material, place)
}

fn picture(instances: Vec<Instance>) -> Vec<u32> {
    draw(&scene(instances), [SIDE; 2], Options::default())
}

fn centres() -> impl Iterator<Item = Vec2> {
    (0..SIDE * SIDE).map(|at| vec2((at % SIDE) as f32, (at / SIDE) as f32))
}

fn distance(pixel: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let share = (pixel - from).dot(to - from) / from.distance_squared(to);
    pixel.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

seeded!(a_wide_line_covers_what_is_within_half_its_width, 60 of 600);
fn a_wide_line_covers_what_is_within_half_its_width(seed: u64) {
    let random = &mut Random::new(seed);
    let reach = random.pick(&[20.0, 150.0, 3000.0]);
    let ends = [(); 2].map(|()| random.vector(-reach, reach).truncate() + 100.0);
    let width = random.magnitude(1.6, 90.0);
    let places = ends.map(|end| under(end, random.between(1.0, 50.0)));
    let scene = scene(vec![line(places, unlit(Vec3::Y).with_line_width(width))]);
    for options in every_backend() {
        for (pixel, color) in centres().zip(draw(&scene, [SIDE; 2], options)) {
            let outside = distance(pixel, ends) - width / 2.0;
            assert!(outside.abs() < 0.02 || (outside < 0.0) == (color == GREEN), "{seed}: {pixel}");
        }
    }
}

seeded!(a_thin_line_has_one_pixel_in_each_column_or_row, 100 of 1000);
fn a_thin_line_has_one_pixel_in_each_column_or_row(seed: u64) {
    let random = &mut Random::new(seed);
    let ends = [(); 2].map(|()| random.vector(0.0, 199.0).truncate());
    let pixels = picture(vec![line(ends.map(|end| under(end, 3.0)), unlit(Vec3::Y))]);
    let drawn = Vec::from_iter(centres().zip(pixels).filter(|it| it.1 == GREEN).map(|it| it.0));
    let axis = (ends[0] - ends[1]).abs().max_position();
    assert_eq!(drawn.len() as f32, (ends[0].round() - ends[1].round())[axis].abs() + 1.0, "{seed}");
    assert!(drawn.iter().all(|&pixel| distance(pixel, ends) < 0.71), "{seed}");
}

#[test]
fn points_are_squares_of_their_width_at_any_distance() {
    let places = [(63.7, 63.2, 1.0), (20.0, 130.0, 90.0), (150.0, 20.0, 0.05), (9.0, 9.0, 101.0)];
    let places = places.map(|(x, y, z)| under(vec2(x, y), z));
    for width in [1, 2, 7] {
        let material = unlit(Vec3::Y).with_line_width(width as f32);
        let pixels = picture(vec![instance(Mesh::points(&places), material, Affine3A::IDENTITY)]);
        assert_eq!(pixels.iter().filter(|&&it| it == GREEN).count(), 2 * width * width);
        assert_eq!(pixels[63 * SIDE + 64], GREEN);
    }
}

#[test]
fn a_line_is_cut_by_the_near_plane_and_coloured_in_perspective() {
    let mesh = Mesh::lines(&[vec3(0.005, -0.05, -1.0), vec3(0.005, -0.05, 1.0)], vec![[0, 1]]);
    let mesh = mesh.with_colors(vec![Vec4::new(0.0, 0.0, 1.0, 1.0), Vec4::ONE]);
    let pixels = picture(vec![instance(mesh, unlit(Vec3::ONE), Affine3A::IDENTITY)]);
    for (y, row) in pixels.chunks(SIDE).enumerate() {
        let (z, found) = (5.0 / (y as f32 - 99.5), color_of(*row.iter().max().unwrap()));
        match y {
            105..=149 => assert!((found.x - (z + 1.0) / 2.0).abs() < 0.01, "{y}: {found}"),
            ..=103 | 151.. => assert_eq!(found, Vec3::ZERO, "{y}"),
            _ => {}
        }
    }
}

#[test]
fn lines_hide_and_are_hidden_by_their_depth() {
    let level = |z, material| line([0.0, 199.0].map(|x| under(vec2(x, 70.0), z)), material);
    let (red, green) = (|| unlit(Vec3::X), || unlit(Vec3::Y));
    let glass = |material: Material| material.with_blend(Blend::Alpha).with_opacity(0.5);
    for (index, (instances, expected)) in [
        ([level(4.0, green()), wall(5.0, red())], Vec3::Y),
        ([level(5.0, green()), wall(5.0, red())], Vec3::Y),
        ([level(6.0, green()), wall(5.0, red())], Vec3::X),
        ([level(6.0, green().with_depth(Depth::Ignored)), wall(5.0, red())], Vec3::Y),
        ([level(4.0, green()), level(5.0, red())], Vec3::Y),
        ([level(5.0, green()), level(4.0, red())], Vec3::X),
        ([level(4.0, green()), wall(5.0, glass(red()))], Vec3::Y),
        ([level(6.0, green()), wall(5.0, glass(red()))], vec3(0.5, 0.5, 0.0)),
        ([level(4.0, glass(green())), wall(5.0, red())], vec3(0.5, 0.5, 0.0)),
        ([level(4.0, green().with_blend(Blend::Add)), wall(5.0, red())], vec3(1.0, 1.0, 0.0)),
        ([level(4.0, green().with_opacity(0.4).with_cutoff(Some(0.5))), wall(5.0, red())], Vec3::X),
    ]
    .into_iter()
    .enumerate()
    {
        let row = &picture(instances.into())[70 * SIDE..][..SIDE];
        assert!(row.iter().all(|&it| color_of(it).distance(expected) < 0.01), "{index}");
    }
}

#[test]
fn lines_are_drawn_in_an_orthographic_view() {
    let level = |z| line([vec3(-0.5, 0.005, z), vec3(0.495, 0.005, z)], unlit(Vec3::Y));
    for (z, count) in [(2.0, 100), (40.0, 100), (60.0, 0), (-1.0, 0)] {
        let mut scene = scene(vec![level(z), wall(50.0, unlit(Vec3::X))]);
        scene.instances[0].transform.translation.x = 0.002;
        scene.camera.orthographic_height = Some(2.0);
        let pixels = draw(&scene, [SIDE; 2], Options::default());
        let found = pixels.iter().filter(|&&it| it == GREEN).count();
        assert!(found == count, "{z}: {found}");
    }
}

#[test]
fn lines_follow_morph_targets_and_joints_and_fade_in_fog() {
    let mesh = Mesh::points(&[vec3(0.0, 0.0, -9.0)])
        .with_morph_targets(vec![MorphTarget::new(&[vec3(0.0, 0.0, 18.0)], &[], &[])])
        .with_weights(vec![Weights { joints: [0; 4], shares: [1.0, 0.0, 0.0, 0.0] }]);
    let point = instance(mesh, unlit(Vec3::Y), Affine3A::IDENTITY)
        .with_morph_weights(Some(Arc::from([0.5])))
        .with_pose(Some(Arc::from([Affine3A::from_translation(under(vec2(30.0, 40.0), 2.0))])));
    let mut scene = scene(vec![point]).with_fog_color(Vec3::X);
    assert_eq!(draw(&scene, [SIDE; 2], Options::default())[40 * SIDE + 30], GREEN);
    scene.fog = Fog::Linear { start: 0.0, end: 1.0 };
    assert_eq!(draw(&scene, [SIDE; 2], Options::default())[40 * SIDE + 30], RED);
}

seeded!(absurd_lines_are_drawn_alike_by_any_threads_with_no_allocation, 20 of 300);
fn absurd_lines_are_drawn_alike_by_any_threads_with_no_allocation(seed: u64) {
    let random = &mut Random::new(seed);
    let odd = [0.0, 1e-40, 1e30, -1e30, f32::MAX, f32::INFINITY, f32::NAN];
    let mut number = |usual: f32| match random.pick(&[true, false, false, false, false]) {
        true => random.pick(&odd),
        false => random.between(-usual, usual),
    };
    let places = Vec::from_iter((0..300).map(|_| vec3(number(5.0), number(5.0), number(5.0))));
    let segments = Vec::from_iter((0..310).map(|at| [at, at + at % 3]));
    let colors = Vec::from_iter((0..300).map(|_| Vec4::from_array([(); 4].map(|()| number(2.0)))));
    let mesh = Arc::new(Mesh::lines(&places, segments).with_colors(colors));
    let blends = [Blend::Opaque, Blend::Alpha, Blend::Add, Blend::Multiply];
    let scene = scene(Vec::from(blends.map(|blend| {
        let material = unlit(Vec3::ONE).with_blend(blend).with_line_width(number(6.0));
        let scale = Affine3A::from_scale(vec3(number(2.0), 1.0, number(2.0)));
        Instance::new(mesh.clone(), material.into(), scale)
    })));
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let picture = |threads| pool(threads).install(|| draw(&scene, [150, 90], Options::default()));
    assert!(picture(1) == picture(3), "{seed}");
    let (mut renderer, mut image) = (Renderer::default(), Image::new(150, 90));
    let mut run = || _ = renderer.draw(&scene, &mut image.frame());
    let [_, steady] = pool(1).install(|| [(); 2].map(|()| allocations::count(&mut run)));
    assert_eq!(steady, 0);
}
