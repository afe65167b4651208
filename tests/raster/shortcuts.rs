//! The shortcuts keep within their stated bounds.

use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use crate::reference;
use crate::support::{
    LIGHTINGS, Random, color_of, difference, draw, draw_with, every_backend, instance, seeded,
    square, unlit,
};

const SIZE: [usize; 2] = [480, 360];
const SMALL: [usize; 2] = [320, 200];
/// What lighting every pixel may be off by, in levels of 255, from rounding alone.
const ROUNDING: f64 = 1.5;
/// What the grid may add to that.
const GRID: f64 = 2.0;
/// What reading a light map only on the grid may add.
const LIGHT_MAP: f64 = 3.0;
/// What one mipmap for a whole cell may be off by, in mipmap levels.
const MIP_LEVELS: f64 = 0.19;
/// And what the choice at each pixel may be.
const PIXEL_MIP_LEVELS: f64 = 0.06;

/// A wall at z = 0, from anywhere between face-on and grazing.
fn wall(random: &mut Random, material: Material) -> Scene {
    let position = random.vector(-3.0, 3.0).with_z(-random.magnitude(0.02, 6.0));
    let camera = Camera::default()
        .with_position(position)
        .with_forward(random.vector(-1.5, 1.5).with_z(0.0) - position)
        .with_up(random.rotation() * Vec3::Y)
        .with_vertical_fov(random.between(0.4, 2.0));
    let transform = Affine3A::from_scale(Vec3::splat(random.magnitude(3.5, 30.0)));
    Scene::default().with_camera(camera).with_instances(vec![instance(
        square(8.0),
        material,
        transform,
    )])
}

fn lit_wall(random: &mut Random) -> Scene {
    let lighting =
        random.pick(&[LIGHTINGS[1], LIGHTINGS[2], Lighting::PerPixel, Lighting::PerPixel]);
    let material =
        random.material().with_texture(None).with_blend(Blend::Opaque).with_lighting(lighting);
    let mut scene = wall(random, material);
    for index in 0..random.pick(&[1, 1, 2, 4]) {
        // From almost touching the wall to far off, and the last of four behind it.
        let height = random.magnitude(0.002, 8.0) * if index == 3 { 1.0 } else { -1.0 };
        scene
            .lights
            .push(Light::point(random.vector(-2.0, 2.0).with_z(height), random.vector(0.3, 1.0)));
    }
    scene
}

/// A wall with all that the grid can light, under lights of every shape, many of them small.
fn richly_lit_wall(random: &mut Random) -> Scene {
    let material = (random.material().with_texture(None).with_blend(Blend::Opaque))
        .with_highlight(random.pick(&[Highlight::BlinnPhong, Highlight::Phong]))
        .with_emissive(random.vector(0.0, 0.2));
    let mut scene = wall(random, material)
        .with_ambient(random.vector(0.0, 0.2))
        .with_fog(random.fog())
        .with_fog_color(random.vector(0.0, 1.0));
    if random.one_in(3) {
        let colors = (0..4).map(|_| random.tint()).collect();
        scene.instances[0].mesh = Arc::new(square(8.0).with_colors(colors));
    }
    let count = random.pick(&[1, 1, 2, 8]);
    for _ in 0..count {
        let position = random.vector(-2.0, 2.0).with_z(-random.magnitude(0.01, 5.0));
        let target = (position + random.vector(-1.0, 1.0) * position.z).with_z(0.0);
        let light = random.light(position, target);
        scene.lights.push(light.with_color(light.color / (count as f32).sqrt()));
    }
    scene
}

/// A wall with a few things before it, down to the size of a texel and to touching it.
fn shadowed_wall(random: &mut Random) -> Scene {
    let mut scene = wall(random, Material::default());
    for _ in 0..12 {
        let place = random.vector(-2.0, 2.0).with_z(-random.magnitude(0.002, 1.5));
        let (size, turn) = (Vec3::splat(random.magnitude(0.01, 0.6)), random.rotation());
        let turn = random.pick(&[turn, Quat::IDENTITY]);
        let mesh = if random.one_in(2) { square(1.0) } else { shapes::sphere(8) };
        let material = unlit(Vec3::Y).with_casting(Casting::BothSides);
        let transform = Affine3A::from_scale_rotation_translation(size, turn, place);
        scene.instances.push(instance(mesh, material, transform));
    }
    let position = random.vector(-4.0, 4.0).with_z(-random.magnitude(0.5, 6.0));
    let spot = Light::spot(position, -position, [0.5, random.between(0.6, 1.5)], Vec3::ONE);
    let shadow = Shadow::default()
        .with_size(random.pick(&[64, 256, 1024]))
        .with_region(random.pick(&[None, Some((Vec3::ZERO, 1.5))]));
    let light = random.pick(&[spot, Light::directional(-position, Vec3::ONE)]);
    scene.with_lights(vec![light.with_shadow(Some(shadow))])
}

