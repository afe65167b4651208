//! Morph targets: other shapes of a mesh, which an instance blends in.

use glam::Vec3;

/// The vertices that move, in rising order, and how far. A face has dozens of targets, and each
/// moves little of it.
pub(super) type Offsets = Vec<(u32, Vec3)>;

/// Another shape of a mesh, as what a weight of 1 adds to its vertices. An instance's
/// [`morph_weights`](field@super::Instance::morph_weights) say how much of each it takes.
#[derive(Clone, Debug, Default)]
pub struct MorphTarget {
    pub(super) positions: Offsets,
    pub(super) normals: Offsets,
    pub(super) tangents: Offsets,
    /// The most that any position moves along each axis.
    pub(super) reach: Vec3,
}

impl MorphTarget {
    /// Each list has an offset for each vertex of the mesh. Any that are missing, or are not finite,
    /// are zero.
    pub fn new(positions: &[Vec3], normals: &[Vec3], tangents: &[Vec3]) -> Self {
        let [positions, normals, tangents] = [positions, normals, tangents].map(moving);
        let reach = positions.iter().fold(Vec3::ZERO, |reach, (_, it)| reach.max(it.abs()));
        Self { positions, normals, tangents, reach }
    }

    /// How far it moves the vertex at `index`.
    pub fn offset(&self, index: u32) -> Vec3 {
        let found = self.positions.binary_search_by_key(&index, |&(vertex, _)| vertex);
        found.map_or(Vec3::ZERO, |at| self.positions[at].1)
    }
}

fn moving(offsets: &[Vec3]) -> Offsets {
    let all = (0..).zip(offsets.iter().copied());
    let mut kept = Vec::from_iter(all.filter(|&(_, it)| it != Vec3::ZERO && it.is_finite()));
    kept.shrink_to_fit();
    kept
}
