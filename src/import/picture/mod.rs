//! PNG and JPEG files, shrunk as they are read so that a huge one takes little memory.

mod budget;
mod encode;
mod header;
mod shrinker;
pub mod texels;

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use crate::files::{Files, cannot_read};
use crate::raster::Image;
pub use budget::{TextureBudget, fingerprint};
pub use encode::{Rgb, write_png};
pub use header::Header;
use shrinker::Shrinker;

/// The largest file that is read.
pub const MAX_MEGABYTES: u64 = 512;
/// The longest side that a texture keeps. A square one then takes 100 MB.
pub const KEPT_SIDE: usize = 4096;
const MAX_SIDE: usize = 65_535;
const MAX_PIXELS: usize = 1 << 28;

enum Decoder<'a> {
    Png(Box<png::Reader<Cursor<&'a [u8]>>>),
    Jpeg(Box<JpegDecoder<ZCursor<&'a [u8]>>>),
}

/// A picture of which only the header has been read.
pub struct ImageFile<'a> {
    decoder: Decoder<'a>,
    size: [usize; 2],
}

impl<'a> ImageFile<'a> {
    /// Goes by the contents, since names and MIME types are often wrong.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let file = Self::of_any_size(bytes)?;
        let [width, height] = file.size;
        ensure!(
            width.max(height) <= MAX_SIDE && (1..=MAX_PIXELS).contains(&(width * height)),
            "it is {width}x{height}, but the limits are {MAX_SIDE} a side and {} million pixels",
            MAX_PIXELS / 1_000_000
        );
        Ok(file)
    }

    /// Whether `start` begins a picture, but may end before its header does.
    fn is_incomplete(start: &'a [u8]) -> bool {
        matches!(start, [0x89, b'P', ..] | [0xff, 0xd8, ..])
            && !Self::of_any_size(start).is_ok_and(|file| file.size != [0; 2])
    }

    fn of_any_size(bytes: &'a [u8]) -> Result<Self> {
        let (decoder, size) = match bytes {
            [0x89, b'P', b'N', b'G', ..] => {
                let mut decoder = png::Decoder::new(Cursor::new(bytes));
                decoder.set_transformations(png::Transformations::normalize_to_color8());
                let reader = decoder.read_info().context("the PNG is damaged")?;
                let size = [reader.info().width, reader.info().height].map(|side| side as usize);
                (Decoder::Png(Box::new(reader)), size)
            }
            [0xff, 0xd8, ..] => {
                let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
                let options = options.set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
                let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
                decoder.decode_headers().context("the JPEG is damaged")?;
                let size = decoder.dimensions().unwrap_or_default().into();
                (Decoder::Jpeg(Box::new(decoder)), size)
            }
            _ => bail!("it is not a PNG or JPEG picture"),
        };
        Ok(Self { decoder, size })
    }

    /// Width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The pixels, with any side that is over `longest` shrunk to that.
    pub fn decode(self, longest: usize) -> Result<Image> {
        match self.decoder {
            Decoder::Png(reader) => png(*reader, self.size, longest).context("the PNG is damaged"),
            Decoder::Jpeg(reader) => {
                jpeg(*reader, self.size, longest).context("the JPEG is damaged")
            }
        }
    }
}

/// All of the picture file at `path`, unless its header is past the limits.
pub fn read(files: &Files, path: &str) -> Result<Vec<u8>> {
    Header::read(files, path)?;
    files.read(path, MAX_MEGABYTES)
}

/// Decodes the picture at `path`, and so finds whatever is wrong with it.
pub fn check_picture(files: &Files, path: &str) -> Result<()> {
    let bytes = read(files, path)?;
    let decoded = ImageFile::open(&bytes).and_then(|file| file.decode(1));
    decoded.map(drop).with_context(|| cannot_read(path))
}

fn png(mut reader: png::Reader<Cursor<&[u8]>>, size: [usize; 2], longest: usize) -> Result<Image> {
    let mut shrinker = Shrinker::new(size, longest);
    if reader.info().interlaced {
        let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
        let row_length = reader.next_frame(&mut bytes)?.line_size;
        bytes.chunks(row_length).take(size[1]).for_each(|row| shrinker.add(row));
    } else {
        for _ in 0..size[1] {
            shrinker.add(reader.next_row()?.context("it ends early")?.data());
        }
    }
    Ok(shrinker.finish())
}

fn jpeg(
    mut decoder: JpegDecoder<ZCursor<&[u8]>>,
    size: [usize; 2],
    longest: usize,
) -> Result<Image> {
    let scales = [(8, JpegScale::Eighth), (4, JpegScale::Quarter), (2, JpegScale::Half)];
    let scale = scales.into_iter().find(|(times, _)| size[0].min(size[1]) >= longest * times);
    decoder.set_options(decoder.options().jpeg_set_scale(scale.map(|(_, scale)| scale)));
    let bytes = decoder.decode()?;
    let (width, height) = decoder.output_dimensions().context("it has no size")?;
    ensure!(bytes.len() >= width * height, "it ends early");
    let mut shrinker = Shrinker::new([width, height], longest);
    bytes.chunks_exact(bytes.len() / height).take(height).for_each(|row| shrinker.add(row));
    Ok(shrinker.finish())
}
