//! Lights, maps, fog, skies and reflections.

use super::*;

#[test]
fn ambient_light_is_scattered_by_the_diffuse_colour() {
    let scene = wall(Material::default().with_diffuse(vec3(1.0, 0.5, 0.5)));
    assert_colors(&scene.with_ambient(vec3(0.2, 0.4, 0.6)), &[(MIDDLE, vec3(0.2, 0.2, 0.3))]);
}

#[test]
fn a_directional_light_gives_its_cosine_everywhere() {
    for lighting in [Lighting::PerVertex, Lighting::VertexDirections, Lighting::PerPixel] {
        let scene = wall(Material::default().with_lighting(lighting));
        let scene = scene.with_lights(sun(vec3(4.0, 0.0, -3.0)));
        assert_greys(&scene, &[(MIDDLE, 0.6), ([-1.5, 1.5], 0.6)]);
    }
}

#[test]
fn a_point_light_fades_by_its_range_and_its_attenuation() {
    // At x = 0.75 the light is 1.25 away and its cosine is 0.8.
    let (light, aside) = (Light::point(Vec3::Z, WHITE), [0.75, 0.0]);
    let lit_by = |light| wall(Material::default()).with_lights(vec![light]);
    assert_greys(&lit_by(light), &[(MIDDLE, 1.0), (aside, 0.8)]);
    let ranged = [(MIDDLE, 0.5625), (aside, 0.8 * 0.3713), ([1.75, 0.0], 0.0)];
    assert_greys(&lit_by(light.with_range(2.0)), &ranged);
    let attenuated = [(MIDDLE, 1.0 / 2.5), (aside, 0.8 / (1.0 + 0.625 + 1.5625))];
    assert_greys(&lit_by(light.with_attenuation([1.0, 0.5, 1.0])), &attenuated);
}

#[test]
fn a_spot_light_is_half_as_strong_halfway_between_its_cosines() {
    let light = Light::spot(Vec3::Z, Vec3::Z * 3.0, [0.9, 0.7].map(f32::acos), WHITE);
    let scene = wall(Material::default()).with_lights(vec![light]);
    assert_greys(&scene, &[(MIDDLE, 1.0), ([0.0, 0.75], 0.5 * 0.8), ([1.25, 0.0], 0.0)]);
}

#[test]
fn each_of_many_small_lights_reaches_its_own_place() {
    let places: Vec<_> =
        (0..64).map(|at| [at % 8, at / 8].map(|at| at as f32 / 2.0 - 1.75)).collect();
    let color = |[x, y]: [f32; 2]| vec3(x + 2.0, y + 2.0, 2.0) / 4.0;
    let light = |&at| Light::point(Vec2::from(at).extend(1.8), color(at)).with_range(0.4);
    let scene = wall(Material::default()).with_lights(places.iter().map(light).collect());
    assert_colors(&scene, &Vec::from_iter(places.iter().map(|&at| (at, color(at) * 0.5625))));
}

#[test]
fn light_beyond_white_stays_white() {
    let shiny = Material::default().with_specular(50.0).with_emissive(Vec3::splat(50.0));
    for blend in [Blend::Opaque, Blend::Alpha, Blend::Add] {
        let scene = wall(shiny.clone().with_blend(blend).with_opacity(3.0));
        let scene = scene.with_lights(vec![Light::point(Vec3::Z, Vec3::splat(1e4))]);
        assert_greys(&scene.with_background(WHITE / 2.0), &[(MIDDLE, 1.0), ([1.5, 1.0], 1.0)]);
    }
}

#[test]
fn phong_takes_the_whole_angle_and_blinn_phong_half_of_it() {
    let shiny = Material::default().with_diffuse(Vec3::ZERO).with_specular(1.0).with_power(2);
    // The light is 60 degrees from the normal and from the eye.
    for (highlight, grey) in [(Highlight::Phong, 0.25), (Highlight::BlinnPhong, 0.75)] {
        let scene = wall(shiny.clone().with_highlight(highlight));
        assert_greys(&scene.with_lights(sun(vec3(3_f32.sqrt(), 0.0, -1.0))), &[(MIDDLE, grey)]);
    }
}

#[test]
fn a_normal_map_has_red_to_the_right_and_green_up() {
    for (texel, way) in [(vec3(0.8, 0.5, 0.9), Vec3::X), (vec3(0.5, 0.8, 0.9), Vec3::Y)] {
        let scene = wall(Material::default().with_normal_map(plain(texel)));
        for (side, grey) in [(0.6, 1.0), (-0.6, 0.64 - 0.36)] {
            let lit = scene.clone().with_lights(sun(way * side - Vec3::Z * 0.8));
            assert_greys(&lit, &[(MIDDLE, grey)]);
        }
    }
}

#[test]
fn a_normal_map_bends_nothing_on_a_mesh_without_texture_coordinates() {
    let material = Material::default().with_normal_map(plain(vec3(0.8, 0.5, 0.9)));
    let scene = wall(material.with_uv_scale(Vec2::ZERO));
    assert_greys(&scene.with_lights(sun(vec3(0.6, 0.0, -0.8))), &[(MIDDLE, 0.8)]);
}

