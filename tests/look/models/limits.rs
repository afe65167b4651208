//! What is too large is refused from its counts and headers. No picture here could be decoded, and
//! no buffer is as long as its lists.

use std::fs;
use std::path::Path;

use super::maker::{Gltf, TRIANGLE};
use super::{assert_refused, flag, folder, load};
use carom::internals::import::Cache;
use carom::internals::levels::{Pack, Quality};
use serde_json::{Value, json};

/// The start of a square PNG, which `mark` tells from others.
pub fn header(side: u32, mark: u8) -> Vec<u8> {
    let mut bytes = flag(2, 2);
    bytes[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    let checksum = crc32fast::hash(&bytes[12..29]).to_be_bytes();
    bytes[29..33].copy_from_slice(&checksum);
    bytes.push(mark);
    bytes
}

fn many(count: usize, value: Value) -> Value {
    vec![value; count].into()
}

/// A mesh that claims so many triangles, on so many nodes.
fn claiming(triangles: usize, nodes: usize) -> Gltf {
    (Gltf::of(&TRIANGLE).with("/accessors/0/count", json!(3 * triangles)))
        .with("/nodes", many(nodes, json!({"mesh": 0})))
        .with("/scenes", json!([{"nodes": Vec::from_iter(0..nodes)}]))
}

#[test]
fn a_model_is_counted_before_it_is_built() {
    let primitives = many(1000, json!({"attributes": {"POSITION": 0}}));
    for (gltf, cause) in [
        (claiming(20_000_001, 1), "20000001 triangles"),
        (claiming(1_000_000, 1001), "1001000000 triangles to draw"),
        (claiming(1, 1001).with("/meshes/0/primitives", primitives), "parts or more"),
    ] {
        assert_refused(gltf.load(), "here/m.gltf", cause);
    }
    let buffers = many(2049, json!({"uri": "m.bin", "byteLength": 1}));
    let json = Gltf::of(&TRIANGLE).with("/buffers", buffers).json.to_string();
    let loaded = load(&[("m.gltf", json.as_bytes()), ("m.bin", &vec![0; 1 << 20])]);
    assert_refused(loaded, "here/m.gltf", "bytes of buffers");
    let groups = "v 0 0 0\n".to_owned() + &"g\nf 1 1 1\n".repeat(1_000_001);
    assert_refused(load(&[("m.obj", groups.as_bytes())]), "here/m.obj", "1000001 parts");
}

#[test]
fn pictures_that_would_take_too_long_to_decode_are_refused() {
    let each = |make: fn(usize) -> Value| Value::from_iter((0..30).map(make));
    let gltf = (Gltf::of(&TRIANGLE).with("/images", many(30, json!({"uri": "a.png"}))))
        .with("/textures", each(|n| json!({"source": n})))
        .with("/materials", each(|n| json!({"normalTexture": {"index": n}})))
        .with(
            "/meshes/0/primitives",
            each(|n| json!({"attributes": {"POSITION": 0}, "material": n})),
        );
    let json = gltf.json.to_string();
    let files =
        [("m.gltf", json.as_bytes()), ("m.bin", &gltf.buffer), ("a.png", &header(16_384, 0))];
    assert_refused(load(&files), "here/m.gltf", "more than 8000 million pixels");
}

#[test]
fn a_material_that_makes_too_many_textures_of_one_picture_is_refused() {
    let maps = "height_map: \"a.png\", specular_map: \"a.png\", emissive_map: \"a.png\"";
    let pass = |n| format!("({maps}, relief: 0.{n}),");
    let text = format!("(version: 1, {maps}, passes: [{}])", String::from_iter((1..9).map(pass)));
    let files = folder(&[("m.ron", text.as_bytes()), ("a.png", &header(4096, 0))]);
    let loaded = Cache::default().material(&files, "m.ron", Quality::High);
    assert_refused(loaded, "here/m.ron", "more than 3 GB");
}

/// A level in `folder` with so many pieces of decor, in whose `look` a `#` is the piece's number.
fn level_of(folder: &Path, count: usize, look: &str) -> Pack {
    let thing = format!("(shape: Sphere(radius: 1), at: (0, 0, 0), {look}),");
    let decor = String::from_iter((0..count).map(|n| thing.replace('#', &n.to_string())));
    let level = format!(
        "(version: 2, time_limit: 9, start: (position: (0, 2, 0)), targets: [(at: (2, 2, 2))],
        decor: [{decor}])"
    );
    fs::write(folder.join("level.ron"), level).unwrap();
    Pack::open(&folder.join("level.ron")).unwrap()
}

