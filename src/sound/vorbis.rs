//! Checks the sizes that Vorbis headers claim, since lewton allocates them unseen.

use std::io::Cursor;

use anyhow::{Result, ensure};
use ogg::PacketReader;

/// The limits on all the codebooks of one header together. They then take under 200 MB.
const MAX_ENTRIES: u64 = 1 << 20;
const MAX_VALUES: u64 = 1 << 24;
const LONGEST_CODEWORD: u64 = 32;

/// Checks every stream in an Ogg file, up to any damage, at which the decoder stops too.
pub fn check_claims(file: &[u8]) -> Result<()> {
    let mut reader = PacketReader::new(Cursor::new(file));
    while let Ok(Some(packet)) = reader.read_packet() {
        if let Some(comments) = packet.data.strip_prefix(b"\x03vorbis") {
            ensure!(skip_comments(comments).is_some(), "its comments reach past their end");
        } else if let Some(setup) = packet.data.strip_prefix(b"\x05vorbis") {
            let mut books = Codebooks { bytes: setup, ..Codebooks::default() };
            books.scan();
            let fits = books.entries <= MAX_ENTRIES && books.values <= MAX_VALUES;
            ensure!(fits, "its codebooks are too large");
            ensure!(!books.is_damaged, "its codebooks are damaged");
        }
    }
    Ok(())
}

fn skip_comments(header: &[u8]) -> Option<&[u8]> {
    fn number(bytes: &[u8]) -> Option<(usize, &[u8])> {
        bytes.split_first_chunk().map(|(word, rest)| (u32::from_le_bytes(*word) as usize, rest))
    }
    let skip_text = |bytes| number(bytes).and_then(|(length, rest)| rest.get(length..));
    let (count, comments) = number(skip_text(header)?)?;
    (0..count).try_fold(comments, |rest, _| skip_text(rest))
}

/// A walk over the codebooks, as section 3.2.1 of the Vorbis I specification lays them out.
#[derive(Default)]
struct Codebooks<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: u64,
    entries: u64,
    values: u64,
    is_damaged: bool,
}

impl Codebooks<'_> {
    /// `None` if it stops early.
    fn scan(&mut self) -> Option<()> {
        for _ in 0..=self.read(8)? {
            let (_sync, dimensions, entries) = (self.read(24)?, self.read(16)?, self.read(24)?);
            self.entries += entries;
            (self.entries <= MAX_ENTRIES).then_some(())?;
            self.skip_lengths(entries)?;
            let stored = match self.read(4)? {
                0 => continue,
                1 => root(entries, dimensions),
                _ => entries * dimensions,
            };
            self.values += entries * dimensions;
            self.is_damaged |= dimensions == 0;
            // The least value and the step come first, and a flag follows the width.
            self.position += 64;
            let width = self.read(4)? + 1;
            self.position += 1 + width * stored;
        }
        Some(())
    }

    fn skip_lengths(&mut self, entries: u64) -> Option<()> {
        let is_ordered = self.read(1)? == 1;
        if is_ordered {
            let (mut length, mut left) = (self.read(5)? + 1, entries);
            while left > 0 {
                self.is_damaged |= length > LONGEST_CODEWORD;
                left = left.saturating_sub(self.read(left.ilog2() + 1)?);
                length += 1;
            }
        } else {
            let is_sparse = self.read(1)? == 1;
            for _ in 0..entries {
                let is_used = !is_sparse || self.read(1)? == 1;
                self.position += if is_used { 5 } else { 0 };
            }
        }
        Some(())
    }

    /// The lowest bit comes first.
    fn read(&mut self, bits: u32) -> Option<u64> {
        (0..bits).try_fold(0, |number, bit| {
            let byte = self.bytes.get(usize::try_from(self.position / 8).ok()?)?;
            let digit = u64::from(byte >> (self.position % 8) & 1);
            self.position += 1;
            Some(number | digit << bit)
        })
    }
}

/// The greatest whole number whose `power` is at most `number`.
fn root(number: u64, power: u64) -> u64 {
    let fits = |base: &u64| base.checked_pow(power as u32).is_some_and(|it| it <= number);
    (1..=number).take_while(fits).last().unwrap_or(0)
}
