//! The copies of a node's mesh that `EXT_mesh_gpu_instancing` lists.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, DVec4};
use gltf_json::accessor::Type;
use gltf_json::{self as json, Index};
use serde::Deserialize;

use super::accessor::Accessor;
use super::asset::{Asset, item, size};
use super::extensions;
use super::nodes::placement;
use crate::import::model::Placement;

#[derive(Deserialize)]
pub struct Copies {
    attributes: BTreeMap<String, Index<json::Accessor>>,
}

impl Copies {
    pub fn of(node: &json::Node) -> Result<Option<Self>> {
        let others = node.extensions.as_ref().map(|it| &it.others);
        let copies =
            extensions::read::<Self>(others, "EXT_mesh_gpu_instancing").context("a node")?;
        Ok(copies.filter(|it| !it.attributes.is_empty()))
    }

    /// How many there are, found without reading them.
    pub fn count(&self, asset: &Asset) -> Result<usize> {
        let Some(first) = self.attributes.values().next() else { return Ok(0) };
        Ok(size(item("accessor", &asset.root.accessors, first.value())?.count.0))
    }

    /// Where each is in the node, if their [`count`](Self::count) is within the limit.
    pub fn placements(&self, asset: &Asset) -> Result<Vec<Placement>> {
        let count = self.count(asset)?;
        let open = |name: &str, shape: Type| {
            let Some(&index) = self.attributes.get(name) else { return Ok(None) };
            let found = Accessor::new(asset, index, &[shape])?;
            ensure!(found.count >= count, "a node has {count} instances, but fewer of {name}");
            Ok(Some(found))
        };
        let (translations, scales) = (open("TRANSLATION", Type::Vec3)?, open("SCALE", Type::Vec3)?);
        let rotations = open("ROTATION", Type::Vec4)?;
        let copy = |index| {
            let read = |list: &Option<Accessor>| Some(list.as_ref()?.vector(index).as_dvec4());
            placement(
                read(&translations).map_or(DVec3::ZERO, DVec4::truncate),
                read(&rotations).unwrap_or(DVec4::W),
                read(&scales).map_or(DVec3::ONE, DVec4::truncate),
            )
        };
        Ok((0..count).map(copy).collect())
    }
}
