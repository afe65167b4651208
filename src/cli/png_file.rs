//! Pictures as PNG files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::raster::Image;

/// Writes `image` to `path` as 8-bit RGB.
pub fn write_png(image: &Image, path: &Path) -> Result<()> {
    (encode(image).and_then(|bytes| Ok(fs::write(path, bytes)?)))
        .with_context(|| format!("cannot write the picture {}", path.display()))
}

fn encode(image: &Image) -> Result<Vec<u8>> {
    let channels = image.pixels().iter().flat_map(|pixel| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue]
    });
    let mut bytes = Vec::new();
    let (width, height) = (image.width().try_into()?, image.height().try_into()?);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&channels.collect::<Vec<u8>>())?;
    writer.finish()?;
    Ok(bytes)
}
