//! What glTF's nodes carry besides triangles, and nodes that are mirrored or far off.

use std::f32::consts::FRAC_PI_4;

use carom::internals::arena::Game;
use carom::internals::levels::Pack;
use carom::internals::view::Showcase;
use carom::internals::view::arena::ArenaView;
use carom::raster::{Image, Light};
use glam::{DVec3, Vec3, dvec3, vec3};
use serde_json::{Value, json};

use super::maker::{BYTE, Gltf, PRIMITIVE, TRIANGLE};
use super::{BACKGROUND, GREEN, SIDE, assert_refused, assert_triangles, draw, show};
use crate::{extent, picture};

const SQUARE: [[f32; 3]; 4] = [[-0.5, -0.5, 0.], [0.5, -0.5, 0.], [0.5, 0.5, 0.], [-0.5, 0.5, 0.]];
/// No `f32` is within a tenth of a metre of its z.
const FAR: DVec3 = dvec3(431_250.01, 212.0, -5_412_870.2);

fn green(positions: &[[f32; 3]], mode: u32) -> Gltf {
    let color = json!({"baseColorFactor": [0, 1, 0, 1]});
    let material =
        json!({"pbrMetallicRoughness": color, "extensions": {"KHR_materials_unlit": {}}});
    (Gltf::of(positions).with("/materials", json!([material])))
        .with(&format!("{PRIMITIVE}/material"), json!(0))
        .with(&format!("{PRIMITIVE}/mode"), json!(mode))
}

fn with_nodes(gltf: Gltf, nodes: Value) -> Gltf {
    gltf.with("/nodes", nodes).with("/scenes", json!([])).with("/scene", json!(null))
}

/// Gives all four vertices to the node `joint`.
fn skinned(mut gltf: Gltf, joint: usize) -> Gltf {
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor("VEC4", BYTE, 4, &[0; 16]).into();
    gltf.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 4]);
    gltf.with("/skins", json!([{"joints": [joint]}]))
}

/// Where green starts and ends in the middle row, from a camera a metre in front of `place`.
fn green_span(mut gltf: Gltf, place: DVec3) -> [usize; 2] {
    let lens = json!({"yfov": 2.0 * FRAC_PI_4, "znear": 0.1});
    gltf.push("cameras", json!({"type": "perspective", "perspective": lens}));
    let (at, turn) = ((place + DVec3::Z).to_array(), [0.0, 0.1f64.sin(), 0.0, 0.1f64.cos()]);
    gltf.push("nodes", json!({"camera": 0, "translation": at, "rotation": turn}));
    let mut showcase = Showcase::new(gltf.load().unwrap());
    showcase.viewpoint = Some(0);
    let image = draw(&mut showcase, 0.5, 256);
    let green = Vec::from_iter((0..256).filter(|&x| image.pixel(x, 128) == GREEN));
    [green[0], green[green.len() - 1]]
}

#[test]
fn a_model_far_from_the_origin_looks_as_it_does_near_it() {
    let (square, far) = (|| green(&SQUARE, 6), FAR.to_array());
    let matrix = glam::DMat4::from_translation(FAR).to_cols_array();
    let half = 0.5f64.sqrt();
    let z_up = json!([
        {"rotation": [-half, 0, 0, half], "children": [1]},
        {"mesh": 0, "translation": [FAR.x, -FAR.z, FAR.y], "rotation": [half, 0, 0, half]},
    ]);
    let whole = FAR.round();
    let mut moving = with_nodes(square(), json!([{"mesh": 0}]));
    let keys = [-1.0, 1.0].map(|x| (whole + DVec3::X * x).as_vec3().to_array());
    moving.animate((0, "translation"), "LINEAR", &[0.0, 1.0], &keys);
    let baked = || green(&SQUARE.map(|it| (Vec3::from(it) + whole.as_vec3()).into()), 6);
    let joint = json!([{"mesh": 0, "skin": 0}, {"translation": far}]);
    let two_places = json!([{"mesh": 0, "translation": far}, {"mesh": 0}]);
    for (index, (gltf, place)) in [
        (with_nodes(square(), json!([{"mesh": 0}])), DVec3::ZERO),
        (with_nodes(square(), json!([{"mesh": 0, "translation": far}])), FAR),
        (with_nodes(square(), json!([{"mesh": 0, "matrix": matrix}])), FAR),
        (with_nodes(square(), z_up), FAR),
        (with_nodes(skinned(square(), 1), joint), FAR),
        (moving, whole),
        (with_nodes(baked(), json!([{"mesh": 0}])), whole),
        (with_nodes(skinned(baked(), 0), json!([{"mesh": 0, "skin": 0}])), whole),
        (with_nodes(square(), two_places), FAR),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(green_span(gltf, place), [93, 227], "{index}");
    }
}

