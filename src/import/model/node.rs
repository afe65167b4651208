//! The frames of reference that carry a model's parts.

use glam::{DAffine3, DQuat, DVec3};

/// A frame of reference. It is in `f64`, so a mesh that is far from its file's origin keeps its
/// precision by having small coordinates, on a node [at](Placement::at) the large ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// An earlier node.
    pub parent: Option<usize>,
    /// Where it is in its parent when no clip moves it.
    pub rest: Placement,
    /// Is applied after that, for a matrix that no placement can express.
    pub skew: Option<DAffine3>,
    /// Which of the model's lists of morph weights its parts have.
    pub morph: Option<usize>,
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Default for Placement {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}

impl Placement {
    pub fn at(translation: DVec3) -> Self {
        Self { translation, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }

    pub fn matrix(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}