seeded!(the_search_for_shadow_edges_misses_none, 16 of 300);
fn the_search_for_shadow_edges_misses_none(seed: u64) {
    let scene = shadowed_wall(&mut Random::new(seed));
    for options in every_backend() {
        let [quick, exact] =
            [false, true].map(|exact| draw(&scene, SIZE, options.with_exact(exact)));
        let gaps = quick.iter().zip(&exact).map(|(&a, &b)| (color_of(a) - color_of(b)).abs());
        let largest = f64::from(gaps.fold(Vec3::ZERO, Vec3::max).max_element()) * 255.0;
        assert!(largest <= GRID + 1.01, "seed {seed}, {options:?}: {largest}");
    }
}

seeded!(grid_lighting_keeps_its_bound, 24 of 120);
fn grid_lighting_keeps_its_bound(seed: u64) {
    assert_grid_bound(seed, &lit_wall(&mut Random::new(seed)), SIZE);
}

seeded!(ranges_cones_fog_and_vertex_colours_keep_that_bound, 20 of 300);
fn ranges_cones_fog_and_vertex_colours_keep_that_bound(seed: u64) {
    assert_grid_bound(seed, &richly_lit_wall(&mut Random::new(seed)), SMALL);
}

fn assert_grid_bound(seed: u64, scene: &Scene, size: [usize; 2]) {
    let reference = reference::render(scene, size[0], size[1], Filter::Trilinear);
    for options in every_backend() {
        for (exact, bound) in [(true, ROUNDING), (false, ROUNDING + GRID)] {
            let difference = difference(&draw(scene, size, options.with_exact(exact)), &reference);
            assert!(
                difference.largest <= bound && difference.compared > 0.99,
                "seed {seed}, {options:?}, exact {exact}: {difference:?}"
            );
        }
    }
}

#[test]
fn the_grid_is_used_unless_every_pixel_is_asked_for() {
    // Half of the shadowed walls have a sun, whose even light a grid gives to the bit.
    let walls = [lit_wall, richly_lit_wall, shadowed_wall, mapped_wall];
    for (wall, least) in walls.into_iter().zip([12, 12, 6, 6]) {
        let differs = |seed: &u64| {
            let scene = wall(&mut Random::new(*seed));
            draw(&scene, SIZE, Options::default())
                != draw(&scene, SIZE, Options::default().with_exact(true))
        };
        let count = (0..24).filter(differs).count();
        assert!(count > least, "only {count}, not {least}, of the walls use the grid");
    }
}

seeded!(a_mipmap_for_each_cell_keeps_its_bound, 8 of 60);
fn a_mipmap_for_each_cell_keeps_its_bound(seed: u64) {
    // The worst case: black and white texels, of which the next mipmap is all grey.
    let checks =
        Image::from_fn(32, 32, |x, y| if (x + y) % 2 == 0 { u32::MAX } else { 0xFF00_0000 });
    let material = unlit(vec3(1.0, 1.0, 1.0)).with_texture(Some(Arc::new(Texture::new(&checks))));
    let scene = wall(&mut Random::new(seed), material);
    let reference = reference::render(&scene, SIZE[0], SIZE[1], Filter::Trilinear);
    for options in every_backend() {
        let difference = difference(&draw(&scene, SIZE, options), &reference);
        assert!(
            difference.largest <= MIP_LEVELS * 127.5 + ROUNDING && difference.psnr > 42.0,
            "seed {seed}, {options:?}: {difference:?}"
        );
    }
}

seeded!(a_mipmap_for_each_pixel_keeps_its_bound, 4 of 40);
fn a_mipmap_for_each_pixel_keeps_its_bound(seed: u64) {
    let checks = Image::from_fn(32, 32, |x, y| if (x + y) % 2 == 0 { u32::MAX } else { 0 });
    // An emissive map keeps it from being shaded cell by cell.
    let material = (unlit(Vec3::ZERO).with_emissive(Vec3::ONE))
        .with_emissive_map(Some(Arc::new(Texture::new(&checks))));
    let scene = wall(&mut Random::new(seed), material);
    let reference = reference::render(&scene, SMALL[0], SMALL[1], Filter::Trilinear);
    for options in every_backend() {
        let difference = difference(&draw(&scene, SMALL, options), &reference);
        let bound = PIXEL_MIP_LEVELS * 127.5 + ROUNDING;
        assert!(difference.largest <= bound, "seed {seed}, {options:?}: {difference:?}");
    }
}

