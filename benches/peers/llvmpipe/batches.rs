//! Culls, sorts and draws a scene's instances.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use bytemuck::cast_slice;
use carom::raster::{Blend, Casting, Instance, Lighting, Mesh, Scene, Texture, shapes};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use glow::{Context, HasContext};

use super::lamps::{Lamps, Shape};
use super::objects::{self, Program};
use super::shaders;

/// The sizes, in floats, of a vertex's attributes, of an instance's, and of a vertex's joints.
const VERTEX_LAYOUT: [i32; 3] = [3, 3, 2];
const INSTANCE_LAYOUT: [i32; 8] = [3; 8];
const JOINT_LAYOUT: [i32; 2] = [4, 4];

/// With more lights than this, each object is drawn by itself with only those that reach it.
const FEW_LIGHTS: usize = 4;
/// Walls are then cut into pieces of about this size, so that few lights reach each.
const PIECE: f32 = 1.0;

#[derive(Default)]
pub struct Batches {
    all: Vec<Batch>,
    programs: HashMap<[String; 2], Program>,
}

/// The instances that one call draws.
struct Batch {
    first: Instance,
    members: Vec<usize>,
    is_tinted: bool,
    buffers: Buffers,
    texture: Option<glow::Texture>,
    /// For each list of lamps, and for none in a shadow map.
    programs: HashMap<Option<Vec<Shape>>, Program>,
    /// This pass's visible members, with the distance of their far side, nearest first.
    visible: Vec<(f32, usize)>,
}

/// A mesh, uploaded.
#[derive(Clone, Copy)]
struct Buffers {
    vertex_array: glow::VertexArray,
    instances: glow::Buffer,
    indices: i32,
    /// Its box, and the ball round its vertices that has the same centre.
    centre: Vec3,
    half_size: Vec3,
    radius: f32,
}

impl Batches {
    pub fn new(gl: &Context, scene: &Scene) -> Result<Self> {
        let mut all: Vec<Batch> = Vec::new();
        let mut meshes: HashMap<*const Mesh, Vec<Buffers>> = HashMap::new();
        let mut textures: HashMap<*const Texture, glow::Texture> = HashMap::new();
        for (index, instance) in scene.instances.iter().enumerate() {
            let (material, is_tinted) = (&instance.material, instance.tint != Vec4::ONE);
            let culls_lamps = culls_lamps(scene, instance);
            let twin = all.iter_mut().find(|Batch { first, .. }| {
                Arc::ptr_eq(&first.material, material) && Arc::ptr_eq(&first.mesh, &instance.mesh)
            });
            if let Some(batch) = twin.filter(|_| !culls_lamps && instance.pose.is_none()) {
                batch.members.push(index);
                batch.is_tinted |= is_tinted;
                continue;
            }
            let mut texture = None;
            if let Some(it) = &material.texture {
                let known = textures.get(&Arc::as_ptr(it)).copied();
                let name = known.map_or_else(|| objects::texture(gl, it), Ok)?;
                texture = Some(*textures.entry(Arc::as_ptr(it)).or_insert(name));
            }
            let parts = meshes.entry(Arc::as_ptr(&instance.mesh)).or_default();
            if parts.is_empty() {
                *parts = if culls_lamps && instance.mesh.vertices().len() == 4 {
                    pieces(&instance.mesh).map(|it| Buffers::new(gl, &it)).collect::<Result<_>>()?
                } else {
                    vec![Buffers::new(gl, &instance.mesh)?]
                };
            }
            all.extend(parts.iter().map(|&buffers| Batch {
                first: instance.clone(),
                members: vec![index],
                is_tinted,
                buffers,
                texture,
                programs: HashMap::new(),
                visible: Vec::new(),
            }));
        }
        Ok(Self { all, ..Self::default() })
    }

    pub fn draw(&mut self, gl: &Context, scene: &Scene, to_clip: &Mat4, lamps: &Lamps) {
        self.all.iter_mut().for_each(|batch| batch.cull(scene, to_clip));
        let mut order: Vec<_> = self.all.iter_mut().filter(|it| !it.visible.is_empty()).collect();
        let key =
            |batch: &Batch| if batch.is_opaque() { batch.visible[0].0 } else { f32::INFINITY };
        order.sort_by(|a, b| key(a).total_cmp(&key(b)));
        let to_maps: Vec<_> = lamps.shadows.iter().map(|map| map.to_map).collect();
        unsafe { gl.enable(glow::CULL_FACE) };
        for batch in order {
            let mut reaching: Vec<_> = lamps.all.iter().collect();
            if batch.first.material.lighting == Lighting::Unlit {
                reaching.clear();
            } else if culls_lamps(scene, &batch.first) {
                let transform = scene.instances[batch.members[0]].transform;
                let centre = transform.transform_point3(batch.buffers.centre);
                let half_size = transform.matrix3.abs() * batch.buffers.half_size;
                reaching.retain(|lamp| lamp.reaches(centre, half_size));
            }
            let shapes = reaching.iter().map(|lamp| lamp.shape).collect();
            let uniforms: Vec<_> = reaching.iter().map(|lamp| lamp.uniforms).collect();
            let program = batch.program(gl, scene, Some(shapes), &mut self.programs);
            program.start(gl, to_clip);
            objects::set_blend(gl, batch.first.material.blend);
            unsafe {
                gl.uniform_3_f32_slice(program.eye.as_ref(), scene.camera.position.as_ref());
                gl.uniform_4_f32_slice(program.lamps.as_ref(), cast_slice(&uniforms));
                gl.uniform_matrix_4_f32_slice(
                    program.to_maps.as_ref(),
                    false,
                    cast_slice(&to_maps),
                );
                gl.bind_texture(glow::TEXTURE_2D, batch.texture);
            }
            batch.draw(gl, scene, &program);
        }
    }

