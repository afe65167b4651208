//! Culls, sorts and draws a scene's instances.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use bytemuck::cast_slice;
use carom::raster::{Blend, Casting, Cull, Depth, Instance, Lighting, Material, Mesh, Scene};
use glam::{Mat3, Mat4, Vec4};
use glow::{Context, HasContext};

use super::buffers::{Buffers, pieces};
use super::lamps::Lamps;
use super::objects::{self, Program};
use super::shaders::{self, Pass};
use super::textures::{self, Mipmaps, Textures};

/// With more lights than this, each object is drawn by itself with only those that reach it.
const FEW_LIGHTS: usize = 4;

pub struct Batches {
    all: Vec<Batch>,
    /// The batches for each kind of instance: one, unless its mesh is cut into pieces.
    kinds: HashMap<Kind, std::ops::Range<usize>>,
    meshes: HashMap<*const Mesh, Vec<Buffers>>,
    textures: Textures,
    programs: HashMap<[String; 2], Program>,
}

/// What the instances of one call have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    mesh: *const Mesh,
    material: *const Material,
    is_mirrored: bool,
    /// The index of an instance that needs a call of its own.
    alone: Option<usize>,
}

/// The instances that one call draws.
struct Batch {
    first: Instance,
    members: Vec<usize>,
    is_mirrored: bool,
    is_tinted: bool,
    buffers: Buffers,
    textures: Vec<(u32, glow::Texture)>,
    programs: HashMap<(Pass, bool), Program>,
    /// This pass's visible members, with the distance of their far side, nearest first.
    visible: Vec<(f32, usize)>,
}

impl Batches {
    pub fn new(gl: &Context, scene: &Scene, mipmaps: Mipmaps) -> Result<Self> {
        let (kinds, meshes, programs) = Default::default();
        let textures = Textures::new(mipmaps);
        let mut batches = Self { all: Vec::new(), kinds, meshes, textures, programs };
        batches.gather(gl, scene)?;
        Ok(batches)
    }

    /// Sorts this frame's instances into batches, and uploads what is new.
    pub fn gather(&mut self, gl: &Context, scene: &Scene) -> Result<()> {
        self.all.iter_mut().for_each(|batch| batch.members.clear());
        for (index, instance) in scene.instances.iter().enumerate() {
            let is_alone = culls_lamps(scene, instance)
                || instance.pose.is_some()
                || instance.material.blend != Blend::Opaque;
            let kind = Kind {
                mesh: Arc::as_ptr(&instance.mesh),
                material: Arc::as_ptr(&instance.material),
                is_mirrored: instance.transform.matrix3.determinant() < 0.0,
                alone: is_alone.then_some(index),
            };
            if !self.kinds.contains_key(&kind) {
                self.add(gl, scene, instance, kind)?;
            }
            for batch in &mut self.all[self.kinds[&kind].clone()] {
                batch.members.push(index);
                batch.is_tinted |= instance.tint != Vec4::ONE;
            }
        }
        Ok(())
    }

    fn add(&mut self, gl: &Context, scene: &Scene, instance: &Instance, kind: Kind) -> Result<()> {
        let Material { reflection, light_map, passes, .. } = &*instance.material;
        let is_known = reflection.is_none() && light_map.is_none() && passes.is_empty();
        ensure!(is_known, "llvmpipe is given no reflections, light maps or further passes");
        let textures = self.textures.of(gl, &instance.material)?;
        let parts = self.meshes.entry(kind.mesh).or_default();
        if parts.is_empty() {
            *parts = if culls_lamps(scene, instance) && instance.mesh.vertices().len() == 4 {
                pieces(&instance.mesh).map(|it| Buffers::new(gl, &it)).collect::<Result<_>>()?
            } else {
                vec![Buffers::new(gl, &instance.mesh)?]
            };
        }
        self.kinds.insert(kind, self.all.len()..self.all.len() + parts.len());
        self.all.extend(parts.iter().map(|&buffers| Batch {
            first: instance.clone(),
            members: Vec::new(),
            is_mirrored: kind.is_mirrored,
            is_tinted: false,
            buffers,
            textures: textures.clone(),
            programs: HashMap::new(),
            visible: Vec::new(),
        }));
        Ok(())
    }

    pub fn draw(
        &mut self,
        gl: &Context,
        scene: &Scene,
        to_clip: &Mat4,
        lamps: &Lamps,
        has_depth_pass: bool,
    ) {
        self.all.iter_mut().for_each(|batch| batch.cull(scene, to_clip));
        let mut order: Vec<_> = self.all.iter_mut().filter(|it| !it.visible.is_empty()).collect();
        order.sort_by_key(|batch| batch.turn());
        if has_depth_pass {
            unsafe { gl.color_mask(false, false, false, false) };
            objects::set_blend(gl, Blend::Opaque);
            for batch in order.iter_mut().filter(|batch| batch.is_opaque()) {
                let program = batch.program(gl, scene, Pass::Depths, &mut self.programs);
                program.start(gl, to_clip);
                batch.draw(gl, scene, &program, batch.first.material.cull);
            }
            unsafe { gl.color_mask(true, true, true, true) };
        }
        let to_maps: Vec<_> = lamps.shadows.iter().map(|map| map.to_map).collect();
        for batch in order {
            let material = batch.first.material.clone();
            let mut reaching: Vec<_> = lamps.all.iter().collect();
            if material.lighting == Lighting::Unlit {
                reaching.clear();
            } else if culls_lamps(scene, &batch.first) {
                let transform = scene.instances[batch.members[0]].transform;
                let centre = transform.transform_point3(batch.buffers.centre);
                let half_size = transform.matrix3.abs() * batch.buffers.half_size;
                reaching.retain(|lamp| lamp.reaches(centre, half_size));
            }
            let shapes = reaching.iter().map(|lamp| lamp.shape).collect();
            let uniforms: Vec<_> =
                reaching.iter().map(|it| it.uniforms(scene, &material)).collect();
            let is_settled = has_depth_pass && batch.is_opaque();
            let pass = Pass::Colors { lamps: shapes, cuts: !is_settled };
            let program = batch.program(gl, scene, pass, &mut self.programs);
            program.start(gl, to_clip);
            objects::set_blend(gl, material.blend);
            unsafe {
                gl.depth_mask(batch.is_opaque() && !is_settled);
                gl.depth_func(if is_settled { glow::EQUAL } else { glow::LESS });
                gl.uniform_3_f32_slice(program.eye.as_ref(), scene.camera.position.as_ref());
                gl.uniform_4_f32_slice(program.lamps.as_ref(), cast_slice(&uniforms));
                gl.uniform_matrix_4_f32_slice(
                    program.to_maps.as_ref(),
                    false,
                    cast_slice(&to_maps),
                );
            }
            batch.draw(gl, scene, &program, material.cull);
        }
        unsafe { gl.depth_func(glow::LESS) };
    }

