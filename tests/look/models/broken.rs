//! Broken glTF files are refused with their name and the cause.

use carom::internals::view::Showcase;
use serde_json::{Value, json};

use super::limits::header;
use super::maker::{BYTE, Gltf, PRIMITIVE, TRIANGLE, arm};
use super::{assert_refused, draw, flag, load};

#[test]
fn each_mistake_in_the_json_is_named() {
    let primitive = |key: &str| format!("{PRIMITIVE}/{key}");
    let cycle = json!([{"mesh": 0, "children": [1]}, {"children": [2]}, {"children": [0]}]);
    let zeros = json!([{"type": "VEC3", "componentType": 5126, "count": 50_000_000}]);
    let square = [
        ("/buffers/0/uri", json!("gone.bin"), "buffer 0: there is no file \"gone.bin\""),
        ("/buffers/0/uri", json!("../m.bin"), "leads outside"),
        ("/buffers/0/uri", json!("data:;base64,*"), "its data URI is damaged"),
        ("/buffers/0/uri", Value::Null, "it names no file"),
        ("/buffers/0/byteLength", json!(1u64 << 50), "but should have 1125899906842624"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 reaches outside"),
        ("/bufferViews/0/byteStride", json!(4), "only 4 apart"),
        ("/accessors/0/count", json!(2), "the index 3 is out of range for 2 vertices"),
        ("/accessors/0/count", json!(4_000_000_000u64), "reach outside their buffer view"),
        ("/accessors/2/count", json!(u64::MAX), "but the limit is 20000000"),
        ("/accessors/1/count", json!(3), "4 positions, but 3 of TEXCOORD_0"),
        ("/accessors/0/type", json!("VEC2"), "where Vec3 is needed"),
        ("/accessors/0/bufferView", json!(99), "buffer view 99 does not exist"),
        (&primitive("indices"), json!(99), "accessor 99 does not exist"),
        (&primitive("material"), json!(99), "material 99 does not exist"),
        (&primitive("attributes"), json!({}), "no triangles, lines or points; a primitive with no"),
        ("/nodes/0/mesh", json!(99), "mesh 99 does not exist"),
        ("/nodes/0/camera", json!(99), "camera 99 does not exist"),
        ("/nodes/0/children", json!([99]), "node 99 does not exist"),
        ("/nodes/0/children", json!([0]), "node 0 is its own ancestor"),
        ("/nodes", cycle, "its nodes form a cycle"),
        ("/nodes/0/children", json!([0, 0]), "node 0 has two parents"),
        ("/scene", json!(99), "scene 99 does not exist"),
        ("/textures/0/source", json!(99), "the image of texture 0 does not exist"),
        ("/images", json!([{"uri": "gone.png"}]), "there is no file \"gone.png\""),
        ("/images/0/bufferView", json!(0), "image 0: it is not a PNG, JPEG, WebP, TGA or BMP"),
        ("/extensionsRequired", json!(["EXT_sparkle"]), "requires the extension \"EXT_sparkle\""),
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
        ("/meshes", json!(7), "it is not valid glTF"),
    ];
    let skinned = [
        ("/skins/0/joints", json!([1]), "it has 1 joints, but a vertex names joint 1"),
        ("/skins/0/joints", json!([1, 99]), "node 99 does not exist"),
        ("/skins/0/joints", json!([0, 1, 2]), "fewer inverse bind matrices"),
        ("/nodes/0/skin", json!(99), "skin 99 does not exist"),
        ("/animations/0/channels/0/sampler", json!(99), "sampler 99 does not exist"),
        ("/animations/0/samplers/0/interpolation", json!("CUBICSPLINE"), "need 6 values, not 2"),
    ];
    let bare = [("/accessors", zeros, "it claims 50000000 elements, but has no buffer view")];
    for (gltf, mistakes) in
        [(Gltf::square(&flag(2, 2)), &square[..]), (arm(), &skinned), (Gltf::of(&TRIANGLE), &bare)]
    {
        for (pointer, value, cause) in mistakes {
            assert_refused(gltf.clone().with(pointer, value.clone()).load(), "here/m.gltf", cause);
        }
    }
}

#[test]
fn each_mistake_in_a_buffer_is_named() {
    let mut unordered = Gltf::of(&TRIANGLE);
    unordered.animate((0, "scale"), "STEP", &[2.0, 1.0], &[[1.0; 3]; 2]);
    let mut stray = Gltf::of(&TRIANGLE);
    let indices = json!({"bufferView": stray.view(&[3]), "componentType": BYTE});
    let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    for (gltf, cause) in [
        (Gltf::of(&[[f32::NAN; 3]; 3]), "a position is not a number"),
        (unordered, "not in order"),
        (stray.with("/accessors/0/sparse", sparse), "a sparse index is out of range"),
        (Gltf::square(&header(50_000, 0)), "it is 50000x50000"),
        (Gltf::square(&flag(64, 64)[..60]), "the PNG is damaged"),
    ] {
        assert_refused(gltf.load(), "here/m.gltf", cause);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_or_is_no_model_is_refused() {
    let (glb, text) = (arm().glb(), arm().json.to_string());
    for length in 4..glb.len() {
        assert_refused(load(&[("m.glb", &glb[..length])]), "here/m.glb", "cut short");
    }
    assert_refused(load(&[("m.gltf", &text.as_bytes()[..99])]), "here/m.gltf", "line 1 column 99");
    assert_refused(load(&[("m.glb", b"")]), "here/m.glb", "empty");
    assert_refused(load(&[("m.glb", &flag(2, 2))]), "here/m.glb", "not a glTF or OBJ model");
}

/// Every number in a file is replaced in turn, and every byte of its buffer.
#[test]
fn no_wrong_number_causes_a_panic() {
    fn numbers(value: &Value, at: String) -> Vec<String> {
        let below = |(key, inner): (String, _)| numbers(inner, format!("{at}/{key}"));
        match value {
            Value::Number(_) => vec![at],
            Value::Array(list) => {
                (0..).map(|it: u32| it.to_string()).zip(list).flat_map(below).collect()
            }
            Value::Object(map) => map.keys().cloned().zip(map.values()).flat_map(below).collect(),
            _ => Vec::new(),
        }
    }
    let mut outcomes = [0; 2];
    let mut attempt = |gltf: Gltf| {
        let drawn = gltf.load().map(|model| draw(&mut Showcase::new(model), 0.5, 8));
        outcomes[usize::from(drawn.is_ok())] += 1;
    };
    for gltf in [arm(), Gltf::square(&flag(2, 2))] {
        for pointer in numbers(&gltf.json, String::new()) {
            for wrong in [json!(0), json!(2), json!(u32::MAX), json!(u64::MAX), json!(-1e38)] {
                let mut changed = gltf.clone();
                *changed.json.pointer_mut(&pointer).unwrap() = wrong;
                attempt(changed);
            }
        }
        for index in 0..gltf.buffer.len() {
            let mut changed = gltf.clone();
            changed.buffer[index] = 0xff;
            attempt(changed);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
