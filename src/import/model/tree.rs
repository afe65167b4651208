//! A model's data, which never changes once it is made.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Affine3A, Quat, Vec3};

use super::{Clip, limits};
use crate::raster::{Blend, Camera, Depth, Material, Mesh};

/// In our left-handed world, facing -z. A [`Figure`](super::Figure) poses it and puts it in a scene.
#[derive(Debug)]
pub struct Model {
    pub(super) nodes: Vec<Node>,
    /// Those that must be drawn in order come last.
    pub(super) parts: Vec<Part>,
    pub(super) skins: Vec<Vec<Joint>>,
    pub(super) viewpoints: Vec<Viewpoint>,
    pub(super) notices: Vec<String>,
    clips: Vec<Clip>,
}

/// A frame of reference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// An earlier node.
    pub parent: Option<usize>,
    /// Where it is in its parent when no clip moves it.
    pub rest: Placement,
    /// Is applied after that, for a matrix that no placement can express.
    pub skew: Option<Affine3A>,
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

/// Triangles of one material.
#[derive(Clone, Debug)]
pub struct Part {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    /// What carries it, unless it has a skin.
    pub node: usize,
    /// The list of joints that the mesh's weights index.
    pub skin: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub node: usize,
    /// From the mesh to the node, in the pose that the mesh was made in.
    pub inverse_bind: Affine3A,
}

/// A camera that a node carries.
#[derive(Clone, Debug)]
pub struct Viewpoint {
    pub name: String,
    pub node: usize,
    /// In the node's frame.
    pub camera: Camera,
}

impl Default for Placement {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl Placement {
    pub fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Model {
    /// Fails if any index leads nowhere, or a channel's keys make no sense.
    pub fn new(
        nodes: Vec<Node>,
        mut parts: Vec<Part>,
        skins: Vec<Vec<Joint>>,
        clips: Vec<Clip>,
    ) -> Result<Self> {
        for (index, node) in nodes.iter().enumerate() {
            ensure!(node.parent < Some(index), "node {index} does not come after its parent");
        }
        let joints = skins.iter().flatten().map(|joint| joint.node);
        for node in parts.iter().map(|part| part.node).chain(joints) {
            ensure!(node < nodes.len(), "node {node} does not exist");
        }
        for skin in parts.iter().filter_map(|part| part.skin) {
            ensure!(skin < skins.len(), "skin {skin} does not exist");
        }
        for Clip { name, channels } in &clips {
            let checked = channels.iter().try_for_each(|channel| channel.check(nodes.len()));
            checked.with_context(|| format!("a channel of the clip \"{name}\""))?;
        }
        parts.sort_by_key(|part| is_layered(&part.material));
        let model =
            Self { nodes, parts, skins, clips, viewpoints: Vec::new(), notices: Vec::new() };
        limits::check("triangles to draw", model.triangle_count(), limits::DRAWN_TRIANGLES)?;
        Ok(model)
    }

    #[cfg(feature = "internals")]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The index of a clip.
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    pub fn viewpoints(&self) -> &[Viewpoint] {
        &self.viewpoints
    }

    /// What its file holds that is not shown.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How many are drawn.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangles().len()).sum()
    }
}

/// Whether a material is drawn in the scene's order, after all that hides things.
pub(super) fn is_layered(material: &Material) -> bool {
    material.blend != Blend::Opaque || material.depth != Depth::Normal
}
