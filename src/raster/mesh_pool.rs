//! Meshes that change on every frame, made in the memory of those that no scene holds any more.

use std::sync::Arc;

use super::mesh::{Keyed, Mesh, Vertex};

#[derive(Debug, Default)]
pub(crate) struct MeshPool {
    meshes: Vec<Arc<Mesh>>,
    keyed: Vec<Keyed>,
}

impl MeshPool {
    /// The mesh that [`Mesh::new`] would make of what `fill` adds to two empty lists.
    pub fn make(&mut self, fill: impl FnOnce(&mut Vec<Vertex>, &mut Vec<[u32; 3]>)) -> Arc<Mesh> {
        for shared in &mut self.meshes {
            if let Some(mesh) = Arc::get_mut(shared) {
                mesh.vertices.clear();
                mesh.triangles.clear();
                fill(&mut mesh.vertices, &mut mesh.triangles);
                mesh.arrange(&mut self.keyed);
                return shared.clone();
            }
        }
        self.meshes.push(Arc::new(Mesh::new(Vec::new(), Vec::new())));
        self.make(fill)
    }
}
