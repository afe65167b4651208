//! The benchmark scenes' own textures. They use only integers, so every machine makes the same.

use std::sync::Arc;

use crate::raster::{Image, Texture};

pub const SIDE: u32 = 512;

pub fn walls() -> Arc<Texture> {
    paint(|x, y| {
        let is_seam = x % 128 < 3 || y % 128 < 3;
        let is_block = (16..40).contains(&(x % 128)) && (16..28).contains(&(y % 128));
        let base = if is_seam { 95 } else { 140 + 30 * u32::from(is_block) };
        opaque([255, 255, 252], base + noise(x, y, 32, 1) / 12 + noise(x, y, 2, 2) / 24)
    })
}

pub fn floor() -> Arc<Texture> {
    paint(|x, y| {
        let is_scratch = (x + y) % 32 < 2 || (x + SIDE - y) % 32 < 2;
        opaque([255, 249, 240], 65 + 25 * u32::from(is_scratch) + noise(x, y, 8, 3) / 7)
    })
}

pub fn ceiling() -> Arc<Texture> {
    paint(|x, y| {
        let is_groove = (170..180).contains(&radius(x, y)) || x % 256 < 4 || y % 256 < 4;
        opaque([245, 248, 255], if is_groove { 60 } else { 98 } + noise(x, y, 16, 4) / 10)
    })
}

pub fn metal() -> Arc<Texture> {
    paint(|x, y| opaque([212, 236, 255], 115 + noise(x, y / 32, 2, 5) / 6))
}

pub fn sand() -> Arc<Texture> {
    paint(|x, y| opaque([255, 231, 181], 150 + noise(x, y, 32, 6) / 5 + noise(x, y, 4, 7) / 7))
}

/// Coloured rings, under a row of `number` white marks.
pub fn target(number: u32) -> Arc<Texture> {
    const RINGS: [[u32; 3]; 5] =
        [[0, 0, 0], [255, 255, 0], [0, 128, 0], [100, 149, 237], [255, 0, 0]];
    paint(|x, y| {
        let along = (x + 24 * number).wrapping_sub(SIDE / 2);
        let is_mark =
            along < 48 * number && (12..36).contains(&(along % 48)) && y.abs_diff(SIDE / 2) < 60;
        let ring = RINGS.get(radius(x, y) as usize / 50).filter(|_| !is_mark);
        opaque(*ring.unwrap_or(&[255; 3]), 255)
    })
}

/// Coloured clouds whose alpha varies, and is nowhere 0 or 1.
pub fn layer(index: u32) -> Arc<Texture> {
    paint(|x, y| {
        let seed = 16 + 8 * index;
        let channel =
            |channel| (noise(x, y, 64, seed + channel) * 3 + noise(x, y, 4, seed + 4)) / 4;
        [48 + noise(x, y, 32, seed + 3) / 2, channel(0), channel(1), channel(2)]
    })
}

pub fn paving() -> Arc<Texture> {
    paint(|x, y| {
        let is_joint = x % 128 < 3 || y % 128 < 3;
        let slab = 175 + noise(x / 128 * 128, y / 128 * 128, 128, 8) / 7;
        let base = if is_joint { 115 } else { slab };
        opaque([255, 244, 226], base + noise(x, y, 16, 9) / 14 + noise(x, y, 2, 10) / 20)
    })
}

/// Pale, with darker spots.
pub fn skin() -> Arc<Texture> {
    paint(|x, y| {
        let spot = noise(x, y, 32, 11).saturating_sub(150).min(30);
        opaque([255; 3], 225 - 3 * spot + noise(x, y, 4, 12) / 9)
    })
}

/// White, with an alpha that falls from the middle to nothing at the rim.
pub fn spark() -> Arc<Texture> {
    paint(|x, y| [255_u32.saturating_sub(radius(x, y)).pow(2) / 160, 255, 255, 255])
}

/// A ragged grey puff.
pub fn smoke() -> Arc<Texture> {
    paint(|x, y| {
        let billows = (2 * noise(x, y, 64, 13) + noise(x, y, 16, 14)) / 3;
        let grey = 170 + billows / 3;
        [250_u32.saturating_sub(radius(x, y)) * billows / 150, grey, grey, grey]
    })
}

/// A texture from each texel's alpha, red, green and blue.
fn paint(texel: impl Fn(u32, u32) -> [u32; 4]) -> Arc<Texture> {
    let pixel =
        |x, y| u32::from_be_bytes(texel(x as u32, y as u32).map(|channel| channel.min(255) as u8));
    Arc::new(Texture::new(&Image::from_fn(SIDE as usize, SIDE as usize, pixel)))
}

fn opaque([red, green, blue]: [u32; 3], brightness: u32) -> [u32; 4] {
    [255, red * brightness / 255, green * brightness / 255, blue * brightness / 255]
}

fn radius(x: u32, y: u32) -> u32 {
    (x.abs_diff(SIDE / 2).pow(2) + y.abs_diff(SIDE / 2).pow(2)).isqrt()
}

/// From 0 to 255, tiling, with features `period` texels apart.
fn noise(x: u32, y: u32, period: u32, seed: u32) -> u32 {
    let knot = |x: u32, y: u32| {
        let key = (x % (SIDE / period)) | (y % (SIDE / period)) << 10 | seed << 20;
        let mixed = key.wrapping_mul(0x9E37_79B1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24
    };
    let (across, down) = (x % period, y % period);
    let row = |y| knot(x / period, y) * (period - across) + knot(x / period + 1, y) * across;
    (row(y / period) * (period - down) + row(y / period + 1) * down) / (period * period)
}
