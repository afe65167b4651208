//! What each tile has to draw. Geometry fills the bins, and tiles read them.

use super::Triangle;

/// One thing to draw in one tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub instance: u32,
    /// A cluster of the instance's mesh, or one of the bins' triangles.
    pub index: u32,
    pub kind: Kind,
    /// The cells that a cluster may touch.
    pub cells: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A cluster that is small on the screen. The tile transforms it, and shades it pixel by pixel.
    #[default]
    Cluster,
    /// A triangle that is shaded cell by cell if `flat`, and otherwise pixel by pixel.
    Opaque { flat: bool },
    /// The same, but drawn in order over the opaque picture.
    Layer { flat: bool },
}

/// The bins of one share of the scene, in the scene's order.
#[derive(Debug, Default)]
pub struct Bins {
    pub triangles: Vec<Triangle>,
    unsorted: Vec<(u32, Entry)>,
    entries: Vec<Entry>,
    /// Where each tile's entries start, and at the end where the last one's stop.
    starts: Vec<u32>,
}

impl Bins {
    pub fn clear(&mut self) {
        self.triangles.clear();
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

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.triangles.capacity() * size_of::<Triangle>()
            + self.unsorted.capacity() * size_of::<(u32, Entry)>()
            + self.entries.capacity() * size_of::<Entry>()
            + self.starts.capacity() * size_of::<u32>()
    }
}
