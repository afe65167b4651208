//! glTF's containers, geometry, nodes and cameras.

use std::f32::consts::FRAC_1_SQRT_2;

use super::maker::{BYTE, Gltf, INT, PRIMITIVE, SHORT, TRIANGLE};
use super::{FLAG, SIDE, assert_colors, assert_triangles, draw, flag, load, quarters, show};
use crate::extent;
use base64::Engine;
use carom::internals::import::Figure;
use carom::internals::view::Showcase;
use serde_json::{Value, json};

#[test]
fn every_container_holds_the_same_model() {
    let gltf = Gltf::square(&flag(16, 16));
    let naming = |uri: &str| gltf.clone().with("/buffers/0/uri", json!(uri)).json;
    let encoded = base64::engine::general_purpose::STANDARD.encode(&gltf.buffer);
    let embedded = naming(&format!("data:application/octet-stream;base64,{encoded}")).to_string();
    let from_notepad = format!("\u{feff}{:#}", naming("My%20Data/m.bin")).replace('\n', "\r\n");
    for model in [
        gltf.load(),
        load(&[("m.glb", &gltf.glb())]),
        load(&[("misnamed.gltf", &gltf.glb())]),
        load(&[("M.GLTF", embedded.as_bytes())]),
        load(&[("m.gltf", from_notepad.as_bytes()), ("My Data/m.bin", &gltf.buffer)]),
    ] {
        assert_colors(quarters(&show(model.unwrap())), FLAG, 1);
    }
}

#[test]
fn strips_and_fans_keep_their_winding_with_any_indices() {
    let points = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [1., 1., 0.], [0., 2., 1.]];
    let [a, b, c, d, e] = points;
    let (strip, fan) = ([[a, b, c], [b, d, c], [c, d, e]], [[a, b, c], [a, c, d], [a, d, e]]);
    for (mode, expected) in [(4, &strip[..1]), (5, &strip), (6, &fan)] {
        let mode = |gltf: Gltf| gltf.with(&format!("{PRIMITIVE}/mode"), json!(mode));
        assert_triangles(&mode(Gltf::of(&points)).figure(), expected);
        for kind in [BYTE, SHORT, INT] {
            let mut backward = mode(Gltf::of(&[e, d, c, b, a]));
            backward.indices(kind, &[4, 3, 2, 1, 0]);
            assert_triangles(&backward.figure(), expected);
        }
    }
}

#[test]
fn a_sparse_accessor_replaces_elements_of_its_buffer_or_of_zeros() {
    let mut gltf = Gltf::of(&TRIANGLE.map(|[x, y, _]| [x, y, 9.0]));
    let indices = gltf.view(&[1, 2]);
    let values = gltf.view(bytemuck::cast_slice(&[3f32, 0., 1., 0., 4., 2.]));
    let indices = json!({"bufferView": indices, "componentType": BYTE});
    let sparse = json!({"count": 2, "indices": indices, "values": {"bufferView": values}});
    let gltf = gltf.with("/accessors/0/sparse", sparse);
    assert_triangles(&gltf.figure(), &[[[0., 0., 9.], [3., 0., 1.], [0., 4., 2.]]]);
    let gltf = gltf.with("/accessors/0/bufferView", Value::Null);
    assert_triangles(&gltf.figure(), &[[[0., 0., 0.], [3., 0., 1.], [0., 4., 2.]]]);
}

#[test]
fn interleaved_and_quantised_positions_are_read() {
    let mut gltf = Gltf::of(&TRIANGLE);
    let shorts: [i16; 12] = [7, 0, 0, 0, 7, 32767, 0, 0, 7, 0, 16384, -32768];
    let accessor = gltf.accessor("VEC3", 5122, 3, bytemuck::cast_slice(&shorts));
    gltf.primitive()["attributes"]["POSITION"] = accessor.into();
    let gltf = (gltf.with("/bufferViews/1/byteStride", json!(8)))
        .with("/accessors/1/byteOffset", json!(2))
        .with("/accessors/1/normalized", json!(true))
        .with("/extensionsRequired", json!(["KHR_mesh_quantization"]));
    assert_triangles(&gltf.figure(), &[[[0., 0., 0.], [1., 0., 0.], [0., 0.5, -1.]]]);
}

