//! A `Scene` through OpenGL: static buffers, one instanced call for each mesh and material, frustum
//! and back-face culling, near things first, and nothing read back while timed.
//!
//! SAFETY: every unsafe block calls OpenGL on the current context, with objects that it made.

use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use bytemuck::{cast_slice, cast_slice_mut};
use carom::internals::cli::Size;
use carom::raster::{Blend, Instance, Light, Material, Mesh, Scene, Texture};
use glam::{Mat3, Mat4, Vec3, Vec4, vec3};
use glow::{Context, HasContext};

use crate::{Peer, shaders};

/// The sizes, in floats, of a vertex's attributes and of an instance's.
const VERTEX_LAYOUT: [i32; 3] = [3, 3, 2];
const INSTANCE_LAYOUT: [i32; 7] = [3; 7];

pub struct Llvmpipe<'a> {
    gl: &'a Context,
    size: Size,
    batches: Vec<Batch>,
    has_opaque: bool,
}

/// The instances that share a mesh and a material.
struct Batch {
    first: Instance,
    members: Vec<usize>,
    /// The mesh's bounding sphere.
    centre: Vec3,
    radius: f32,
    program: glow::Program,
    texture: glow::Texture,
    vertex_array: glow::VertexArray,
    instance_buffer: glow::Buffer,
    /// This frame's visible members, with the distance of their far side, nearest first.
    visible: Vec<(f32, usize)>,
}

impl<'a> Llvmpipe<'a> {
    /// Uploads `scene`. Later frames may move its camera and its instances.
    pub fn new(gl: &'a Context, scene: &Scene, size: Size) -> Result<Self> {
        let mut batches: Vec<Batch> = Vec::new();
        for (index, instance) in scene.instances.iter().enumerate() {
            let same_material =
                |batch: &Batch| Arc::ptr_eq(&batch.first.material, &instance.material);
            match batches.iter_mut().find(|batch| {
                same_material(batch) && Arc::ptr_eq(&batch.first.mesh, &instance.mesh)
            }) {
                Some(batch) => batch.members.push(index),
                None => {
                    let (program, texture) = match batches.iter().find(|batch| same_material(batch))
                    {
                        Some(twin) => (twin.program, twin.texture),
                        None => upload_material(gl, &instance.material, &scene.lights)?,
                    };
                    batches.push(Batch::new(gl, instance, index, program, texture)?);
                }
            }
        }
        let has_opaque =
            scene.instances.iter().any(|instance| instance.material.blend == Blend::Opaque);
        bind_framebuffer(gl, size, has_opaque)?;
        Ok(Self { gl, size, batches, has_opaque })
    }
}

impl Peer for Llvmpipe<'_> {
    fn draw(&mut self, scene: &Scene) {
        let gl = self.gl;
        let to_direct3d =
            scene.camera.view_projection(self.size.width as f32 / self.size.height as f32);
        // Upside down, so that rows come out from the top, and with depth from -1 to 1.
        let to_clip = Mat4::from_translation(Vec3::NEG_Z)
            * Mat4::from_scale(vec3(1.0, -1.0, 2.0))
            * to_direct3d;
        self.batches.iter_mut().for_each(|batch| batch.cull(scene, &to_clip));
        let mut order: Vec<_> =
            self.batches.iter().filter(|batch| !batch.visible.is_empty()).collect();
        let key =
            |batch: &Batch| if batch.is_opaque() { batch.visible[0].0 } else { f32::INFINITY };
        order.sort_by(|a, b| key(a).total_cmp(&key(b)));
        unsafe {
            let Vec3 { x, y, z } = scene.background;
            gl.clear_color(x, y, z, 1.0);
            gl.depth_mask(true);
            gl.clear(
                glow::COLOR_BUFFER_BIT | if self.has_opaque { glow::DEPTH_BUFFER_BIT } else { 0 },
            );
            order.into_iter().for_each(|batch| batch.draw(gl, scene, &to_clip));
            gl.finish();
        }
    }

    fn pixels(&mut self) -> Vec<u32> {
        let Size { width, height } = self.size;
        let mut pixels = vec![0; width * height];
        let target = glow::PixelPackData::Slice(Some(cast_slice_mut(&mut pixels)));
        unsafe {
            self.gl.read_pixels(
                0,
                0,
                width as i32,
                height as i32,
                glow::BGRA,
                glow::UNSIGNED_BYTE,
                target,
            )
        };
        pixels
    }
}

