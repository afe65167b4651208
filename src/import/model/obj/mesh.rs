//! Faces to the vertices and triangles of meshes.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4, dvec2};

use super::map::Mapping;
use super::parse::{Corner, NONE, Obj};
use super::polygon;
use crate::import::model::geometry::Geometry;
use crate::raster::Vertex;

/// How many of a position's vertices are searched for a match. At worst a vertex is repeated.
const MAX_SEARCHED: usize = 16;
/// Texture coordinates that are all farther out than this lose their whole repeats.
const FAR_UV: f64 = 16.0;

/// Makes the geometry of one part after another.
pub struct Builder<'a> {
    obj: &'a Obj,
    /// Is taken from every position.
    origin: DVec3,
    /// What the file writes for a full channel of colour.
    white: f32,
    /// For each position, 1 more than the index of its latest vertex in this part, or else 0.
    latest: Vec<u32>,
    /// For each vertex, its corner, and what `latest` held before it.
    sources: Vec<(Corner, u32)>,
}

impl<'a> Builder<'a> {
    pub fn new(obj: &'a Obj, origin: DVec3, white: f32) -> Self {
        Self { obj, origin, white, latest: vec![0; obj.positions.len()], sources: Vec::new() }
    }

    /// It has a set of texture coordinates for each of `mappings`. Every corner has a normal by now.
    pub fn faces(&mut self, faces: impl Iterator<Item = usize>, mappings: &[Mapping]) -> Geometry {
        let (mut geometry, mut ring, obj) = (Geometry::default(), Vec::new(), self.obj);
        for face in faces {
            let corners = &obj.corners[obj.faces[face].corners()];
            ring.clear();
            ring.extend(corners.iter().map(|&corner| self.vertex(corner, &mut geometry.vertices)));
            polygon::triangulate(&ring, &geometry.vertices, &mut geometry.triangles);
        }
        let mut sets = mappings.iter().map(|mapping| self.uvs(mapping));
        for (vertex, uv) in geometry.vertices.iter_mut().zip(sets.next().unwrap_or_default()) {
            vertex.uv = uv;
        }
        geometry.more_uvs = sets.collect();
        self.finish(geometry)
    }

    /// Lines and points, by the positions at their ends.
    pub fn segments(&mut self, segments: &[[u32; 2]]) -> Geometry {
        let mut vertices = Vec::new();
        let mut end =
            |position| self.vertex(Corner { position, uv: NONE, normal: NONE }, &mut vertices);
        let segments = segments.iter().map(|ends| ends.map(&mut end)).collect();
        self.finish(Geometry { vertices, segments, ..Geometry::default() })
    }

    /// Adds the colours, and makes ready for the next part.
    fn finish(&mut self, mut geometry: Geometry) -> Geometry {
        for (Corner { position, .. }, _) in self.sources.drain(..) {
            self.latest[position as usize] = 0;
            if !self.obj.colors.is_empty() {
                let color = self.obj.colors.get(position as usize).filter(|it| it.is_finite());
                let scaled = color.map(|it| (it / self.white).max(Vec3::ZERO).extend(1.0));
                geometry.colors.push(scaled.unwrap_or(Vec4::ONE));
            }
        }
        geometry
    }

    /// The index of the vertex for a corner, which is added if it is new.
    fn vertex(&mut self, corner: Corner, vertices: &mut Vec<Vertex>) -> u32 {
        let normal = self.obj.normals.get(corner.normal as usize).copied().unwrap_or_default();
        let latest = self.latest[corner.position as usize];
        let before = |&vertex: &u32| self.sources[vertex as usize].1.checked_sub(1);
        let mut earlier = std::iter::successors(latest.checked_sub(1), before).take(MAX_SEARCHED);
        let found = earlier.find(|&vertex| {
            let (other, _) = self.sources[vertex as usize];
            vertices[vertex as usize].normal == normal && self.uv(other) == self.uv(corner)
        });
        found.unwrap_or_else(|| {
            let position = (self.obj.positions[corner.position as usize] - self.origin).as_vec3();
            vertices.push(Vertex { position, normal, uv: Vec2::ZERO });
            self.sources.push((corner, latest));
            self.latest[corner.position as usize] = vertices.len() as u32;
            vertices.len() as u32 - 1
        })
    }

    fn uv(&self, corner: Corner) -> Option<DVec2> {
        (corner.uv != NONE).then(|| self.obj.uvs[corner.uv as usize])
    }

    /// One set of coordinates, with v running down the picture.
    fn uvs(&self, mapping: &Mapping) -> Vec<Vec2> {
        let upright = |uv: DVec2| dvec2(uv.x, 1.0 - uv.y);
        let mapped = self.sources.iter().map(|it| Some(upright(mapping.apply(self.uv(it.0)?))));
        let bounds = mapped.clone().flatten().map(|uv| [uv; 2]);
        let bounds = bounds.reduce(|[low, high], [uv, _]| [low.min(uv), high.max(uv)]);
        let repeats = bounds.filter(|_| !mapping.is_clamped).map_or(DVec2::ZERO, |[low, high]| {
            let is_far = low.max(-high).cmpgt(DVec2::splat(FAR_UV));
            DVec2::select(is_far, low.midpoint(high).floor(), DVec2::ZERO)
        });
        mapped.map(|uv| uv.map_or(Vec2::ZERO, |uv| (uv - repeats).as_vec2())).collect()
    }
}
