//! The textures that a glTF material names.

use std::borrow::Cow;

use anyhow::{Context, Result};
use glam::{Affine2, Vec2};
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::asset::{Asset, is_path, item, valid};
use crate::import::model::pictures::{Use, Uses};
use crate::import::model::treatment::Treatment;
use crate::import::picture::{self, Header};
use crate::raster::{Filter, Sampler, Wrap};

/// Which of a primitive's texture coordinates are used, and what is done to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

/// Those maps of one material that are used. A mesh has one set of coordinates, so they share that.
pub struct Maps {
    pub mapping: Mapping,
    pub uses: Uses,
}

impl Maps {
    pub fn new(asset: &Asset, material: &json::Material) -> Result<Self> {
        let extensions = material.extensions.as_ref();
        let is_lit = extensions.is_none_or(|it| it.unlit.is_none());
        let glossy = extensions.and_then(|it| it.pbr_specular_glossiness.as_ref());
        let pbr = &material.pbr_metallic_roughness;
        let mut first = None;
        let mut slot = |info: Option<&Info>, is_used: bool| {
            let Some(info) = info.filter(|_| is_used) else { return Ok(None) };
            if *first.get_or_insert(mapping(info)) != mapping(info) {
                asset.notice("maps with other coordinates than the base colour's are ignored");
                return Ok(None);
            }
            texture(asset, info.index).map(Some)
        };
        let color = glossy.map_or(&pbr.base_color_texture, |it| &it.diffuse_texture);
        let color = slot(color.as_ref(), true)?;
        let glows = is_lit && material.emissive_factor.0 != [0.0; 3];
        let emissive = slot(material.emissive_texture.as_ref(), glows)?;
        let metallic_roughness =
            slot(pbr.metallic_roughness_texture.as_ref(), is_lit && glossy.is_none())?;
        // The crate drops a normal map's transform, which is nearly always that of the other maps.
        let normal = material.normal_texture.as_ref().filter(|it| is_lit && it.scale != 0.0);
        let set = normal.map_or(0, |normal| normal.tex_coord);
        let mapping = first.unwrap_or(Mapping { set, ..Mapping::default() });
        let normal = normal.filter(|_| set == mapping.set).map(|it| -> Result<_> {
            let steepen = Treatment::Steepen(it.scale.to_bits());
            let treatment = if it.scale == 1.0 { Treatment::None } else { steepen };
            Ok(Use { treatment, ..texture(asset, it.index)? })
        });
        Ok(Self {
            mapping,
            uses: [color, normal.transpose()?, metallic_roughness, None, emissive, None],
        })
    }
}

fn texture(asset: &Asset, index: Index<json::Texture>) -> Result<Use> {
    let texture = item("texture", &asset.root.textures, index.value())?;
    let image = texture.source.value();
    (asset.root.images.get(image))
        .with_context(|| format!("the image of texture {index} does not exist"))?;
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

fn mapping(info: &Info) -> Mapping {
    let Some(it) = info.extensions.as_ref().and_then(|it| it.texture_transform.as_ref()) else {
        return Mapping { set: info.tex_coord, ..Mapping::default() };
    };
    // The angle is anticlockwise in a picture whose v runs down.
    let (scale, offset) = (Vec2::from(it.scale.0), Vec2::from(it.offset.0));
    let transform = Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset);
    Mapping { set: it.tex_coord.unwrap_or(info.tex_coord), transform }
}
