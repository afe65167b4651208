//! Shadows fall where geometry says, and neither speckle their casters nor come loose from them.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3};

use crate::support::{Random, color_of, draw, every_backend, instance, seeded, square, unlit};

/// The floor is seen from above, from x = -2 to 2, in one row of this many pixels.
const PIXELS: usize = 1024;
/// The width in the world of a texel of [`sun`].
const TEXEL: f32 = 1.0 / 32.0;

fn sun(direction: Vec3) -> Light {
    let shadow = Shadow::default().with_size(256).with_region(Some((Vec3::ZERO, 4.0)));
    Light::directional(direction, Vec3::ONE).with_shadow(Some(shadow))
}

/// A level square that faces up.
fn shelf(material: Material, centre: Vec3, reach: f32) -> Instance {
    let (scale, turn) = (Vec3::splat(reach), Quat::from_rotation_x(FRAC_PI_2));
    instance(square(1.0), material, Affine3A::from_scale_rotation_translation(scale, turn, centre))
}

/// Checks the share of the light that reaches the floor at each x. The camera is too low to see a
/// caster, and so all of these are shadows of things out of view.
#[track_caller]
fn assert_floor(light: Light, caster: &Instance, expected: impl Fn(f32) -> Option<[f32; 2]>) {
    let camera = Camera::looking_at(Vec3::Y * 0.05, Vec3::ZERO)
        .with_up(Vec3::Z)
        .with_orthographic_height(Some(16.0 * 4.0 / PIXELS as f32));
    let floor = shelf(Material::default(), Vec3::ZERO, 3.0);
    let scene = Scene::default().with_camera(camera).with_instances(vec![floor, caster.clone()]);
    for options in every_backend() {
        let [shaded, clear] = [light, light.with_shadow(None)]
            .map(|light| draw(&scene.clone().with_lights(vec![light]), [PIXELS, 16], options));
        for column in 0..PIXELS {
            let x = (column as f32 + 0.5) / PIXELS as f32 * 4.0 - 2.0;
            let [shaded, clear] = [&shaded, &clear].map(|it| color_of(it[8 * PIXELS + column]).x);
            if let Some([least, most]) = expected(x) {
                let is_within = (least * clear - 0.01..=most * clear + 0.01).contains(&shaded);
                assert!(is_within, "{shaded} of {clear} at x = {x}; {light:?}, {options:?}");
            }
        }
    }
}

/// Dark between two edges and lit outside them, but for `blur` on each side of either.
fn dark_between([left, right]: [f32; 2], blur: f32) -> impl Fn(f32) -> Option<[f32; 2]> {
    move |x| {
        let inside = (x - left).min(right - x);
        (inside.abs() > blur).then_some([f32::from(inside < 0.0); 2])
    }
}

const NO_SHADOW: fn(f32) -> Option<[f32; 2]> = |_| Some([1.0; 2]);

#[test]
fn an_edge_fades_evenly_over_three_texels() {
    let caster = shelf(Material::default(), Vec3::Y, 1.0);
    assert_floor(sun(Vec3::NEG_Y), &caster, |x| {
        let share = (0.5 + (x.abs() - 1.0) / (3.0 * TEXEL)).clamp(0.0, 1.0);
        Some([share - 0.02, share + 0.02])
    });
}

#[test]
fn a_spot_lights_shadow_grows_by_similar_triangles() {
    let light = Light::spot(Vec3::Y * 3.0, Vec3::NEG_Y, [0.7, 0.8], Vec3::ONE);
    let caster = shelf(Material::default(), vec3(0.1, 2.0, 0.0), 0.3);
    let light = light.with_shadow(Some(Shadow::default()));
    assert_floor(light, &caster, dark_between([-0.6, 1.2], 0.015));
}

#[test]
fn a_suns_map_holds_all_casters_unless_it_is_given_a_region() {
    let caster = shelf(Material::default(), vec3(-20.0, 20.0, 0.0), 0.5);
    let light = sun(vec3(1.0, -1.0, 0.0));
    assert_floor(light, &caster, dark_between([-0.5, 0.5], 6.0 * TEXEL));
    assert_floor(
        light.with_shadow(Some(Shadow::default())),
        &caster,
        dark_between([-0.5, 0.5], 0.2),
    );
    let elsewhere = Shadow::default().with_size(64).with_region(Some((Vec3::Z * 9.0, 4.0)));
    assert_floor(light.with_shadow(Some(elsewhere)), &caster, NO_SHADOW);
}

#[test]
fn only_what_hides_things_casts_a_shadow() {
    let (plain, light) = (Material::default(), sun(Vec3::NEG_Y));
    let above = |material| shelf(material, Vec3::Y, 1.0);
    for material in [
        plain.clone().with_casting(Casting::Never),
        plain.clone().with_blend(Blend::Alpha),
        plain.clone().with_depth(Depth::ReadOnly),
        plain.clone().with_cull(Cull::Front),
    ] {
        assert_floor(light, &above(material), NO_SHADOW);
    }
    let both = plain.clone().with_cull(Cull::Front).with_casting(Casting::BothSides);
    assert_floor(light, &above(both), dark_between([-1.0, 1.0], 2.0 * TEXEL));

    let fading =
        square(1.0).with_colors([0.0, 1.0, 0.0, 1.0].map(|it| Vec4::ONE.with_w(it)).into());
    let cut = above(plain.with_cutoff(Some(0.75))).with_mesh(Arc::new(fading));
    assert_floor(light, &cut, dark_between([0.5, 1.0], 2.0 * TEXEL));
}

