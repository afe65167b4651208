//! The broad phase for what is fixed. The cost of finding what is near a place depends on how crowded
//! the place is, and not on how large the level is.

use glam::{UVec3, Vec3};

use super::Bounds;

/// However the boxes overlap, a grid lists no more than this, in 16 MB.
const MAX_ENTRIES: u64 = 4 << 20;

/// Boxes that never change, listed in every cell that they overlap.
#[derive(Clone, Debug)]
pub struct Grid {
    corner: Vec3,
    pub cell_size: f32,
    last_cell: UVec3,
    /// Where each cell's list starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
    boxes: Vec<Bounds>,
}

impl Grid {
    /// What lies outside `region` goes into the nearest cells.
    pub fn new(region: Bounds, boxes: Vec<Bounds>) -> Self {
        let most_cells = 4096 + 8 * boxes.len() as u64;
        let (starts, entries) = Default::default();
        let last_cell = UVec3::ZERO;
        let mut grid =
            Self { corner: region.min, cell_size: 1.0, last_cell, starts, entries, boxes };
        loop {
            grid.last_cell = (region.size() / grid.cell_size).as_uvec3();
            // The largest room has more cubic metres than 32 bits can count.
            let count = |span: UVec3| (span + 1).as_u64vec3().element_product();
            let spans = grid.boxes.iter().map(|it| grid.cell(it.max) - grid.cell(it.min));
            if count(grid.last_cell) <= most_cells && spans.map(count).sum::<u64>() <= MAX_ENTRIES {
                grid.fill(count(grid.last_cell) as usize);
                return grid;
            }
            grid.cell_size *= 1.25;
        }
    }

    fn fill(&mut self, cell_count: usize) {
        let mut starts = vec![0; cell_count + 1];
        for &bounds in &self.boxes {
            self.each_cell(bounds, |_, index| starts[index] += 1);
        }
        (0..cell_count).for_each(|index| starts[index + 1] += starts[index]);
        let mut entries = vec![0; starts[cell_count] as usize];
        for (item, &bounds) in self.boxes.iter().enumerate().rev() {
            self.each_cell(bounds, |_, index| {
                starts[index] -= 1;
                entries[starts[index] as usize] = item as u32;
            });
        }
        (self.starts, self.entries) = (starts, entries);
    }

    fn cell(&self, point: Vec3) -> UVec3 {
        ((point - self.corner) / self.cell_size).as_uvec3().min(self.last_cell)
    }

    fn each_cell(&self, bounds: Bounds, mut visit: impl FnMut(UVec3, usize)) {
        let (low, high, size) = (self.cell(bounds.min), self.cell(bounds.max), self.last_cell + 1);
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    visit(UVec3::new(x, y, z), (x + size.x * (y + size.y * z)) as usize);
                }
            }
        }
    }

    /// Visits once each box that overlaps `bounds`.
    pub fn each_overlap(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        self.each_cell(bounds, |cell, index| {
            for &item in &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
            {
                let other = self.boxes[item as usize];
                // Of the cells that both boxes share, only the lowest reports the overlap.
                if other.overlaps(bounds) && self.cell(other.min.max(bounds.min)) == cell {
                    visit(item as usize);
                }
            }
        });
    }
}
