//! The models of a level that are solid.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, ensure};

use crate::files::{FileId, Files};
use crate::import::{Cache, Figure, model};
use crate::physics::{Mesh, Shape};

/// More are refused before they are copied. The level's check counts each use of a mesh.
const MAX_TRIANGLES: usize = 50_000;
const MAX_MESHES: usize = 256;

/// Makes solids of models, once for each model and scale.
pub(super) struct SolidMeshes<'a> {
    files: &'a Files,
    pub meshes: Vec<Mesh>,
    indices: HashMap<(String, u32), usize>,
    unscaled: HashMap<FileId, Mesh>,
}

impl<'a> SolidMeshes<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, meshes: Vec::new(), indices: HashMap::new(), unscaled: HashMap::new() }
    }

    pub fn shape(&mut self, model: &str, scale: f32) -> Result<Shape> {
        let key = (model.to_owned(), scale.to_bits());
        if let Some(&index) = self.indices.get(&key) {
            return Ok(Shape::Mesh { index });
        }
        let index = self.meshes.len();
        ensure!(
            index < MAX_MESHES,
            "solids have more than {MAX_MESHES} different models and scales"
        );
        let mesh = self.mesh(model, scale).with_context(|| format!("model \"{model}\""))?;
        self.meshes.push(mesh);
        self.indices.insert(key, index);
        Ok(Shape::Mesh { index })
    }

    fn mesh(&mut self, path: &str, scale: f32) -> Result<Mesh> {
        let earlier: usize = self.meshes.iter().map(|mesh| mesh.triangles.len()).sum();
        let check = |more: usize| {
            let count = earlier + more;
            ensure!(
                count <= MAX_TRIANGLES,
                "it makes {count} solid triangles, and {MAX_TRIANGLES} is the most; give it a shape"
            );
            Ok(())
        };
        let mesh = match self.unscaled.entry(self.files.id(path)?) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                check(model::survey(self.files, path)?.drawn_triangles)?;
                let mut figure = Figure::new(Cache::default().model(self.files, path)?);
                ensure!(
                    figure.model().triangle_count() > 0,
                    "it has no triangles; give it a shape"
                );
                figure.set_origin(glam::DVec3::ZERO);
                new.insert(welded(&figure))
            }
        };
        check(mesh.triangles.len())?;
        let vertices = mesh.vertices.iter().map(|&vertex| vertex * scale).collect();
        Ok(Mesh { vertices, triangles: mesh.triangles.clone() })
    }
}

/// With one vertex for all the corners at one place.
fn welded(figure: &Figure) -> Mesh {
    let (mut mesh, mut numbers) = (Mesh::default(), HashMap::new());
    for corners in figure.triangles() {
        let triangle = corners.map(|corner| {
            *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                mesh.vertices.push(corner);
                mesh.vertices.len() as u32 - 1
            })
        });
        mesh.triangles.push(triangle);
    }
    mesh
}