#[test]
fn a_posed_mesh_casts_the_shadow_of_its_pose() {
    let held = Weights { joints: [0; 4], shares: [1.0, 0.0, 0.0, 0.0] };
    let caster = shelf(Material::default(), Vec3::Y, 0.5)
        .with_mesh(Arc::new(square(1.0).with_weights(vec![held; 4])))
        .with_pose(Some([Affine3A::from_translation(Vec3::X)].into()));
    assert_floor(sun(Vec3::NEG_Y), &caster, dark_between([0.0, 1.0], 2.0 * TEXEL));
}

#[test]
fn a_shadow_starts_at_the_foot_of_a_thin_wall() {
    let (turn, centre) = (Quat::from_rotation_y(FRAC_PI_2), vec3(-1.0, 0.5, 0.0));
    let place = Affine3A::from_scale_rotation_translation(vec3(3.0, 0.5, 1.0), turn, centre);
    let wall = instance(square(1.0), unlit(Vec3::ZERO), place);
    for degrees in [20.0_f32, 35.0, 50.0, 65.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        assert_floor(sun(vec3(cos, -sin, 0.0)), &wall, |x| match (x + 1.0) / TEXEL {
            ..-4.0 => Some([1.0; 2]),
            1.0..3.0 => Some([0.0, 0.5]),
            3.0..8.0 => Some([0.0; 2]),
            _ => None,
        });
    }
}

seeded!(a_convex_shape_does_not_speckle_itself, 12 of 200);
fn a_convex_shape_does_not_speckle_itself(seed: u64) {
    let mut random = Random::new(seed);
    let (centre, size) =
        (random.vector(-1.0, 1.0) * random.pick(&[1.0, 30.0]), random.magnitude(0.1, 30.0));
    let (centre, turn) = (centre * size, random.rotation());
    // A flat sheet is lit down to two degrees. Facets beyond a ball's rim are truly in shadow.
    let (mesh, slant, darkest) = match seed % 3 {
        0 => (shapes::sphere(26), 1.0, 0.25),
        _ => (square(1.0), random.magnitude(0.035, 1.0).asin(), 0.0),
    };
    let place = Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, centre);
    let toward = |slant: f32, around: f32| {
        turn * (Vec2::from_angle(around) * slant.cos()).extend(-slant.sin()) * size
    };
    let from = toward(slant, random.between(0.0, 7.0)) * random.between(2.0, 20.0);
    let (color, outer) = (Vec3::splat(slant.sin().recip()), random.between(0.5, 1.3));
    let color = if darkest > 0.0 { Vec3::ONE } else { color };
    let spot = Light::spot(centre + from, -from, [0.4, outer], color);
    let light =
        random.pick(&[Light::directional(-from, color), spot, spot.with_range(99.0 * size)]);
    let shadow = Shadow::default().with_size(random.pick(&[64, 256, 1024]));
    let eye = centre + toward(random.between(0.5, 1.5), random.between(0.0, 7.0)) * 2.0;
    let scene = Scene::default()
        .with_camera(Camera::looking_at(eye, centre).with_far(f32::INFINITY))
        .with_instances(vec![instance(mesh, Material::default(), place)]);
    for options in every_backend().map(|options| options.with_exact(true)) {
        let [shaded, clear] = [Some(shadow), None].map(|shadow| {
            draw(&scene.clone().with_lights(vec![light.with_shadow(shadow)]), [160, 120], options)
        });
        let lit = shaded.iter().zip(&clear).map(|(&a, &b)| [a, b].map(|it| color_of(it).x));
        let losses: Vec<_> = lit.filter(|[_, it]| *it > darkest).map(|[a, b]| b - a).collect();
        let speckles = losses.iter().filter(|&&loss| loss > 1.5 / 255.0).count();
        assert!(losses.len() > 200 && speckles == 0, "seed {seed}: {speckles} of {}", losses.len());
    }
}

#[test]
fn of_too_many_lights_those_that_matter_most_to_the_view_get_the_shadow_maps() {
    let spot = |x: f32, direction: Vec3, brightness: f32| {
        Light::spot(vec3(x, 4.0, 0.0), direction, [0.5, 0.6], Vec3::splat(brightness))
            .with_shadow(Some(Shadow::default().with_size(64)))
    };
    let floor = shelf(Material::default(), Vec3::ZERO, 3.0);
    let scene = Scene::default()
        .with_camera(Camera::looking_at(Vec3::Y * 1.5, Vec3::ZERO).with_up(Vec3::Z))
        .with_instances(vec![floor, shelf(Material::default(), Vec3::Y * 2.0, 0.5)]);
    // Dim ones over the floor, and bright ones that point away from it.
    for (direction, brightness) in [(Vec3::NEG_Y, 0.002), (Vec3::Y, 5.0)] {
        for place in [0, 8, 20] {
            let mut lights =
                Vec::from_iter((0..20).map(|it| spot(0.01 * it as f32, direction, brightness)));
            let middle = |lights: &[Light]| {
                let pixels =
                    draw(&scene.clone().with_lights(lights.into()), [32, 32], Options::default());
                color_of(pixels[16 * 32 + 16]).x
            };
            let without = middle(&lights);
            lights.insert(place, spot(0.0, Vec3::NEG_Y, 1.0));
            assert!(middle(&lights) < without + 0.02, "light {place} has no shadow");
            lights[place].shadow = None;
            assert!(middle(&lights) > without + 0.3);
        }
    }
}
