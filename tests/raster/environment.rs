//! Light from an environment, tone mapping, glass and supplied tangents.

use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Quat, Vec3, Vec4, vec3};

use crate::support::{color_of, draw, every_backend, instance, square};

const SIDE: usize = 65;

fn material(metallic: f32, roughness: f32, base: Vec3) -> Material {
    (Material::default().with_lighting(Lighting::MetallicRoughness).with_diffuse(base))
        .with_metallic(metallic)
        .with_roughness(roughness)
}

/// A ball that just fills an orthographic frame.
fn ball(material: Material, light: &Arc<Environment>) -> Scene {
    let place = Affine3A::from_translation(Vec3::Z * 3.0);
    let mesh = shapes::sphere(96);
    let height = mesh.bounds().unwrap()[1].y * 2.0;
    (Scene::default().with_instances(vec![instance(mesh, material, place)]))
        .with_camera(Camera::default().with_orthographic_height(Some(height)))
        .with_environment(Some(light.clone()))
}

fn pane(material: Material) -> Scene {
    let place = Affine3A::from_translation(Vec3::Z);
    Scene::default().with_instances(vec![instance(square(1.0), material, place)])
}

fn assert_shows(scene: &Scene, [x, y]: [usize; 2], expected: Vec3, within: f32) {
    for options in every_backend() {
        let shown = color_of(draw(scene, [SIDE; 2], options)[y * SIDE + x]) * 255.0;
        assert!(
            shown.abs_diff_eq(expected, within),
            "{shown} for {expected} at {x}, {y}, {options:?}"
        );
    }
}

#[test]
fn white_things_vanish_in_even_light() {
    // A quarter of white's light is shown as 137.
    let even = Arc::new(Environment::from_fn(|_| Vec3::splat(0.25)));
    for (metallic, roughness) in
        [(0.0, 0.0), (0.0, 0.5), (0.0, 1.0), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0)]
    {
        for x in [32, 16, 2] {
            let scene = ball(material(metallic, roughness, Vec3::ONE), &even);
            assert_shows(&scene, [x, 32], Vec3::splat(137.0), 3.0);
        }
    }
}

#[test]
fn a_mirror_shows_each_side_as_sharply_as_its_roughness_allows() {
    let halves = Arc::new(Environment::from_fn(|it| if it.x > 0.0 { Vec3::X } else { Vec3::Z }));
    let [red, blue] = [Vec3::X, Vec3::Z].map(|it| it * 255.0);
    let mirror = ball(material(1.0, 0.0, Vec3::ONE), &halves);
    assert_shows(&mirror, [44, 32], red, 12.0);
    assert_shows(&mirror, [20, 32], blue, 12.0);
    let turned = mirror.with_environment_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    assert_shows(&turned, [32, 20], red, 12.0);
    let blue_at = |roughness| {
        let scene = ball(material(1.0, roughness, Vec3::ONE), &halves);
        draw(&scene, [SIDE; 2], Options::default())[32 * SIDE + 38] & 0xFF
    };
    let blues = [0.1, 0.3, 0.5, 0.9].map(blue_at);
    assert!(blues.is_sorted_by(|a, b| a + 10 < *b), "{blues:?}");
}

#[test]
fn a_matt_ball_under_half_a_sky_is_lit_by_how_much_of_it_each_point_sees() {
    let sky = Arc::new(Environment::from_fn(|it| Vec3::splat((it.y > 0.0).into())));
    let scene = ball(material(0.0, 1.0, Vec3::ONE), &sky);
    // Three quarters, a half and a quarter of it.
    for (y, level) in [(16, 225.0), (32, 188.0), (48, 137.0)] {
        assert_shows(&scene, [32, y], Vec3::splat(level), 4.0);
    }
}

#[test]
fn bright_light_rolls_off_and_keeps_its_hue() {
    let glowing = |light: Vec3| {
        let shown = light.map(|it| 1.055 * it.powf(1.0 / 2.4) - 0.055);
        pane(material(1.0, 1.0, Vec3::ZERO).with_emissive(shown))
            .with_tone_mapping(ToneMapping::RollOff)
    };
    // Worked out from the curve: 0.02 is taken off, and a peak p over 0.7 is shown as 1 - 0.09 / (p - 0.4).
    assert_shows(&glowing(Vec3::splat(0.52)), [32, 32], Vec3::splat(188.0), 1.0);
    assert_shows(&glowing(Vec3::splat(1.02)), [32, 32], Vec3::splat(237.0), 1.0);
    assert_shows(&glowing(Vec3::splat(2.02)), [32, 32], Vec3::splat(249.0), 1.0);
    assert_shows(&glowing(vec3(4.02, 2.02, 0.22)), [32, 32], vec3(252.0, 209.0, 157.0), 1.5);
    let unlit =
        pane(crate::support::unlit(vec3(1.0, 0.2, 0.0))).with_tone_mapping(ToneMapping::RollOff);
    assert_shows(&unlit, [32, 32], vec3(255.0, 51.0, 0.0), 0.0);
}

#[test]
fn glass_tints_what_is_behind_it_and_keeps_its_highlight() {
    let glass =
        material(0.0, 0.5, vec3(1.0, 1.0, 0.0)).with_transmission(1.0).with_blend(Blend::Alpha);
    // It lets 0.96 of the light through, and at this roughness has a highlight of 0.16.
    assert_shows(
        &pane(glass.clone()).with_background(Vec3::ONE),
        [32, 32],
        vec3(250.0, 250.0, 0.0),
        1.5,
    );
    let lit = pane(glass).with_lights(vec![Light::directional(Vec3::Z, Vec3::ONE)]);
    assert_shows(&lit, [32, 32], Vec3::splat(111.0), 1.5);
}

#[test]
fn supplied_tangents_turn_a_normal_map() {
    // It leans half way toward its red, or toward its green.
    for (texel, tangent, toward) in [
        (0xFFDA_80DA, Vec4::new(1.0, 0.0, 0.0, 1.0), Vec3::X),
        (0xFFDA_80DA, Vec4::new(0.0, -1.0, 0.0, 1.0), Vec3::NEG_Y),
        (0xFF80_DADA, Vec4::new(1.0, 0.0, 0.0, 1.0), Vec3::Y),
        (0xFF80_DADA, Vec4::new(1.0, 0.0, 0.0, -1.0), Vec3::NEG_Y),
    ] {
        let map = Arc::new(Texture::new(&Image::from_fn(1, 1, |_, _| texel)));
        let bumpy = Material::default().with_normal_map(Some(map)).with_cull(Cull::None);
        // As it is, mirrored, and from behind, where a bump is a dent.
        for (scale, side) in
            [(Vec3::ONE, 1.0), (vec3(1.0, -1.0, 1.0), 1.0), (vec3(-1.0, 1.0, -1.0), -1.0)]
        {
            let place = Affine3A::from_translation(Vec3::Z) * Affine3A::from_scale(scale);
            let wall = instance(square(1.0).with_tangents(vec![tangent; 4]), bumpy.clone(), place);
            let light = Light::directional(Vec3::Z - toward * scale * side, Vec3::ONE);
            let scene = Scene::default().with_instances(vec![wall]).with_lights(vec![light]);
            assert_shows(&scene, [32, 32], Vec3::splat(255.0), 1.5);
        }
    }
}
