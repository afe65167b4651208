//! The models and materials that a level brings with it.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use crate::content::{Cache, Figure, Files, Looks, check_material, check_model};
use crate::physics::{Mesh, Shape};

/// More are refused before they are copied. The level's check counts each use of a mesh.
const MAX_TRIANGLES: usize = 50_000;
const MAX_MESHES: usize = 256;

/// Makes solids of models, once for each model and scale.
pub(super) struct Props<'a> {
    files: &'a Files,
    meshes: Vec<Mesh>,
    indices: HashMap<(String, u32), usize>,
}

impl<'a> Props<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, meshes: Vec::new(), indices: HashMap::new() }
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
        self.meshes.push(self.mesh(model, scale).with_context(|| format!("model \"{model}\""))?);
        self.indices.insert(key, index);
        Ok(Shape::Mesh { index })
    }

    pub fn into_meshes(self) -> Vec<Mesh> {
        self.meshes
    }

    fn mesh(&self, path: &str, scale: f32) -> Result<Mesh> {
        let model = Cache::default().model(self.files, path)?;
        let earlier: usize = self.meshes.iter().map(|mesh| mesh.triangles.len()).sum();
        let count = earlier + model.triangle_count();
        ensure!(
            count <= MAX_TRIANGLES,
            "it makes {count} solid triangles, and {MAX_TRIANGLES} is the most; give it a shape"
        );
        let (mut mesh, mut numbers) = (Mesh::default(), HashMap::new());
        for corners in Figure::new(model).triangles() {
            let triangle = corners.map(|corner| {
                *numbers.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    mesh.vertices.push(corner * scale);
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.triangles.push(triangle);
        }
        Ok(mesh)
    }
}

/// Loads every material file and model that `looks` name.
pub(super) fn check_art(looks: &Looks, files: &Files) -> Result<()> {
    for path in looks.material_files() {
        check_material(files, path).with_context(|| format!("material \"{path}\""))?;
    }
    for path in looks.models() {
        check_model(files, path).with_context(|| format!("model \"{path}\""))?;
    }
    Ok(())
}
