//! A scene as a list of meshes, each with one material.

use glam::{Affine3A, Vec3A, Vec4};

use super::deform::{Built, Source};
use super::instance::level_of_detail;
use super::lens::Lens;
use super::mesh::CLUSTER_SIZE;
use super::stats::bytes_of;
use super::{Blend, Casting, Cull, Depth, Lighting, Material, Mesh, Scene, srgb};

/// Every triangle of a scene needs two `i32` ids. Draws beyond that are left out.
const MAX_CLUSTERS: usize = i32::MAX as usize / 2 / CLUSTER_SIZE;

/// One pass over an instance or a beam.
#[derive(Clone, Copy, Debug)]
pub struct Draw<'a> {
    pub mesh: &'a Mesh,
    pub material: &'a Material,
    pub transform: &'a Affine3A,
    /// The material's, times the instance's tint. Both are linear if the lighting is.
    pub color: Vec4,
    pub emissive: Vec3A,
    pub cull: Cull,
    pub role: Role,
    /// If its triangles are sorted, the first draw of those that they are sorted with.
    pub sorted_from: Option<u32>,
    /// That of the mesh that the scene has, which may not be the one that is drawn.
    pub uv_reach: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It hides what is behind it.
    Solid,
    /// It is drawn in order over the solid picture.
    Layer,
    /// The same, and it lies on a surface that must not hide it.
    Coat,
}

#[derive(Debug, Default)]
pub struct Draws<'a> {
    pub list: Vec<Draw<'a>>,
    /// The scene-wide number of each draw's first cluster, and at the end the count of all.
    pub first_clusters: Vec<usize>,
    pub triangles: usize,
    /// That of the latest draw that is not solid.
    sorted_from: Option<u32>,
    /// The lines and points of the draws that are solid, and of the others.
    pub segments: [usize; 2],
}

impl<'a> Draw<'a> {
    #[inline]
    fn new(mesh: &'a Mesh, material: &'a Material, transform: &'a Affine3A, tint: Vec4) -> Self {
        let (mut color, mut emissive) = (tint * material.color(), Vec3A::from(material.emissive));
        if material.lighting == Lighting::MetallicRoughness {
            color = color.truncate().map(srgb::to_linear).extend(color.w);
            emissive = emissive.map(srgb::to_linear);
        }
        let is_solid = material.blend == Blend::Opaque && material.depth == Depth::Normal;
        let role = if is_solid { Role::Solid } else { Role::Layer };
        Self {
            mesh,
            material,
            transform,
            color,
            emissive,
            cull: material.cull,
            sorted_from: None,
            role,
            uv_reach: mesh.uv_reach,
        }
    }

    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.transform.matrix3.determinant() < 0.0
    }

    #[inline]
    pub fn casts_shadow(&self) -> bool {
        self.role == Role::Solid && self.material.casting != Casting::Never
    }
}

impl<'a> Draws<'a> {
    /// An empty list in the same memory, which no longer borrows a scene.
    pub fn emptied<'b>(mut self) -> Draws<'b> {
        self.first_clusters.clear();
        // Collecting a vector's own items reuses its allocation.
        #[expect(clippy::unnecessary_filter_map, reason = "the items change their lifetime")]
        let list = self.list.into_iter().filter_map(|_| None).collect();
        Draws {
            list,
            first_clusters: self.first_clusters,
            triangles: 0,
            sorted_from: None,
            segments: [0; 2],
        }
    }

    /// Lists a scene. `built` is in the scene's order.
    pub fn fill(&mut self, scene: &'a Scene, lens: &Lens, built: &'a [Built]) {
        self.first_clusters.push(0);
        let mut built = built.iter().peekable();
        for (index, instance) in scene.instances.iter().enumerate() {
            let own = built.next_if(|built| built.source == Source::Instance(index));
            let mesh = own.map_or_else(|| level_of_detail(instance, lens), |built| &built.mesh);
            let draw = |material| Draw {
                uv_reach: instance.mesh.uv_reach,
                ..Draw::new(mesh, material, &instance.transform, instance.tint)
            };
            self.add(&instance.material, draw);
        }
        for (beam, Built { mesh, .. }) in scene.beams.iter().zip(built) {
            let draw = |material| Draw::new(mesh, material, &Affine3A::IDENTITY, Vec4::ONE);
            self.add(&beam.material, |it| Draw { cull: Cull::None, role: Role::Layer, ..draw(it) });
        }
    }

    /// Adds the draws of a material and of its further passes.
    #[inline]
    fn add(&mut self, material: &'a Material, draw: impl Fn(&'a Material) -> Draw<'a>) {
        self.push(draw(material));
        for pass in &material.passes {
            self.push(Draw { role: Role::Coat, ..draw(pass) });
        }
    }

    #[inline]
    fn push(&mut self, mut draw: Draw<'a>) {
        if draw.role != Role::Solid {
            let is_sorted = draw.role == Role::Layer && draw.material.depth == Depth::Sorted;
            self.sorted_from =
                is_sorted.then(|| self.sorted_from.unwrap_or(self.list.len() as u32));
            draw.sorted_from = self.sorted_from;
        }
        let clusters = self.clusters() + draw.mesh.clusters.len();
        if clusters <= MAX_CLUSTERS {
            self.triangles += draw.mesh.triangles().len();
            self.segments[usize::from(draw.role != Role::Solid)] += draw.mesh.segments().len();
            self.first_clusters.push(clusters);
            self.list.push(draw);
        }
    }

    pub fn segment_count(&self) -> usize {
        self.segments.iter().sum()
    }

    pub fn clusters(&self) -> usize {
        self.first_clusters.last().copied().unwrap_or(0)
    }

    /// Twice the scene-wide number of a draw's first triangle: see `visibility::Mark`.
    #[inline]
    pub fn first_id(&self, draw: usize) -> i32 {
        (2 * self.first_clusters[draw] * CLUSTER_SIZE) as i32
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.list) + bytes_of(&self.first_clusters)
    }
}
