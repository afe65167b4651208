//! Blends morph targets into vertices.

use glam::{Vec3, Vec4};

use crate::raster::morph::Offsets;
use crate::raster::{Instance, Mesh, MorphTarget, Vertex, parallel};

/// The vertices that one thread takes through all the targets, while they stay in its cache.
const SHARE: usize = 4096;

/// The targets of a mesh, with the weights that an instance gives them.
#[derive(Clone, Copy)]
pub struct Morph<'a> {
    targets: &'a [MorphTarget],
    weights: &'a [f32],
}

impl<'a> Morph<'a> {
    /// `None` if it would change nothing.
    pub fn new(instance: &'a Instance, mesh: &'a Mesh) -> Option<Self> {
        let weights = instance.morph_weights.as_deref()?;
        let morph = Self { targets: mesh.morph_targets(), weights };
        morph.active().next().map(|_| morph)
    }

    /// The most that any vertex moves along each axis.
    pub fn reach(self) -> Vec3 {
        self.active().map(|(target, weight)| target.reach * weight.abs()).sum()
    }

    pub fn move_vertices(self, vertices: &mut [Vertex]) {
        parallel::for_each(vertices.chunks_mut(SHARE).enumerate(), |(share, vertices)| {
            for (target, weight) in self.active() {
                add(&target.positions, share, vertices, |it, by| it.position += by * weight);
                add(&target.normals, share, vertices, |it, by| it.normal += by * weight);
            }
        });
    }

    pub fn move_tangents(self, tangents: &mut [Vec4]) {
        parallel::for_each(tangents.chunks_mut(SHARE).enumerate(), |(share, tangents)| {
            for (target, weight) in self.active() {
                add(&target.tangents, share, tangents, |it, by| *it += (by * weight).extend(0.0));
            }
        });
    }

    fn active(self) -> impl Iterator<Item = (&'a MorphTarget, f32)> {
        let all = self.targets.iter().zip(self.weights.iter().copied());
        all.filter(|&(_, weight)| weight != 0.0 && weight.is_finite())
    }
}

/// Applies those `offsets` that belong to the `values` of one share.
fn add<T>(offsets: &Offsets, share: usize, values: &mut [T], apply: impl Fn(&mut T, Vec3)) {
    let first = share * SHARE;
    let earlier = offsets.partition_point(|&(vertex, _)| (vertex as usize) < first);
    for &(vertex, offset) in &offsets[earlier..] {
        let Some(value) = values.get_mut(vertex as usize - first) else { break };
        apply(value, offset);
    }
}
