//! Meshes that are built anew for each frame: those with morph weights, a pose or an effect, and
//! beams.

mod beam;
mod effect;
mod layout;
mod morph;
mod skin;

use glam::Vec3A;

use super::bounds::Bounds;
use super::instance::level_of_detail;
use super::lens::Lens;
use super::simd::Simd;
use super::stats::bytes_of;
use super::{Casting, Effect, Instance, Mesh, Scene, Vertex, parallel};
use morph::Morph;

/// An index into one of the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Instance(usize),
    Beam(usize),
}

#[derive(Debug)]
pub struct Built {
    pub source: Source,
    pub mesh: Mesh,
    /// The vertices as they were before an effect.
    spare: Vec<Vertex>,
}

/// Keeps the meshes' memory from frame to frame.
#[derive(Debug, Default)]
pub struct Deformer {
    built: Vec<Built>,
}

impl Deformer {
    /// Builds what a scene needs: instances first, and each kind in the scene's order.
    pub fn build<S: Simd>(&mut self, scene: &Scene, lens: &Lens, has_shadows: bool) -> &[Built] {
        let instances = scene.instances.iter().enumerate();
        let sources = (instances.filter(|(_, instance)| is_deformed(instance)))
            .map(|(index, _)| Source::Instance(index))
            .chain((0..scene.beams.len()).map(Source::Beam));
        let mut count = 0;
        for source in sources {
            match self.built.get_mut(count) {
                Some(built) => built.source = source,
                None => self.built.push(Built::new(source)),
            }
            count += 1;
        }
        let built = &mut self.built[..count];
        parallel::for_each(built.iter_mut(), |built| built.build::<S>(scene, lens, has_shadows));
        built
    }

    pub fn bytes(&self) -> usize {
        self.built.iter().map(|built| built.mesh.bytes() + bytes_of(&built.spare)).sum()
    }
}

impl Built {
    fn new(source: Source) -> Self {
        Self { source, mesh: Mesh::new(Vec::new(), Vec::new()), spare: Vec::new() }
    }

    fn build<S: Simd>(&mut self, scene: &Scene, lens: &Lens, has_shadows: bool) {
        self.mesh.clear();
        match self.source {
            Source::Beam(index) => beam::strip(&scene.beams[index], lens, &mut self.mesh),
            Source::Instance(index) => {
                let instance = &scene.instances[index];
                let original = level_of_detail(instance, lens);
                let casts = has_shadows && instance.material.casting != Casting::Never;
                // A wide line can show from outside the view.
                if casts || !original.segments().is_empty() || may_show(instance, original, lens) {
                    self.deform(instance, original);
                }
            }
        }
        self.mesh.lay_out::<S>();
    }

    fn deform(&mut self, instance: &Instance, original: &Mesh) {
        self.move_vertices(instance, original);
        let Self { mesh, spare, .. } = self;
        mesh.more_uvs.resize_with(mesh.more_uvs.len().max(original.more_uvs.len()), Vec::new);
        if instance.effect != Effect::None {
            spare.clone_from(&mesh.vertices);
            mesh.clear();
            return effect::apply(instance.effect, original, spare, mesh);
        }
        mesh.triangles.extend_from_slice(original.triangles());
        mesh.segments.extend_from_slice(original.segments());
        mesh.colors.extend_from_slice(original.colors());
        for (set, copied) in original.more_uvs.iter().zip(&mut mesh.more_uvs) {
            copied.extend_from_slice(set);
        }
    }

    /// Gives the mesh its vertices and tangents: morphed, and then posed.
    fn move_vertices(&mut self, instance: &Instance, original: &Mesh) {
        let Mesh { vertices, tangents, .. } = &mut self.mesh;
        vertices.extend_from_slice(original.vertices());
        tangents.extend_from_slice(original.tangents());
        if let Some(morph) = Morph::new(instance, original) {
            morph.move_vertices(vertices);
            morph.move_tangents(tangents);
        }
        if let Some(joints) = instance.pose.as_deref() {
            skin::pose(vertices, original.weights(), joints);
            skin::pose_tangents(tangents, original.weights(), joints);
        }
    }
}

fn is_deformed(instance: &Instance) -> bool {
    let weights = instance.morph_weights.as_deref().unwrap_or_default();
    instance.pose.is_some()
        || instance.effect != Effect::None
        || weights.iter().any(|&weight| weight != 0.0)
}

/// A posed vertex is a mean of where some joints take it, and so within the box round all those.
fn may_show(instance: &Instance, mesh: &Mesh, lens: &Lens) -> bool {
    let joints = instance.pose.as_deref().unwrap_or_default();
    let mut morphed = mesh.bounds;
    morphed.half_size += Morph::new(instance, mesh).map_or(Vec3A::ZERO, |it| it.reach().into());
    let boxes = joints.iter().map(|joint| morphed.transformed(joint)).chain([morphed]);
    let mut bounds = Bounds::around(boxes.flat_map(|bounds| bounds.corners()));
    if let Effect::Explode { distance: reach } | Effect::Spikes { height: reach } = instance.effect
    {
        bounds.half_size += Vec3A::splat(reach.abs());
    }
    let to_view = lens.place(&instance.transform);
    lens.may_see(&bounds, &to_view)
}
