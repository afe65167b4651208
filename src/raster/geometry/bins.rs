//! What each tile has to draw. Geometry fills the bins, and tiles read them.

use super::{Quad, Triangle};
use crate::raster::cells::CellBox;
use crate::raster::lines::LineBins;
use crate::raster::simd::Simd;
use crate::raster::stats::bytes_of;

/// Every share has room for this many from the start. Otherwise each would grow on its own, whenever
/// one of its small meshes first came near the eye.
const USUAL_TRIANGLES: usize = 256;

/// One thing to draw in one tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// One of the scene's draws, or else which material a quad has.
    pub draw: u32,
    /// A cluster of the draw's mesh, or one of the bins' triangles or quads.
    pub index: u32,
    pub kind: Kind,
    /// If it is solid, no pixel of it is nearer than this.
    pub nearest: f32,
    /// A bit for each of a cluster's triangles that may show in the tile, and the cells that those
    /// may touch.
    pub triangles: u64,
    pub cells: CellBox,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Solid triangles of one cluster that are small on the screen. The tile sets them up.
    #[default]
    Cluster,
    /// One solid triangle that is larger, or was clipped, and is shaded in this way.
    Solid(Shading),
    /// One triangle that is drawn in order over the solid picture.
    Layer(Shading),
    /// A billboard or a sprite.
    Quad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// Cell by cell, for a broad and flat triangle.
    Flat,
    /// As a fragment, for a triangle with enough pixels to be worth setting up on its own.
    Alone,
    /// Packed with the rest of its draw.
    Together,
}

/// The bins of one share of the scene, in the scene's order.
#[derive(Debug, Default)]
pub struct Bins {
    pub triangles: Vec<Triangle>,
    pub quads: Vec<Quad>,
    pub lines: LineBins,
    unsorted: Vec<(u32, Entry)>,
    entries: Vec<Entry>,
    /// Where each tile's entries start, and at the end where the last one's stop.
    starts: Vec<u32>,
}

impl Bins {
    pub fn clear(&mut self) {
        self.triangles.clear();
        self.triangles.reserve(USUAL_TRIANGLES);
        self.quads.clear();
        self.lines.clear();
        self.unsorted.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, tile: i32, entry: Entry) {
        self.unsorted.push((tile as u32, entry));
    }

    /// Groups the entries by tile. One sorted list, unlike a list for each tile, does not have to
    /// grow whenever something moves to another part of the screen.
    pub fn sort(&mut self, tile_count: usize) {
        self.starts.clear();
        self.starts.resize(tile_count + 1, 0);
        for &(tile, _) in &self.unsorted {
            self.starts[tile as usize] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for &(tile, entry) in self.unsorted.iter().rev() {
            self.starts[tile as usize] -= 1;
            self.entries[self.starts[tile as usize] as usize] = entry;
        }
    }

    #[inline(always)]
    pub fn of_tile(&self, tile: usize) -> &[Entry] {
        &self.entries[self.starts[tile] as usize..self.starts[tile + 1] as usize]
    }

    /// Asks for the triangle that an entry names to be cached.
    #[inline(always)]
    pub fn prefetch_triangle<S: Simd>(&self, entry: &Entry) {
        let triangle = self.triangles.as_ptr().wrapping_add(entry.index as usize);
        S::prefetch(triangle.cast());
        S::prefetch(triangle.wrapping_byte_add(size_of::<Triangle>() - 1).cast());
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.triangles)
            + bytes_of(&self.quads)
            + self.lines.bytes()
            + bytes_of(&self.unsorted)
            + bytes_of(&self.entries)
            + bytes_of(&self.starts)
    }
}
