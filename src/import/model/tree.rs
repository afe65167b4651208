//! A model's data, which never changes once it is made.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{BVec3, DAffine3, DVec3};

use super::origin::far_centre;
use super::{Clip, Node, Placement, limits};
use crate::raster::{Camera, Light, Material, Mesh};

/// The meshes, materials, clips, cameras and lights of a file. A [`Figure`](super::Figure) poses it
/// and puts it in a scene.
///
/// Files are right-handed and scenes are left-handed, so every z is negated, and a model faces -z.
#[derive(Debug)]
pub struct Model {
    pub(super) nodes: Vec<Node>,
    /// Those that must be drawn in order come last.
    pub(super) parts: Vec<Part>,
    pub(super) skins: Vec<Vec<Joint>>,
    /// For each node with morph targets, their weights when no clip sets them.
    pub(super) morph_weights: Vec<Vec<f32>>,
    /// Each is in the frame of a node.
    pub(super) lights: Vec<(usize, Light)>,
    pub(super) viewpoints: Vec<Viewpoint>,
    pub(super) notices: Vec<String>,
    clips: Vec<Clip>,
    origin: DVec3,
}

/// Triangles, lines or points of one material.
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
    pub inverse_bind: DAffine3,
}

/// One of a model's cameras. [`Figure::camera`](super::Figure::camera) gives it as it is posed.
#[derive(Clone, Debug)]
pub struct Viewpoint {
    /// What its file calls it, which may be nothing.
    pub name: String,
    pub(super) node: usize,
    /// In the node's frame.
    pub(super) camera: Camera,
}

impl Model {
    /// Fails if any index leads nowhere, or a channel's keys make no sense.
    pub(crate) fn new(
        nodes: Vec<Node>,
        parts: Vec<Part>,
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
        let (morph_weights, lights, viewpoints, notices, origin) = Default::default();
        let model =
            Self { nodes, parts, skins, morph_weights, lights, viewpoints, notices, clips, origin };
        limits::check("triangles to draw", model.triangle_count(), limits::DRAWN_TRIANGLES)?;
        Ok(Self { origin: find_origin(&model), ..model })
    }

    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The point of the model that a new [`Figure`](super::Figure) measures from.
    ///
    /// It is zero, unless the model is hundreds of times its own size away from its file's origin,
    /// as a building in a map's coordinates is. It is then the model's middle, and a figure shows the
    /// model around the scene's origin, where `f32` can still tell its points apart.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Its animations, in the file's order.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The index of the first clip with this name.
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    /// Its cameras, in the order of the file's nodes.
    pub fn viewpoints(&self) -> &[Viewpoint] {
        &self.viewpoints
    }

    /// A sentence for each thing in its file that is not shown as it should be.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How many triangles are drawn. A mesh counts once for each place where it is shown.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangles().len()).sum()
    }

    /// How many lines and points are drawn, counted in the same way.
    pub fn segment_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.segments().len()).sum()
    }

    /// Replaces `frames` with where each node is in the file, given where each is in its parent.
    pub(super) fn place_nodes(&self, placements: &[Placement], frames: &mut Vec<DAffine3>) {
        frames.clear();
        for (node, placement) in self.nodes.iter().zip(placements) {
            let local = node.skew.map_or(placement.matrix(), |skew| skew * placement.matrix());
            frames.push(node.parent.map_or(local, |parent| frames[parent] * local));
        }
    }
}

/// See [`Model::origin`]. The model is taken as its first clip starts, which may be far from rest.
fn find_origin(model: &Model) -> DVec3 {
    let mut placements = Vec::from_iter(model.nodes.iter().map(|node| node.rest));
    model.clips().iter().take(1).for_each(|clip| clip.move_nodes(0.0, &mut placements));
    let mut frames = Vec::new();
    model.place_nodes(&placements, &mut frames);
    let corners = |part: &Part| {
        let [low, high] = part.mesh.bounds()?.map(|corner| corner.as_dvec3());
        let frame = frame_of(model, part, &frames)?;
        let sides = (0..8).map(|bits| BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0));
        Some(sides.map(move |side| frame.transform_point3(DVec3::select(side, low, high))))
    };
    far_centre(model.parts.iter().filter_map(corners).flatten()).unwrap_or_default()
}

/// A skinned part is about where any one of its joints takes it.
fn frame_of(model: &Model, part: &Part, frames: &[DAffine3]) -> Option<DAffine3> {
    let Some(skin) = part.skin else { return Some(frames[part.node]) };
    let joint = model.skins[skin].get(usize::from(part.mesh.weights().first()?.joints[0]))?;
    Some(frames[joint.node] * joint.inverse_bind)
}
