//! How large a model may be. A small file can claim any size, so each is checked before it is spent.

use anyhow::{Result, ensure};

/// The size of a model's file, and of all the files of its buffers together.
pub const MEGABYTES: u64 = 2048;
/// The size of a glTF's JSON, with the data URIs in it.
pub const JSON_MEGABYTES: u64 = 256;
/// A triangle takes about 170 bytes, or 260 with no shared vertices. A line or a point counts as one.
pub const STORED_TRIANGLES: usize = 20_000_000;
/// A mesh counts once for each node that shows it.
pub const DRAWN_TRIANGLES: usize = 1_000_000_000;
/// The number of nodes, of the parts on them, and of joints in all skins.
pub const NODES: usize = 1_000_000;
/// A value can take a hundred times as much memory as text.
pub const JSON_VALUES: usize = 30_000_000;
/// The materials in all the libraries of an OBJ file.
pub const MATERIALS: usize = 100_000;
/// The vertices of all morph targets, at up to 48 bytes each, and the weights that all nodes give them.
pub const MORPHED: usize = 50_000_000;
pub const ANIMATION_KEYS: usize = 20_000_000;
/// The length of a list of zeros, which takes no room in its file.
pub const UNSTORED_ELEMENTS: usize = 1_000_000;
/// Pictures are halved until they have no more than this together, which takes about 600 MB.
pub const TEXELS: usize = 96 << 20;
/// The pixels of all pictures before they are shrunk. Decoding so many takes a minute.
pub const PIXELS: u64 = 8_000_000_000;
pub const PICTURE_MEGABYTES: u64 = 8192;

/// Refuses more than `limit` of some `things`.
pub fn check(things: &str, count: usize, limit: usize) -> Result<()> {
    ensure!(count <= limit, "it has {count} {things} or more, but the limit is {limit}");
    Ok(())
}

/// Adds `more` to a running `count`, and checks that.
pub fn spend(things: &str, count: &mut usize, more: usize, limit: usize) -> Result<()> {
    *count = count.saturating_add(more);
    check(things, *count, limit)
}