#[test]
fn only_a_model_that_is_far_off_for_its_size_is_recentred() {
    let at =
        |place: DVec3| Gltf::of(&TRIANGLE).with("/nodes/0/translation", json!(place.to_array()));
    assert_eq!(at(DVec3::splat(90.0)).load().unwrap().origin(), DVec3::ZERO);
    let mut figure = at(FAR).figure();
    assert!(figure.origin().distance(dvec3(FAR.x + 0.5, FAR.y + 0.5, -FAR.z)) < 1e-6);
    assert_triangles(&figure, &[TRIANGLE.map(|[x, y, z]| [x - 0.5, y - 0.5, z])]);
    figure.set_origin(DVec3::ZERO);
    assert_triangles(&figure, &[TRIANGLE.map(|it| (Vec3::from(it) + FAR.as_vec3()).into())]);
}

#[test]
fn a_level_places_a_far_model_by_its_own_coordinates() {
    let folder = tempfile::tempdir().unwrap();
    let open = |x: f32| {
        let model = green(&SQUARE, 6).with("/nodes/0/translation", json!([x, 0, 0]));
        assert_eq!(model.load().unwrap().origin().x, f64::from(x));
        std::fs::write(folder.path().join("m.glb"), model.glb()).unwrap();
        let level = format!(
            "(version: 2, time_limit: 9, start: (position: (0, 2, 0)), targets: [(at: (2, 2, -2))],
            solids: [(model: \"m.glb\", at: ({}, 2, 3))])",
            0.0 - x
        );
        std::fs::write(folder.path().join("level.ron"), level).unwrap();
        let stage = Pack::open(&folder.path().join("level.ron")).unwrap().load(0).unwrap();
        let corners = &stage.level.world.as_ref().unwrap().meshes[0].vertices;
        assert!(corners.iter().all(|corner| (corner.x - x).abs() == 0.5), "{corners:?}");
        let arena = Game::new(stage.level, 6).arena;
        let image = picture(&mut ArenaView::default(), &arena, &stage.looks, (160, 120));
        extent(&image, |color| color == Vec3::Y)
    };
    assert_eq!(open(512.0), open(0.0));
}

#[test]
fn a_skinned_mesh_winds_as_its_node_does() {
    let lit = || {
        green(&SQUARE, 6)
            .with("/materials", json!([{"pbrMetallicRoughness": {"metallicFactor": 0}}]))
    };
    let nodes = |carrier| json!([{"scale": [-1, 1, 1], "children": [1, 2]}, carrier, {}]);
    let rigid = with_nodes(lit(), nodes(json!({"mesh": 0})));
    let skin = with_nodes(skinned(lit(), 2), nodes(json!({"mesh": 0, "skin": 0})));
    let [a, b, c, d] = SQUARE;
    assert_triangles(&skin.figure(), &[[a, b, d], [b, c, d]]);
    let [rigid, skin] = [rigid, skin].map(|it| super::quarters(&show(it.load().unwrap())));
    assert!(!rigid.contains(&BACKGROUND));
    super::assert_colors(skin, rigid, 1);
}

#[test]
fn every_mode_of_lines_and_points_joins_its_own_vertices() {
    for (mode, expected) in [
        (0, &[[0, 0], [1, 1], [2, 2], [3, 3]][..]),
        (1, &[[0, 1], [2, 3]]),
        (2, &[[0, 1], [1, 2], [2, 3], [3, 0]]),
        (3, &[[0, 1], [1, 2], [2, 3]]),
    ] {
        let mut gltf = green(&SQUARE, mode);
        assert_eq!(gltf.load().unwrap().parts()[0].mesh.segments(), expected);
        gltf.indices(BYTE, &[3, 2, 1, 0]);
        let reversed = Vec::from_iter(expected.iter().map(|pair| pair.map(|it| 3 - it)));
        assert_eq!(gltf.load().unwrap().parts()[0].mesh.segments(), reversed);
        gltf.indices(BYTE, &[0, 4]);
        assert_refused(gltf.load(), "here/m.gltf", "the index 4 is out of range for 4 vertices");
    }
}

#[test]
fn a_model_of_only_lines_or_points_is_framed_and_coloured() {
    let large = |gltf: Gltf| show(gltf.with("/nodes/0/scale", json!([9, 9, 9])).load().unwrap());
    let count = |image: &Image, color| image.pixels().iter().filter(|&&it| it == color).count();
    let (outline, face) = (large(green(&SQUARE, 2)), large(green(&SQUARE, 6)));
    let [outline_box, face_box] = [&outline, &face].map(|it| extent(it, |color| color.y > 0.9));
    assert!(outline_box.iter().zip(face_box).all(|(a, b)| a.abs_diff(b) <= 1), "{outline_box:?}");
    let side = outline_box[2] - outline_box[0];
    assert_eq!(count(&outline, GREEN), 4 * side);
    let mut points = green(&SQUARE, 0);
    points.attribute("COLOR_0", &[[1.0; 3], [1.0; 3], [1.0; 3], [0.0; 3]]);
    let points = large(points);
    assert_eq!([GREEN, 0, BACKGROUND].map(|it| count(&points, it)), [3, 1, SIDE * SIDE - 4]);
}

#[test]
fn lights_are_where_their_nodes_put_them() {
    let lights = json!({"KHR_lights_punctual": {"lights": [
        {"type": "directional", "intensity": 3},
        {"type": "point", "color": [1, 0.5, 0], "intensity": 20, "range": 7},
        {"type": "spot", "spot": {"innerConeAngle": 0.25}},
        {"type": "laser"},
    ]}});
    let node = |light: u32| json!({"extensions": {"KHR_lights_punctual": {"light": light}}});
    let parent = json!({"mesh": 0, "children": [1, 2, 3, 4], "scale": [2, 2, 2]});
    let mut gltf = (Gltf::of(&TRIANGLE).with("/extensions", lights))
        .with("/nodes", json!([parent, node(0), node(1), node(2), node(3), node(0)]))
        .with("/nodes/3/rotation", json!([-0.5, 0, 0, 0.5]));
    gltf.animate((2, "translation"), "STEP", &[0.0], &[[1.0, 2.0, 3.0]]);
    let mut figure = gltf.figure();
    figure.pose([(0, 0.0)]);
    let [sun, bulb, spot] = Vec::from_iter(figure.lights())[..] else { panic!("not three") };
    let fading = |light: Light| light.with_attenuation([0.0, 0.0, 1.0]).with_is_linear(true);
    assert_eq!(sun, Light::directional(Vec3::Z, Vec3::splat(3.0)).with_is_linear(true));
    let point = Light::point(vec3(2.0, 4.0, -6.0), vec3(20.0, 10.0, 0.0)).with_range(7.0);
    assert_eq!(bulb.with_direction(point.direction), fading(point));
    assert!(spot.direction.distance(Vec3::NEG_Y) < 1e-6);
    assert_eq!(spot, fading(Light::spot(Vec3::ZERO, spot.direction, [0.25, FRAC_PI_4], Vec3::ONE)));
    assert_eq!(figure.model().notices(), ["lights of the type \"laser\" are left out"]);
    let stray = gltf.with("/nodes/1/extensions/KHR_lights_punctual/light", json!(9));
    assert_refused(stray.load(), "here/m.gltf", "light 9 does not exist");
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut gltf = Gltf::of(&TRIANGLE).with("/nodes/0/translation", json!([10, 0, 0]));
    let attributes = json!({
        "TRANSLATION": gltf.floats(&[[0.0, 0.0, 1.0], [0.0, 5.0, 0.0]]),
        "ROTATION": gltf.floats(&[[0.0, 0.0, 0.0, 1.0], [0.0, 0.5, 0.0, 0.5]]),
        "SCALE": gltf.floats(&[[1.0; 3], [2.0; 3]]),
    });
    let extensions = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let gltf = gltf.with("/nodes/0/extensions", extensions);
    let second = [[10.0, 5.0, 0.0], [10.0, 5.0, -2.0], [10.0, 7.0, 0.0]];
    assert_triangles(&gltf.figure(), &[TRIANGLE.map(|[x, y, _]| [x + 10.0, y, 1.0]), second]);
    let changed = |pointer, count| gltf.clone().with(pointer, json!(count)).load();
    assert_refused(changed("/accessors/3/count", 1), "here/m.gltf", "but fewer of SCALE");
    assert_refused(changed("/accessors/2/count", 2_000_000), "here/m.gltf", "2000000 parts");
}
