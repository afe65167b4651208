//! Billboards, as one stream of corners and one call for each batch. llvmpipe is slow at many
//! instances of four vertices, so the corners are worked out here.

use anyhow::{Context as _, Result};
use carom::raster::{Billboard, Map, Scene};
use glam::{Mat4, Vec2, Vec3};
use glow::{Context, HasContext};

use super::objects::{self, Program};
use super::shaders;
use super::textures::{Mipmaps, texture};

/// A corner's position in camera space, texture coordinates and colour.
const LAYOUT: [i32; 3] = [3, 2, 4];

pub struct BillboardStream {
    program: Program,
    vertex_array: glow::VertexArray,
    buffer: glow::Buffer,
    textures: Vec<glow::Texture>,
    floats: Vec<f32>,
}

impl BillboardStream {
    pub fn new(gl: &Context, scene: &Scene) -> Result<Self> {
        let most = scene.billboards.iter().map(|batch| batch.items.len() as u32).max().unwrap_or(0);
        let triangles: Vec<_> = (0..most)
            .flat_map(|quad| [[0, 1, 2], [1, 3, 2]].map(|half| half.map(|at| 4 * quad + at)))
            .collect();
        let textures = scene.billboards.iter().map(|batch| {
            let picture = batch.material.texture.as_ref().context("a blank billboard")?;
            texture(gl, picture, Map::Color, Mipmaps::OpenGl)
        });
        Ok(Self {
            program: Program::new(gl, &shaders::billboards())?,
            vertex_array: objects::vertex_array(gl, &triangles)?,
            buffer: objects::attribute_buffer(gl, 0, &LAYOUT, 0, &[])?,
            textures: textures.collect::<Result<_>>()?,
            floats: Vec::new(),
        })
    }

    pub fn draw(&mut self, gl: &Context, scene: &Scene, to_clip: &Mat4) {
        let view = scene.camera.view();
        for (batch, &texture) in scene.billboards.iter().zip(&self.textures) {
            let tint = batch.material.diffuse.extend(batch.material.opacity);
            self.floats.clear();
            for billboard in &batch.items {
                for (position, uv) in corners(billboard, &view) {
                    self.floats.extend(position.to_array());
                    self.floats.extend(uv.to_array());
                    self.floats.extend((billboard.color * tint).to_array());
                }
            }
            objects::set_blend(gl, batch.material.blend);
            objects::stream(gl, self.buffer, &self.floats);
            self.program.start(gl, &(*to_clip * view.inverse()));
            unsafe {
                gl.disable(glow::CULL_FACE);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                gl.bind_vertex_array(Some(self.vertex_array));
                let indices = 6 * batch.items.len() as i32;
                gl.draw_elements(glow::TRIANGLES, indices, glow::UNSIGNED_INT, 0);
            }
        }
    }
}

fn corners(billboard: &Billboard, view: &Mat4) -> [(Vec3, Vec2); 4] {
    let &Billboard { position, size, rotation, stretch, uv: [first, last], .. } = billboard;
    let (centre, stretch) = (view.transform_point3(position), view.transform_vector3(stretch));
    let streak = stretch.truncate() - centre.truncate() * (stretch.z / centre.z);
    let along = streak.try_normalize().unwrap_or_else(|| Vec2::from_angle(-rotation));
    let (across, down) = (along * size.x + streak, -along.perp() * size.y);
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let offset = across * (corner.x - 0.5) + down * (corner.y - 0.5);
        (centre + offset.extend(0.0), first + (last - first) * corner)
    })
}
