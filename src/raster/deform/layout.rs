//! Lays out a mesh whose vertices have just moved, much faster and less tightly than `Mesh::new`.

use bytemuck::cast_ref;

use crate::raster::batch::Batch;
use crate::raster::bounds::Bounds;
use crate::raster::mesh::{CLUSTER_SIZE, Cluster};
use crate::raster::patches::Patches;
use crate::raster::simd::{Floats, Simd, kernel};
use crate::raster::stats::bytes_of;
use crate::raster::{Mesh, Vertex, parallel};

/// The clusters that a thread takes at a time.
const SHARE: usize = 64;

impl Mesh {
    /// Leaves no vertices or triangles, but keeps their memory.
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
        self.segments.clear();
        self.colors.clear();
        self.more_uvs.iter_mut().for_each(Vec::clear);
        self.tangents.clear();
    }

    /// Makes the batches and clusters fit the vertices and triangles, which keep their order.
    pub(super) fn lay_out<S: Simd>(&mut self) {
        let Self { vertices, triangles, batches, clusters, .. } = self;
        batches.resize_with(triangles.len().div_ceil(8), Batch::default);
        clusters.resize_with(triangles.len().div_ceil(CLUSTER_SIZE), Cluster::default);
        let shares = clusters.chunks_mut(SHARE).zip(batches.chunks_mut(8 * SHARE));
        let shares = shares.zip(triangles.chunks(CLUSTER_SIZE * SHARE));
        parallel::for_each(shares, |((clusters, batches), triangles)| {
            let parts = batches.chunks_mut(8).zip(triangles.chunks(CLUSTER_SIZE));
            for (cluster, (batches, triangles)) in clusters.iter_mut().zip(parts) {
                kernel!(S, *cluster = lay_out_cluster::<S>(vertices, triangles, batches));
            }
        });
        self.bounds = Bounds::around(clusters.iter().flat_map(|cluster| cluster.bounds.corners()));
        self.bound_segments();
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.vertices)
            + bytes_of(&self.triangles)
            + bytes_of(&self.segments)
            + bytes_of(&self.colors)
            + self.more_uvs.iter().map(bytes_of).sum::<usize>()
            + bytes_of(&self.tangents)
            + bytes_of(&self.batches)
            + bytes_of(&self.clusters)
    }
}

#[inline(always)]
fn lay_out_cluster<S: Simd>(
    vertices: &[Vertex],
    triangles: &[[u32; 3]],
    batches: &mut [Batch],
) -> Cluster {
    for (batch, eight) in batches.iter_mut().zip(triangles.chunks(8)) {
        // Spare lanes get three equal corners, which cover nothing.
        let mut padded = [[eight[0][0]; 3]; 8];
        let eight = eight.as_array().unwrap_or_else(|| {
            padded[..eight.len()].copy_from_slice(eight);
            &padded
        });
        for (corner, axes) in batch.0.iter_mut().enumerate() {
            let mut records = [&[0.0; 8]; 8];
            for (record, triangle) in records.iter_mut().zip(eight) {
                *record = cast_ref(&vertices[triangle[corner] as usize]);
            }
            let [x, y, z, ..] = Floats::<S>::columns(records);
            *axes = [x.to_array(), y.to_array(), z.to_array()];
        }
    }
    let (patches, bounds) = Patches::boxes::<S>(batches);
    Cluster { bounds, flat: 0, patches }
}
