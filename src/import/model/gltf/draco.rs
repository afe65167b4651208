//! Primitives compressed by `KHR_draco_mesh_compression`, which the draco-core crate decodes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf_json::mesh::Primitive;
use gltf_json::{Index, buffer};
use serde::Deserialize;

use super::asset::Asset;
use super::extensions;

/// What all the attributes of one vertex may come to. A skinned one with tangents has about 100.
const VERTEX_BYTES: u64 = 256;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    buffer_view: Index<buffer::View>,
    /// Draco's number for each of glTF's attributes.
    attributes: BTreeMap<String, u32>,
}

pub struct Decoded {
    mesh: Mesh,
    ids: BTreeMap<String, u32>,
}

impl Decoded {
    /// `None` if the primitive is not compressed. It may have no more than the `triangles` that its
    /// accessors claim, since those were held against the limits.
    pub fn new(asset: &Asset, primitive: &Primitive, triangles: usize) -> Result<Option<Self>> {
        let others = primitive.extensions.as_ref().map(|it| &it.others);
        let written = extensions::read(others, "KHR_draco_mesh_compression")?;
        let Some(Written { buffer_view, attributes: ids }) = written else { return Ok(None) };
        let corners = 3 * triangles as u64;
        let limits = (DecodeLimits::default().with_max_faces(triangles as u64))
            .with_max_points(corners)
            .with_max_decoded_bytes((corners * VERTEX_BYTES).min(2 << 30));
        let mut stream = DecoderBuffer::new(asset.view(buffer_view)?.0).with_limits(limits);
        let mut mesh = Mesh::new();
        (MeshDecoder::new().decode(&mut stream, &mut mesh))
            .map_err(|error| anyhow!("it is damaged: {error}"))?;
        let vertices = mesh.num_points();
        ensure!(vertices as u64 <= corners, "it has {vertices} vertices for {triangles} triangles");
        for (name, &id) in &ids {
            mesh.attribute_by_unique_id(id).with_context(|| format!("it has no {name}"))?;
        }
        Ok(Some(Self { mesh, ids }))
    }

    pub fn vertex_count(&self) -> usize {
        self.mesh.num_points()
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.mesh.faces().iter().map(|face| face.map(|corner| corner.0)).collect()
    }

    /// `width` numbers for each vertex, if the attribute `name` is among those compressed.
    pub fn attribute(&self, name: &str, width: usize) -> Option<Vec<f32>> {
        let attribute = self.mesh.attribute_by_unique_id(*self.ids.get(name)?)?;
        Some(attribute.read_f32s(self.vertex_count(), width))
    }
}
