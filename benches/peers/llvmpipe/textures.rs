//! Uploads textures. Each of a material's maps is a texture of its own, as in a model's file.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Error, Result};
use bytemuck::cast_slice;
use carom::raster::{CubeMap, Filter, Image, Map, Material, Texture, Wrap};
use glow::{Context, HasContext};

/// The shaders' names for the maps, in the order of their texture units.
pub const MAPS: [(&str, Map); Map::COUNT] = [
    ("color_map", Map::Color),
    ("normal_map", Map::Normal),
    ("metallic_roughness_map", Map::MetallicRoughness),
    ("specular_map", Map::Specular),
    ("emissive_map", Map::Emissive),
    ("occlusion_map", Map::Occlusion),
];
/// The texture units of the sky and of the first shadow map.
pub const SKY_UNIT: u32 = MAPS.len() as u32;
pub const SHADOW_UNIT: u32 = SKY_UNIT + 1;

/// Who makes the mipmaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mipmaps {
    /// So the comparison checks Carom's too.
    OpenGl,
    /// Those of a model or the atrium are averaged in linear light. OpenGL does that only for sRGB
    /// textures, which llvmpipe filters more slowly.
    Carom,
}

pub struct Textures {
    mipmaps: Mipmaps,
    uploaded: HashMap<(*const Texture, usize), glow::Texture>,
}

/// In the order of [`MAPS`].
pub fn maps_of(material: &Material) -> [Option<&Arc<Texture>>; Map::COUNT] {
    [
        &material.texture,
        &material.normal_map,
        &material.metallic_roughness_map,
        &material.specular_map,
        &material.emissive_map,
        &material.occlusion_map,
    ]
    .map(Option::as_ref)
}

impl Textures {
    pub fn new(mipmaps: Mipmaps) -> Self {
        Self { mipmaps, uploaded: HashMap::new() }
    }

    /// The unit and the name of each of a material's maps.
    pub fn of(&mut self, gl: &Context, material: &Material) -> Result<Vec<(u32, glow::Texture)>> {
        let mut names = Vec::new();
        for (unit, it) in maps_of(material).into_iter().enumerate() {
            let Some(it) = it else { continue };
            let key = (Arc::as_ptr(it), unit);
            let known = self.uploaded.get(&key).copied();
            let name = known.map_or_else(|| texture(gl, it, MAPS[unit].1, self.mipmaps), Ok)?;
            names.push((unit as u32, *self.uploaded.entry(key).or_insert(name)));
        }
        Ok(names)
    }
}

pub fn bind(gl: &Context, names: &[(u32, glow::Texture)]) {
    unsafe {
        for &(unit, name) in names {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(name));
        }
        gl.active_texture(glow::TEXTURE0);
    }
}

pub fn texture(
    gl: &Context,
    texture: &Texture,
    map: Map,
    mipmaps: Mipmaps,
) -> Result<glow::Texture> {
    const TARGET: u32 = glow::TEXTURE_2D;
    let [wrap_u, wrap_v] = texture.sampler().wrap.map(|wrap| match wrap {
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
        _ => glow::REPEAT,
    });
    let [minifying, magnifying] = match texture.sampler().filter {
        Filter::Nearest => [glow::NEAREST_MIPMAP_NEAREST, glow::NEAREST],
        Filter::Bilinear => [glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR],
        _ => [glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR],
    };
    unsafe {
        let name = gl.create_texture().map_err(Error::msg)?;
        gl.bind_texture(TARGET, Some(name));
        let levels = texture.mipmaps_of(map);
        (0..).zip(&levels).for_each(|(level, it)| upload(gl, TARGET, level, it));
        if mipmaps == Mipmaps::OpenGl {
            gl.generate_mipmap(TARGET);
        }
        for (parameter, value) in [
            (glow::TEXTURE_MIN_FILTER, minifying),
            (glow::TEXTURE_MAG_FILTER, magnifying),
            (glow::TEXTURE_MAX_LEVEL, levels.len() as u32 - 1),
            (glow::TEXTURE_WRAP_S, wrap_u),
            (glow::TEXTURE_WRAP_T, wrap_v),
        ] {
            gl.tex_parameter_i32(TARGET, parameter, value as i32);
        }
        Ok(name)
    }
}

/// Makes `map` the shaders' `sky`. It is read bilinearly, as Carom reads a sky.
pub fn bind_cube_map(gl: &Context, map: &CubeMap) -> Result<()> {
    const TARGET: u32 = glow::TEXTURE_CUBE_MAP;
    unsafe {
        gl.active_texture(glow::TEXTURE0 + SKY_UNIT);
        gl.bind_texture(TARGET, Some(gl.create_texture().map_err(Error::msg)?));
        for (face, image) in (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(&map.mipmaps()[0]) {
            upload(gl, face, 0, image);
        }
        gl.tex_parameter_i32(TARGET, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
        for axis in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(TARGET, axis, glow::CLAMP_TO_EDGE as i32);
        }
        gl.active_texture(glow::TEXTURE0);
    }
    Ok(())
}

fn upload(gl: &Context, target: u32, level: i32, image: &Image) {
    let (width, height, inner) = (image.width() as i32, image.height() as i32, glow::RGBA8 as i32);
    let texels = glow::PixelUnpackData::Slice(Some(cast_slice(image.pixels())));
    unsafe {
        gl.tex_image_2d(
            target,
            level,
            inner,
            width,
            height,
            0,
            glow::BGRA,
            glow::UNSIGNED_BYTE,
            texels,
        )
    }
}
