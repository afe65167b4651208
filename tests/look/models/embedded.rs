//! Buffers and pictures that are inside a model's own file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::limits::header;
use super::maker::Gltf;
use super::{assert_refused, flag, load, show};
use carom::internals::files::Files;
use carom::internals::import::Cache;

static PADDING: [u8; 100_000] = [0; 100_000];

fn data_uri(bytes: &[u8]) -> Value {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes)).into()
}

/// A square whose picture has `gap` bytes and much padding before it, and much after.
fn padded(picture: &[u8], gap: usize) -> Gltf {
    let mut gltf = Gltf::square(b"none");
    gltf.buffer.extend(PADDING.iter().chain(&PADDING[..gap]));
    let view = gltf.view(&[picture, &PADDING].concat());
    gltf.with("/images/0/bufferView", view.into())
}

fn with_buffer_inside(gltf: &Gltf) -> Gltf {
    gltf.clone().with("/buffers/0/uri", data_uri(&gltf.buffer))
}

fn with_picture_inside(gltf: Gltf, picture: &[u8]) -> Gltf {
    let uri = data_uri(&[picture, &PADDING].concat());
    gltf.with("/images/0/bufferView", Value::Null).with("/images/0/uri", uri)
}

#[test]
fn long_data_uris_give_the_same_picture_however_they_are_written() {
    let picture = flag(8, 8);
    let expected = show(Gltf::square(&picture).load().unwrap());
    let mut gltf = padded(&picture, 0);
    gltf.view(&[0xff; 12]);
    let gltf = with_picture_inside(with_buffer_inside(&gltf), &picture);
    let text = gltf.json.to_string();
    // The buffer's first slash then comes after a long run.
    let escaped = text.replace("////", "\\/%2F//");
    assert_ne!(escaped, text);
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [format!("\u{feff}{text}").into(), text.into(), escaped.into(), wide] {
        assert_eq!(show(load(&[("m.gltf", &bytes)]).unwrap()).pixels(), expected.pixels());
    }
    let glb = with_picture_inside(padded(&picture, 0), &picture).glb();
    assert_eq!(show(load(&[("m.glb", &glb)]).unwrap()).pixels(), expected.pixels());
}

#[test]
fn a_picture_past_the_limits_is_refused_wherever_it_is_kept() {
    let (picture, cause) = (header(20_000, 0), "image 0: it is 20000x20000");
    let gltf = padded(&picture, 0);
    assert_refused(gltf.load(), "here/m.gltf", cause);
    assert_refused(load(&[("m.glb", &gltf.glb())]), "here/m.glb", cause);
    assert_refused(with_buffer_inside(&gltf).load(), "here/m.gltf", cause);
    assert_refused(with_picture_inside(gltf, &picture).load(), "here/m.gltf", cause);
}

#[test]
fn json_past_its_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("m.gltf")).unwrap().set_len(257 << 20).unwrap();
    let loaded = Cache::default().model(&Files::folder(folder.path()), "m.gltf");
    assert_refused(loaded, folder.path().join("m.gltf").to_str().unwrap(), "larger than 256 MB");
}
