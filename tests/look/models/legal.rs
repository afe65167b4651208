//! Odd files that glTF's specification allows.

use carom::internals::import::Figure;
use serde_json::json;

use super::maker::{BYTE, Gltf, TRIANGLE, arm};
use super::{assert_refused, assert_triangles, load};

fn glb(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunk =
        |&(kind, bytes): &(&[u8; 4], &[u8])| [&word(bytes.len()), &kind[..], bytes].concat();
    let body = Vec::from_iter(chunks.iter().flat_map(chunk));
    [&b"glTF"[..], &word(2), &word(12 + body.len()), &body].concat()
}

#[test]
fn whole_numbers_may_be_written_in_any_way_and_extras_may_hold_anything() {
    let gltf = Gltf::of(&TRIANGLE).with("/nodes/0/extras", json!("more"));
    let deep = "[".repeat(5000) + &"]".repeat(5000);
    for (old, new) in [
        ("\"count\":3", "\"count\":3.0"),
        ("\"count\":3", "\"count\":30e-1"),
        ("\"count\":3", "\"count\":9,\"count\":3"),
        ("5126", "5.126E+3"),
        ("\"mesh\":0", "\"mesh\":-0"),
        ("\"mesh\":0", "\"\\u006desh\":0.0"),
        ("\"more\"", &deep),
        ("\"more\"", "{\"size\": 1e999, \"half\": \"\\ud800\"}"),
        ("\"2.0\"", "\"2.3\",\"minVersion\":\"2.0\""),
    ] {
        let text = gltf.json.to_string();
        assert!(text.contains(old), "{old}");
        let model = load(&[("m.gltf", text.replace(old, new).as_bytes()), ("m.bin", &gltf.buffer)]);
        assert_triangles(&Figure::new(model.expect(new)), &[TRIANGLE]);
    }
}

#[test]
fn a_mistake_in_the_json_is_told_by_its_path() {
    for (pointer, value, cause) in [
        ("/accessors/0/count", json!(3.5), "accessors[0].count: invalid type"),
        ("/nodes/0/translation", json!([1, 2]), "nodes[0].translation: invalid length 2"),
        ("/asset/minVersion", json!("2.1"), "it needs glTF 2.1"),
    ] {
        assert_refused(Gltf::of(&TRIANGLE).with(pointer, value).load(), "here/m.gltf", cause);
    }
}

#[test]
fn unknown_chunks_and_padding_are_passed_over() {
    let gltf = Gltf::of(&TRIANGLE).with("/buffers/0/uri", json!(null));
    let text = gltf.json.to_string() + "   ";
    let padded = [&gltf.buffer[..], &[0; 4]].concat();
    let (json, binary) = ((b"JSON", text.as_bytes()), (b"BIN\0", &padded[..]));
    let (extra, empty) = ((b"XTRA", &b"BIN\0BIN\0"[..]), (b"NONE", &[][..]));
    for chunks in [&[json, binary, extra][..], &[json, extra, empty, binary, empty]] {
        assert_triangles(&Figure::new(load(&[("m.glb", &glb(chunks))]).unwrap()), &[TRIANGLE]);
    }
    let beside = Gltf::of(&TRIANGLE).json.to_string();
    load(&[("m.glb", &glb(&[(b"JSON", beside.as_bytes()), extra])), ("m.bin", &padded)]).unwrap();
    assert_refused(load(&[("m.glb", &glb(&[json, extra]))]), "here/m.glb", "no binary chunk");
    assert_refused(load(&[("m.glb", &glb(&[binary, json]))]), "here/m.glb", "is not JSON");
}

#[test]
fn what_is_for_extensions_is_passed_over() {
    let mut gltf = Gltf::of(&TRIANGLE);
    gltf.attribute("_HEAT", &[[1.0]; 3]);
    gltf.animate((0, "pointer"), "LINEAR", &[0.0], &[[1.0]]);
    let escapes = String::from_iter(gltf.buffer.iter().map(|byte| format!("%{byte:02x}")));
    let gltf = gltf.with("/buffers/0/uri", json!(format!("DATA:,{escapes}")));
    assert_triangles(&gltf.figure(), &[TRIANGLE]);
}

#[test]
fn a_third_set_of_joints_counts() {
    let mut gltf = arm();
    for (set, share) in [(1, 0.0), (2, 1e6)] {
        let joints = gltf.accessor("VEC4", BYTE, 3, &[1; 12]);
        gltf.primitive()["attributes"][format!("JOINTS_{set}")] = joints.into();
        gltf.attribute(&format!("WEIGHTS_{set}"), &[[share, 0.0, 0.0, 0.0]; 3]);
    }
    let mut figure = gltf.figure();
    figure.pose([(0, 1.0)]);
    assert_triangles(&figure, &[[[1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]]);
}
