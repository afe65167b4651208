//! Makes glTF files.

use std::sync::Arc;

use anyhow::Result;
use carom::internals::import::{Figure, Model};
use serde_json::{Value, json};

pub const BYTE: u32 = 5121;
pub const SHORT: u32 = 5123;
pub const INT: u32 = 5125;
pub const FLOAT: u32 = 5126;
pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
pub const PRIMITIVE: &str = "/meshes/0/primitives/0";

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node, with one primitive whose positions are accessor 0.
    pub fn of(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}}]}],
            "buffers": [{"uri": "m.bin"}],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.attribute("POSITION", positions);
        gltf
    }

    /// An unlit square that faces +z and shows all of `picture` upright.
    pub fn square(picture: &[u8]) -> Self {
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let mut gltf = Self::of(&corners.map(|[x, y]| [x, y, 0.0]));
        gltf.attribute("TEXCOORD_0", &corners.map(|[x, y]| [x, 1.0 - y]));
        gltf.indices(BYTE, &[0, 1, 2, 0, 2, 3]);
        let view = gltf.view(picture);
        gltf.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        gltf.push("textures", json!({"source": 0}));
        let pbr = json!({"baseColorTexture": {"index": 0}});
        let unlit = json!({"KHR_materials_unlit": {}});
        gltf.push("materials", json!({"pbrMetallicRoughness": pbr, "extensions": unlit}));
        gltf.with(&format!("{PRIMITIVE}/material"), json!(0))
    }

    /// The same, with the key that a JSON pointer names set to `value`, or removed if that is null.
    pub fn with(mut self, pointer: &str, value: Value) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let object = self.json.pointer_mut(parent).and_then(Value::as_object_mut).expect(pointer);
        object.insert(key.into(), value);
        object.retain(|_, value| !value.is_null());
        self
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        list.as_array_mut().unwrap().push(item);
        list.as_array().unwrap().len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, shape: &str, kind: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let it = json!({"bufferView": view, "type": shape, "componentType": kind, "count": count});
        self.push("accessors", it)
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.accessor(&shape, FLOAT, elements.len(), bytemuck::cast_slice(elements.as_flattened()))
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.floats(elements).into();
    }

    pub fn indices(&mut self, kind: u32, indices: &[u32]) {
        let size = [(BYTE, 1), (SHORT, 2)].iter().find(|it| it.0 == kind).map_or(4, |it| it.1);
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let accessor = self.accessor("SCALAR", kind, indices.len(), &Vec::from_iter(bytes));
        self.primitive()["indices"] = accessor.into();
    }

    pub fn primitive(&mut self) -> &mut Value {
        self.json.pointer_mut(PRIMITIVE).unwrap()
    }

    /// Adds a clip of one channel.
    pub fn animate<const N: usize>(
        &mut self,
        (node, path): (usize, &str),
        interpolation: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.floats(times.as_chunks::<1>().0), self.floats(values));
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
        self.push(
            "animations",
            json!({"name": path, "samplers": [sampler], "channels": [channel]}),
        );
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text =
            self.clone().with("/buffers/0/uri", Value::Null).json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let lengths = [text.len(), self.buffer.len()];
        let header = [*b"glTF", word(2), word(28 + lengths[0] + lengths[1]), word(lengths[0])];
        [header.as_flattened(), b"JSON", &text, &word(lengths[1]), b"BIN\0", &self.buffer].concat()
    }

    pub fn load(&self) -> Result<Arc<Model>> {
        super::load(&[("m.gltf", self.json.to_string().as_bytes()), ("m.bin", &self.buffer)])
    }

    pub fn figure(&self) -> Figure {
        Figure::new(self.load().unwrap())
    }
}

/// A triangle on a skin of a root and an elbow at (1, 0, 0), whose clip turns the elbow a quarter
/// about z in one second. The first corner follows the root, the last the elbow, and the other
/// both alike.
pub fn arm() -> Gltf {
    let mut gltf = Gltf::of(&[[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 1.0, 0.0]]);
    let joints = gltf.accessor("VEC4", BYTE, 3, &[0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0]);
    gltf.primitive()["attributes"]["JOINTS_0"] = joints.into();
    let whole = [1.0, 0.0, 0.0, 0.0];
    gltf.attribute("WEIGHTS_0", &[whole, [0.1, 0.4, 0.3, 0.2], whole]);
    let shift = |x| glam::Mat4::from_translation(glam::vec3(x, 0.0, 0.0)).to_cols_array();
    let matrices = gltf.floats(&[shift(0.0), shift(-1.0)]);
    gltf.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": matrices}));
    let turns = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.5f32.sqrt(), 0.5f32.sqrt()]];
    gltf.animate((2, "rotation"), "LINEAR", &[0.0, 1.0], &turns);
    // A skinned mesh takes no notice of its own node's place.
    let carrier = json!({"mesh": 0, "skin": 0, "translation": [50, 50, 50]});
    let nodes = json!([carrier, {"children": [2]}, {"translation": [1, 0, 0]}]);
    gltf.with("/nodes", nodes).with("/scenes/0/nodes", json!([0, 1]))
}
