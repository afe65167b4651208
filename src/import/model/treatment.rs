//! What is done to a model's picture to make a map of it.

use std::hash::Hash;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::glossy::Glossy;
use crate::import::picture::{Alpha, Decoded, Histogram, fingerprint, texels};
use crate::raster::{Image, pack_color};

/// How far white stands above black in a bump map, in the pixels of its file.
const BUMP_PIXELS: f32 = 3.0;
/// A prime, so that samples do not fall in step with a pattern.
const SAMPLES: usize = 16_381;
/// Blending dims reflections too, so the clearest glass of a transmission map keeps this much alpha.
const GLASS_ALPHA: f32 = 0.15;
const OPAQUE: u32 = 0xFF00_0000;

pub struct Picture {
    pub image: Image,
    /// The same for equal pictures.
    pub digest: u64,
    pub is_opaque: bool,
    /// These two are of the picture before it was shrunk.
    full_width: usize,
    histogram: Option<Histogram>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Treatment {
    None,
    /// A normal map is made steeper by the factor that has these bits.
    Steepen(u32),
    /// An occlusion map keeps the share of its darkness that has these bits.
    Weaken(u32),
    /// A picture of heights, which is grey, becomes a normal map. One that is blue is one already.
    /// Either is made steeper by the factor that has these bits.
    Bumps(u32),
    /// Each channel is scaled by that of this picture.
    Multiply(usize),
    /// Colours that are opaque take their alpha from this picture.
    Mask(usize),
    /// The picture is the alpha of white.
    MaskAlone,
    /// Specular-glossiness becomes base colours.
    BaseColor(GlossyMaps),
    /// Specular-glossiness becomes a metallic-roughness map.
    MetallicRoughness(GlossyMaps),
    /// Colours are made clear where a map says that light passes through them.
    Transmit(Transmission),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Transmission {
    /// The bits of the number that scales the map's red.
    pub factor: u32,
    /// `None` if the picture is the map, and the colours are white.
    pub map: Option<usize>,
    /// Whether the colours' own alpha counts too.
    pub keeps_alpha: bool,
}

/// A specular-glossiness material. The picture that is treated is its diffuse map if it has one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlossyMaps {
    pub factors: Glossy,
    pub diffuse: Option<usize>,
    pub specular: Option<usize>,
}

impl Treatment {
    /// The second picture that it needs. The result has the size of the larger one.
    pub fn other(self) -> Option<usize> {
        match self {
            Self::Mask(other) | Self::Multiply(other) => Some(other),
            Self::BaseColor(maps) | Self::MetallicRoughness(maps) => {
                maps.diffuse.and(maps.specular)
            }
            Self::Transmit(it) => it.map,
            _ => None,
        }
    }

    /// The same with no picture's number in it, as part of a key.
    pub fn anonymous(self) -> impl Hash + Copy {
        let hide = |maps: GlossyMaps| {
            let [diffuse, specular] = [maps.diffuse, maps.specular].map(|it| it.and(Some(0)));
            GlossyMaps { diffuse, specular, ..maps }
        };
        match self {
            Self::Mask(_) => Self::Mask(0),
            Self::Multiply(_) => Self::Multiply(0),
            Self::BaseColor(maps) => Self::BaseColor(hide(maps)),
            Self::MetallicRoughness(maps) => Self::MetallicRoughness(hide(maps)),
            Self::Transmit(it) => Self::Transmit(Transmission { map: it.map.and(Some(0)), ..it }),
            _ => self,
        }
    }

