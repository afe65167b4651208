//! Fingerprints of simulations.

use glam::Vec3;

/// 64-bit FNV-1a over little-endian words. Unlike std's hasher it is fixed for good.
#[derive(Debug)]
pub struct Hasher(u64);

impl Default for Hasher {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher {
    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        for byte in words.into_iter().flat_map(u32::to_le_bytes) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        self.words(floats.into_iter().map(f32::to_bits));
    }

    pub fn vectors(&mut self, vectors: impl IntoIterator<Item = Vec3>) {
        self.floats(vectors.into_iter().flat_map(|vector| vector.to_array()));
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
