//! The textures and cube maps that files name.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use anyhow::Context;
use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::check::{Checked, Locate, unknown, within};
use crate::files::{Files, cannot_read};
use crate::import::picture::{self, Alpha, Decoded, KEPT_SIDE, texels};
use crate::import::{Cache, TextureStyle};
use crate::raster::{CubeMap, Image, Map, Mean, Sampler, Texture};
use crate::textures::{Surface, cube_maps};

/// The longest side that a cube map's face keeps. The map then takes 64 MB.
pub(super) const KEPT_FACE_SIDE: usize = 1024;

/// Where a picture of every direction comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum CubeMapSource {
    /// One of ours.
    Painted(String),
    /// Pictures toward +x, -x, +y, -y, +z and -z, each as it is seen from inside.
    Faces(String, String, String, String, String, String),
    /// A picture of longitude and latitude, whose centre is toward +z.
    Panorama(String),
    /// Colours straight up, all round, and straight down.
    Gradient { top: Vec3, horizon: Vec3, bottom: Vec3 },
}

/// A picture's name. If it is of heights, how many widths white stands above black.
pub type MapName<'a> = (&'a str, Option<f32>);

/// A picture that has been found but not yet decoded or painted. Equal contents share a texture.
#[derive(Hash)]
enum Found<'a> {
    Painted(Surface),
    File(Named<'a>, Vec<u8>),
}

/// A name for messages, which is no part of a key.
struct Named<'a>(&'a str);

impl std::hash::Hash for Named<'_> {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl<'a> Found<'a> {
    fn new(files: &Files, name: &'a str) -> Checked<Self> {
        if is_path(name) {
            return Ok(Self::File(Named(name), picture::read(files, name).quoting(name)?));
        }
        let found = Surface::find(name);
        let missing = || unknown("painted texture", name, Surface::all().map(Surface::name));
        Ok(Self::Painted(found.ok_or_else(missing)?))
    }

    fn image(&self, longest: usize) -> Checked<Image> {
        self.image_for(longest, Alpha::Ignored)
    }

    fn image_for(&self, longest: usize, alpha: Alpha) -> Checked<Image> {
        let (name, bytes) = match self {
            Self::Painted(surface) => return Ok(surface.paint()),
            Self::File(Named(name), bytes) => (name, bytes),
        };
        let mean = Mean { in_linear_light: false, is_weighted: alpha.is_opacity() };
        let decoded = Decoded::new(bytes, [longest; 2], mean).with_context(|| cannot_read(name));
        let Decoded { image, histogram, .. } = decoded.quoting(name)?;
        let cut = histogram.zip(alpha.cutoff());
        Ok(cut.and_then(|(histogram, cutoff)| histogram.restored(&image, cutoff)).unwrap_or(image))
    }
}

impl Cache {
    /// The textures of one technique or pass, in the order of [`Map`]. Each name is the path of a
    /// picture, or that of one of our painted surfaces.
    pub(super) fn maps_of(
        &self,
        files: &Files,
        names: [Option<MapName>; Map::COUNT],
        sampler: Sampler,
        alpha: Alpha,
    ) -> Checked<[Option<Arc<Texture>>; Map::COUNT]> {
        let mut found: [Option<(Found, Option<f32>)>; Map::COUNT] = Default::default();
        for (slot, map) in found.iter_mut().zip(names) {
            let Some((name, relief)) = map else { continue };
            *slot = Some((Found::new(files, name)?, relief));
        }
        // Painted surfaces are made to need no help.
        let alpha = if let Some((Found::File(..), _)) = found[0] { alpha } else { Alpha::Ignored };
        let alpha_of = |map| if map == Map::Color as usize { alpha } else { Alpha::Ignored };
        let digests: [_; Map::COUNT] = std::array::from_fn(|map| {
            let (found, relief) = found[map].as_ref()?;
            Some(self.digest((found, relief.map(f32::to_bits), alpha_of(map))))
        });
        let style = TextureStyle { sampler, alpha, ..TextureStyle::default() };
        if let Some(together) = self.find::<Texture>((digests, style)) {
            return Ok(digests.map(|it| it.map(|_| together.clone())));
        }
        let mut images: [Image; Map::COUNT] = Default::default();
        for (map, image) in images.iter_mut().enumerate() {
            let Some((found, relief)) = &found[map] else { continue };
            *image = found.image_for(KEPT_SIDE, alpha_of(map))?;
            if let Some(relief) = *relief {
                *image = texels::normals_from_heights(image, relief);
            }
        }
        let images = std::array::from_fn(|map| Some((digests[map]?, &images[map])));
        Ok(self.maps(images, style))
    }

    pub(super) fn cube_map(&self, files: &Files, source: &CubeMapSource) -> Checked<Arc<CubeMap>> {
        match source {
            CubeMapSource::Painted(name) => {
                let found = cube_maps::NAMED.iter().find(|(known, _)| known == name);
                let missing =
                    || unknown("painted sky", name, cube_maps::NAMED.iter().map(|it| it.0));
                let (_, paint) = found.ok_or_else(missing)?;
                self.share(name, || Ok(paint()))
            }
            CubeMapSource::Faces(a, b, c, d, e, f) => {
                let faces = [a, b, c, d, e, f].into_iter().map(|name| Found::new(files, name));
                let faces = faces.collect::<Checked<Vec<_>>>()?;
                self.share(&faces, || {
                    let mut images = <[Image; 6]>::default();
                    for (image, face) in images.iter_mut().zip(&faces) {
                        *image = face.image(KEPT_FACE_SIDE)?;
                    }
                    Ok(CubeMap::from_faces(&images))
                })
            }
            CubeMapSource::Panorama(name) => {
                let found = Found::new(files, name)?;
                self.share(&found, || Ok(unroll(&found.image(4 * KEPT_FACE_SIDE)?)))
            }
            &CubeMapSource::Gradient { top, horizon, bottom } => {
                for (name, color) in [("top", top), ("horizon", horizon), ("bottom", bottom)] {
                    color.to_array().into_iter().try_for_each(|it| within(name, it, 0.0..=1.0))?;
                }
                let key = [top, horizon, bottom].map(|color| color.to_array().map(f32::to_bits));
                let paint =
                    |to: Vec3| horizon.lerp(if to.y > 0.0 { top } else { bottom }, to.y.abs());
                self.share(key, || Ok(CubeMap::from_fn(64, paint)))
            }
        }
    }
}

/// A name with no dot is that of a painted surface.
pub(super) fn is_path(name: &str) -> bool {
    name.contains('.')
}

fn unroll(panorama: &Image) -> CubeMap {
    let (width, height) = (panorama.width(), panorama.height());
    CubeMap::from_fn((width / 4).clamp(16, KEPT_FACE_SIDE), |to| {
        // One turn is added, so that nothing is negative.
        let x = (libm::atan2f(to.x, to.z) / TAU + 1.5) * width as f32 - 0.5;
        let y = (libm::acosf(to.y.clamp(-1.0, 1.0)) / PI * height as f32 - 0.5).max(0.0);
        let row = |y: usize| -> Vec4 {
            let at = |x: usize| texels::unpack(panorama.pixel(x % width, y.min(height - 1)));
            at(x as usize).lerp(at(x as usize + 1), x.fract())
        };
        row(y as usize).lerp(row(y as usize + 1), y.fract()).truncate()
    })
}
