//! glTF's nodes, and the skins and cameras on them.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat4, DVec3, DVec4, Vec4, vec4};
use gltf_json::accessor::Type;
use gltf_json::{self as json, Index};

use super::accessor::Accessor;
use super::asset::{Asset, item};
use super::json::Transform;
use crate::import::model::clip::turn;
use crate::import::model::geometry::MIRROR;
use crate::import::model::{Joint, Node, Placement, Viewpoint, limits};
use crate::raster::Camera;

/// Takes a quaternion from a right-handed world into ours.
pub const MIRROR_TURN: Vec4 = vec4(-1.0, -1.0, 1.0, 1.0);

/// All of a file's nodes, reordered so that parents come first.
#[derive(Clone, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// For each of the file's nodes, ours.
    renumbered: Vec<usize>,
    /// For each of ours, whether it is in the scene.
    is_shown: Vec<bool>,
}

impl Tree {
    /// The scene is the file's default one, or else its first, or else every node.
    pub fn new(asset: &Asset) -> Result<Self> {
        let root = &asset.root;
        limits::check("nodes", root.nodes.len(), limits::NODES)?;
        let parents = parents(&root.nodes)?;
        let channels = root.animations.iter().flat_map(|animation| &animation.channels);
        let animated: HashSet<_> = channels.map(|channel| channel.target.node.value()).collect();
        let mut order: Vec<_> = (0..parents.len()).filter(|&it| parents[it].is_none()).collect();
        let (mut nodes, mut renumbered) = (Vec::new(), vec![usize::MAX; parents.len()]);
        while let Some(&index) = order.get(nodes.len()) {
            let parent = parents[index].map(|parent| renumbered[parent]);
            renumbered[index] = nodes.len();
            let node = node(&asset.transforms[index], parent, animated.contains(&index));
            nodes.push(node.with_context(|| format!("node {index}"))?);
            order.extend(root.nodes[index].children.iter().flatten().map(Index::value));
        }
        if let Some(stray) = renumbered.iter().position(|&ours| ours == usize::MAX) {
            // What no root leads to is in a cycle or hangs from one.
            let cyclic = (0..parents.len()).fold(stray, |at, _| parents[at].unwrap_or(at));
            bail!("its nodes form a cycle: node {cyclic} is its own ancestor");
        }
        let scene =
            root.scene.map(|index| item("scene", &root.scenes, index.value())).transpose()?;
        let scene = scene.or(root.scenes.first());
        let mut tree = Self { is_shown: vec![scene.is_none(); nodes.len()], nodes, renumbered };
        for &top in scene.iter().flat_map(|scene| &scene.nodes) {
            let top = tree.find(top)?;
            tree.is_shown[top] = true;
        }
        for (index, node) in tree.nodes.iter().enumerate() {
            tree.is_shown[index] |= node.parent.is_some_and(|parent| tree.is_shown[parent]);
        }
        Ok(tree)
    }

    /// Our index for one of the file's nodes.
    pub fn find(&self, node: Index<json::Node>) -> Result<usize> {
        item("node", &self.renumbered, node.value()).copied()
    }

    pub fn skins(&self, asset: &Asset) -> Result<Vec<Vec<Joint>>> {
        let joints = asset.root.skins.iter().map(|skin| skin.joints.len()).sum();
        limits::check("joints", joints, limits::NODES)?;
        let skin = |(at, skin)| self.skin(asset, skin).with_context(|| format!("skin {at}"));
        asset.root.skins.iter().enumerate().map(skin).collect()
    }

    pub fn viewpoints(&self, asset: &Asset) -> Result<Vec<Viewpoint>> {
        let carried =
            self.shown(asset).filter_map(|(node, it)| Some((node, it, it.camera?.value())));
        let viewpoint = |(node, written, index): (usize, &json::Node, usize)| {
            let lens = item("camera", &asset.root.cameras, index)?;
            let name = written.name.clone().or(lens.name.clone()).unwrap_or_default();
            let camera =
                camera(lens).with_context(|| format!("camera {index} could see nothing"))?;
            Ok(Viewpoint { name, node, camera })
        };
        carried.map(viewpoint).collect()
    }

