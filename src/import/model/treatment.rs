//! What is done to a model's picture to make a map of it.

use std::sync::Arc;

use glam::{Vec3, Vec4, vec3};

use crate::import::picture::{fingerprint, texels};
use crate::raster::{Image, pack_color};

/// How far white stands above black in a bump map, in texels.
const BUMP_TEXELS: f32 = 3.0;
/// A prime, so that samples do not fall in step with a pattern.
const SAMPLES: usize = 16_381;

pub struct Picture {
    pub image: Image,
    /// The same for equal pictures.
    pub digest: u64,
    pub is_opaque: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Treatment {
    None,
    /// A normal map is made steeper by the factor that has these bits.
    Steepen(u32),
    /// A picture of heights, which is grey, becomes a normal map. One that is blue is one already.
    Bumps,
    /// Colours that are opaque take their alpha from this picture.
    Mask(usize),
    /// The picture is the alpha of white.
    MaskAlone,
}

impl Treatment {
    pub fn mask(self) -> Option<usize> {
        if let Self::Mask(mask) = self { Some(mask) } else { None }
    }

    /// `decode` gives `None` for a picture that is left out.
    pub fn apply(
        self,
        index: usize,
        decode: impl Fn(usize) -> Option<Arc<Picture>>,
    ) -> Option<Arc<Picture>> {
        let picture = decode(index);
        match self {
            Self::None => picture,
            Self::Steepen(bits) => {
                let (picture, scale) = (picture?, f32::from_bits(bits));
                let normal =
                    |x, y| (picture.texel(x, y).truncate() * 2.0 - 1.0) * vec3(scale, scale, 1.0);
                let image = picture.paint(|x, y| texels::pack_normal(normal(x, y)));
                Some(Picture::new(image, fingerprint((picture.digest, bits))).into())
            }
            Self::Bumps => {
                let picture = picture?;
                let mean = picture.mean();
                if mean.z >= mean.x + 0.1 {
                    return Some(picture);
                }
                let relief = BUMP_TEXELS / picture.image.width() as f32;
                let image = texels::normals_from_heights(&picture.image, relief);
                Some(Picture::new(image, fingerprint((picture.digest, "bumps"))).into())
            }
            Self::Mask(mask) => match decode(mask) {
                Some(mask) if picture.as_ref().is_none_or(|it| it.is_opaque) => {
                    Some(masked(picture.as_deref(), &mask).into())
                }
                _ => picture,
            },
            Self::MaskAlone => Some(masked(None, &*picture?).into()),
        }
    }
}

impl Picture {
    pub fn new(image: Image, digest: u64) -> Self {
        let is_opaque =
            image.pixels().iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 0xff;
        Self { image, digest, is_opaque }
    }

    fn texel(&self, x: usize, y: usize) -> Vec4 {
        texels::unpack(self.image.pixel(x, y))
    }

    /// Another image of its size.
    fn paint(&self, pixel: impl FnMut(usize, usize) -> u32) -> Image {
        Image::from_fn(self.image.width(), self.image.height(), pixel)
    }

    /// The mean colour of an even sample of its pixels.
    fn mean(&self) -> Vec4 {
        let pixels = self.image.pixels();
        let spread = (0..SAMPLES).map(|index| pixels[index * pixels.len() / SAMPLES]);
        spread.map(texels::unpack).sum::<Vec4>() / SAMPLES as f32
    }
}

/// `color`, or white, with the alpha of `mask`, or its brightness if it has none.
fn masked(color: Option<&Picture>, mask: &Picture) -> Picture {
    let sized = color.unwrap_or(mask);
    let (width, height) = (sized.image.width(), sized.image.height());
    let image = sized.paint(|x, y| {
        let texel = mask.texel(x * mask.image.width() / width, y * mask.image.height() / height);
        let color = color.map_or(Vec3::ONE, |it| it.texel(x, y).truncate());
        pack_color(color, if mask.is_opaque { texel.y } else { texel.w })
    });
    let digest = fingerprint((color.map(|it| it.digest), mask.digest));
    Picture { image, digest, is_opaque: false }
}
