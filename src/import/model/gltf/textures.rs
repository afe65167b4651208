//! The textures that a glTF material names.

use std::borrow::Cow;

use anyhow::{Context, Result, bail};
use glam::{Affine2, Vec2};
use gltf_json::extensions::texture::TextureTransform;
use gltf_json::texture::{Info, MagFilter, WrappingMode};
use gltf_json::validation::Checked;
use gltf_json::{self as json, Index};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::asset::{Asset, is_path, item, valid};
use super::extensions;
use crate::import::model::pictures::Use;
use crate::import::picture::{self, Header, KTX2_ADVICE};
use crate::raster::{Filter, Sampler, Wrap};

/// Which of a primitive's texture coordinates are used, and what is done to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

/// One of a material's maps, as its file has it.
#[derive(Clone, Copy)]
pub struct Slot {
    pub used: Use,
    pub mapping: Mapping,
}

/// An extension that gives a texture its image in another format.
#[derive(Deserialize)]
struct Source {
    source: usize,
}

impl Slot {
    pub fn new(asset: &Asset, info: &Info) -> Result<Self> {
        let transform = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref());
        Ok(Self { used: texture(asset, info.index)?, mapping: mapping(info.tex_coord, transform) })
    }

    /// For a normal or occlusion map, whose `extensions` the gltf-json crate leaves as they are.
    pub fn with_raw_extensions(
        asset: &Asset,
        index: Index<json::Texture>,
        set: u32,
        extensions: Option<&Map<String, Value>>,
    ) -> Result<Self> {
        let transform = extensions::read(extensions, "KHR_texture_transform")?;
        Ok(Self { used: texture(asset, index)?, mapping: mapping(set, transform.as_ref()) })
    }
}

fn texture(asset: &Asset, index: Index<json::Texture>) -> Result<Use> {
    let texture = item("texture", &asset.root.textures, index.value())?;
    let image = image_of(asset, texture, index.value())?;
    let Some(index) = texture.sampler else {
        return Ok(Use::new(image, Sampler::default()));
    };
    let written = item("sampler", &asset.root.samplers, index.value())?;
    let wrap = |mode| -> Result<_> {
        Ok(match valid("wrap", mode).with_context(|| format!("sampler {index}"))? {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
        })
    };
    // We have one filter for near and far, and it is near that the difference is meant to show.
    let is_blocky = written.mag_filter == Some(Checked::Valid(MagFilter::Nearest));
    let filter = if is_blocky { Filter::Nearest } else { Filter::Anisotropic };
    let wrap = [wrap(&written.wrap_s)?, wrap(&written.wrap_t)?];
    Ok(Use::new(image, Sampler { wrap, filter }))
}

/// The texture's WebP image, or else its plain one, which is the fallback for all other formats.
fn image_of(asset: &Asset, texture: &json::Texture, index: usize) -> Result<usize> {
    let others = texture.extensions.as_ref().map(|it| &it.others);
    let webp = extensions::read::<Source>(others, "EXT_texture_webp");
    let webp = webp.with_context(|| format!("texture {index}"))?;
    let image = webp.map_or(texture.source.value(), |it| it.source);
    if image < asset.root.images.len() {
        return Ok(image);
    } else if others.is_some_and(|it| it.contains_key("KHR_texture_basisu")) {
        bail!("texture {index} has only a KTX2 picture, which is not read; {KTX2_ADVICE}");
    }
    bail!("the image of texture {index} does not exist")
}

pub fn image_header(asset: &Asset, index: usize) -> Result<Header> {
    let image = &asset.root.images[index];
    match image.uri.as_deref().filter(|uri| is_path(uri) && image.buffer_view.is_none()) {
        Some(path) => Header::read(&asset.files, path),
        None => Header::of(&image_bytes(asset, index)?),
    }
}

/// The file of an image that exists.
pub fn image_bytes(asset: &Asset, index: usize) -> Result<Cow<'_, [u8]>> {
    let image = &asset.root.images[index];
    match image.buffer_view {
        Some(view) => Ok(asset.view(view)?.0.into()),
        None => {
            let uri = image.uri.as_ref().context("it names no file")?;
            Ok(asset.fetch(uri, picture::MAX_MEGABYTES)?.into())
        }
    }
}

/// An image as a message should name it.
pub fn image_name(asset: &Asset, index: usize) -> String {
    match asset.root.images[index].uri.as_ref().filter(|uri| !uri.starts_with("data:")) {
        Some(uri) => format!("image {index} ({uri})"),
        None => format!("image {index}"),
    }
}

fn mapping(set: u32, transform: Option<&TextureTransform>) -> Mapping {
    let Some(it) = transform else { return Mapping { set, ..Mapping::default() } };
    // The angle is anticlockwise in a picture whose v runs down.
    let (scale, offset) = (Vec2::from(it.scale.0), Vec2::from(it.offset.0));
    let transform = Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset);
    Mapping { set: it.tex_coord.unwrap_or(set), transform }
}