    /// Each node of ours that is in the scene, with the file's.
    pub fn shown<'a>(&self, asset: &'a Asset) -> impl Iterator<Item = (usize, &'a json::Node)> {
        self.renumbered.iter().copied().zip(&asset.root.nodes).filter(|&(it, _)| self.is_shown[it])
    }

    fn skin(&self, asset: &Asset, skin: &json::Skin) -> Result<Vec<Joint>> {
        let matrices = skin.inverse_bind_matrices.map(|it| Accessor::new(asset, it, &[Type::Mat4]));
        let matrices = matrices.transpose()?;
        let has_enough = matrices.as_ref().is_none_or(|it| it.count >= skin.joints.len());
        ensure!(has_enough, "it has fewer inverse bind matrices than joints");
        let joint = |(index, &node)| {
            let inverse_bind =
                matrices.as_ref().map(|it| mirrored(&it.numbers(index).map(f64::from)));
            Ok(Joint { node: self.find(node)?, inverse_bind: inverse_bind.unwrap_or_default() })
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }
}

fn parents(nodes: &[json::Node]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in node.children.iter().flatten().map(Index::value) {
            item("node", nodes, child)?;
            let is_first = parents[child].replace(index).is_none();
            ensure!(is_first, "node {child} has two parents, or is in a cycle");
        }
    }
    Ok(parents)
}

fn node(written: &Transform, parent: Option<usize>, is_animated: bool) -> Result<Node> {
    let mut rest = placement(
        written.translation.unwrap_or_default().into(),
        written.rotation.map_or(DVec4::W, DVec4::from),
        written.scale.map_or(DVec3::ONE, DVec3::from),
    );
    let mut skew = written.matrix.as_deref().map(mirrored).filter(|&it| it != DAffine3::IDENTITY);
    let is_finite = |matrix: DAffine3| matrix.as_affine3a().is_finite();
    ensure!(is_finite(rest.matrix()) && skew.is_none_or(is_finite), "it is infinite");
    if let Some(matrix) = skew {
        // Some exporters animate a node that has a matrix, and a clip replaces just one part of it.
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        let parts = Placement { translation, rotation, scale };
        let is_faithful = parts.matrix().abs_diff_eq(matrix, 1e-5 * scale.abs().max_element());
        (rest, skew) =
            if is_animated && is_faithful { (parts, None) } else { (Placement::default(), skew) };
    }
    Ok(Node { parent, rest, skew, morph: None })
}

/// Ours, from the parts of a right-handed one.
pub fn placement(translation: DVec3, rotation: DVec4, scale: DVec3) -> Placement {
    let rotation = turn(rotation * MIRROR_TURN.as_dvec4());
    Placement { translation: translation * MIRROR.as_dvec3(), rotation, scale }
}

fn mirrored(columns: &[f64; 16]) -> DAffine3 {
    let mirror = DAffine3::from_scale(MIRROR.as_dvec3());
    mirror * DAffine3::from_mat4(DMat4::from_cols_array(columns)) * mirror
}

/// glTF's cameras look along -z, which is our +z, as the default one does.
fn camera(lens: &json::Camera) -> Option<Camera> {
    let camera = match (&lens.perspective, &lens.orthographic) {
        (Some(it), _) if it.yfov > 0.0 && it.znear > 0.0 => {
            let far = it.zfar.unwrap_or(f32::INFINITY);
            Camera { vertical_fov: it.yfov.min(3.1), near: it.znear, far, ..Camera::default() }
        }
        (_, Some(it)) if it.ymag != 0.0 => {
            let orthographic_height = Some(2.0 * it.ymag.abs());
            Camera { orthographic_height, near: it.znear, far: it.zfar, ..Camera::default() }
        }
        _ => return None,
    };
    (camera.far > camera.near).then_some(camera)
}
