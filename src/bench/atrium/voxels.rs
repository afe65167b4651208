//! The scene as small cubes, through which rays are quick to follow.

use glam::{IVec3, Vec3, ivec3, vec3};

use super::builder::Builder;
use super::materials::Painted;

/// A voxel's side, in metres.
pub const SIDE: f32 = 0.2;
/// The grid's least corner, and its voxels each way. It holds all but the tower and the cypresses.
pub const ORIGIN: Vec3 = vec3(-11.13, -0.37, -14.13);
pub const COUNT: IVec3 = ivec3(112, 58, 142);

const EMPTY: u32 = u32::MAX;

/// The mean of the surfaces within one voxel.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    pub position: Vec3,
    pub normal: Vec3,
    pub albedo: Vec3,
    samples: f32,
}

pub struct Voxels {
    pub patches: Vec<Patch>,
    /// For each voxel, the index of its patch.
    cells: Vec<u32>,
    /// A bit for each that has one, since these fit in the cache.
    filled: Vec<u64>,
}

impl Voxels {
    pub fn new(world: &Builder, painted: &[Painted]) -> Self {
        let cells = vec![EMPTY; COUNT.element_product() as usize];
        let mut voxels =
            Self { patches: Vec::new(), filled: vec![0; cells.len().div_ceil(64)], cells };
        for (&(finish, _), part) in &world.parts {
            // Light gets through leaves, so most of them are left out.
            let stride = if finish.is_foliage() { 13 } else { 1 };
            for triangle in part.triangles.iter().step_by(stride) {
                let corners = triangle.map(|index| part.vertices[index as usize].position);
                voxels.add(corners, painted[finish as usize].albedo);
            }
        }
        for patch in &mut voxels.patches {
            patch.position /= patch.samples;
            patch.albedo /= patch.samples;
            patch.normal = patch.normal.normalize_or(Vec3::Y);
        }
        voxels
    }

    fn add(&mut self, [a, b, c]: [Vec3; 3], albedo: Vec3) {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let steps = (a.distance(b).max(a.distance(c)) / (0.7 * SIDE)) as u32 + 1;
        for (along_b, along_c) in (0..=steps).flat_map(|i| (0..=steps - i).map(move |j| (i, j))) {
            let position = a + ((b - a) * along_b as f32 + (c - a) * along_c as f32) / steps as f32;
            let Some(index) = index(((position - ORIGIN) / SIDE).as_ivec3()) else { continue };
            if self.cells[index] == EMPTY {
                self.cells[index] = self.patches.len() as u32;
                self.filled[index / 64] |= 1 << (index % 64);
                self.patches.push(Patch::default());
            }
            let patch = &mut self.patches[self.cells[index] as usize];
            patch.position += position;
            patch.normal += normal;
            patch.albedo += albedo;
            patch.samples += 1.0;
        }
    }

    /// The first patch along a unit direction, which may be the one that the ray starts in.
    pub fn trace(&self, from: Vec3, direction: Vec3) -> Option<u32> {
        // In fixed point, and a whole voxel a step along the ray's main axis.
        let mut at = ((from - ORIGIN) * (65_536.0 / SIDE)).as_ivec3();
        let step = (direction * (65_536.0 / direction.abs().max_element())).as_ivec3();
        loop {
            let index = index(at >> 16)?;
            if self.filled[index / 64] >> (index % 64) & 1 == 1 {
                return Some(self.cells[index]);
            }
            at += step;
        }
    }
}

#[inline]
fn index(at: IVec3) -> Option<usize> {
    let is_inside = at.as_uvec3().cmplt(COUNT.as_uvec3()).all();
    is_inside.then(|| ((at.y * COUNT.z + at.z) * COUNT.x + at.x) as usize)
}