impl Batch {
    fn new(
        gl: &Context,
        first: &Instance,
        index: usize,
        program: glow::Program,
        texture: glow::Texture,
    ) -> Result<Self> {
        let positions = || first.mesh.vertices().iter().map(|vertex| vertex.position);
        let centre =
            positions().fold(Vec3::MAX, Vec3::min).midpoint(positions().fold(Vec3::MIN, Vec3::max));
        let radius = positions().map(|position| position.distance(centre)).fold(0.0, f32::max);
        let vertex_array = upload_mesh(gl, &first.mesh)?;
        let instance_buffer =
            attribute_buffer(gl, VERTEX_LAYOUT.len() as u32, &INSTANCE_LAYOUT, 1)?;
        let (first, members, visible) = (first.clone(), vec![index], Vec::new());
        Ok(Self {
            first,
            members,
            centre,
            radius,
            program,
            texture,
            vertex_array,
            instance_buffer,
            visible,
        })
    }

    fn is_opaque(&self) -> bool {
        self.first.material.blend == Blend::Opaque
    }

    fn cull(&mut self, scene: &Scene, to_clip: &Mat4) {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w + z, w - z]
            .map(|plane: Vec4| plane / plane.truncate().length());
        self.visible.clear();
        for &index in &self.members {
            let transform = scene.instances[index].transform;
            let centre = transform.transform_point3(self.centre);
            let stretch =
                (0..3).map(|axis| transform.matrix3.col(axis).length()).fold(0.0, f32::max);
            let radius = self.radius * stretch;
            if planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -radius) {
                self.visible.push((centre.distance(scene.camera.position) + radius, index));
            }
        }
        if self.is_opaque() {
            self.visible.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
    }

    fn draw(&self, gl: &Context, scene: &Scene, to_clip: &Mat4) {
        let mut attributes = Vec::with_capacity(self.visible.len() * 21);
        for &(_, index) in &self.visible {
            let transform = scene.instances[index].transform;
            attributes.extend(transform.to_cols_array());
            attributes.extend(Mat3::from(transform.matrix3).inverse().transpose().to_cols_array());
        }
        unsafe {
            gl.depth_mask(self.is_opaque());
            if self.is_opaque() {
                gl.disable(glow::BLEND)
            } else {
                gl.enable(glow::BLEND)
            }
            gl.use_program(Some(self.program));
            let uniform = |name| gl.get_uniform_location(self.program, name);
            gl.uniform_matrix_4_f32_slice(
                uniform("to_clip").as_ref(),
                false,
                &to_clip.to_cols_array(),
            );
            gl.uniform_3_f32_slice(uniform("eye").as_ref(), &scene.camera.position.to_array());
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instance_buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(&attributes), glow::STREAM_DRAW);
            let indices = 3 * self.first.mesh.triangles().len() as i32;
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                indices,
                glow::UNSIGNED_INT,
                0,
                self.visible.len() as i32,
            );
        }
    }
}

