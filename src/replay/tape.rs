//! Commands and hashes, tick by tick, packed small. It knows no game: a command is `N` words.
//!
//! A tick is one byte with a bit for each word that changed, and then a varint for each such word:
//! how its change differs from its last change. A steady turn therefore costs little.

use anyhow::{Context, Result, ensure};

/// 100 minutes of play.
pub(super) const MAX_TICKS: u32 = 2_000_000;
/// Five minutes, which no classic game outlasts.
const RESERVED_TICKS: usize = 100_000;
const LONGEST_VARINT: usize = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct Tape<const N: usize> {
    commands: Vec<u8>,
    /// One [`digest`] for each tick.
    digests: Vec<u8>,
    end: Cursor<N>,
}

/// A place on a tape, between two ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<const N: usize> {
    pub tick: u32,
    offset: usize,
    words: [u32; N],
    changes: [u32; N],
}

impl<const N: usize> Default for Cursor<N> {
    fn default() -> Self {
        const { assert!(N <= 8, "a byte marks the words that changed") };
        Self { tick: 0, offset: 0, words: [0; N], changes: [0; N] }
    }
}

/// The byte of a state hash that is kept. A state that differs slips by once in 256 ticks, and is
/// then caught on the next.
pub(super) fn digest(state_hash: u64) -> u8 {
    state_hash.to_le_bytes().into_iter().fold(0, |sum, byte| sum ^ byte)
}

impl<const N: usize> Tape<N> {
    /// Refuses parts that do not hold the same whole number of ticks.
    pub fn from_parts(commands: Vec<u8>, digests: Vec<u8>) -> Result<Self> {
        ensure!(digests.len() <= MAX_TICKS as usize, "it has more than {MAX_TICKS} ticks");
        let mut tape = Self { commands, digests, end: Cursor::default() };
        let mut end = tape.end;
        while end.tick < tape.len() {
            tape.read(&mut end).context("its commands end early")?;
        }
        ensure!(end.offset == tape.commands.len(), "it has more commands than hashes");
        tape.end = end;
        Ok(tape)
    }

    /// The commands and the digests.
    pub fn parts(&self) -> [&[u8]; 2] {
        [&self.commands, &self.digests]
    }

    pub fn len(&self) -> u32 {
        self.digests.len() as u32
    }

    /// Makes room, so that recording does not allocate. Pages that are not written cost nothing.
    pub fn reserve(&mut self) {
        self.commands.reserve(RESERVED_TICKS * (1 + N * LONGEST_VARINT));
        self.digests.reserve(RESERVED_TICKS);
    }

    pub fn push(&mut self, words: [u32; N], state_hash: u64) {
        let end = &mut self.end;
        self.commands.push(0);
        for index in (0..N).filter(|&index| words[index] != end.words[index]) {
            self.commands[end.offset] |= 1 << index;
            let change = words[index].wrapping_sub(end.words[index]);
            write_varint(&mut self.commands, change.wrapping_sub(end.changes[index]));
            end.changes[index] = change;
        }
        *end = Cursor { tick: end.tick + 1, offset: self.commands.len(), words, ..*end };
        self.digests.push(digest(state_hash));
    }

    /// The next tick's command and digest, or `None` at the end.
    pub fn read(&self, cursor: &mut Cursor<N>) -> Option<([u32; N], u8)> {
        let digest = *self.digests.get(cursor.tick as usize)?;
        let mut bytes = self.commands[cursor.offset..].iter();
        let changed = bytes.next()?;
        for index in (0..N).filter(|index| changed >> index & 1 == 1) {
            cursor.changes[index] = cursor.changes[index].wrapping_add(read_varint(&mut bytes)?);
            cursor.words[index] = cursor.words[index].wrapping_add(cursor.changes[index]);
        }
        cursor.offset = self.commands.len() - bytes.len();
        cursor.tick += 1;
        Some((cursor.words, digest))
    }
}

/// Zigzag LEB128: small numbers of either sign take one byte.
fn write_varint(bytes: &mut Vec<u8>, signed: u32) {
    let mut rest = (signed << 1) ^ (signed >> 31).wrapping_neg();
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn read_varint<'a>(bytes: &mut impl Iterator<Item = &'a u8>) -> Option<u32> {
    let mut zigzag = 0;
    for (place, byte) in bytes.take(LONGEST_VARINT).enumerate() {
        zigzag |= u32::from(byte & 0x7f) << (7 * place);
        if byte & 0x80 == 0 {
            return Some((zigzag >> 1) ^ (zigzag & 1).wrapping_neg());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_words_come_back_and_parts_that_disagree_are_refused() {
        let ticks = [[0, 0], [u32::MAX, 1], [u32::MAX, 2], [1 << 31, 3], [0x7fff_ffff, 3], [0, 0]];
        let mut tape = Tape::default();
        ticks.into_iter().for_each(|words| tape.push(words, 0x0102));
        let [commands, digests] = tape.parts().map(<[u8]>::to_vec);
        let copy = Tape::<2>::from_parts(commands.clone(), digests.clone()).unwrap();
        let mut cursor = Cursor::default();
        let read: Vec<_> = std::iter::from_fn(|| copy.read(&mut cursor)).collect();
        assert_eq!(read, ticks.map(|words| (words, 3)));

        for length in 0..commands.len() {
            assert!(Tape::<2>::from_parts(commands[..length].into(), digests.clone()).is_err());
        }
        assert!(Tape::<2>::from_parts(commands, digests[1..].into()).is_err());
    }
}
