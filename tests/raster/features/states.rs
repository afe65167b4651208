//! Blending, tints, wrapping, cut-offs, culling and depth.

use super::*;

#[test]
fn each_blend_follows_its_formula_for_meshes_billboards_sprites_and_passes() {
    let behind = vec3(0.2, 0.4, 0.8);
    let blends = [
        (Blend::Opaque, vec3(1.0, 0.5, 0.0)),
        (Blend::Alpha, vec3(0.6, 0.45, 0.4)),
        (Blend::Add, vec3(0.7, 0.65, 0.8)),
        (Blend::Multiply, vec3(0.2, 0.3, 0.4)),
    ];
    for (blend, expected) in blends {
        let material = unlit(vec3(1.0, 0.5, 0.0)).with_opacity(0.5).with_blend(blend);
        let sprite = Sprite::new(material.clone().into(), Vec2::splat(64.0), Vec2::splat(9.0));
        for scene in [
            wall(material.clone()),
            billboard(material.clone(), Billboard::new(AHEAD, Vec2::ONE)),
            empty().with_sprites(vec![sprite]),
            wall(unlit(behind).with_passes(vec![material])),
        ] {
            assert_colors(&scene.with_background(behind), &[(MIDDLE, expected)]);
        }
    }
}

#[test]
fn vertex_colours_and_the_tint_multiply() {
    let colors = [RED, BLUE, RED, BLUE].map(|color| (color + GREEN).extend(1.0));
    let mesh = Arc::new(square(1.0).with_colors(colors.to_vec()));
    let tinted =
        sheet(unlit(WHITE), 2.0, 2.0).with_mesh(mesh).with_tint(Vec4::new(1.0, 0.3, 0.8, 1.0));
    assert_colors(&only(tinted), &[([1.0, 0.5], vec3(0.25, 0.3, 0.6))]);
}

#[test]
fn texture_coordinates_are_scaled_shifted_and_wrapped() {
    // The wall then has u from -0.5 to 1.5.
    let wraps = [
        (Wrap::Repeat, [BLUE, RED, BLUE, RED]),
        (Wrap::Clamp, [RED, RED, BLUE, BLUE]),
        (Wrap::Mirror, [RED, RED, BLUE, BLUE]),
    ];
    for (wrap, colors) in wraps {
        let material = red_and_blue(wrap).with_uv_scale(vec2(2.0, 1.0));
        let places = [-1.5, -0.5, 0.5, 1.5].map(|x| [x, 0.0]);
        let scene = wall(material.clone().with_uv_offset(vec2(-0.5, 0.0)));
        assert_colors(&scene, &Vec::from_iter(places.into_iter().zip(colors)));
        // At u = 1.75 only a mirrored picture is back at its start.
        let beyond = if wrap == Wrap::Mirror { RED } else { BLUE };
        assert_colors(&wall(material), &[([1.5, 0.0], beyond)]);
    }
}

#[test]
fn a_cut_off_leaves_holes_that_hide_nothing() {
    let texture = stripes(&[RED.extend(0.45), RED.extend(0.55)], Wrap::Clamp);
    let fence = sheet(unlit(WHITE).with_texture(texture).with_cutoff(Some(0.5)), 1.0, 1.0);
    let scene = empty().with_instances(vec![fence, sheet(unlit(GREEN), 2.0, 2.0)]);
    assert_colors(&scene, &[([-0.25, 0.0], GREEN), ([0.25, 0.0], RED)]);
}

#[test]
fn culling_leaves_out_its_side_and_a_mirror_image_keeps_its_own() {
    let (turned, mirrored) =
        (Affine3A::from_rotation_y(PI), Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)));
    for (cull, [front, back]) in
        [(Cull::Back, [1.0, 0.0]), (Cull::Front, [0.0, 1.0]), (Cull::None, [1.0; 2])]
    {
        for (change, grey) in [
            (Affine3A::IDENTITY, front),
            (mirrored, front),
            (turned, back),
            (turned * mirrored, back),
        ] {
            let mut sheet = sheet(Material::default().with_cull(cull), 2.0, 2.0);
            sheet.transform *= change;
            assert_greys(&only(sheet).with_lights(sun(Vec3::NEG_Z)), &[(MIDDLE, grey)]);
        }
    }
}

#[test]
fn depth_states_hide_and_are_hidden_as_they_say() {
    let green_at = |z| sheet(unlit(GREEN).with_depth(Depth::ReadOnly), z, z);
    let cases = [
        (Depth::Normal, 1.0, RED),
        (Depth::Normal, 3.0, GREEN),
        (Depth::ReadOnly, 1.0, GREEN),
        (Depth::Ignored, 1.0, GREEN),
    ];
    for (depth, z, expected) in cases {
        let instances = vec![sheet(unlit(RED).with_depth(depth), z, z), green_at(2.0)];
        assert_colors(&empty().with_instances(instances), &[(MIDDLE, expected)]);
    }
    for (depth, expected) in [(Depth::ReadOnly, GREEN), (Depth::Ignored, RED)] {
        let behind = sheet(unlit(RED).with_depth(depth), 3.0, 3.0);
        let scene = empty().with_instances(vec![behind, sheet(unlit(GREEN), 2.0, 2.0)]);
        assert_colors(&scene, &[(MIDDLE, expected)]);
    }
}