#[test]
fn a_node_is_placed_by_all_its_ancestors() {
    let quarter_about_y = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    let quarter_about_z_and_up = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1];
    let nodes = json!([
        {"mesh": 0, "scale": [2, 3, 1], "translation": [0, 0, 1]},
        {"children": [2], "rotation": quarter_about_y, "translation": [10, 0, 0]},
        {"children": [0], "matrix": quarter_about_z_and_up},
        {"mesh": 0, "name": "in no scene"},
    ]);
    let gltf = Gltf::of(&TRIANGLE).with("/nodes", nodes).with("/scenes/0/nodes", json!([1]));
    // (1, 0, 0) becomes (2, 0, 1), then (0, 7, 1), then (11, 7, 0).
    assert_triangles(&gltf.figure(), &[[[11., 5., 0.], [11., 7., 0.], [11., 5., 3.]]]);
}

#[test]
fn sheared_and_mirrored_nodes_keep_their_fronts() {
    let shear = json!([1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    let sheared = Gltf::of(&TRIANGLE).with("/nodes/0/matrix", shear);
    assert_triangles(&sheared.figure(), &[[[0., 0., 0.], [1., 0., 0.], [2., 1., 0.]]]);
    let mirrored = Gltf::square(&flag(16, 16)).with("/nodes/0/scale", json!([-1, 1, 1]));
    assert_colors(quarters(&show(mirrored.load().unwrap())), [1, 0, 3, 2].map(|it| FLAG[it]), 1);
}

#[test]
fn a_chain_of_many_nodes_overflows_no_stack() {
    let link = |index| json!({"children": [index], "translation": [1, 0, 0]});
    let nodes: Value = (1..=20_000).map(link).chain([json!({"mesh": 0})]).collect();
    let moved = TRIANGLE.map(|[x, y, z]| [x + 20_000.0, y, z]);
    let mut figure = Gltf::of(&TRIANGLE).with("/nodes", nodes).figure();
    figure.set_origin(glam::DVec3::ZERO);
    assert_triangles(&figure, &[moved]);
}

#[test]
fn a_file_with_no_default_scene_shows_its_first_or_else_every_node() {
    let gltf = Gltf::of(&TRIANGLE).with("/nodes", json!([{"mesh": 0}, {"mesh": 0}]));
    let gltf = gltf.with("/scene", Value::Null);
    assert_eq!(gltf.load().unwrap().triangle_count(), 1);
    let all = gltf.with("/scenes", Value::Null).load().unwrap();
    assert!(std::sync::Arc::ptr_eq(&all.parts()[0].mesh, &all.parts()[1].mesh));
    assert_triangles(&Figure::new(all), &[TRIANGLE; 2]);
}

#[test]
fn cameras_see_what_their_lenses_say() {
    // From 2 away, a field whose half has a tangent of 0.5 is 2 high; the other lens sees 4.
    let perspective = json!({"yfov": 2.0 * 0.5f32.atan(), "znear": 0.1});
    let orthographic = json!({"xmag": 2, "ymag": 2, "znear": 0, "zfar": 9});
    let cameras = json!([
        {"type": "perspective", "perspective": perspective},
        {"type": "orthographic", "orthographic": orthographic},
    ]);
    let at = [0, 0, 2];
    let nodes =
        json!([{"mesh": 0}, {"camera": 0, "translation": at}, {"camera": 1, "translation": at}]);
    let gltf = Gltf::square(&flag(16, 16)).with("/cameras", cameras).with("/nodes", nodes);
    let mut showcase =
        Showcase::new(gltf.with("/scenes", json!([{"nodes": [0, 1, 2]}])).load().unwrap());
    for (index, expected) in [[50, 0, 99, 49], [50, 25, 74, 49]].into_iter().enumerate() {
        showcase.viewpoint = Some(index);
        let image = draw(&mut showcase, 0.0, SIDE);
        assert_eq!(extent(&image, |color| color.max_element() > 0.3), expected);
    }
}

#[test]
fn what_is_not_shown_is_named_and_the_rest_loads() {
    let positions = json!({"POSITION": 0});
    let primitives = json!([
        {"attributes": positions},
        {"attributes": {}},
    ]);
    let gltf = Gltf::of(&TRIANGLE).with("/meshes/0/primitives", primitives);
    let model = gltf.with("/extensionsUsed", json!(["EXT_sparkle"])).load().unwrap();
    assert_eq!(model.triangle_count(), 1);
    let notices =
        ["a primitive with no positions is left out", "the extension EXT_sparkle is ignored"];
    assert_eq!(model.notices(), notices);
}
