//! Triangles, and their layout for drawing eight at a time.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::batch::Batch;
use super::bounds::Bounds;
use super::morph::MorphTarget;
use super::patches::Patches;
use super::simd::Simd;

/// The triangles that are culled, and if small are binned, as one.
pub(super) const CLUSTER_SIZE: usize = 64;

/// A larger mesh has no [`Record`]s, which would double its memory and crowd the cache.
const MAX_RECORDS: usize = 16_384;

/// A triangle, after the sum of its corners.
pub(super) type Keyed = (Vec3, [u32; 3]);

/// A corner of some triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the mesh's own space.
    pub position: Vec3,
    /// Outward; of any length but zero if the mesh is lit.
    pub normal: Vec3,
    /// Texture coordinates, from (0, 0) at a picture's top left to (1, 1) at its bottom right.
    pub uv: Vec2,
}

/// The joints that move one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weights {
    /// Indices into an instance's [`pose`](field@super::Instance::pose).
    pub joints: [u16; 4],
    /// The share of each, which should add up to 1.
    pub shares: [f32; 4],
}

/// Indexed triangles, whose fronts are the sides from which they run clockwise.
#[derive(Debug)]
pub struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) colors: Vec<Vec4>,
    /// Sets of texture coordinates from number 1 on. One that is empty counts as missing.
    pub(super) more_uvs: Vec<Vec<Vec2>>,
    pub(super) tangents: Vec<Vec4>,
    pub(super) segments: Vec<[u32; 2]>,
    pub(super) morph_targets: Vec<MorphTarget>,
    weights: Vec<Weights>,
    coarser: Option<(Arc<Mesh>, f32)>,
    pub(super) bounds: Bounds,
    /// The most that any texture coordinate is from zero.
    pub(super) uv_reach: f32,
    pub(super) clusters: Vec<Cluster>,
    pub(super) batches: Vec<Batch>,
    /// One for each triangle, or none, and then shading looks the vertices up.
    pub(super) records: Vec<Record>,
}

/// Up to [`CLUSTER_SIZE`] neighbouring triangles.
#[derive(Debug, Default)]
pub(super) struct Cluster {
    pub bounds: Bounds,
    /// A bit for each triangle whose three normals all stand square on it.
    pub flat: u64,
    pub patches: Patches,
}

/// All that shading needs of one triangle: position, normal and texture coordinates at its first
/// corner, then their changes toward the second corner and toward the third.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Record(pub [[f32; 8]; 3]);