/// A white wall in sunlight, whose light map has even parts, slopes, soft edges and hard ones.
fn mapped_wall(random: &mut Random) -> Scene {
    let blots = [(); 10].map(|()| {
        (
            random.vector(0.0, 128.0).truncate(),
            random.magnitude(2.0, 20.0),
            random.magnitude(0.5, 30.0),
        )
    });
    let shadow = random.vector(0.0, 0.6);
    let map = Image::from_fn(128, 128, |x, y| {
        let light = blots.map(|(centre, radius, softness)| {
            ((centre.distance(Vec2::new(x as f32, y as f32)) - radius) / softness).clamp(0.0, 1.0)
        });
        pack_color(shadow.lerp(Vec3::ONE, light.into_iter().product()), 1.0)
    });
    let mut scene =
        wall(random, Material::default().with_light_map(Some(Texture::new(&map).into())));
    let (turn, mesh) = (Vec2::from_angle(random.between(0.0, 1.5)), square(8.0));
    let second = mesh.vertices().iter().map(|it| turn.rotate(it.position.truncate()) * 0.5 + 0.5);
    let second = second.collect();
    scene.instances[0].mesh = mesh.with_more_uvs(second).into();
    scene.with_ambient(Vec3::ZERO).with_lights(vec![Light::directional(Vec3::Z, Vec3::ONE)])
}

seeded!(a_light_map_on_the_grid_keeps_its_bound, 16 of 300);
fn a_light_map_on_the_grid_keeps_its_bound(seed: u64) {
    let scene = mapped_wall(&mut Random::new(seed));
    for options in every_backend() {
        let [quick, exact] =
            [false, true].map(|exact| draw(&scene, SIZE, options.with_exact(exact)));
        let gaps = quick.iter().zip(&exact).map(|(&a, &b)| (color_of(a) - color_of(b)).abs());
        let largest = f64::from(gaps.fold(Vec3::ZERO, Vec3::max).max_element()) * 255.0;
        assert!(largest <= LIGHT_MAP + 1.01, "seed {seed}, {options:?}: {largest}");
    }
}

seeded!(a_shadow_map_is_drawn_wherever_the_eye_can_see, 12 of 200);
fn a_shadow_map_is_drawn_wherever_the_eye_can_see(seed: u64) {
    let scene = shadowed_wall(&mut Random::new(seed));
    // From the light, all of the map is seen. A sheet there leaves every texel of it dark.
    let Light { direction, position, .. } = scene.lights[0];
    let eye = if position == Vec3::ZERO { -direction } else { position };
    let place = Affine3A::from_scale_rotation_translation(
        Vec3::splat(50.0),
        Quat::from_rotation_arc(Vec3::Z, direction.normalize()),
        eye * 0.9,
    );
    let sheet = instance(square(1.0), Material::default().with_casting(Casting::BothSides), place);
    let dark =
        scene.clone().with_camera(Camera::looking_at(eye, Vec3::ZERO)).with_instances(vec![sheet]);
    for options in every_backend() {
        let mut renderer = Renderer::new(options);
        draw_with(&mut renderer, &dark, [8, 8]);
        let is_same = draw_with(&mut renderer, &scene, SMALL) == draw(&scene, SMALL, options);
        assert!(is_same, "seed {seed}, {options:?}");
    }
}

seeded!(a_texture_that_is_sheared_any_way_matches_the_reference, 12 of 100);
fn a_texture_that_is_sheared_any_way_matches_the_reference(seed: u64) {
    let mut random = Random::new(seed);
    // Texels a pixel in x and in y. Just under two along both, a cell reaches farthest.
    let way = Vec2::from_angle(random.pick(&[0.0, 0.5, 1.0, 1.5]) * std::f32::consts::PI);
    let [across, down] =
        [(); 2].map(|()| way * random.between(1.9, 1.999) * random.pick(&[1.0, -1.0]));
    let flat = square(1.0);
    let shear = |&vertex: &Vertex| Vertex {
        uv: (across * vertex.uv.x + down * vertex.uv.y) * 0.5,
        ..vertex
    };
    let mesh = Mesh::new(flat.vertices().iter().map(shear).collect(), flat.triangles().to_vec());
    let checks =
        Image::from_fn(512, 512, |x, y| if (x / 32 + y / 32) % 2 == 0 { u32::MAX } else { 0 });
    let material = unlit(Vec3::ONE).with_texture(Some(Arc::new(Texture::new(&checks))));
    let instances = vec![instance(mesh, material, Affine3A::from_translation(Vec3::Z))];
    let scene = Scene::default().with_instances(instances);
    let reference = reference::render(&scene, 256, 256, Filter::Trilinear);
    for options in every_backend() {
        let difference = difference(&draw(&scene, [256, 256], options), &reference);
        assert!(difference.largest < 4.0, "seed {seed}, {options:?}: {difference:?}");
    }
}
