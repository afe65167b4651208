//! Decodes a picture into rows of pixels.

use std::io::Cursor;

use anyhow::{Context, Result};
use image::{DynamicImage, ImageDecoder, Limits};

use super::format::Format;

const MAX_SIDE: u32 = 65_535;
/// Room for 16,384 pixels a side with alpha, and for the decoder's own buffers.
const MAX_DECODED_MEGABYTES: u64 = 1040;
const JPEG_PROGRESSIVE: [u8; 2] = [0xFF, 0xC2];
/// Where a PNG says whether it is interlaced.
const PNG_INTERLACE_AT: usize = 28;

/// A picture whose header has been read, and is within the limits. Colour profiles, gamma and
/// EXIF's orientation are ignored, as glTF demands.
pub struct Rows<'a> {
    file: &'a [u8],
    format: Format,
    decoder: Box<dyn ImageDecoder + 'a>,
}

impl<'a> Rows<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let (format, mut limits) = (Format::of(file)?, Limits::default());
        limits.max_alloc = Some(MAX_DECODED_MEGABYTES << 20);
        let decoder = format.decoder(file, limits.clone()).context(format.damaged())?;
        let (width, height) = decoder.dimensions();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let fits =
            limits.check_dimensions(width, height).and(limits.reserve(decoder.total_bytes()));
        fits.ok().with_context(|| {
            format!("it is {width}x{height}, but the limits are {MAX_SIDE} a side and 1 GB decoded")
        })?;
        (width > 0 && height > 0)
            .then_some(Self { file, format, decoder })
            .context(format.damaged())
    }

    pub fn size(&self) -> [usize; 2] {
        <[u32; 2]>::from(self.decoder.dimensions()).map(|side| side as usize)
    }

    /// The memory that decoding takes, besides the file.
    pub fn working_bytes(&self) -> u64 {
        let is_progressive = || self.file.windows(2).take(1 << 16).any(|it| it == JPEG_PROGRESSIVE);
        let copies = match self.format {
            _ if self.is_streamed() => 0,
            // All its coefficients are held, in 16 bits each.
            Format::Jpeg if is_progressive() => 3,
            Format::WebP => 2,
            _ => 1,
        };
        copies * self.decoder.total_bytes()
    }

    /// Gives each row to `take`, from the top.
    pub fn for_each(self, mut take: impl FnMut(&[u32])) -> Result<()> {
        let (damaged, mut pixels) = (self.format.damaged(), vec![0; self.size()[0]]);
        let take = |bytes: &[u8], least_alpha: u8| {
            unpack(bytes, least_alpha, &mut pixels);
            take(&pixels);
        };
        match self.is_streamed() {
            true => self.stream(take).context(damaged),
            false => self.decode_whole(take).context(damaged),
        }
    }

    fn is_streamed(&self) -> bool {
        self.format == Format::Png && self.file.get(PNG_INTERLACE_AT) == Some(&0)
    }

    fn stream(self, mut take: impl FnMut(&[u8], u8)) -> Result<()> {
        let mut decoder = png::Decoder::new(Cursor::new(self.file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info()?;
        for _ in 0..self.size()[1] {
            take(reader.next_row()?.context("it has too few rows")?.data(), 0);
        }
        Ok(())
    }

    fn decode_whole(self, mut take: impl FnMut(&[u8], u8)) -> Result<()> {
        let mut picture = DynamicImage::from_decoder(self.decoder)?;
        if picture.color().bytes_per_pixel() > picture.color().channel_count() {
            picture = picture.into_rgba8().into();
        }
        let (bytes, channels) = (picture.as_bytes(), usize::from(picture.color().channel_count()));
        let lacks_alpha = self.format.may_lack_alpha()
            && picture.has_alpha()
            && bytes.chunks_exact(channels).all(|pixel| pixel[channels - 1] == 0);
        let rows = bytes.chunks_exact(channels * picture.width() as usize);
        rows.for_each(|row| take(row, if lacks_alpha { u8::MAX } else { 0 }));
        Ok(())
    }
}

/// `bytes` are grey or red, green and blue, with or without alpha.
fn unpack(bytes: &[u8], least_alpha: u8, pixels: &mut [u32]) {
    fn each<const N: usize>(bytes: &[u8], pixels: &mut [u32], argb: impl Fn([u8; N]) -> [u8; 4]) {
        for (pixel, &bytes) in pixels.iter_mut().zip(bytes.as_chunks().0) {
            *pixel = u32::from_be_bytes(argb(bytes));
        }
    }
    match bytes.len() / pixels.len() {
        1 => each(bytes, pixels, |[grey]| [u8::MAX, grey, grey, grey]),
        2 => each(bytes, pixels, |[grey, alpha]| [alpha | least_alpha, grey, grey, grey]),
        3 => each(bytes, pixels, |[red, green, blue]| [u8::MAX, red, green, blue]),
        _ => {
            each(bytes, pixels, |[red, green, blue, alpha]| [alpha | least_alpha, red, green, blue])
        }
    }
}
