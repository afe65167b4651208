//! Frames as PNG and JPEG files, and their depths as PFM and PNG.

use std::path::Path;

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageFormat};

use crate::files::has_extension;
use crate::raster::Image;

const JPEG_QUALITY: u8 = 92;

#[derive(Clone, Copy, Debug)]
pub struct PngStyle {
    /// Whether each pixel's top byte is its straight alpha.
    pub has_alpha: bool,
    /// Whether it is packed quickly instead of well.
    pub is_quick: bool,
}

/// A copy of a picture as 8-bit red, green and blue.
#[derive(Debug)]
pub struct Rgb {
    pixels: Vec<[u8; 3]>,
    width: usize,
}

impl Rgb {
    pub fn new(pixels: &[u32], width: usize) -> Self {
        let channels = |pixel: &u32| {
            let [_, red, green, blue] = pixel.to_be_bytes();
            [red, green, blue]
        };
        Self { pixels: pixels.iter().map(channels).collect(), width }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.to_png_with(CompressionType::Default)
    }

    fn to_png_with(&self, compression: CompressionType) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.encode(PngEncoder::new_with_quality(&mut file, compression, FilterType::Adaptive))?;
        Ok(file)
    }

    fn to_jpeg(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        self.encode(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?;
        Ok(file)
    }

    fn encode(&self, encoder: impl ImageEncoder) -> Result<()> {
        let height = self.pixels.len().checked_div(self.width).unwrap_or(0).try_into()?;
        let (bytes, width) = (self.pixels.as_flattened(), self.width.try_into()?);
        Ok(encoder.write_image(bytes, width, height, ExtendedColorType::Rgb8)?)
    }
}

/// As JPEG if `name` ends as one does, and else as PNG.
pub fn encode(image: &Image, name: &Path) -> Result<Vec<u8>> {
    let rgb = Rgb::new(image.pixels(), image.width());
    if is_jpeg(name) { rgb.to_jpeg() } else { rgb.to_png() }
}

pub fn is_jpeg(name: &Path) -> bool {
    matches!(ImageFormat::from_path(name), Ok(ImageFormat::Jpeg))
}

pub fn encode_png(image: &Image, style: PngStyle) -> Result<Vec<u8>> {
    let compression = if style.is_quick { CompressionType::Fast } else { CompressionType::Default };
    if !style.has_alpha {
        return Rgb::new(image.pixels(), image.width()).to_png_with(compression);
    }
    let bytes =
        Vec::from_iter(image.pixels().iter().flat_map(|it| it.rotate_left(8).to_be_bytes()));
    let (mut file, width, height) =
        (Vec::new(), image.width().try_into()?, image.height().try_into()?);
    let encoder = PngEncoder::new_with_quality(&mut file, compression, FilterType::Adaptive);
    encoder.write_image(&bytes, width, height, ExtendedColorType::Rgba8)?;
    Ok(file)
}

/// Rows of `width` depths from the top down: as PNG if `name` ends as one does, and else as PFM.
pub fn encode_depths(depths: &[f32], width: usize, name: &Path) -> Result<Vec<u8>> {
    let height = depths.len() / width;
    if has_extension(name, "png") {
        return depths_to_png(depths, width.try_into()?, height.try_into()?);
    }
    // The negative scale says little-endian, and rows go from the bottom up.
    let mut file = format!("Pf\n{width} {height}\n-1.0\n").into_bytes();
    file.extend(depths.rchunks(width).flatten().flat_map(|depth| depth.to_le_bytes()));
    Ok(file)
}

/// From 65535 for the nearest to 1 for the farthest, and 0 for nothing. Text gives those two depths.
fn depths_to_png(depths: &[f32], width: u32, height: u32) -> Result<Vec<u8>> {
    let finite = || depths.iter().copied().filter(|depth| depth.is_finite());
    let [near, far] = [f32::min, f32::max].map(|pick| finite().reduce(pick).unwrap_or(0.0));
    let level = |&depth: &f32| match (depth - near) / (far - near).max(f32::MIN_POSITIVE) {
        share if share.is_finite() => u16::MAX - (share * 65534.0).round() as u16,
        _ => 0,
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.add_text_chunk("near".into(), near.to_string())?;
    encoder.add_text_chunk("far".into(), far.to_string())?;
    let mut writer = encoder.write_header()?;
    writer
        .write_image_data(&Vec::from_iter(depths.iter().map(level).flat_map(u16::to_be_bytes)))?;
    writer.finish()?;
    Ok(file)
}
