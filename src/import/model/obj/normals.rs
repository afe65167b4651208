//! Normals for faces that have none.

use glam::Vec3;

use crate::import::model::geometry::Geometry;
use crate::raster::Vertex;

/// Faces that meet at a smaller cosine than this, 50 degrees, have a sharp edge between them.
const CREASE: f32 = 0.643;
/// The cosine of half that angle.
const HALF_CREASE: f32 = 0.906;
/// Comparing each face at a point with all the others would take too long at the hub of a huge fan.
const MAX_NEIGHBOURS: usize = 64;

impl Geometry {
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
}
