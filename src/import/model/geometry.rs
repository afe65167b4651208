//! Triangles, lines and points as model files hold them, on their way to being a mesh.

use glam::{Vec2, Vec3, Vec4, vec3};

use crate::raster::{Mesh, Vertex, Weights};

/// Takes a point or a direction from a right-handed world into ours. Seen from the matching place,
/// everything then looks as it did.
pub const MIRROR: Vec3 = vec3(1.0, 1.0, -1.0);

/// Right-handed, with fronts that run anticlockwise. Every index is in range.
#[derive(Debug, Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// Lines, and points, which name one vertex twice.
    pub segments: Vec<[u32; 2]>,
    /// Further sets of texture coordinates, each with one for each vertex.
    pub more_uvs: Vec<Vec<Vec2>>,
    /// One for each vertex, or none.
    pub colors: Vec<Vec4>,
    /// One for each vertex, or none.
    pub weights: Vec<Weights>,
}

impl Geometry {
    pub fn into_mesh(mut self) -> Mesh {
        for vertex in &mut self.vertices {
            vertex.position *= MIRROR;
            vertex.normal = vertex.normal.normalize_or(Vec3::Y) * MIRROR;
        }
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        let mesh = Mesh::new(self.vertices, self.triangles).with_segments(self.segments);
        let mut mesh = self.more_uvs.into_iter().fold(mesh, Mesh::with_more_uvs);
        if self.colors.iter().any(|&color| color != Vec4::ONE) {
            mesh = mesh.with_colors(self.colors);
        }
        if self.weights.is_empty() { mesh } else { mesh.with_weights(self.weights) }
    }

    /// Gives each corner the normal of its face.
    pub fn make_flat_normals(&mut self) {
        let faces = self.face_normals();
        self.set_normals(|corner| faces[corner / 3]);
    }

    fn corners(&self, triangle: &[u32; 3]) -> [Vec3; 3] {
        triangle.map(|vertex| self.vertices[vertex as usize].position)
    }

    /// Each is as long as twice its face's area.
    fn face_normals(&self) -> Vec<Vec3> {
        let corners = self.triangles.iter().map(|triangle| self.corners(triangle));
        corners.map(|[a, b, c]| (b - a).cross(c - a)).collect()
    }

    /// A vertex is copied wherever a corner needs another normal than its first corner did.
    fn set_normals(&mut self, normal_at: impl Fn(usize) -> Vec3) {
        let mut is_set = vec![false; self.vertices.len()];
        for (corner, index) in self.triangles.as_flattened_mut().iter_mut().enumerate() {
            let (old, normal) = (*index as usize, normal_at(corner).normalize_or(Vec3::Y));
            if !std::mem::replace(&mut is_set[old], true) {
                self.vertices[old].normal = normal;
            } else if self.vertices[old].normal != normal {
                *index = self.vertices.len() as u32;
                self.vertices.push(Vertex { normal, ..self.vertices[old] });
                self.more_uvs.iter_mut().for_each(|set| set.push(set[old]));
                self.colors.extend(self.colors.get(old).copied());
                self.weights.extend(self.weights.get(old).copied());
            }
        }
    }
}
