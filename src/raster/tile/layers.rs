//! Blends translucent triangles, billboards and sprites over a tile's solid picture.

use std::ops::Range;

use super::{Tile, shade_flat};
use crate::raster::cells::cells_under;
use crate::raster::context::Context;
use crate::raster::geometry::{Bins, Entry, Kind, Shading, quad_material};
use crate::raster::lamps::near;
use crate::raster::shading::{Fragments, Paint, QuadShader, Shader};
use crate::raster::simd::{Simd, kernel};
use crate::raster::visibility::rough_depth;

impl Tile {
    pub(super) fn shade_layers<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
    ) {
        self.entries.retain(|(_, entry)| matches!(entry.kind, Kind::Layer(_) | Kind::Quad));
        let sorted_from =
            |(_, entry): &(usize, Entry)| context.draws.list[entry.draw as usize].sorted_from;
        // Each share of the scene has its quads after its triangles.
        self.order.clear();
        let layers =
            self.entries.iter().zip(0..).filter(|((_, entry), _)| entry.kind != Kind::Quad);
        self.order.extend(layers.map(|(_, index)| index));
        let mut first = 0;
        while first < self.order.len() {
            let mut rest =
                self.order[first..].iter().map(|&it| sorted_from(&self.entries[it as usize]));
            let sorts = rest.next().flatten();
            let run = first..first + 1 + rest.take_while(|&it| it == sorts).count();
            let mut tangled = 0;
            if sorts.is_some() && run.len() > 1 {
                tangled = self.sort_roughly::<S>(bins, run.clone());
            }
            first = run.end;
            self.blend_run(shader, context, bins, run, tangled);
        }
    }

    /// Sorts a run of `order` from far to near, and returns the cells in which that is not enough.
    fn sort_roughly<S: Simd>(&mut self, bins: &[Bins], run: Range<usize>) -> u64 {
        let Self { entries, order, visibility, sorter, origin, .. } = self;
        let triangle = |key: u64| {
            let (share, entry) = &entries[key as u32 as usize];
            &bins[*share].triangles[entry.index as usize]
        };
        let keys = &mut order[run];
        keys.iter_mut()
            .for_each(|key| *key |= u64::from(rough_depth(triangle(*key), *origin)) << 32);
        keys.sort_unstable();
        sorter.clear();
        let mut tangled = 0;
        for &mut key in keys {
            let coverage = &visibility.coverage_of_layer::<S>(triangle(key));
            tangled |= kernel!(S, sorter.try_next::<S>(triangle(key), *origin, coverage));
            if tangled == u64::MAX {
                break;
            }
        }
        tangled
    }

    /// Blends a run of `order` as it comes, but sorts each pixel of the `tangled` cells.
    fn blend_run<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        mut run: Range<usize>,
        tangled: u64,
    ) {
        while !run.is_empty() {
            run.start += self.blend_draw(shader, context, bins, run.clone(), tangled);
            if run.is_empty() || self.sorter.is_full() {
                let Self { sorter, pixels, lamps, near_lamps: [near_mesh, _], origin, .. } = self;
                sorter.drain(|samples| {
                    let mut paint = Paint::new(context, samples[0].draw as usize, *origin);
                    paint.lamps = near(lamps, || Some(paint.mesh_bounds()), near_mesh);
                    let mut fragments = Fragments::new(shader, &paint, pixels);
                    fragments.add_samples(samples);
                    fragments.flush();
                });
            }
        }
    }

    /// Blends the first triangles of a run that are of one draw, and returns how many.
    fn blend_draw<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        run: Range<usize>,
        tangled: u64,
    ) -> usize {
        let Self {
            pixels,
            visibility,
            sorter,
            list,
            lamps,
            near_lamps: [near_mesh, near_plane],
            ..
        } = self;
        let entries = self.order[run].iter().map(|&key| &self.entries[key as u32 as usize]);
        let draw = entries.clone().next().map_or(0, |(_, entry)| entry.draw);
        let mut paint = Paint::new(context, draw as usize, self.origin);
        paint.lamps = near(lamps, || Some(paint.mesh_bounds()), near_mesh);
        let (mut fragments, mut count) = (Fragments::new(shader, &paint, pixels), 0);
        for (share, entry) in entries.take_while(|(_, entry)| entry.draw == draw) {
            let triangle = &bins[*share].triangles[entry.index as usize];
            let number = triangle.number as usize;
            let mut coverage = visibility.coverage_of_layer::<S>(triangle);
            if paint.material.cutoff.is_some() {
                fragments.flush();
                let paint = &Paint::for_alpha(context, draw as usize, self.origin);
                fragments.shader.cut_layer(
                    paint,
                    number,
                    &mut coverage,
                    &mut visibility.candidates,
                );
            }
            if coverage.cells & tangled != 0 {
                sorter.add(draw, triangle, self.origin, &coverage, tangled);
                coverage.cells &= !tangled;
            }
            let mut left = coverage.cells;
            if entry.kind == Kind::Layer(Shading::Flat) && left != 0 {
                fragments.flush();
                left = shade_flat(&mut fragments, number, &coverage, near_plane);
            }
            list.copy::<S>(&coverage, left);
            fragments.add_fragment(number, list);
            count += 1;
            if sorter.is_full() {
                break;
            }
        }
        fragments.flush();
        count
    }

    pub(super) fn shade_quads<S: Simd>(&mut self, context: &Context, bins: &[Bins]) {
        let Self { entries, visibility, pixels, origin, .. } = self;
        let quad = |(share, entry): &(usize, Entry)| bins[*share].quads.get(entry.index as usize);
        entries.retain(|(_, entry)| entry.kind == Kind::Quad);
        let material = |(_, entry): &(usize, Entry)| quad_material(context.scene, entry);
        for batch in entries.chunk_by(|a, b| std::ptr::eq(material(a), material(b))) {
            kernel!(S, {
                let mut shader =
                    QuadShader::<S>::new(material(&batch[0]), context.options.filter, pixels);
                let mut later = batch.iter().skip(2).filter_map(quad);
                for quad in batch.iter().filter_map(quad) {
                    if let Some(quad) = later.next() {
                        let words = std::ptr::from_ref(quad).cast::<u64>();
                        S::prefetch(words);
                        S::prefetch(words.wrapping_add(size_of_val(quad) / 8 - 1));
                    }
                    let cells = cells_under(quad.pixels.relative_to(origin.0, origin.1));
                    visibility.split_cells::<S>(cells);
                    shader.add(quad, *origin, &visibility.depths);
                }
                shader.finish();
            });
        }
    }
}
