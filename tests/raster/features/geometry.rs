//! Levels of detail, primitives, poses, effects and cameras.

use super::*;

#[test]
fn a_coarser_mesh_takes_over_below_its_size_in_pixels() {
    let colored = |color: Vec3| square(1.0).with_colors(vec![color.extend(1.0); 4]);
    let middling = colored(GREEN).with_coarser(Arc::new(colored(BLUE)), 30.0);
    let mesh = Arc::new(colored(RED).with_coarser(Arc::new(middling), 90.0));
    // The diagonal is 181 pixels over the distance.
    for (z, expected) in [(2.0, RED), (2.02, GREEN), (6.0, GREEN), (6.1, BLUE)] {
        let scene = only(sheet(unlit(WHITE), z, 1.0).with_mesh(mesh.clone()));
        assert_colors(&scene, &[(MIDDLE, expected)]);
    }
}

#[test]
fn a_billboard_has_its_size_in_the_world_and_turns_clockwise() {
    let far = Billboard::new(vec3(1.0, 0.0, 4.0), vec2(4.0, 2.0));
    let shown = |it| billboard(red_and_blue(Wrap::Clamp), it);
    assert_extent(&shown(far), [-0.5, -0.5, 1.5, 0.5]);
    assert_colors(&shown(far), &[([0.0, 0.0], RED), ([1.0, 0.0], BLUE)]);
    let turned = shown(far.with_rotation(FRAC_PI_2));
    assert_extent(&turned, [0.0, -1.0, 1.0, 1.0]);
    assert_colors(&turned, &[([0.5, 0.5], RED), ([0.5, -0.5], BLUE)]);
    assert_extent(&shown(far.with_stretch(Vec3::Y * 2.0)), [0.0, -1.5, 1.0, 1.5]);
    let hidden = shown(far).with_instances(vec![sheet(unlit(GREEN), 2.0, 0.5)]);
    assert_colors(&hidden, &[([0.0, 0.0], GREEN), ([1.0, 0.0], BLUE)]);
}

#[test]
fn a_sprite_covers_its_own_pixels_over_everything() {
    let sprite = Sprite::new(red_and_blue(Wrap::Clamp).into(), vec2(64.0, 11.0), vec2(8.0, 4.0));
    let scene = only(sheet(unlit(GREEN), 0.02, 1.0)).with_sprites(vec![sprite]);
    let expected = Image::from_fn(SIDE, SIDE, |x, y| match (x, y) {
        (60..64, 9..13) => 0xFF_0000,
        (64..68, 9..13) => 0x00_00FF,
        _ => 0x00_FF00,
    });
    assert!(every_backend().all(|options| draw(&scene, [SIDE; 2], options) == expected.pixels()));
}

#[test]
fn a_beam_is_as_wide_from_every_side_and_fades_with_distance() {
    let points = [-1.5, 0.0, 1.5].map(|x| BeamPoint::new(vec3(x, 0.0, 2.0), 0.5));
    let beam = Beam::new(unlit(WHITE).with_blend(Blend::Add).into(), points.to_vec());
    let mut scene = empty().with_beams(vec![beam.clone()]);
    for (forward, up) in [(Vec3::Z, Vec3::Y), (Vec3::NEG_Y, Vec3::Z), (Vec3::NEG_Z, Vec3::Y)] {
        scene.camera =
            scene.camera.with_position(AHEAD - 2.0 * forward).with_forward(forward).with_up(up);
        assert_extent(&scene, [-1.5, -0.25, 1.5, 0.25]);
    }
    // Its middle is 2 away, and its ends are 2.5.
    let faded = empty().with_beams(vec![beam.with_fade(Some([1.5, 3.5]))]);
    assert_greys(&faded, &[(MIDDLE, 0.75), ([0.75, 0.0], 0.625)]);
}

#[test]
fn a_posed_vertex_is_the_weighted_mean_of_four_joints() {
    let weights = Weights { joints: [3, 2, 1, 0], shares: [0.1, 0.2, 0.3, 0.4] };
    let mesh = Arc::new(square(1.0).with_weights(vec![weights; 4]));
    let shifts = [Vec3::X, Vec3::Y, Vec3::X * 3.0, Vec3::Y * -8.0];
    let posed = sheet(unlit(WHITE), 2.0, 0.5).with_mesh(mesh);
    let shifted = posed.clone().with_pose(Some(shifts.map(Affine3A::from_translation).into()));
    // It moves by (1, -0.5) of its own units, which are halves.
    assert_extent(&only(shifted.clone()), [0.0, -0.75, 1.0, 0.25]);
    let unweighted = shifted.with_mesh(Arc::new(square(1.0)));
    assert_extent(&only(unweighted), [-0.5, -0.5, 0.5, 0.5]);

    let turn = Affine3A::from_rotation_y(0.6_f32.acos());
    let turned = posed.with_material(Arc::default()).with_pose(Some([turn; 4].into()));
    assert_greys(&only(turned).with_lights(sun(Vec3::NEG_Z)), &[(MIDDLE, 0.6)]);
}

#[test]
fn a_pose_or_an_explosion_can_bring_a_mesh_into_view() {
    let held = Weights { joints: [0; 4], shares: [1.0, 0.0, 0.0, 0.0] };
    let posed = sheet(unlit(WHITE), -8.0, 1.0)
        .with_mesh(Arc::new(square(1.0).with_weights(vec![held; 4])))
        .with_pose(Some([Affine3A::from_translation(Vec3::Z * 10.0)].into()));
    assert_extent(&only(posed), [-1.0, -1.0, 1.0, 1.0]);
    let exploded = sheet(unlit(WHITE), 200.0, 1.0).with_effect(Effect::Explode { distance: 196.0 });
    assert_extent(&only(exploded), [-0.5, -0.5, 0.5, 0.5]);
}

#[test]
fn a_spikes_sides_slope_by_its_height() {
    // Each side is 0.4 from the middle, so a height of 0.3 gives it a cosine of 0.8.
    let corners =
        [0.0, 1.0, 2.0].map(|third| Vec2::from_angle(-third * PI / 1.5).extend(0.0) * 0.8);
    let spike = instance(soup(corners), Material::default(), Affine3A::from_translation(AHEAD));
    let scene =
        only(spike.with_effect(Effect::Spikes { height: 0.3 })).with_lights(sun(Vec3::NEG_Z));
    assert_greys(&scene, &[([-0.25, 0.0], 0.8), ([0.125, 0.25], 0.8), ([0.125, -0.25], 0.8)]);
}

#[test]
fn an_orthographic_view_has_one_scale_at_every_depth() {
    for z in [0.5, 30.0] {
        let camera = Camera::default().with_orthographic_height(Some(SIDE as f32 / 32.0));
        let scene = only(sheet(unlit(WHITE), z, 1.5)).with_camera(camera);
        assert_extent(&scene, [-1.5, -1.5, 1.5, 1.5]);
    }
}

#[test]
fn a_camera_can_look_straight_up_or_down() {
    for forward in [Vec3::Y, Vec3::NEG_Y] {
        let mut scene = empty().with_sky(Some(compass()));
        scene.camera.forward = forward;
        let expected = |ray: Vec3| ray * 0.5 + 0.5;
        let right = expected(forward * 0.8 + Vec3::X * 0.6);
        assert_colors(&scene, &[(MIDDLE, expected(forward)), ([1.5, 0.0], right)]);
    }
}
