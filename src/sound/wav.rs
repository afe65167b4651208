//! Uncompressed WAV files, as recorders and pipes leave them.

use anyhow::{Context, Result, bail, ensure};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// The true format is at the start of a GUID further on.
const EXTENSIBLE: u16 = 0xfffe;

/// Where a file's samples are, and how they are stored.
pub struct Wav {
    pub rate: u32,
    pub channels: usize,
    /// A bit for the speaker of each channel, or 0.
    pub channel_mask: u32,
    encoding: Encoding,
    /// The bytes of one sample.
    width: usize,
    start: usize,
    end: usize,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// With so many unused bytes above it. Unused bits below it are zero, and do no harm.
    Integer(usize),
    Float,
}

impl Wav {
    /// The length that the file gives for itself is often wrong, and is not used.
    pub fn parse(file: &[u8]) -> Result<Self> {
        ensure!(file.get(8..12) == Some(b"WAVE"), "it is another kind of RIFF file");
        let (mut format, mut data, mut at) = (None, None, 12);
        while let Some((name, length)) = chunk_header(file, at) {
            // A program that writes to a pipe cannot go back to fill the length in, and leaves the
            // largest or 0.
            let is_open = name == b"data" && length == 0 && !starts_chunk(file, at + 8);
            let start = at + 8;
            let end =
                if is_open { file.len() } else { start.saturating_add(length).min(file.len()) };
            match name {
                b"fmt " => format = format.or(Some(&file[start..end])),
                b"data" => data = data.or(Some([start, end])),
                _ => {}
            }
            // A chunk of odd length should be padded, but some writers forget.
            let is_padded = length % 2 == 1 && !starts_chunk(file, end);
            at = end + usize::from(is_padded);
        }
        let format = format.context("it has no format chunk")?;
        Self::new(format, data.context("it has no data chunk")?)
    }

    fn new(format: &[u8], [start, end]: [usize; 2]) -> Result<Self> {
        let field = |at: usize| {
            let bytes = format.get(at..).and_then(<[u8]>::first_chunk);
            bytes.map(|&it| u16::from_le_bytes(it)).context("its format chunk is cut short")
        };
        let (tag, channels, bits) = (field(0)?, usize::from(field(2)?), usize::from(field(14)?));
        let long_field = |at| anyhow::Ok(u32::from(field(at)?) | u32::from(field(at + 2)?) << 16);
        let rate = long_field(4)?;
        let stated = usize::from(field(12)?).checked_div(channels).unwrap_or(0);
        let width = stated.max(bits.div_ceil(8));
        let encoding = match (if tag == EXTENSIBLE { field(24)? } else { tag }, width) {
            // ALSA's recorder keeps 24 bits in the low end of 32, and does not call that extensible.
            (PCM, 4) if tag == PCM && bits == 24 => Encoding::Integer(1),
            (PCM, 1..=4) => Encoding::Integer(0),
            (FLOAT, 4 | 8) => Encoding::Float,
            (PCM | FLOAT, _) => bail!("its samples have {} bits", 8 * width),
            (other, _) => bail!("it is compressed, by method {other}"),
        };
        let channel_mask = if tag == EXTENSIBLE { long_field(20)? } else { 0 };
        Ok(Self { rate, channels, channel_mask, encoding, width, start, end })
    }

    /// From -1 to 1, a channel at a time. `file` is the one that was parsed.
    pub fn samples(self, file: impl AsRef<[u8]>) -> impl Iterator<Item = f32> {
        let starts =
            (0..(self.end - self.start) / self.width).map(move |it| self.start + it * self.width);
        starts.map(move |at| self.encoding.decode(&file.as_ref()[at..at + self.width]))
    }
}

impl Encoding {
    fn decode(self, bytes: &[u8]) -> f32 {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        match (self, bytes.len()) {
            (Self::Float, 4) => f32::from_bits(bits as u32),
            (Self::Float, _) => f64::from_bits(bits) as f32,
            // Bytes alone have no sign.
            (Self::Integer(_), 1) => bits as f32 / 128.0 - 1.0,
            (Self::Integer(unused), width) => {
                (bits << (8 * (8 - width + unused))) as i64 as f32 / -(i64::MIN as f32)
            }
        }
    }
}

/// The name and the length of the chunk that starts `at`.
fn chunk_header(file: &[u8], at: usize) -> Option<(&[u8; 4], usize)> {
    let (name, rest) = file.get(at..)?.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*rest.first_chunk()?) as usize))
}

/// Whether the samples' chunk seems to start `at`, or any other that fits in the file.
fn starts_chunk(file: &[u8], at: usize) -> bool {
    chunk_header(file, at).is_some_and(|(name, length)| {
        let is_named = name.iter().all(|&it| it == b' ' || it.is_ascii_graphic());
        name == b"data" || is_named && length <= file.len() - at - 8
    })
}
