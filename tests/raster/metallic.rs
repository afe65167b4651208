//! glTF's lighting, against figures worked out from its specification.

use carom::raster::*;
use glam::{Affine3A, Vec3, vec3};

use crate::agreement::SMALL;
use crate::reference;
use crate::support::{Random, difference, draw, every_backend, instance, seeded, square};

fn material(metallic: f32, roughness: f32, base: Vec3) -> Material {
    (Material::default().with_lighting(Lighting::MetallicRoughness).with_diffuse(base))
        .with_metallic(metallic)
        .with_roughness(roughness)
}

/// The middle of a wall that is seen, and lit, square on.
fn assert_shows(material: Material, ambient: f32, sun: f32, expected: [u8; 3]) {
    let scene = Scene::default()
        .with_instances(vec![instance(square(1.0), material, Affine3A::from_translation(Vec3::Z))])
        .with_lights(vec![Light::directional(Vec3::Z, Vec3::splat(sun))])
        .with_ambient(Vec3::splat(ambient));
    for options in every_backend() {
        let [_, shown @ ..] = draw(&scene, [33, 33], options)[16 * 33 + 16].to_be_bytes();
        let is_close = shown.iter().zip(expected).all(|(shown, it)| shown.abs_diff(it) <= 1);
        assert!(is_close, "{shown:?} for {expected:?}, {options:?}");
    }
}

#[test]
fn square_on_it_reflects_what_the_equation_says() {
    // π D V is 1 / (4 α²). A rough metal so sends back a quarter, which is 137 in sRGB.
    assert_shows(material(1.0, 1.0, vec3(1.0, 0.0, 1.0)), 0.0, 1.0, [137, 0, 137]);
    // All else scatters 0.96 and adds 0.04 / 4.
    assert_shows(material(0.0, 1.0, vec3(1.0, 0.0, 0.0)), 0.0, 1.0, [252, 25, 25]);
    // At a roughness of a half, black has a highlight of 0.04 * 4.
    assert_shows(material(0.0, 0.5, Vec3::ZERO), 0.0, 1.0, [111; 3]);
}

#[test]
fn in_even_light_white_is_as_bright_as_the_light() {
    for metallic in [0.0, 0.5, 1.0] {
        assert_shows(material(metallic, 0.3, Vec3::ONE), 0.6, 0.0, [153; 3]);
    }
}

#[test]
fn a_bright_sun_lights_matt_grey_as_the_other_models_do() {
    // They give 0.4 times 1.5, which is 153. This scatters 4% less, and has a faint highlight.
    assert_shows(material(0.0, 1.0, Vec3::splat(0.4)), 0.0, 1.5, [160; 3]);
}

seeded!(glossy_balls_match_the_reference, 4 of 40);
fn glossy_balls_match_the_reference(seed: u64) {
    let mut random = Random::new(seed);
    let ball = |_| {
        let (metallic, roughness) = (random.pick(&[0.0, 1.0]), random.magnitude(0.03, 1.0));
        let material = material(metallic, roughness, random.vector(0.0, 1.0));
        let mesh = shapes::sphere(random.pick(&[12, 60]));
        instance(mesh, material, Affine3A::from_translation(random.vector(-1.5, 1.5)))
    };
    let balls = (0..6).map(ball).collect();
    let light = |_| {
        let position = random.direction() * 6.0;
        random.light(position, Vec3::ZERO)
    };
    let lights = (0..3).map(light).collect();
    let scene = (Scene::default().with_instances(balls).with_lights(lights))
        .with_camera(random.camera(3.0).with_vertical_fov(1.0));
    let reference = reference::render(&scene, SMALL[0], SMALL[1], Filter::Trilinear);
    for options in every_backend() {
        let difference = difference(&draw(&scene, SMALL, options), &reference);
        let is_close =
            difference.psnr > 52.0 && difference.outliers < 4 && difference.compared > 0.9;
        assert!(is_close && reference.covered > 2000, "seed {seed}, {options:?}: {difference:?}");
    }
}