#[test]
fn the_art_of_a_level_is_refused_only_if_the_machine_cannot_hold_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: String, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    // These come to over a terabyte.
    for n in 0..1500 {
        write(format!("{n}.png"), &[header(4096, 0), n.to_string().into()].concat());
        let own = format!("(version: 1, wrap: Mirror, texture: \"{n}.png\")");
        write(format!("own{n}.ron"), own.as_bytes());
        let high = format!("(needs: High, wrap: Mirror, texture: \"{n}.png\"), ()");
        write(format!("high{n}.ron"), format!("(version: 1, techniques: [{high}])").as_bytes());
        write(format!("same{n}.ron"), b"(version: 1, wrap: Mirror, texture: \"0.png\")");
    }
    let primitives = many(1000, json!({"attributes": {"POSITION": 0}}));
    write("parts.glb".into(), &claiming(1, 1000).with("/meshes/0/primitives", primitives).glb());
    for (count, look, cause) in [
        (1500, "material: \"own#.ron\"", "MB of memory"),
        (1500, "material: \"high#.ron\"", "MB of memory"),
        (10_000, "model: \"parts.glb\"", "MB of memory"),
        (1500, "material: \"same#.ron\"", "the PNG is damaged"),
        (5, "material: \"own#.ron\"", "the PNG is damaged"),
    ] {
        let refusal = level_of(folder.path(), count, look).load(0);
        assert_refused(refusal, "cannot load the level", cause);
    }
}

#[test]
fn a_level_may_show_more_than_one_model_may() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.glb"), claiming(1, 1000).glb()).unwrap();
    level_of(folder.path(), 1001, "model: \"m.glb\"").load(0).unwrap();
}

#[test]
fn the_json_and_the_keys_of_a_model_are_counted() {
    let values = format!("{{\"extras\": [{}0]}}", "0,".repeat(30_000_000));
    assert_refused(load(&[("m.gltf", values.as_bytes())]), "here/m.gltf", "values in its JSON");
    let keys = json!([{
        "samplers": [{"input": 1, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}],
    }]);
    let mut gltf = Gltf::of(&TRIANGLE).with("/animations", keys);
    let mut times = gltf.json["accessors"][0].clone();
    times["count"] = json!(20_000_001);
    gltf.json["accessors"].as_array_mut().unwrap().insert(1, times);
    assert_refused(gltf.load(), "here/m.gltf", "keys");
}

#[test]
fn libraries_past_their_limits_are_left_out() {
    let notices = |libraries: &str, mtl: String| {
        let obj = format!("{libraries}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
        load(&[("m.obj", obj.as_bytes()), ("m.mtl", mtl.as_bytes())]).unwrap().notices().join("\n")
    };
    let many_paths = format!("mtllib {}", "m.mtl ".repeat(1001));
    assert!(notices(&many_paths, String::new()).contains("after the first 1000"));
    assert!(notices("mtllib m.mtl", "newmtl a\n".repeat(100_001)).contains("100001 materials"));
    assert!(notices("mtllib m.mtl", " ".repeat((64 << 20) + 1)).contains("64 MB"));
}

#[test]
fn copies_of_a_morphing_mesh_each_count_toward_the_limit() {
    let mut gltf = Gltf::of(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].repeat(3000));
    gltf.primitive()["targets"] = json!([{"POSITION": 0}]);
    let places = gltf.floats(&[[0.0; 3]; 10_000]);
    let copies = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    assert_refused(gltf.with("/nodes/0/extensions", copies).load(), "", "the limit is 20000000");
}
