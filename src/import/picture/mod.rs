//! PNG, JPEG, WebP, TGA and BMP files.

mod alpha;
mod budget;
#[cfg(feature = "game")]
mod encode;
mod format;
mod histogram;
mod rows;
mod shrink;
pub mod texels;

use anyhow::{Context, Result};

use crate::files::{Files, cannot_read};
use crate::raster::{Image, Map, Mean};
pub use alpha::Alpha;
pub use budget::{TextureBudget, fingerprint};
#[cfg(feature = "game")]
pub use encode::{PngStyle, Rgb, encode, encode_depths, encode_png, is_jpeg};
#[cfg(feature = "game")]
pub use format::EXTENSIONS;
pub use format::KTX2_ADVICE;
pub use histogram::Histogram;
use rows::Rows;
use shrink::Shrinker;

/// The largest file that is read.
pub const MAX_MEGABYTES: u64 = 512;
/// The longest side that a texture keeps. A square one then takes 100 MB.
pub const KEPT_SIDE: usize = 4096;
/// Nearly every header fits in this.
const HEADER_BYTES: u64 = 64 << 10;

/// What can be told of a picture that is within the limits, without decoding it.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Header {
    pub size: [usize; 2],
    /// The length of its file.
    pub bytes: u64,
    /// The memory that decoding it takes, besides its file and the result.
    pub working_bytes: u64,
    /// Equal pictures have the same, and others hardly ever.
    fingerprint: u64,
}

impl Header {
    pub fn of(file: &[u8]) -> Result<Self> {
        let (rows, bytes) = (Rows::open(file)?, file.len() as u64);
        let fingerprint = fingerprint(&file[..file.len().min(HEADER_BYTES as usize)]);
        Ok(Self { size: rows.size(), bytes, working_bytes: rows.working_bytes(), fingerprint })
    }

    /// Reads all of the file at `path` only if its start is not enough.
    pub fn read(files: &Files, path: &str) -> Result<Self> {
        let bytes = files.size(path, MAX_MEGABYTES)?;
        match Self::of(&files.read_start(path, MAX_MEGABYTES, HEADER_BYTES)?) {
            Ok(header) => Ok(Self { bytes, ..header }),
            Err(_) => Self::of(&read(files, path)?).with_context(|| cannot_read(path)),
        }
    }

    /// Its size with the same aspect, and no side over `longest`.
    pub fn fitted(&self, longest: usize) -> [usize; 2] {
        let longer = self.size[0].max(self.size[1]);
        self.size.map(|side| ((side * longest.min(longer) + longer / 2) / longer).max(1))
    }
}

/// The pixels of a picture file.
pub struct Decoded {
    pub image: Image,
    /// The size that the file has.
    pub full_size: [usize; 2],
    /// Of the file's own pixels, if they were shrunk and their alpha is opacity.
    pub histogram: Option<Histogram>,
}

impl Decoded {
    /// Shrinks each side that is longer than that of `most`.
    pub(crate) fn new(file: &[u8], most: [usize; 2], mean: Mean) -> Result<Self> {
        let rows = Rows::open(file)?;
        let full_size = rows.size();
        let size = [0, 1].map(|axis| most[axis].clamp(1, full_size[axis]));
        if size == full_size {
            let mut image = Image::new(size[0], size[1]);
            let mut frame = image.frame();
            let mut targets = frame.pixels_mut().chunks_exact_mut(size[0]);
            rows.for_each(|row| targets.next().into_iter().for_each(|it| it.copy_from_slice(row)))?;
            return Ok(Self { image, full_size, histogram: None });
        }
        let mut shrinker = Shrinker::new(full_size, size, mean);
        let mut histogram = mean.is_weighted.then(Histogram::default);
        rows.for_each(|row| {
            shrinker.push(row);
            histogram.iter_mut().for_each(|histogram| histogram.count(row));
        })?;
        Ok(Self { image: shrinker.finish(), full_size, histogram })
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
#[cfg(feature = "game")]
pub fn decode(file: &[u8], longest: usize) -> Result<Image> {
    Ok(Decoded::new(file, [longest; 2], Mean::default())?.image)
}