fn bind_framebuffer(gl: &Context, size: Size, with_depth: bool) -> Result<()> {
    let (width, height) = (size.width as i32, size.height as i32);
    let buffers =
        [(glow::RGBA8, glow::COLOR_ATTACHMENT0), (glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT)];
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer().map_err(Error::msg)?));
        for (format, attachment) in buffers.into_iter().take(1 + usize::from(with_depth)) {
            let buffer = Some(gl.create_renderbuffer().map_err(Error::msg)?);
            gl.bind_renderbuffer(glow::RENDERBUFFER, buffer);
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, buffer);
        }
        let status = gl.check_framebuffer_status(glow::FRAMEBUFFER);
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "llvmpipe refuses a frame of {size}");
        gl.viewport(0, 0, width, height);
        gl.enable(glow::DEPTH_TEST);
        gl.enable(glow::CULL_FACE);
        gl.disable(glow::DITHER);
        gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
    }
    Ok(())
}

fn upload_mesh(gl: &Context, mesh: &Mesh) -> Result<glow::VertexArray> {
    let floats = mesh.vertices().iter().flat_map(|v| {
        [&v.position.to_array()[..], &v.normal.to_array(), &v.uv.to_array()].concat()
    });
    unsafe {
        let vertex_array = gl.create_vertex_array().map_err(Error::msg)?;
        gl.bind_vertex_array(Some(vertex_array));
        attribute_buffer(gl, 0, &VERTEX_LAYOUT, 0)?;
        gl.buffer_data_u8_slice(
            glow::ARRAY_BUFFER,
            cast_slice(&floats.collect::<Vec<f32>>()),
            glow::STATIC_DRAW,
        );
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer().map_err(Error::msg)?));
        gl.buffer_data_u8_slice(
            glow::ELEMENT_ARRAY_BUFFER,
            cast_slice(mesh.triangles()),
            glow::STATIC_DRAW,
        );
        Ok(vertex_array)
    }
}

/// Binds a new buffer of interleaved attributes to the current vertex array.
fn attribute_buffer(
    gl: &Context,
    first_location: u32,
    layout: &[i32],
    divisor: u32,
) -> Result<glow::Buffer> {
    let (stride, mut offset) = (4 * layout.iter().sum::<i32>(), 0);
    unsafe {
        let buffer = gl.create_buffer().map_err(Error::msg)?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        for (location, &floats) in (first_location..).zip(layout) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, floats, glow::FLOAT, false, stride, offset);
            gl.vertex_attrib_divisor(location, divisor);
            offset += 4 * floats;
        }
        Ok(buffer)
    }
}

fn upload_material(
    gl: &Context,
    material: &Material,
    lights: &[Light],
) -> Result<(glow::Program, glow::Texture)> {
    let Some(texture) = &material.texture else { anyhow::bail!("a material has no texture") };
    unsafe {
        let program = gl.create_program().map_err(Error::msg)?;
        for (stage, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER]
            .into_iter()
            .zip(shaders::sources(material, lights))
        {
            let shader = gl.create_shader(stage).map_err(Error::msg)?;
            gl.shader_source(shader, &source);
            gl.compile_shader(shader);
            ensure!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        ensure!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        Ok((program, upload_texture(gl, texture)?))
    }
}

/// OpenGL makes its own mipmaps, so that the comparison checks Carom's too.
fn upload_texture(gl: &Context, texture: &Texture) -> Result<glow::Texture> {
    let image = &texture.mipmaps()[0];
    let (width, height) = (image.width() as i32, image.height() as i32);
    let texels = glow::PixelUnpackData::Slice(Some(cast_slice(image.pixels())));
    unsafe {
        let name = gl.create_texture().map_err(Error::msg)?;
        gl.bind_texture(glow::TEXTURE_2D, Some(name));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA8 as i32,
            width,
            height,
            0,
            glow::BGRA,
            glow::UNSIGNED_BYTE,
            texels,
        );
        gl.generate_mipmap(glow::TEXTURE_2D);
        gl.tex_parameter_i32(
            glow::TEXTURE_2D,
            glow::TEXTURE_MIN_FILTER,
            glow::LINEAR_MIPMAP_LINEAR as i32,
        );
        Ok(name)
    }
}
