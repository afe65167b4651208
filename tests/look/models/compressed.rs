//! Draco and meshopt, against the same model with no compression.

use std::sync::Arc;

use anyhow::Result;
use carom::internals::import::{Figure, Model};
use carom::internals::view::Showcase;
use glam::Vec3;
use serde_json::{Value, json};

use super::maker::Gltf;
use super::{SIDE, assert_refused, draw, load};

const PLAIN: &[u8] = include_bytes!("../../data/compressed/plain.glb");
const DRACO: &[u8] = include_bytes!("../../data/compressed/draco.glb");
const EXT: &[u8] = include_bytes!("../../data/compressed/meshopt-ext.glb");
const KHR: &[u8] = include_bytes!("../../data/compressed/meshopt-khr.glb");

fn open(glb: &[u8]) -> Result<Arc<Model>> {
    load(&[("m.glb", glb)])
}

fn take_apart(glb: &[u8]) -> Gltf {
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    Gltf { json: serde_json::from_slice(&glb[20..end]).unwrap(), buffer: glb[end + 8..].into() }
}

#[test]
fn a_compressed_model_has_the_shape_motion_and_colours_of_its_plain_twin() {
    let centres = |glb| {
        let mut figure = Figure::new(open(glb).unwrap());
        assert_eq!(figure.model().notices(), [""; 0]);
        figure.pose([(0, 0.7)]);
        // A point just in front of each triangle, so that its winding counts.
        let front = |[a, b, c]: [Vec3; 3]| (a + b + c) / 3.0 + (b - a).cross(c - a);
        Vec::from_iter(figure.triangles().map(front))
    };
    let picture = |glb| draw(&mut Showcase::new(open(glb).unwrap()), 0.7, SIDE);
    let (expected, plain) = (centres(PLAIN), picture(PLAIN));
    for glb in [DRACO, EXT, KHR] {
        let (found, image) = (centres(glb), picture(glb));
        assert_eq!(found.len(), 288);
        assert!(expected.iter().all(|one| found.iter().any(|other| other.distance(*one) < 0.01)));
        let differs = |(one, other): &(&u32, &u32)| {
            one.to_le_bytes().iter().zip(other.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > 6)
        };
        let count = image.pixels().iter().zip(plain.pixels()).filter(differs).count();
        assert!(count < 30, "{count}");
    }
}

#[test]
fn what_compressed_data_claims_is_checked() {
    let draco = |key| format!("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/{key}");
    let views = take_apart(EXT).json["bufferViews"].take();
    let view =
        views.as_array().unwrap().iter().position(|it| it["extensions"].is_object()).unwrap();
    let meshopt = |key| format!("/bufferViews/{view}/extensions/EXT_meshopt_compression/{key}");
    let indices = take_apart(DRACO).json["meshes"][0]["primitives"][0]["indices"].clone();
    for (glb, pointer, value, cause) in [
        (DRACO, draco("bufferView"), json!(99), "buffer view 99 does not exist"),
        (DRACO, draco("bufferView"), Value::Null, "KHR_draco_mesh_compression is not valid"),
        (DRACO, draco("attributes/NORMAL"), json!(99), "its Draco data: it has no NORMAL"),
        (DRACO, format!("/accessors/{indices}/count"), json!(30), "144 faces"),
        (EXT, meshopt("count"), json!(1u64 << 40), "bytes of meshopt data"),
        (EXT, meshopt("count"), json!(30_000_000), "too short for 30000000 elements"),
        (EXT, meshopt("byteOffset"), json!(1 << 20), "reaches outside its buffer"),
        (EXT, meshopt("byteStride"), json!(3), "its meshopt data is damaged"),
        (EXT, meshopt("mode"), json!("ZIP"), "meshopt has no mode \"ZIP\""),
        (EXT, meshopt("filter"), json!("BLUR"), "meshopt has no filter \"BLUR\""),
    ] {
        assert_refused(open(&take_apart(glb).with(&pointer, value).glb()), "here/m.glb", cause);
    }
}

#[test]
fn a_fallback_buffer_is_never_read() {
    let gltf = take_apart(EXT).with("/buffers/1/uri", json!("gone.bin"));
    assert_eq!(open(&gltf.glb()).unwrap().triangle_count(), 288);
}

#[test]
fn no_wrong_byte_of_compressed_data_causes_a_panic() {
    for glb in [DRACO, EXT, KHR] {
        let stored = take_apart(glb).buffer.len();
        let attempt = |at: usize| {
            let mut changed = glb.to_vec();
            changed[at] ^= [0xff, 0x80, 1][at % 3];
            open(&changed).is_err()
        };
        let refused = (glb.len() - stored..glb.len()).step_by(5).filter(|&at| attempt(at)).count();
        assert!(refused > 10, "{refused}");
    }
}
