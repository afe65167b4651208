//! Tells the formats of pictures apart by their contents, since names and MIME types are often wrong.

use std::io::{Cursor, Read};

use anyhow::{Result, bail};
use image::codecs::tga::TgaDecoder;
use image::{ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits};

/// The endings of the names of the files that are read.
#[cfg(feature = "game")]
pub const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tga", "bmp"];
/// What to do with a glTF whose pictures are KTX2.
pub const KTX2_ADVICE: &str = "`gltf-transform ktxdecompress IN OUT` converts a glTF's to PNG";
const NAMES: &str = "PNG, JPEG, WebP, TGA or BMP";
const TGA_HEADER_BYTES: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
    WebP,
    Tga,
    Bmp,
}

impl Format {
    /// A format that is known but not read is refused by its name.
    pub fn of(file: &[u8]) -> Result<Self> {
        let name = match image::guess_format(file) {
            Ok(ImageFormat::Png) => return Ok(Self::Png),
            Ok(ImageFormat::Jpeg) => return Ok(Self::Jpeg),
            Ok(ImageFormat::WebP) => return Ok(Self::WebP),
            Ok(ImageFormat::Bmp) => return Ok(Self::Bmp),
            _ if is_tga(file) => return Ok(Self::Tga),
            _ if file.starts_with(b"\xabKTX 20") => bail!("KTX2 is not read; {KTX2_ADVICE}"),
            _ if file.starts_with(b"\xabKTX 11") => "KTX".into(),
            _ if file.starts_with(b"8BPS") => "PSD".into(),
            // An icon's mark is four bytes that start many other files.
            Ok(other) if other != ImageFormat::Ico => format!("{other:?}").to_uppercase(),
            _ => bail!("it is not a {NAMES} picture"),
        };
        bail!("{name} is not read; save it as {NAMES}")
    }

    /// The words for a decoder's failing.
    pub fn damaged(self) -> &'static str {
        match self {
            Self::Png => "the PNG is damaged",
            Self::Jpeg => "the JPEG is damaged",
            Self::WebP => "the WebP is damaged",
            Self::Tga => "the TGA is damaged",
            Self::Bmp => "the BMP is damaged",
        }
    }

    /// Whether programs that know nothing of alpha write files in which it is zero throughout.
    pub fn may_lack_alpha(self) -> bool {
        matches!(self, Self::Tga | Self::Bmp)
    }

    /// A decoder that has read the header of `file`, which is in this format.
    pub fn decoder(self, file: &[u8], limits: Limits) -> ImageResult<Box<dyn ImageDecoder + '_>> {
        let format = match self {
            Self::Png => ImageFormat::Png,
            Self::Jpeg => ImageFormat::Jpeg,
            Self::WebP => ImageFormat::WebP,
            Self::Bmp => ImageFormat::Bmp,
            Self::Tga => return Ok(Box::new(TgaDecoder::new(mended_tga(file))?)),
        };
        let mut reader = ImageReader::with_format(Cursor::new(file), format);
        reader.limits(limits);
        Ok(Box::new(reader.into_decoder()?))
    }
}

/// TGA has no mark, so this asks whether its header makes sense. The kinds from 9 on are the first
/// three with run-length encoding.
fn is_tga(file: &[u8]) -> bool {
    let Some(header) = file.first_chunk::<TGA_HEADER_BYTES>() else { return false };
    let [has_palette, kind, entry_bits, pixel_bits] = [1, 2, 7, 16].map(|at| header[at]);
    let palette_fits = matches!((has_palette, entry_bits), (0, _) | (1, 15 | 16 | 24 | 32));
    let pixels_fit = matches!(
        (kind, has_palette, pixel_bits),
        (1 | 9, 1, 8 | 16) | (2 | 10, _, 15 | 16 | 24 | 32) | (3 | 11, _, 8 | 16)
    );
    palette_fits && pixels_fit && header[12..14] != [0; 2] && header[14..16] != [0; 2]
}

/// The file with the number of alpha bits that its pixels' size implies. Many writers get it wrong.
fn mended_tga(file: &[u8]) -> impl Read {
    let (mut header, rest) = (file[..TGA_HEADER_BYTES].to_vec(), &file[TGA_HEADER_BYTES..]);
    let is_grey_with_alpha = matches!(header[2], 3 | 11) && header[16] == 16;
    // The decoder takes 32 bits of colour to include alpha.
    header[17] = header[17] & 0xF0 | if is_grey_with_alpha { 8 } else { 0 };
    Cursor::new(header).chain(rest)
}
