//! Triangles as model files hold them, on their way to being a mesh.

use glam::{Vec3, Vec4, vec3};

use crate::raster::{Mesh, Vertex, Weights};

/// Takes a point or a direction from a right-handed world into ours. Seen from the matching place,
/// everything then looks as it did.
pub const MIRROR: Vec3 = vec3(1.0, 1.0, -1.0);
/// Faces that meet at a smaller cosine than this, 50 degrees, have a sharp edge between them.
const CREASE: f32 = 0.643;
/// The cosine of half that angle.
const HALF_CREASE: f32 = 0.906;
/// Comparing each face at a point with all the others would take too long at the hub of a huge fan.
const MAX_NEIGHBOURS: usize = 64;

/// Right-handed, with fronts that run anticlockwise. Every index is in range.
#[derive(Debug, Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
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
        let mut mesh = Mesh::new(self.vertices, self.triangles);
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

    /// Gives each corner the mean normal of the faces round it, up to any sharp edge.
    pub fn make_smooth_normals(&mut self) {
        let faces = self.face_normals();
        let places = self.places();
        let corners = self.triangles.as_flattened();
        let mut by_place: Vec<u64> = (corners.iter().zip(0..))
            .map(|(&vertex, corner)| u64::from(places[vertex as usize]) << 32 | corner)
            .collect();
        by_place.sort_unstable();
        let mut normals = vec![Vec3::ZERO; corners.len()];
        let face = |entry: &u64| faces[*entry as u32 as usize / 3];
        let is_within = |one: Vec3, other: Vec3, cosine| {
            one.dot(other) >= cosine * one.length() * other.length()
        };
        for round in by_place.chunk_by(|one, other| one >> 32 == other >> 32) {
            let mean = round.iter().map(face).sum();
            let is_smooth = round.iter().all(|it| is_within(face(it), mean, HALF_CREASE));
            for entry in round {
                let own = face(entry);
                normals[*entry as u32 as usize] = match round.len() {
                    _ if is_smooth && mean != Vec3::ZERO => mean,
                    ..=MAX_NEIGHBOURS => {
                        round.iter().map(face).filter(|&it| is_within(own, it, CREASE)).sum()
                    }
                    _ => own,
                };
            }
        }
        self.set_normals(|corner| normals[corner]);
    }

    /// Whether the triangles enclose a space and face outward, so that no back can be seen.
    pub fn is_solid(&self) -> bool {
        let places = self.places();
        let centre = self.vertices.first().map_or(Vec3::ZERO, |vertex| vertex.position);
        // In a solid each edge is run once each way, so any function of edges cancels out.
        let scramble = |from: u32, to: u32| {
            let product =
                (u64::from(from) << 32 | u64::from(to)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let (mut balance, mut volume) = (0_u64, 0.0);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|vertex| places[vertex as usize]);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                balance = balance.wrapping_add(scramble(from, to)).wrapping_sub(scramble(to, from));
            }
            let [a, b, c] = self.corners(triangle).map(|corner| (corner - centre).as_dvec3());
            volume += a.dot(b.cross(c));
        }
        balance == 0 && volume >= 0.0
    }

    fn corners(&self, triangle: &[u32; 3]) -> [Vec3; 3] {
        triangle.map(|vertex| self.vertices[vertex as usize].position)
    }

    /// Each is as long as twice its face's area.
    fn face_normals(&self) -> Vec<Vec3> {
        let corners = self.triangles.iter().map(|triangle| self.corners(triangle));
        corners.map(|[a, b, c]| (b - a).cross(c - a)).collect()
    }

    /// For each vertex, a number that it shares with all others at the same position.
    fn places(&self) -> Vec<u32> {
        // Adding zero turns -0 into 0.
        let bits = |vertex: &Vertex| (vertex.position + 0.0).to_array().map(f32::to_bits);
        let mut sorted: Vec<([u32; 3], u32)> = self.vertices.iter().map(bits).zip(0..).collect();
        sorted.sort_unstable();
        let mut places = vec![0; sorted.len()];
        for (same, place) in sorted.chunk_by(|one, other| one.0 == other.0).zip(0..) {
            same.iter().for_each(|&(_, vertex)| places[vertex as usize] = place);
        }
        places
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
                self.colors.extend(self.colors.get(old).copied());
                self.weights.extend(self.weights.get(old).copied());
            }
        }
    }
}
