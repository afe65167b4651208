//! The lists that one primitive is made of, whether they are in buffers or compressed by Draco.

use anyhow::{Context, Result, ensure};
use gltf_json::accessor::Type;
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::validation::Checked;
use gltf_json::{self as json, Index};

use super::accessor::Accessor;
use super::asset::{Asset, item, size, valid};
use super::draco::Decoded;
use super::topology::Topology;

pub struct Attributes<'a> {
    pub asset: &'a Asset,
    pub primitive: &'a Primitive,
    /// How many vertices there are. Every list has as many, or more.
    pub count: usize,
    decoded: Option<Decoded>,
}

impl<'a> Attributes<'a> {
    /// Those of a primitive that has been counted at so many `triangles`.
    pub fn new(asset: &'a Asset, primitive: &'a Primitive, triangles: usize) -> Result<Self> {
        let positions = index(primitive, Semantic::Positions).context("it has no positions")?;
        let claimed = size(item("accessor", &asset.root.accessors, positions.value())?.count.0);
        let decoded = Decoded::new(asset, primitive, triangles).context("its Draco data")?;
        let count = decoded.as_ref().map_or(claimed, Decoded::vertex_count);
        Ok(Self { asset, primitive, count, decoded })
    }

    /// The attribute `name`, which must have one of these `shapes`.
    pub fn get(&self, name: Semantic, shapes: &[Type]) -> Result<Option<Accessor<'a>>> {
        let Some(index) = index(self.primitive, name.clone()) else { return Ok(None) };
        let name = name.to_string();
        let read = |width| self.decoded.as_ref().and_then(|it| it.attribute(&name, width));
        let found = match Accessor::decoded(self.asset, index, shapes, read)? {
            Some(decoded) => decoded,
            None => Accessor::new(self.asset, index, shapes)?,
        };
        self.long_enough(found, &name).map(Some)
    }

    /// One list of a morph target.
    pub fn offsets(&self, index: Index<json::Accessor>) -> Result<Accessor<'a>> {
        let found = Accessor::beside(self.asset, index, &[Type::Vec3, Type::Vec4], self.count)?;
        self.long_enough(found, "a morph target")
    }

    pub fn topology(&self) -> Result<Topology> {
        let mode = valid("mode", &self.primitive.mode)?;
        let mut topology = match (&self.decoded, self.primitive.indices) {
            (Some(decoded), _) => Topology { triangles: decoded.triangles(), segments: Vec::new() },
            (None, Some(index)) => {
                let indices = Accessor::new(self.asset, index, &[Type::Scalar])?;
                Topology::new(mode, indices.count, |at| indices.integer(at))
            }
            (None, None) => Topology::new(mode, self.count, |at| at as u32),
        };
        topology.check(self.count)?;
        Ok(topology)
    }

    fn long_enough(&self, list: Accessor<'a>, name: &str) -> Result<Accessor<'a>> {
        let (count, needed) = (list.count, self.count);
        ensure!(count >= needed, "it has {needed} positions, but {count} of {name}");
        Ok(list)
    }
}

/// The accessor of a primitive's attribute.
pub fn index(primitive: &Primitive, name: Semantic) -> Option<Index<json::Accessor>> {
    primitive.attributes.get(&Checked::Valid(name)).copied()
}
