//! How a primitive's vertices are joined into triangles, lines or points.

use anyhow::{Result, ensure};
use gltf_json::mesh::Mode;

/// One list is empty. A point is a segment from a vertex to itself.
#[derive(Default)]
pub struct Topology {
    pub triangles: Vec<[u32; 3]>,
    pub segments: Vec<[u32; 2]>,
}

/// The triangles, lines or points that a list of so many `indices` makes.
pub fn count(mode: Mode, indices: usize) -> usize {
    match mode {
        Mode::Points => indices,
        Mode::Lines => indices / 2,
        Mode::LineLoop if indices > 2 => indices,
        Mode::LineLoop | Mode::LineStrip => indices.saturating_sub(1),
        Mode::Triangles => indices / 3,
        Mode::TriangleStrip | Mode::TriangleFan => indices.saturating_sub(2),
    }
}

impl Topology {
    /// That of a list of `length` indices, each of which `index` reads.
    pub fn new(mode: Mode, length: usize, index: impl Fn(usize) -> u32) -> Self {
        let each = || 0..count(mode, length);
        let lines = |ends: fn(usize) -> [usize; 2]| Self {
            segments: each().map(|at| ends(at).map(|end| index(end % length))).collect(),
            ..Self::default()
        };
        let faces = |corners: fn(usize) -> [usize; 3]| Self {
            triangles: each().map(|at| corners(at).map(&index)).collect(),
            ..Self::default()
        };
        match mode {
            Mode::Points => lines(|at| [at, at]),
            Mode::Lines => lines(|at| [2 * at, 2 * at + 1]),
            Mode::LineLoop | Mode::LineStrip => lines(|at| [at, at + 1]),
            Mode::Triangles => faces(|at| [3 * at, 3 * at + 1, 3 * at + 2]),
            Mode::TriangleStrip => faces(|at| [at, at + 1 + at % 2, at + 2 - at % 2]),
            Mode::TriangleFan => faces(|at| [at + 1, at + 2, 0]),
        }
    }

    /// Refuses any index beyond so many `vertices`.
    pub fn check(&mut self, vertices: usize) -> Result<()> {
        let last = self.indices().iter().max().map_or(0, |&last| last as usize);
        ensure!(last < vertices, "the index {last} is out of range for {vertices} vertices");
        Ok(())
    }

    /// The vertices to read, for which it is renumbered. Thousands of primitives may each use a
    /// little of one huge list.
    pub fn keep_used(&mut self, vertices: usize) -> Vec<u32> {
        let indices = self.indices();
        if vertices <= indices.len() {
            return (0..vertices as u32).collect();
        }
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        for index in indices {
            *index = used.partition_point(|other| other < index) as u32;
        }
        used
    }

    /// The same, but each corner gets a vertex of its own.
    pub fn unweld(&mut self) -> Vec<u32> {
        self.indices().iter_mut().zip(0..).map(|(old, new)| std::mem::replace(old, new)).collect()
    }

    fn indices(&mut self) -> &mut [u32] {
        match self.triangles.is_empty() {
            true => self.segments.as_flattened_mut(),
            false => self.triangles.as_flattened_mut(),
        }
    }
}
