//! What every stage of one frame reads.

use glam::{Affine3A, Vec3A};

use super::cells::TILE;
use super::lens::Lens;
use super::mesh::CLUSTER_SIZE;
use super::{Options, Scene};

#[derive(Debug)]
pub struct Context<'a> {
    pub scene: &'a Scene,
    pub options: Options,
    pub lens: Lens,
    pub lights: &'a [ViewLight],
    /// The scene-wide number of each instance's first cluster, and at the end the count of all.
    pub first_clusters: &'a [usize],
    pub tiles_across: i32,
    pub tiles_down: i32,
}

/// A light in view space.
#[derive(Clone, Copy, Debug)]
pub struct ViewLight {
    pub position: Vec3A,
    pub color: Vec3A,
}

impl Context<'_> {
    pub fn tile_count(&self) -> usize {
        (self.tiles_across * self.tiles_down) as usize
    }

    /// The position of a tile's top left pixel.
    pub fn tile_origin(&self, tile: usize) -> (i32, i32) {
        (tile as i32 % self.tiles_across * TILE, tile as i32 / self.tiles_across * TILE)
    }

    /// The scene-wide number of an instance's first triangle.
    pub fn first_id(&self, instance: usize) -> i32 {
        (self.first_clusters[instance] * CLUSTER_SIZE) as i32
    }

    /// From an instance's mesh to view space.
    pub fn to_view(&self, instance: usize) -> Affine3A {
        self.lens.world_to_view * self.scene.instances[instance].transform
    }
}
