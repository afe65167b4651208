//! Pictures as PNG files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::raster::Image;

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
        let mut bytes = Vec::new();
        let height = self.pixels.len().checked_div(self.width).unwrap_or(0);
        let mut encoder = png::Encoder::new(&mut bytes, self.width.try_into()?, height.try_into()?);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

pub fn write_png(image: &Image, path: &Path) -> Result<()> {
    (Rgb::new(image.pixels(), image.width()).to_png().and_then(|bytes| Ok(fs::write(path, bytes)?)))
        .with_context(|| format!("cannot write the picture {}", path.display()))
}
