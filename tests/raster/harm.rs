//! Absurd scenes and frames do no harm.

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, vec3};

use crate::spoil::spoiled_scene;
use crate::support::{Random, draw, every_backend, instance, seeded, soup, square, unlit};

const SIZE: [usize; 2] = [150, 100];
const GREEN: u32 = 0xFF00;

/// A green square at z = 1 that fills any frame up to `reach` times as wide as it is high.
fn curtain(reach: f32) -> Instance {
    let transform = Affine3A::from_translation(Vec3::Z) * Affine3A::from_scale(Vec3::splat(reach));
    instance(square(1.0), unlit(Vec3::Y), transform)
}

seeded!(absurd_numbers_still_give_one_whole_picture, 40 of 600);
fn absurd_numbers_still_give_one_whole_picture(seed: u64) {
    let mut random = Random::new(seed);
    let scene = spoiled_scene(&mut random, !seed.is_multiple_of(3));
    let view = random.pick(&[
        View::Shaded,
        View::Shaded,
        View::Shaded,
        View::Wireframe,
        View::MipLevel,
        View::Overdraw,
    ]);
    let filter = random.pick(&[Filter::Nearest, Filter::Trilinear, Filter::Anisotropic]);
    for options in every_backend() {
        let mut renderer = Renderer::new(options.with_view(view).with_filter(filter));
        let [over_black, over_white] = [0, u32::MAX].map(|old| {
            let mut image = Image::from_fn(SIZE[0], SIZE[1], |_, _| old);
            renderer.draw(&scene, &mut image.frame());
            image
        });
        assert!(over_black == over_white, "seed {seed}, {options:?}");
    }
}

#[test]
fn triangles_that_cover_nothing_draw_nothing() {
    let [a, b, c] = [vec3(-1.0, 1.0, 2.0), vec3(1.0, 1.0, 2.0), vec3(0.0, -1.0, 2.0)];
    let cases = [
        ("a point", [a, a, a]),
        ("a line", [a, b, a.midpoint(b)]),
        ("tiny", [a, b, c].map(|corner| corner * 1e-7 + Vec3::Z)),
        ("behind the eye", [a, b, c].map(|corner| -corner)),
        ("behind the eye, turned", [a, c, b].map(|corner| -corner)),
        ("through the eye", [Vec3::ZERO, a, b]),
        ("before the near plane", [a, b, c].map(|corner| corner * 0.004)),
        ("beyond the far plane", [a, b, c].map(|corner| corner * 51.0)),
        ("NaN", [a, b, Vec3::NAN]),
        ("infinite", [a, b, c.with_y(f32::NEG_INFINITY)]),
    ];
    for options in every_backend() {
        let draws = |corners: [Vec3; 3]| {
            let instances = vec![instance(soup(corners), unlit(Vec3::ONE), Affine3A::IDENTITY)];
            draw(&Scene::default().with_instances(instances), SIZE, options)
                .iter()
                .any(|&pixel| pixel != 0)
        };
        assert!(draws([a, b, c]));
        for (name, corners) in cases {
            assert!(!draws(corners), "{name}, {options:?}");
        }
    }
}

#[test]
fn a_huge_triangle_fills_the_frame() {
    for (options, reach) in
        every_backend().flat_map(|options| [10.0, 1e3, 1e6, 1e9].map(|reach| (options, reach)))
    {
        let scene = Scene::default().with_instances(vec![curtain(reach)]);
        assert!(
            draw(&scene, SIZE, options).iter().all(|&pixel| pixel == GREEN),
            "{reach}, {options:?}"
        );
    }
}

#[test]
fn a_floor_to_the_horizon_fills_the_lower_half() {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .map(|(x, z)| vec3(x * 1e5, -0.5, z * 1e5));
    let floor =
        instance(shapes::quad(corners, Vec2::ZERO, Vec2::ONE), unlit(Vec3::Y), Affine3A::IDENTITY);
    let scene = Scene::default().with_instances(vec![floor]);
    for options in every_backend() {
        let pixels = draw(&scene, SIZE, options);
        let (sky, ground) = pixels.split_at(pixels.len() / 2);
        assert!(
            sky.iter().all(|&pixel| pixel == 0) && ground.iter().all(|&pixel| pixel == GREEN),
            "{options:?}"
        );
    }
}

#[test]
fn frames_of_any_size_are_filled_and_nothing_beyond_them() {
    let scene = Scene::default().with_instances(vec![curtain(1e5)]);
    let sizes = [
        (0, 0),
        (0, 9),
        (9, 0),
        (1, 1),
        (7, 3),
        (63, 65),
        (64, 64),
        (MAX_FRAME_SIDE, 2),
        (2, MAX_FRAME_SIDE),
    ];
    let cases = every_backend().flat_map(|options| sizes.map(|size| (options, size)));
    for (options, (width, height)) in cases.chain([(Options::default(), (7680, 4320))]) {
        let mut pixels = vec![1; width * height + 100];
        Renderer::new(options).draw(&scene, &mut Frame::new(&mut pixels, width, height).unwrap());
        let (inside, beyond) = pixels.split_at(width * height);
        assert!(
            inside.iter().all(|pixel| pixel & 0xFF_FFFF == GREEN),
            "{width}x{height}, {options:?}"
        );
        assert_eq!(beyond, [1; 100]);
    }
}

#[test]
fn a_frame_beyond_the_limit_gets_the_background() {
    let scene = Scene::default().with_instances(vec![curtain(1e5)]).with_background(Vec3::Z);
    assert!(
        draw(&scene, [MAX_FRAME_SIDE + 1, 1], Options::default())
            .iter()
            .all(|&pixel| pixel == 0xFF)
    );
    assert!(
        Frame::new(&mut [0; 5], 3, 2).is_none() && Frame::new(&mut [], usize::MAX, 2).is_none()
    );
}

#[test]
fn empty_scenes_and_meshes_draw_the_background() {
    let empty = instance(Mesh::new(Vec::new(), Vec::new()), unlit(Vec3::ONE), Affine3A::IDENTITY);
    for (instances, expected) in [
        (vec![], 0xFF),
        (vec![empty.clone()], 0xFF),
        (vec![empty.clone(), curtain(2.0), empty], GREEN),
    ] {
        let scene = Scene::default().with_instances(instances).with_background(Vec3::Z);
        assert!(draw(&scene, SIZE, Options::default()).iter().all(|&pixel| pixel == expected));
    }
}

#[test]
fn shapes_of_too_few_segments_are_still_solids() {
    assert_eq!(
        [shapes::sphere(0), shapes::cylinder(0)].map(|mesh| mesh.triangles().len()),
        [8, 12]
    );
}
