//! A `Scene` through OpenGL: static buffers, one instanced call for each mesh and material, frustum
//! and back-face culling, near things first, and nothing read back while timed.
//!
//! It draws what the benchmark scenes and imported models use, and no more, each in the way that
//! suits llvmpipe best:
//! - Shadow maps are depth-only passes, culled to each light. Four bilinear comparisons give Carom's
//!   filter of 4 × 4 texels.
//! - With many lights, walls are cut into pieces of 1 m, and each piece gets only the lights that
//!   reach it, in a shader unrolled for that many.
//! - Skinning is in the vertex shader, with the joints as uniforms.
//! - A model has one call for each part, with cut-outs after the other solids. Its shader has Carom's
//!   mipmaps, form of glTF's equation and quick sRGB curves, and finds tangents from derivatives.
//!
//! SAFETY: every unsafe block here and in the modules below calls OpenGL on the current context,
//! with objects that it made.

mod batches;
mod billboards;
mod buffers;
mod lamps;
mod objects;
mod shaders;
mod textures;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use bytemuck::cast_slice_mut;
use carom::internals::cli::Size;
use carom::raster::{Blend, Camera, Scene};
use glam::{Mat4, Vec3, vec3};
use glow::{Context, HasContext};

use crate::Peer;
use batches::Batches;
use billboards::BillboardStream;
use lamps::Lamps;
use objects::Program;
pub use textures::Mipmaps;

/// With a depth pass or none, and running a frame ahead or not.
pub const WAYS: usize = 4;

pub struct Llvmpipe<'a> {
    gl: &'a Context,
    size: Size,
    framebuffer: glow::Framebuffer,
    has_opaque: bool,
    batches: Batches,
    lamps: Lamps,
    sky: Option<Program>,
    billboards: BillboardStream,
}

/// One way to drive it. Which is the quickest depends on the scene.
pub struct Way<'a> {
    llvmpipe: Rc<RefCell<Llvmpipe<'a>>>,
    has_depth_pass: bool,
    runs_ahead: bool,
    /// After the frame that is under way.
    fence: Option<glow::Fence>,
}

impl<'a> Llvmpipe<'a> {
    /// Uploads `scene`. Later frames may move its camera, instances, joints, billboards and those
    /// lights that are more than plain points.
    pub fn new(gl: &'a Context, scene: &Scene, size: Size, mipmaps: Mipmaps) -> Result<Self> {
        let has_opaque =
            scene.instances.iter().any(|instance| instance.material.blend == Blend::Opaque);
        let mut sky = None;
        if let Some(map) = &scene.sky {
            textures::bind_cube_map(gl, map)?;
            sky = Some(Program::new(gl, &shaders::sky())?);
        }
        unsafe {
            gl.enable(glow::DEPTH_TEST);
            gl.disable(glow::DITHER);
        }
        Ok(Self {
            gl,
            size,
            framebuffer: objects::framebuffer(gl, size, has_opaque)?,
            has_opaque,
            batches: Batches::new(gl, scene, mipmaps)?,
            lamps: Lamps::new(gl, scene)?,
            sky,
            billboards: BillboardStream::new(gl, scene)?,
        })
    }

    pub fn ways(self) -> [Way<'a>; WAYS] {
        let llvmpipe = Rc::new(RefCell::new(self));
        [(false, false), (true, false), (false, true), (true, true)].map(
            |(has_depth_pass, runs_ahead)| Way {
                llvmpipe: llvmpipe.clone(),
                has_depth_pass,
                runs_ahead,
                fence: None,
            },
        )
    }

    fn submit(&mut self, scene: &Scene, has_depth_pass: bool) {
        let (gl, to_clip) = (self.gl, &to_clip(&scene.camera, self.size));
        self.lamps.aim(scene);
        self.batches.gather(gl, scene).expect("llvmpipe has drawn this scene before");
        for map in &self.lamps.shadows {
            map.bind_and_clear(gl);
            self.batches.draw_shadows(gl, scene, &map.to_clip);
        }
        self.clear(scene);
        self.batches.draw(gl, scene, to_clip, &self.lamps, has_depth_pass);
        if let Some(program) = &self.sky {
            self.draw_sky(program, &scene.camera);
        }
        self.billboards.draw(gl, scene, to_clip);
    }

    fn clear(&self, scene: &Scene) {
        let (gl, Vec3 { x, y, z }) = (self.gl, scene.background);
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, self.size.width as i32, self.size.height as i32);
            gl.clear_color(x, y, z, 1.0);
            gl.depth_mask(true);
            gl.clear(
                glow::COLOR_BUFFER_BIT | if self.has_opaque { glow::DEPTH_BUFFER_BIT } else { 0 },
            );
        }
    }

    /// One triangle just before the far plane, so that only uncovered pixels are shaded.
    fn draw_sky(&self, program: &Program, camera: &Camera) {
        let from_clip = to_clip(&camera.with_position(Vec3::ZERO), self.size).inverse();
        objects::set_blend(self.gl, Blend::Opaque);
        program.start(self.gl, &from_clip);
        unsafe {
            self.gl.depth_mask(false);
            self.gl.disable(glow::CULL_FACE);
            self.gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

impl Way<'_> {
    pub fn name(&self) -> String {
        let depth_pass = if self.has_depth_pass { ", depth pass" } else { "" };
        format!("llvmpipe{depth_pass}{}", if self.runs_ahead { ", ahead" } else { "" })
    }
}

impl Peer for Way<'_> {
    fn draw(&mut self, scene: &Scene) {
        let mut llvmpipe = self.llvmpipe.borrow_mut();
        llvmpipe.submit(scene, self.has_depth_pass);
        let gl = llvmpipe.gl;
        unsafe {
            if !self.runs_ahead {
                return gl.finish();
            }
            let fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).expect("no fence");
            gl.flush();
            if let Some(before) = self.fence.replace(fence) {
                while gl.client_wait_sync(before, 0, i32::MAX) == glow::TIMEOUT_EXPIRED {}
                gl.delete_sync(before);
            }
        }
    }

    fn finish(&mut self) {
        unsafe { self.llvmpipe.borrow().gl.finish() };
    }

    fn pixels(&mut self) -> Vec<u32> {
        let &Llvmpipe { gl, size, .. } = &*self.llvmpipe.borrow();
        let (width, height) = (size.width as i32, size.height as i32);
        let mut pixels = vec![0; size.width * size.height];
        let target = glow::PixelPackData::Slice(Some(cast_slice_mut(&mut pixels)));
        unsafe { gl.read_pixels(0, 0, width, height, glow::BGRA, glow::UNSIGNED_BYTE, target) };
        pixels
    }
}

/// Upside down, so that rows come out from the top, and with depth from -1 to 1.
fn to_clip(camera: &Camera, Size { width, height }: Size) -> Mat4 {
    Mat4::from_translation(Vec3::NEG_Z)
        * Mat4::from_scale(vec3(1.0, -1.0, 2.0))
        * camera.with_far(camera.far.min(1e9)).view_projection(width as f32 / height as f32)
}
