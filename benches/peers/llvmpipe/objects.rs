//! Makes OpenGL's framebuffers, buffers and programs.

use anyhow::{Error, Result, ensure};
use bytemuck::cast_slice;
use carom::internals::cli::Size;
use carom::raster::{Blend, Cull};
use glam::Mat4;
use glow::{Context, HasContext, UniformLocation};

use super::textures::{MAPS, SHADOW_UNIT, SKY_UNIT};

/// A linked program, and those of the shaders' uniforms that it has.
#[derive(Clone, Copy)]
pub struct Program {
    name: glow::Program,
    matrix: Option<UniformLocation>,
    pub eye: Option<UniformLocation>,
    pub lamps: Option<UniformLocation>,
    pub to_maps: Option<UniformLocation>,
    pub joints: Option<UniformLocation>,
}

impl Program {
    pub fn new(gl: &Context, sources: &[String; 2]) -> Result<Self> {
        unsafe {
            let name = gl.create_program().map_err(Error::msg)?;
            for (stage, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].iter().zip(sources)
            {
                let shader = gl.create_shader(*stage).map_err(Error::msg)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                ensure!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
                gl.attach_shader(name, shader);
            }
            gl.link_program(name);
            ensure!(gl.get_program_link_status(name), "{}", gl.get_program_info_log(name));
            gl.use_program(Some(name));
            let find = |uniform: &str| gl.get_uniform_location(name, uniform);
            for (unit, (map, _)) in (0..).zip(MAPS) {
                gl.uniform_1_i32(find(map).as_ref(), unit);
            }
            gl.uniform_1_i32(find("sky").as_ref(), SKY_UNIT as i32);
            for (map, location) in
                (0..).map_while(|map| Some((map, find(&format!("maps[{map}]"))?)))
            {
                gl.uniform_1_i32(Some(&location), SHADOW_UNIT as i32 + map);
            }
            let [matrix, eye, lamps, to_maps, joints] =
                ["matrix", "eye", "lamps", "to_maps", "joints"].map(find);
            Ok(Self { name, matrix, eye, lamps, to_maps, joints })
        }
    }

    /// Makes it the current one, with this for the matrix that every vertex shader has.
    pub fn start(&self, gl: &Context, matrix: &Mat4) {
        unsafe {
            gl.use_program(Some(self.name));
            gl.uniform_matrix_4_f32_slice(self.matrix.as_ref(), false, matrix.as_ref());
        }
    }
}

pub fn set_blend(gl: &Context, blend: Blend) {
    unsafe {
        gl.depth_mask(blend == Blend::Opaque);
        match blend {
            Blend::Opaque => return gl.disable(glow::BLEND),
            Blend::Add => gl.blend_func(glow::SRC_ALPHA, glow::ONE),
            _ => gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA),
        }
        gl.enable(glow::BLEND);
    }
}

/// A mirrored instance's fronts run the other way round.
pub fn set_cull(gl: &Context, cull: Cull, is_mirrored: bool) {
    unsafe {
        gl.front_face(if is_mirrored { glow::CW } else { glow::CCW });
        match cull {
            Cull::None => return gl.disable(glow::CULL_FACE),
            Cull::Front => gl.cull_face(glow::FRONT),
            _ => gl.cull_face(glow::BACK),
        }
        gl.enable(glow::CULL_FACE);
    }
}

pub fn framebuffer(gl: &Context, size: Size, with_depth: bool) -> Result<glow::Framebuffer> {
    let (width, height) = (size.width as i32, size.height as i32);
    let buffers =
        [(glow::RGBA8, glow::COLOR_ATTACHMENT0), (glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT)];
    unsafe {
        let name = gl.create_framebuffer().map_err(Error::msg)?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(name));
        for (format, attachment) in buffers.into_iter().take(1 + usize::from(with_depth)) {
            let buffer = Some(gl.create_renderbuffer().map_err(Error::msg)?);
            gl.bind_renderbuffer(glow::RENDERBUFFER, buffer);
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, buffer);
        }
        let status = gl.check_framebuffer_status(glow::FRAMEBUFFER);
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "llvmpipe refuses a frame of {size}");
        Ok(name)
    }
}

/// A framebuffer of depths only, which shaders compare with and filter as `maps[index]`.
pub fn shadow_framebuffer(gl: &Context, index: usize, side: i32) -> Result<glow::Framebuffer> {
    const TARGET: u32 = glow::TEXTURE_2D;
    unsafe {
        let depths = Some(gl.create_texture().map_err(Error::msg)?);
        gl.active_texture(glow::TEXTURE0 + SHADOW_UNIT + index as u32);
        gl.bind_texture(TARGET, depths);
        gl.tex_storage_2d(TARGET, 1, glow::DEPTH_COMPONENT32F, side, side);
        for (parameter, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE),
        ] {
            gl.tex_parameter_i32(TARGET, parameter, value as i32);
        }
        gl.active_texture(glow::TEXTURE0);
        let name = gl.create_framebuffer().map_err(Error::msg)?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(name));
        gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, TARGET, depths, 0);
        gl.draw_buffer(glow::NONE);
        Ok(name)
    }
}

/// Binds a new vertex array with these triangles.
pub fn vertex_array(gl: &Context, triangles: &[[u32; 3]]) -> Result<glow::VertexArray> {
    unsafe {
        let name = gl.create_vertex_array().map_err(Error::msg)?;
        gl.bind_vertex_array(Some(name));
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer().map_err(Error::msg)?));
        let indices = cast_slice(triangles);
        gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, indices, glow::STATIC_DRAW);
        Ok(name)
    }
}

/// Adds to the current vertex array a buffer of interleaved attributes, of `layout` floats each.
pub fn attribute_buffer(
    gl: &Context,
    first_location: u32,
    layout: &[i32],
    divisor: u32,
    floats: &[f32],
) -> Result<glow::Buffer> {
    let (stride, mut offset) = (4 * layout.iter().sum::<i32>(), 0);
    unsafe {
        let buffer = gl.create_buffer().map_err(Error::msg)?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(floats), glow::STATIC_DRAW);
        for (location, &size) in (first_location..).zip(layout) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, size, glow::FLOAT, false, stride, offset);
            gl.vertex_attrib_divisor(location, divisor);
            offset += 4 * size;
        }
        Ok(buffer)
    }
}

/// Gives a buffer new contents for one draw.
pub fn stream(gl: &Context, buffer: glow::Buffer, floats: &[f32]) {
    unsafe {
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(floats), glow::STREAM_DRAW);
    }
}