    pub fn draw_depths(&mut self, gl: &Context, scene: &Scene, to_clip: &Mat4) {
        for batch in &mut self.all {
            match batch.first.material.casting {
                Casting::Never => continue,
                Casting::BothSides => unsafe { gl.disable(glow::CULL_FACE) },
                _ => unsafe { gl.enable(glow::CULL_FACE) },
            }
            batch.cull(scene, to_clip);
            if !batch.visible.is_empty() {
                let program = batch.program(gl, scene, None, &mut self.programs);
                program.start(gl, to_clip);
                batch.draw(gl, scene, &program);
            }
        }
    }
}

impl Batch {
    fn is_opaque(&self) -> bool {
        self.first.material.blend == Blend::Opaque
    }

    /// Compiles it if no batch has needed the same before.
    fn program(
        &mut self,
        gl: &Context,
        scene: &Scene,
        lamps: Option<Vec<Shape>>,
        compiled: &mut HashMap<[String; 2], Program>,
    ) -> Program {
        *self.programs.entry(lamps).or_insert_with_key(|lamps| {
            let sources = match lamps {
                Some(lamps) => shaders::surface(scene, &self.first, self.is_tinted, lamps),
                None => shaders::depths(&self.first),
            };
            let compile = |sources: &_| Program::new(gl, sources).expect("a shader is wrong");
            *compiled.entry(sources).or_insert_with_key(compile)
        })
    }

    /// The scenes' poses keep each mesh within the ball that holds it at rest.
    fn cull(&mut self, scene: &Scene, to_clip: &Mat4) {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w + z, w - z]
            .map(|plane: Vec4| plane / plane.truncate().length());
        self.visible.clear();
        for &index in &self.members {
            let transform = scene.instances[index].transform;
            let centre = transform.transform_point3(self.buffers.centre);
            let stretch =
                (0..3).map(|axis| transform.matrix3.col(axis).length()).fold(0.0, f32::max);
            let radius = self.buffers.radius * stretch;
            if planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -radius) {
                self.visible.push((centre.distance(scene.camera.position) + radius, index));
            }
        }
        if self.is_opaque() {
            self.visible.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
    }

    fn draw(&self, gl: &Context, scene: &Scene, program: &Program) {
        let mut attributes = Vec::with_capacity(self.visible.len() * 3 * INSTANCE_LAYOUT.len());
        for &(_, index) in &self.visible {
            let Instance { transform, tint, .. } = &scene.instances[index];
            attributes.extend(transform.to_cols_array());
            attributes.extend(Mat3::from(transform.matrix3).inverse().transpose().to_cols_array());
            attributes.extend(tint.truncate().to_array());
        }
        let Buffers { vertex_array, instances, indices, .. } = self.buffers;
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

impl Buffers {
    fn new(gl: &Context, mesh: &Mesh) -> Result<Self> {
        let [low, high] = mesh.bounds().unwrap_or_default();
        let (centre, half_size) = (low.midpoint(high), (high - low) / 2.0);
        let distances = mesh.vertices().iter().map(|vertex| vertex.position.distance(centre));
        let vertex_array = objects::vertex_array(gl, mesh.triangles())?;
        objects::attribute_buffer(gl, 0, &VERTEX_LAYOUT, 0, cast_slice(mesh.vertices()))?;
        if !mesh.weights().is_empty() {
            let weights = mesh.weights().iter().map(|it| [it.joints.map(f32::from), it.shares]);
            let weights: Vec<_> = weights.collect();
            objects::attribute_buffer(gl, 11, &JOINT_LAYOUT, 0, cast_slice(&weights))?;
        }
        Ok(Self {
            vertex_array,
            instances: objects::attribute_buffer(gl, 3, &INSTANCE_LAYOUT, 1, &[])?,
            indices: 3 * mesh.triangles().len() as i32,
            centre,
            half_size,
            radius: distances.fold(0.0, f32::max),
        })
    }
}

fn culls_lamps(scene: &Scene, instance: &Instance) -> bool {
    scene.lights.len() > FEW_LIGHTS && instance.material.lighting != Lighting::Unlit
}

/// Cuts up a mesh that [`shapes::quad`] made.
fn pieces(quad: &Mesh) -> impl Iterator<Item = Mesh> {
    let [first, right, below, last] = [0, 1, 2, 3].map(|corner| quad.vertices()[corner]);
    let (across, down) = (right.position - first.position, below.position - first.position);
    let counts = (Vec2::new(across.length(), down.length()) / PIECE).round().max(Vec2::ONE);
    (0..counts.element_product() as u32).map(move |index| {
        let start = Vec2::new(index as f32 % counts.x, (index as f32 / counts.x).floor());
        let places = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| (start + step) / counts);
        let [uv_min, .., uv_max] = places.map(|place| first.uv + (last.uv - first.uv) * place);
        let corners = places.map(|place| first.position + across * place.x + down * place.y);
        shapes::quad(corners, uv_min, uv_max)
    })
}