    /// Either picture is `None` if it is left out.
    pub fn apply(
        self,
        picture: Option<Arc<Picture>>,
        other: Option<Arc<Picture>>,
    ) -> Option<Arc<Picture>> {
        let Some(picture) = picture else {
            return match self {
                Self::Mask(_) => other.map(|mask| masked(None, &mask)),
                Self::Multiply(_) => other,
                _ => None,
            };
        };
        let digest = (picture.digest, other.as_ref().map(|it| it.digest), self.anonymous());
        let image = match self {
            Self::Bumps(bits) if !picture.is_blue() => {
                let relief = f32::from_bits(bits) * BUMP_PIXELS / picture.full_width as f32;
                texels::normals_from_heights(&picture.image, relief)
            }
            Self::Bumps(bits) if f32::from_bits(bits) == 1.0 => return Some(picture),
            Self::Steepen(bits) | Self::Bumps(bits) => {
                let scale = vec3(f32::from_bits(bits), f32::from_bits(bits), 1.0);
                let normal = |pixel| texels::unpack(pixel).truncate() * 2.0 - 1.0;
                picture.map(|pixel| texels::pack_normal(normal(pixel) * scale))
            }
            Self::Weaken(bits) => {
                let light = |red| 255.0 + f32::from_bits(bits) * (red as f32 - 255.0);
                let reds: [u8; 256] = std::array::from_fn(|red| light(red).round() as u8);
                picture.map(|pixel| u32::from(reds[(pixel >> 16 & 0xFF) as usize]) << 16 | OPAQUE)
            }
            Self::Multiply(_) => match other {
                Some(other) => multiplied(&picture, &other),
                None => return Some(picture),
            },
            Self::Mask(_) if picture.is_opaque => {
                return Some(other.map(|mask| masked(Some(&picture), &mask)).unwrap_or(picture));
            }
            Self::MaskAlone => return Some(masked(None, &picture)),
            Self::BaseColor(maps) => maps.convert(&picture, other.as_deref(), |it, alpha| {
                texels::from_linear(it.base_color(), alpha)
            }),
            Self::MetallicRoughness(maps) => maps.convert(&picture, other.as_deref(), |it, _| {
                pack_color(vec3(1.0, it.roughness(), it.metallic()), 1.0)
            }),
            Self::Transmit(it) => it.apply(&picture, other.as_deref()),
            Self::None | Self::Mask(_) => return Some(picture),
        };
        Some(picture.changed(image, fingerprint(digest)))
    }
}

impl GlossyMaps {
    /// `pixel` is given each texel's surface and opacity.
    fn convert(
        self,
        first: &Picture,
        second: Option<&Picture>,
        pixel: impl Fn(Glossy, f32) -> u32,
    ) -> Image {
        let maps = if self.diffuse.is_some() { [Some(first), second] } else { [None, Some(first)] };
        let size = larger(first.size(), second.map(Picture::size));
        Image::from_fn(size[0], size[1], |x, y| {
            let at = |map: &Picture| texels::to_linear(map.stretched(size, x, y));
            let [diffuse, specular] = maps.map(|map| map.map_or(Vec4::ONE, at));
            pixel(self.factors.scaled(diffuse, specular), diffuse.w)
        })
    }
}

impl Transmission {
    fn apply(self, first: &Picture, second: Option<&Picture>) -> Image {
        let (colors, map) = (second.and(Some(first)), second.unwrap_or(first));
        let size = larger(first.size(), Some(map.size()));
        Image::from_fn(size[0], size[1], |x, y| {
            let color = colors.map_or(Vec4::ONE, |it| texels::unpack(it.stretched(size, x, y)));
            let passed = f32::from_bits(self.factor) * texels::unpack(map.stretched(size, x, y)).x;
            let alpha = if self.keeps_alpha { color.w } else { 1.0 };
            pack_color(color.truncate(), alpha * (1.0 - passed * (1.0 - GLASS_ALPHA)))
        })
    }
}

impl Picture {
    pub fn new(Decoded { image, full_size, histogram }: Decoded, digest: u64) -> Self {
        Self { is_opaque: is_opaque(&image), image, digest, full_width: full_size[0], histogram }
    }

    /// The colours for a material that makes this use of their alpha.
    pub fn for_alpha(self: Arc<Self>, alpha: Alpha) -> Arc<Self> {
        let image = match (alpha.cutoff(), &self.histogram) {
            _ if self.is_opaque => None,
            _ if alpha == Alpha::Opaque => Some(self.map(|pixel| pixel | OPAQUE)),
            (Some(cutoff), Some(histogram)) => histogram.restored(&self.image, cutoff),
            _ => None,
        };
        image.map(|image| self.changed(image, fingerprint((self.digest, alpha)))).unwrap_or(self)
    }

