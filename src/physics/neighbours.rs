//! The broad phase for points that move: which of them are near each other.

use glam::{IVec3, Vec3};

/// Finds close pairs among points that move. It is kept only for its allocations.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    /// For each bucket the latest point in it, and for each point the one before it.
    latest: Vec<u32>,
    points: Vec<(Vec3, u32)>,
    pairs: Vec<(usize, usize)>,
}

impl Neighbours {
    const NONE: u32 = u32::MAX;

    /// The indices of each two points that are less than `reach` apart, the lower one first.
    pub fn pairs(
        &mut self,
        points: impl ExactSizeIterator<Item = Vec3>,
        reach: f32,
    ) -> &[(usize, usize)] {
        let buckets = (8 * points.len()).next_power_of_two().max(8);
        self.latest.clear();
        self.latest.resize(buckets, Self::NONE);
        self.points.clear();
        self.pairs.clear();
        // Cells are twice the reach, so a point's neighbours are in the eight nearest.
        let cell = |point: Vec3| ((point + 2048.0) * (0.5 / reach)).as_ivec3();
        for (index, point) in points.enumerate() {
            let low = cell(point - reach);
            for corner in 0..8 {
                let near = low + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
                let mut other = self.latest[hash(near) & (buckets - 1)];
                while let Some(&(position, earlier)) = self.points.get(other as usize) {
                    if position.distance_squared(point) < reach * reach {
                        self.pairs.push((other as usize, index));
                    }
                    other = earlier;
                }
            }
            let latest = &mut self.latest[hash(cell(point)) & (buckets - 1)];
            self.points.push((point, *latest));
            *latest = index as u32;
        }
        &self.pairs
    }
}

/// The low three bits keep the eight cells around a corner in different buckets.
fn hash(cell: IVec3) -> usize {
    let [x, y, z] = cell.as_uvec3().to_array();
    let mixed = (x >> 1).wrapping_mul(73_856_093)
        ^ (y >> 1).wrapping_mul(19_349_663)
        ^ (z >> 1).wrapping_mul(83_492_791);
    (mixed << 3 | x & 1 | (y & 1) << 1 | (z & 1) << 2) as usize
}
