//! Bins a scene's billboards and sprites.

use std::ops::Range;

use super::{Bins, Entry, Kind, Quad};
use crate::raster::cells::TILE;
use crate::raster::context::Context;
use crate::raster::simd::Simd;
use crate::raster::{Material, Scene};

/// The billboards and sprites of a scene.
pub fn count_quads(scene: &Scene) -> usize {
    scene.billboards.iter().map(|batch| batch.items.len()).sum::<usize>() + scene.sprites.len()
}

/// The material of a quad's entry, which counts batches of billboards and then sprites.
pub fn quad_material<'a>(scene: &'a Scene, entry: &Entry) -> &'a Material {
    match (entry.draw as usize).checked_sub(scene.billboards.len()) {
        Some(sprite) => &scene.sprites[sprite].material,
        None => &scene.billboards[entry.draw as usize].material,
    }
}

/// Bins a range of the scene's billboards, which are numbered through all batches, and sprites.
#[inline(always)]
pub fn bin_quads<S: Simd>(context: &Context, quads: Range<usize>, bins: &mut Bins) {
    let Context { scene, lens, .. } = context;
    let mut first = 0;
    let mut own = |count: usize| {
        let [start, end] = [quads.start, quads.end].map(|at| at.saturating_sub(first).min(count));
        first += count;
        start..end
    };
    for (index, batch) in scene.billboards.iter().enumerate() {
        for billboard in &batch.items[own(batch.items.len())] {
            if let Some(quad) = Quad::of_billboard::<S>(billboard, &batch.material, scene, lens) {
                bin(quad, index, context, bins);
            }
        }
    }
    for index in own(scene.sprites.len()) {
        if let Some(quad) = Quad::of_sprite(&scene.sprites[index], lens) {
            bin(quad, scene.billboards.len() + index, context, bins);
        }
    }
}

#[inline(always)]
fn bin(quad: Quad, material: usize, context: &Context, bins: &mut Bins) {
    let (draw, index) = (material as u32, bins.quads.len() as u32);
    let tiles = quad.pixels.in_squares(TILE);
    for y in tiles.top..tiles.bottom + 1 {
        for x in tiles.left..tiles.right + 1 {
            let entry = Entry { draw, index, kind: Kind::Quad, ..Entry::default() };
            bins.add(y * context.tiles_across() + x, entry);
        }
    }
    bins.quads.push(quad);
}