    /// Whether it is a veil, and not a picture with holes. Shrinking blurs those, so it goes by the file.
    pub fn is_graded(&self) -> bool {
        let count = || {
            let mut histogram = Histogram::default();
            histogram.count(self.image.pixels());
            histogram
        };
        !self.is_opaque && self.histogram.clone().unwrap_or_else(count).is_graded()
    }

    fn changed(&self, image: Image, digest: u64) -> Arc<Self> {
        let (is_opaque, histogram) = (is_opaque(&image), self.histogram.clone());
        Arc::new(Self { image, digest, is_opaque, full_width: self.full_width, histogram })
    }

    fn size(&self) -> [usize; 2] {
        [self.image.width(), self.image.height()]
    }

    fn map(&self, change: impl Fn(u32) -> u32) -> Image {
        let mut image = self.image.clone();
        image.frame().pixels_mut().iter_mut().for_each(|pixel| *pixel = change(*pixel));
        image
    }

    /// The pixel at (x, y) of the picture stretched to `size`.
    fn stretched(&self, size: [usize; 2], x: usize, y: usize) -> u32 {
        let [width, height] = self.size();
        if size == [width, height] {
            return self.image.pixel(x, y);
        }
        let scale = vec2(width as f32 / size[0] as f32, height as f32 / size[1] as f32);
        let at = ((vec2(x as f32, y as f32) + 0.5) * scale - 0.5).max(Vec2::ZERO);
        let row = |y: usize| {
            let pixel = |x: usize| self.image.pixel(x.min(width - 1), y.min(height - 1));
            let [left, right] = [0, 1].map(|step| texels::unpack(pixel(at.x as usize + step)));
            left.lerp(right, at.x.fract())
        };
        let texel = row(at.y as usize).lerp(row(at.y as usize + 1), at.y.fract());
        pack_color(texel.truncate(), texel.w)
    }

    /// Goes by the mean colour of an even sample of its pixels.
    fn is_blue(&self) -> bool {
        let pixels = self.image.pixels();
        let place = |index: usize| (index as u64 * pixels.len() as u64 / SAMPLES as u64) as usize;
        let spread = (0..SAMPLES).map(|index| pixels[place(index)]);
        let mean: Vec3 = spread.map(texels::unpack).sum::<Vec4>().truncate() / SAMPLES as f32;
        mean.z >= mean.x + 0.1
    }
}

/// The size that has more texels, or `first` if neither has.
pub fn larger(first: [usize; 2], second: Option<[usize; 2]>) -> [usize; 2] {
    second.filter(|it| it[0] * it[1] > first[0] * first[1]).unwrap_or(first)
}

fn is_opaque(image: &Image) -> bool {
    image.pixels().iter().fold(OPAQUE, |all, pixel| all & pixel) == OPAQUE
}

fn multiplied(one: &Picture, other: &Picture) -> Image {
    let size = larger(one.size(), Some(other.size()));
    Image::from_fn(size[0], size[1], |x, y| {
        let [one, other] = [one, other].map(|it| texels::unpack(it.stretched(size, x, y)));
        pack_color((one * other).truncate(), 1.0)
    })
}

/// `color`, or white, with the alpha of `mask`, or its brightness if it has none.
fn masked(color: Option<&Picture>, mask: &Picture) -> Arc<Picture> {
    let size = larger(color.unwrap_or(mask).size(), Some(mask.size()));
    let image = Image::from_fn(size[0], size[1], |x, y| {
        let alpha = mask.stretched(size, x, y) << if mask.is_opaque { 16 } else { 0 };
        alpha & OPAQUE | color.map_or(u32::MAX, |it| it.stretched(size, x, y)) & !OPAQUE
    });
    let opacities = |it: &Histogram| if mask.is_opaque { it.of_green() } else { it.clone() };
    Arc::new(Picture {
        image,
        digest: fingerprint((color.map(|it| it.digest), mask.digest)),
        is_opaque: false,
        full_width: mask.full_width,
        histogram: mask.histogram.as_ref().map(opacities),
    })
}
