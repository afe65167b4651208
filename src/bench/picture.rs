//! Ways to compare pictures. Both ignore each pixel's top byte.

fn channels(pixels: &[u32]) -> impl Iterator<Item = u8> {
    pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
}

pub const FNV_START: u64 = 0xCBF2_9CE4_8422_2325;

/// Goes on with a 64-bit FNV-1a `hash`.
pub fn fnv_1a(hash: u64, bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// The hash of every pixel's red, green and blue.
pub fn checksum(pixels: &[u32]) -> u64 {
    fnv_1a(FNV_START, channels(pixels))
}

/// The peak signal-to-noise ratio in decibels, infinite for equal pictures.
#[cfg(feature = "internals")]
pub fn psnr(a: &[u32], b: &[u32]) -> f64 {
    assert_eq!(a.len(), b.len(), "the pictures differ in size");
    let squares: u64 =
        channels(a).zip(channels(b)).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
    10.0 * (255.0 * 255.0 * 3.0 * a.len() as f64 / squares as f64).log10()
}