    pub fn draw_shadows(&mut self, gl: &Context, scene: &Scene, to_clip: &Mat4) {
        for batch in self.all.iter_mut().filter(|batch| batch.is_opaque()) {
            let cull = match batch.first.material.casting {
                Casting::Never => continue,
                Casting::BothSides => Cull::None,
                _ => batch.first.material.cull,
            };
            batch.cull(scene, to_clip);
            if !batch.visible.is_empty() {
                let program = batch.program(gl, scene, Pass::Depths, &mut self.programs);
                program.start(gl, to_clip);
                batch.draw(gl, scene, &program, cull);
            }
        }
    }
}

impl Batch {
    fn is_opaque(&self) -> bool {
        self.first.material.blend == Blend::Opaque
    }

    /// Solid things go from near to far, those with holes last. Then the rest: from far to near
    /// by whole instances if Carom sorts them, and else in the scene's order.
    fn turn(&self) -> (u8, usize) {
        let (distance, index) = self.visible[0];
        match self.is_opaque() {
            true => (self.first.material.cutoff.is_some().into(), distance.to_bits() as usize),
            false if self.first.material.depth == Depth::Sorted => {
                (2, !distance.to_bits() as usize)
            }
            false => (3, index),
        }
    }

    /// Compiles it if no batch has needed the same before.
    fn program(
        &mut self,
        gl: &Context,
        scene: &Scene,
        pass: Pass,
        compiled: &mut HashMap<[String; 2], Program>,
    ) -> Program {
        *self.programs.entry((pass, self.is_tinted)).or_insert_with_key(|(pass, is_tinted)| {
            let compile = |sources: &_| Program::new(gl, sources).expect("a shader is wrong");
            let sources = shaders::surface(scene, &self.first, *is_tinted, pass);
            *compiled.entry(sources).or_insert_with_key(compile)
        })
    }

    fn cull(&mut self, scene: &Scene, to_clip: &Mat4) {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w + z, w - z]
            .map(|plane: Vec4| plane / plane.truncate().length().max(1e-20));
        self.visible.clear();
        for &index in &self.members {
            let Instance { transform, pose, .. } = &scene.instances[index];
            let centre = transform.transform_point3(self.buffers.centre);
            let stretch =
                (0..3).map(|axis| transform.matrix3.col(axis).length()).fold(0.0, f32::max);
            let radius = self.buffers.radius * stretch;
            let half_size = transform.matrix3.abs() * self.buffers.half_size;
            let is_inside = |plane: &Vec4| {
                let reach = radius.min(plane.truncate().abs().dot(half_size));
                plane.dot(centre.extend(1.0)) >= -reach
            };
            // A pose may take a mesh anywhere.
            if pose.is_some() || planes.iter().all(is_inside) {
                self.visible.push((centre.distance(scene.camera.position) + radius, index));
            }
        }
        if self.is_opaque() {
            self.visible.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
    }

    fn draw(&self, gl: &Context, scene: &Scene, program: &Program, cull: Cull) {
        let mut attributes = Vec::new();
        for &(_, index) in &self.visible {
            let Instance { transform, tint, .. } = &scene.instances[index];
            attributes.extend(transform.to_cols_array());
            attributes.extend(Mat3::from(transform.matrix3).inverse().transpose().to_cols_array());
            attributes.extend(tint.to_array());
        }
        let Buffers { vertex_array, instances, indices, .. } = self.buffers;
        textures::bind(gl, &self.textures);
        objects::set_cull(gl, cull, self.is_mirrored);
        objects::stream(gl, instances, &attributes);
        unsafe {
            if let Some(pose) = &scene.instances[self.members[0]].pose {
                let rows = |&joint| [0, 1, 2].map(|row| Mat4::from(joint).row(row));
                let rows: Vec<_> = pose.iter().map(rows).collect();
                gl.uniform_4_f32_slice(program.joints.as_ref(), cast_slice(&rows));
            }
            gl.bind_vertex_array(Some(vertex_array));
            let count = self.visible.len() as i32;
            gl.draw_elements_instanced(glow::TRIANGLES, indices, glow::UNSIGNED_INT, 0, count);
        }
    }
}

fn culls_lamps(scene: &Scene, instance: &Instance) -> bool {
    scene.lights.len() > FEW_LIGHTS && instance.material.lighting != Lighting::Unlit
}
