//! Frames as PNG and JPEG files.

use std::path::Path;

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageFormat};

use crate::raster::Image;

const JPEG_QUALITY: u8 = 92;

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
        let (mut file, compression) = (Vec::new(), CompressionType::Default);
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
    let is_jpeg = matches!(ImageFormat::from_path(name), Ok(ImageFormat::Jpeg));
    if is_jpeg { rgb.to_jpeg() } else { rgb.to_png() }
}
