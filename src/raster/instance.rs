//! Meshes in their places.

use std::sync::Arc;

use glam::{Affine3A, Vec4};

use super::lens::Lens;
use super::{Material, Mesh};

/// A mesh placed in the world. Any number of instances can share a mesh and a material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instance {
    /// Its triangles.
    pub mesh: Arc<Mesh>,
    /// How they look.
    pub material: Arc<Material>,
    /// From the mesh to the world. A mirrored mesh keeps its outside.
    pub transform: Affine3A,
    /// Scales the diffuse colour and the alpha of every pass, for this instance alone.
    pub tint: Vec4,
    /// For a mesh [with morph targets](Mesh::with_morph_targets), how much of each is added to its
    /// vertices, before `pose`. A weight that is missing, or is not finite, is zero.
    pub morph_weights: Option<Arc<[f32]>>,
    /// For a mesh [with weights](Mesh::with_weights), where each joint takes the vertices that it
    /// holds, before `transform`. A joint that is missing leaves them where they are.
    pub pose: Option<Arc<[Affine3A]>>,
    /// What is done to its triangles after `pose`.
    pub effect: Effect,
}

builders!(Instance {
    with_mesh(mesh: Arc<Mesh>),
    with_material(material: Arc<Material>),
    with_transform(transform: Affine3A),
    with_tint(tint: Vec4),
    with_morph_weights(morph_weights: Option<Arc<[f32]>>),
    with_pose(pose: Option<Arc<[Affine3A]>>),
    with_effect(effect: Effect),
});

impl Instance {
    /// An instance with no tint, morph weights, pose or effect.
    pub fn new(mesh: Arc<Mesh>, material: Arc<Material>, transform: Affine3A) -> Self {
        let (tint, effect) = (Vec4::ONE, Effect::None);
        Self { mesh, material, transform, tint, morph_weights: None, pose: None, effect }
    }
}

/// A change to each triangle of a mesh, in the mesh's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// They stay as they are.
    #[default]
    None,
    /// Each moves out along its face normal.
    Explode {
        /// How far.
        distance: f32,
    },
    /// Each becomes three, which meet above its centre.
    Spikes {
        /// How far above.
        height: f32,
    },
}

/// The coarsest of an instance's meshes that is fine enough for its size on the screen.
#[inline]
pub(super) fn level_of_detail<'a>(instance: &'a Instance, lens: &Lens) -> &'a Mesh {
    let mut mesh = &*instance.mesh;
    if mesh.coarser().is_some() {
        let centre = instance.transform.transform_point3a(mesh.bounds.centre);
        let distance = lens.divisor(lens.point(centre).length());
        let diagonal = 2.0 * (instance.transform.matrix3 * mesh.bounds.half_size).length();
        let pixels = diagonal * lens.focal / distance;
        while let Some((coarser, _)) = mesh.coarser().filter(|&(_, below)| pixels < below) {
            mesh = coarser;
        }
    }
    mesh
}
