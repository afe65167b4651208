//! PNG and JPEG files.

mod alpha;
mod budget;
mod encode;
pub mod texels;

use std::io::Cursor;

use anyhow::{Context, Result};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::files::{Files, cannot_read};
use crate::raster::{Image, Map};
pub use alpha::Alpha;
pub use budget::{TextureBudget, fingerprint};
pub use encode::{Rgb, encode};

/// The largest file that is read.
pub const MAX_MEGABYTES: u64 = 512;
/// The longest side that a texture keeps. A square one then takes 100 MB.
pub const KEPT_SIDE: usize = 4096;
const MAX_SIDE: u32 = 65_535;
/// Room for 16,384 pixels a side with alpha, and for the decoder's own buffers.
const MAX_DECODED_MEGABYTES: u64 = 1040;
/// Nearly every header fits in this.
const HEADER_BYTES: u64 = 64 << 10;

/// What can be told of a picture that is within the limits, without decoding it.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Header {
    pub size: [usize; 2],
    /// The length of its file.
    pub bytes: u64,
    /// Equal pictures have the same, and others hardly ever.
    fingerprint: u64,
}

impl Header {
    pub fn of(file: &[u8]) -> Result<Self> {
        let size = <[u32; 2]>::from(open(file)?.0.dimensions()).map(|side| side as usize);
        let fingerprint = fingerprint(&file[..file.len().min(HEADER_BYTES as usize)]);
        Ok(Self { size, bytes: file.len() as u64, fingerprint })
    }

    /// Reads all of the file at `path` only if its start is not enough.
    pub fn read(files: &Files, path: &str) -> Result<Self> {
        let bytes = files.size(path, MAX_MEGABYTES)?;
        match Self::of(&files.read_start(path, MAX_MEGABYTES, HEADER_BYTES)?) {
            Ok(header) => Ok(Self { bytes, ..header }),
            Err(_) => Self::of(&read(files, path)?).with_context(|| cannot_read(path)),
        }
    }

    /// The number of texels in a texture of it whose sides are at most `longest`.
    pub fn texels(&self, longest: usize) -> usize {
        self.size.map(|side| side.next_power_of_two().min(longest)).iter().product()
    }
}

/// Whether the [`Map`] of this number holds colours, and not other quantities.
pub fn holds_colors(map: usize) -> bool {
    [Map::Color, Map::Specular, Map::Emissive].iter().any(|&it| it as usize == map)
}

/// All of the picture file at `path`.
pub fn read(files: &Files, path: &str) -> Result<Vec<u8>> {
    files.read(path, MAX_MEGABYTES)
}

/// The pixels of a picture file, with any side that is over `longest` shrunk to that.
pub fn decode(file: &[u8], longest: usize) -> Result<Image> {
    let (decoder, damaged) = open(file)?;
    let mut picture = DynamicImage::from_decoder(decoder).context(damaged)?;
    let [width, height] = [picture.width(), picture.height()].map(|it| it.min(longest as u32));
    if (width, height) != (picture.width(), picture.height()) {
        picture = picture.thumbnail_exact(width, height);
    }
    let mut image = Image::new(width as usize, height as usize);
    let bytes = picture.into_rgba8().into_raw();
    for (pixel, &rgba) in image.frame().pixels_mut().iter_mut().zip(bytes.as_chunks().0) {
        *pixel = u32::from_be_bytes(rgba).rotate_right(8);
    }
    Ok(image)
}

/// A decoder that has read the header, and the words for its failing. It goes by the contents,
/// since names and MIME types are often wrong.
fn open(file: &[u8]) -> Result<(impl ImageDecoder, &'static str)> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let damaged = match reader.format() {
        Some(ImageFormat::Png) => "the PNG is damaged",
        Some(ImageFormat::Jpeg) => "the JPEG is damaged",
        _ => anyhow::bail!("it is not a PNG or JPEG picture"),
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_MEGABYTES << 20);
    reader.limits(limits.clone());
    let decoder = reader.into_decoder().context(damaged)?;
    let (width, height) = decoder.dimensions();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let fits = limits.check_dimensions(width, height).and(limits.reserve(decoder.total_bytes()));
    fits.ok().with_context(|| {
        format!("it is {width}x{height}, but the limits are {MAX_SIDE} a side and 1 GB decoded")
    })?;
    Ok((decoder, damaged))
}