impl Mesh {
    /// Triangles that name a missing vertex, or one whose position is not finite, are left out. A
    /// mesh of more than 64 triangles is reordered, to keep neighbours together.
    pub fn new(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Self {
        let mut mesh = Self {
            bounds: Bounds::default(),
            uv_reach: 0.0,
            clusters: Vec::with_capacity(triangles.len().div_ceil(CLUSTER_SIZE)),
            batches: Vec::with_capacity(triangles.len().div_ceil(8)),
            records: Vec::with_capacity(record_count(triangles.len())),
            vertices,
            triangles,
            colors: Vec::new(),
            more_uvs: Vec::new(),
            tangents: Vec::new(),
            segments: Vec::new(),
            morph_targets: Vec::new(),
            weights: Vec::new(),
            coarser: None,
        };
        mesh.arrange(&mut Vec::new());
        mesh
    }

    /// Makes all that follows from the vertices and triangles. `keyed` is room to sort in.
    pub(super) fn arrange(&mut self, keyed: &mut Vec<Keyed>) {
        self.uv_reach = reach(self.vertices.iter().map(|vertex| vertex.uv));
        let Self { vertices, triangles, bounds, clusters, batches, records, .. } = self;
        let is_usable =
            |&index: &u32| vertices.get(index as usize).is_some_and(|v| v.position.is_finite());
        triangles.retain(|triangle| triangle.iter().all(is_usable));
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
        let positions = |triangle: &[u32; 3]| corners(triangle).map(|vertex| vertex.position);
        if triangles.len() > CLUSTER_SIZE {
            refill(keyed, triangles.iter().map(|t| (positions(t).into_iter().sum(), *t)));
            group_neighbours(keyed);
            refill(triangles, keyed.iter().map(|&(_, triangle)| triangle));
        }
        let cluster = |members: &[[u32; 3]]| Cluster {
            bounds: Bounds::around(members.iter().flat_map(positions)),
            patches: Patches::new(members.chunks(8).map(|eight| eight.iter().map(positions))),
            flat: members
                .iter()
                .rev()
                .fold(0, |bits, t| bits << 1 | u64::from(is_flat(corners(t)))),
        };
        *bounds = Bounds::around(triangles.iter().flat_map(positions));
        refill(clusters, triangles.chunks(CLUSTER_SIZE).map(cluster));
        refill(batches, triangles.chunks(8).map(|eight| Batch::new(eight.iter().map(positions))));
        let recorded = &triangles[..record_count(triangles.len())];
        refill(records, recorded.iter().map(|triangle| Record::new(corners(triangle))));
    }

    /// The same, with a colour and alpha for each vertex. Any that are missing are white.
    #[must_use]
    pub fn with_colors(mut self, mut colors: Vec<Vec4>) -> Self {
        colors.resize(self.vertices.len(), Vec4::ONE);
        self.colors = colors;
        self
    }

    /// The same, with one more set of texture coordinates. The vertices' own are set 0, and the first
    /// call adds set 1. Any that are missing are zero. See [`Material::uv_sets`](field@super::Material::uv_sets).
    #[must_use]
    pub fn with_more_uvs(mut self, mut uvs: Vec<Vec2>) -> Self {
        uvs.resize(self.vertices.len(), Vec2::ZERO);
        self.uv_reach = self.uv_reach.max(reach(uvs.iter().copied()));
        self.more_uvs.push(uvs);
        self
    }

    /// The same, with the axes of its normal maps: for each vertex the way that the map's red points,
    /// and in w 1 if its green points along the tangent's cross product with the normal, or else -1.
    /// Without them the axes follow each triangle's texture coordinates, which is quicker.
    #[must_use]
    pub fn with_tangents(mut self, mut tangents: Vec<Vec4>) -> Self {
        tangents.resize(self.vertices.len(), Vec4::new(1.0, 0.0, 0.0, 1.0));
        self.tangents = tangents;
        self
    }

    /// The same, with joints for each vertex, so that it can be posed. A vertex with no shares, or
    /// past the end of the list, stays where it is.
    #[must_use]
    pub fn with_weights(mut self, mut weights: Vec<Weights>) -> Self {
        weights.resize(self.vertices.len(), Weights::default());
        self.weights = weights;
        self
    }

    /// The same, with other shapes that it can take.
    #[must_use]
    pub fn with_morph_targets(mut self, targets: Vec<MorphTarget>) -> Self {
        self.morph_targets = targets;
        self
    }

    /// The other shapes that it can take.
    pub fn morph_targets(&self) -> &[MorphTarget] {
        &self.morph_targets
    }

    /// The same, but drawn as `coarser` wherever the diagonal of its box, seen square on at the
    /// distance of its centre, is under `pixels` long. That mesh may have a coarser one of its own,
    /// and needs its own colours, coordinates, tangents, weights and morph targets.
    #[must_use]
    pub fn with_coarser(mut self, coarser: Arc<Mesh>, pixels: f32) -> Self {
        self.coarser = Some((coarser, pixels));
        self
    }

    /// One for each vertex, or none.
    pub fn colors(&self) -> &[Vec4] {
        &self.colors
    }

    /// The sets of texture coordinates from number 1 on, each with one for each vertex.
    pub fn more_uvs(&self) -> &[Vec<Vec2>] {
        &self.more_uvs
    }

    /// One for each vertex, or none.
    pub fn tangents(&self) -> &[Vec4] {
        &self.tangents
    }

    /// Set `number`, unless that is the vertices' own or is missing.
    #[inline]
    pub(super) fn uv_set(&self, number: u8) -> Option<&[Vec2]> {
        let set = self.more_uvs.get(usize::from(number).checked_sub(1)?)?;
        (!set.is_empty()).then_some(set)
    }

    /// One for each vertex, or none.
    pub fn weights(&self) -> &[Weights] {
        &self.weights
    }

    /// The next level of detail, and the size in pixels below which it is drawn.
    pub fn coarser(&self) -> Option<(&Mesh, f32)> {
        self.coarser.as_ref().map(|(mesh, pixels)| (&**mesh, *pixels))
    }

    /// The least and the greatest corner of the box round its triangles and segments, if it has any.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        (!self.triangles.is_empty() || !self.segments.is_empty()).then(|| self.bounds.corners())
    }

    #[inline]
    pub(super) fn record(&self, number: usize) -> Record {
        let corners = || self.triangles[number].map(|index| self.vertices[index as usize]);
        self.records.get(number).copied().unwrap_or_else(|| Record::new(corners()))
    }

    /// Asks for what shading needs of a triangle to be cached.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, number: usize) {
        if let Some(Record([first, _, last])) = self.records.get(number) {
            S::prefetch(first.as_ptr().cast());
            S::prefetch(last.as_ptr().cast());
        } else if let Some(corners) = self.triangles.get(number) {
            for &index in corners {
                S::prefetch(self.vertices.as_ptr().wrapping_add(index as usize).cast());
            }
        }
    }

    /// The vertices, as they were given.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// The triangles, in the order that they are drawn.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}

impl Record {
    fn new(corners: [Vertex; 3]) -> Self {
        let mut parts: [[f32; 8]; 3] = bytemuck::cast(corners);
        let [first, changes @ ..] = &mut parts;
        for change in changes {
            change.iter_mut().zip(&*first).for_each(|(field, first)| *field -= first);
        }
        Self(parts)
    }
}

fn reach(uvs: impl Iterator<Item = Vec2>) -> f32 {
    uvs.map(|uv| uv.abs().max_element()).fold(0.0, f32::max)
}

fn record_count(triangles: usize) -> usize {
    if triangles <= MAX_RECORDS { triangles } else { 0 }
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn is_flat([a, b, c]: [Vertex; 3]) -> bool {
    let face = (b.position - a.position).cross(c.position - a.position).normalize();
    [a, b, c].iter().all(|vertex| vertex.normal.normalize().distance(face) < 1e-4)
}

/// Halves the triangles along their longest axis, again and again, at whole clusters and then at
/// whole batches.
fn group_neighbours(triangles: &mut [Keyed]) {
    if triangles.len() <= 8 {
        return;
    }
    let unit = if triangles.len() > CLUSTER_SIZE { CLUSTER_SIZE } else { 8 };
    let middle = (triangles.len() / 2).next_multiple_of(unit);
    let axis = Bounds::around(triangles.iter().map(|(sum, _)| *sum)).half_size.max_position();
    triangles.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = triangles.split_at_mut(middle);
    group_neighbours(low);
    group_neighbours(high);
}
