//! Puts the meshes of a file's primitives on the nodes that show them.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DAffine3, DVec3};
use gltf_json as json;
use gltf_json::mesh::Semantic;

use super::asset::{Asset, item};
use super::instancing::Copies;
use super::nodes::Tree;
use super::{attributes, mesh, morph};
use crate::import::model::{Joint, ModelSize, Node, Part, Placement, limits};
use crate::raster::{Material, Mesh};

/// A primitive that has been built.
pub struct Piece {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    /// Where the mesh's origin is in the frame of a node that shows it, if not at that one's.
    pub offset: Option<DVec3>,
}

/// What the nodes of a model carry.
#[derive(Default)]
pub struct Assembly {
    pub parts: Vec<Part>,
    pub skins: Vec<Vec<Joint>>,
    pub morph_weights: Vec<Vec<f32>>,
    joint_count: usize,
    weight_count: usize,
}

/// The mesh, and the index in it, of each primitive that is shown, and how much they come to.
pub fn count(asset: &Asset, tree: &Tree) -> Result<(Vec<(usize, usize)>, ModelSize)> {
    let mut shown = BTreeMap::<usize, usize>::new();
    for (_, node) in tree.shown(asset) {
        let Some(mesh) = node.mesh else { continue };
        let copies = Copies::of(node)?.map_or(Ok(1), |copies| copies.count(asset))?;
        let times = shown.entry(mesh.value()).or_default();
        *times = times.saturating_add(copies);
    }
    let (mut primitives, mut size, mut morphed) = (Vec::new(), ModelSize::default(), 0);
    for (mesh, times) in shown {
        for (index, it) in item("mesh", &asset.root.meshes, mesh)?.primitives.iter().enumerate() {
            let name = || format!("mesh {mesh}");
            let count = mesh::count(asset, it).with_context(name)?;
            if count > 0 {
                let mut part = ModelSize::of_part(count);
                // Each copy of a mesh that changes its shape is built anew for each frame.
                if !morph::targets(it).is_empty()
                    || attributes::index(it, Semantic::Joints(0)).is_some()
                {
                    part.stored_triangles = count.saturating_mul(times);
                }
                size.add(part, times);
                size.check()?;
                let more =
                    mesh::count_morphed(asset, it, count).with_context(name)?.saturating_mul(times);
                limits::spend("vertices in morph targets", &mut morphed, more, limits::MORPHED)?;
                primitives.push((mesh, index));
            }
        }
    }
    Ok((primitives, size))
}

impl Assembly {
    /// `pieces` has those of each of the file's meshes. The tree gains a node for each copy of a
    /// mesh, and for each piece that has an offset.
    pub fn new(
        asset: &Asset,
        tree: &mut Tree,
        pieces: &BTreeMap<usize, Vec<Piece>>,
    ) -> Result<Self> {
        let skins = tree.skins(asset)?;
        let joint_count = skins.iter().map(Vec::len).sum();
        let mut assembly = Self { skins, joint_count, ..Self::default() };
        for (node, written) in Vec::from_iter(tree.shown(asset)) {
            let Some(mesh) = written.mesh.map(|it| it.value()) else { continue };
            let Some(pieces) = pieces.get(&mesh) else { continue };
            tree.nodes[node].morph = assembly.add_weights(written, &asset.root.meshes[mesh])?;
            let skin = written.skin.map(|it| it.value());
            let carriers = match Copies::of(written)? {
                Some(copies) => Vec::from_iter(
                    copies.placements(asset)?.into_iter().map(|it| add_child(tree, node, it)),
                ),
                None => vec![node],
            };
            for node in carriers {
                for piece in pieces {
                    let skin = skin.filter(|_| !piece.mesh.weights().is_empty());
                    let skin = skin.map(|it| assembly.skin_for(piece, it, asset)).transpose()?;
                    let shifted = |it| add_child(tree, node, Placement::at(it));
                    let node = piece.offset.map_or(node, shifted);
                    let (mesh, material) = (piece.mesh.clone(), piece.material.clone());
                    assembly.parts.push(Part { mesh, material, node, skin });
                }
            }
        }
        Ok(assembly)
    }

    fn add_weights(&mut self, node: &json::Node, mesh: &json::Mesh) -> Result<Option<usize>> {
        let count = morph::weight_count(mesh);
        if count == 0 {
            return Ok(None);
        }
        limits::spend("morph weights", &mut self.weight_count, count, limits::MORPHED)?;
        self.morph_weights.push(morph::rest_weights(node, mesh, count)?);
        Ok(Some(self.morph_weights.len() - 1))
    }

    /// The file's skin at `index`, or a copy of it that allows for the piece's offset.
    fn skin_for(&mut self, piece: &Piece, index: usize, asset: &Asset) -> Result<usize> {
        let count = item("skin", &asset.root.skins, index)?.joints.len();
        mesh::check_joints(&piece.mesh, count).with_context(|| format!("skin {index}"))?;
        let Some(shift) = piece.offset.map(DAffine3::from_translation) else { return Ok(index) };
        limits::spend("joints", &mut self.joint_count, count, limits::NODES)?;
        let shifted = |it: &Joint| Joint { inverse_bind: it.inverse_bind * shift, ..*it };
        self.skins.push(self.skins[index].iter().map(shifted).collect());
        Ok(self.skins.len() - 1)
    }
}

/// The child has its parent's morph weights.
fn add_child(tree: &mut Tree, parent: usize, rest: Placement) -> usize {
    let morph = tree.nodes[parent].morph;
    tree.nodes.push(Node { parent: Some(parent), rest, skew: None, morph });
    tree.nodes.len() - 1
}