#[test]
fn a_normal_map_works_at_any_scale() {
    for (size, repeats) in [(1e-3, 1e-3), (1e4, 100.0)] {
        let material = Material::default().with_normal_map(plain(vec3(0.8, 0.5, 0.9)));
        let mut scene = only(sheet(material.with_uv_scale(Vec2::splat(repeats)), size, size));
        scene.camera = scene.camera.with_near(size / 2.0).with_far(size * 2.0);
        assert_greys(&scene.with_lights(sun(vec3(0.6, 0.0, -0.8))), &[(MIDDLE, 1.0)]);
    }
}

#[test]
fn a_back_has_the_opposite_of_its_fronts_mapped_normal() {
    let material = Material::default().with_normal_map(plain(vec3(0.8, 0.5, 0.9)));
    let mut back = sheet(material.with_cull(Cull::None), 2.0, 2.0);
    // The front's normal is now (-0.6, 0, 0.8).
    back.transform *= Affine3A::from_rotation_y(PI);
    assert_greys(&only(back).with_lights(sun(vec3(0.6, 0.0, -0.8))), &[(MIDDLE, 1.0)]);
}

#[test]
fn specular_and_emissive_maps_scale_their_own_terms() {
    let material = Material::default()
        .with_diffuse(Vec3::splat(0.1))
        .with_specular(0.4)
        .with_specular_map(plain(vec3(1.0, 0.5, 0.0)))
        .with_emissive(vec3(0.2, 0.2, 0.6))
        .with_emissive_map(plain(vec3(0.0, 1.0, 0.5)));
    assert_colors(&wall(material.clone()), &[(MIDDLE, vec3(0.0, 0.2, 0.3))]);
    assert_colors(&wall(material).with_lights(sun(Vec3::NEG_Z)), &[(MIDDLE, vec3(0.5, 0.5, 0.4))]);
}

#[test]
fn each_fog_follows_its_formula_by_the_distance_from_the_eye() {
    // The wall is 2 and 2.5 away.
    let fogs = [
        (Fog::Linear { start: 1.0, end: 5.0 }, [0.75, 0.625]),
        (Fog::Exp { density: 0.5 }, [0.3679, 0.2865]),
        (Fog::Exp2 { density: 0.4 }, [0.5273, 0.3679]),
    ];
    for (fog, [middle, aside]) in fogs {
        let foggy = |material| wall(material).with_fog(fog).with_fog_color(BLUE);
        let expected = [(MIDDLE, BLUE.lerp(RED, middle)), ([1.5, 0.0], BLUE.lerp(RED, aside))];
        assert_colors(&foggy(unlit(RED)), &expected);
        assert_colors(&foggy(unlit(RED).with_blend(Blend::Add)), &[(MIDDLE, RED * middle)]);
        assert_colors(&foggy(unlit(RED).with_fogged(false)), &[(MIDDLE, RED)]);

        let glowing = unlit(Vec3::ZERO).with_lighting(Lighting::MetallicRoughness);
        let glowing = foggy(glowing.with_metallic(1.0).with_emissive(RED));
        assert_colors(&glowing, &expected);
        // No channel spills into the next.
        let glaring = glowing.with_fog_color(vec3(0.0, -9.0, 9.0));
        assert_colors(&glaring, &[(MIDDLE, RED * middle + BLUE)]);
    }
}

#[test]
fn a_sky_shows_each_rays_direction_from_anywhere() {
    let mut scene = empty().with_sky(Some(compass())).with_fog(Fog::Exp { density: 1.0 });
    scene.camera.position = vec3(50.0, -20.0, 7.0);
    assert_colors(&scene, &[([1.5, 0.0], vec3(0.8, 0.5, 0.9)), ([0.0, -1.5], vec3(0.5, 0.2, 0.9))]);
}

#[test]
fn a_cube_maps_faces_are_in_direct3ds_order_and_upright() {
    let faces = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|blue| {
        Image::from_fn(16, 16, |x, y| pack_color(vec3((x / 8) as f32, (y / 8) as f32, blue), 1.0))
    });
    let mut scene = empty().with_sky(Some(Arc::new(CubeMap::from_faces(&faces))));
    let [x, y, z] = Vec3::AXES;
    for (face, (forward, up)) in (0_u8..).zip([(x, y), (-x, y), (y, -z), (-y, z), (z, y), (-z, y)])
    {
        scene.camera = scene.camera.with_forward(forward).with_up(up);
        let blue = BLUE * f32::from(face) / 5.0;
        let corners = [([-1.0, 1.0], blue), ([1.0, 1.0], blue + RED), ([-1.0, -1.0], blue + GREEN)];
        assert_colors(&scene, &corners);
    }
}

#[test]
fn a_mirror_shows_what_lies_along_the_reflected_ray() {
    let mirror = Reflection::new(compass(), vec3(1.0, 0.5, 1.0));
    let scene = wall(unlit(Vec3::ZERO).with_reflection(Some(mirror)));
    assert_colors(&scene, &[(MIDDLE, vec3(0.5, 0.25, 0.0)), ([1.5, 0.0], vec3(0.8, 0.25, 0.1))]);
}
