//! Shares the two steps of a pass out among all threads: binning, and then tiles.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::context::Context;
use super::geometry::{Bins, bin_share, count_quads};
use super::output::Tiles;
use super::parallel::{self, next};
use super::shading::Shader;
use super::shadow::Band;
use super::simd::{Simd, kernel};
use super::stats::bytes_of;
use super::tile::{Readback, Tile};
use super::{Frame, Stats};

/// Geometry is split into at most this many shares, each of which every tile has to look into.
const MAX_SHARES: usize = 32;
/// Enough to keep the threads even, which is all that a light scene gets.
const SHARES_A_THREAD: usize = 4;
/// A heavy scene gets more, so that no share holds the others up for long.
const CLUSTERS_A_SHARE: usize = 256;
/// About as many billboards take as long to bin as one cluster does.
const QUADS_A_CLUSTER: usize = 64;

#[derive(Debug, Default)]
pub struct Workers {
    bins: Vec<Bins>,
    workers: Vec<Worker>,
}

/// One thread's room to work in, and how it spent the latest step.
#[derive(Debug, Default)]
struct Worker {
    tile: Tile,
    busy: Duration,
    longest_job: Duration,
    visibility: Duration,
}

impl Workers {
    pub fn draw_picture<S: Simd>(
        &mut self,
        context: &Context,
        frame: &mut Frame,
        readback: Option<Readback>,
        stats: &mut Stats,
    ) {
        let shares = self.fill_bins::<S>(context, stats);
        let (bins, tiles) = (&self.bins[..shares], Tiles::new(frame));
        let took = work(&mut self.workers, stats, &|worker| {
            let mut shader = Shader::<S>::default();
            let mut started = Instant::now();
            for claim in tiles.claims(rayon::current_num_threads()) {
                let (tile, index) = (&mut worker.tile, claim.index());
                match readback {
                    None => {
                        worker.visibility += tile.draw(&mut shader, context, bins, index, started)
                    }
                    Some(what) => tile.read_back(&mut shader, context, bins, index, what),
                }
                kernel!(S, claim.write::<S>(&worker.tile.pixels));
                started += worker.count_job(started);
            }
        });
        let total = |time: fn(&Worker) -> Duration| self.workers.iter().map(time).sum::<Duration>();
        let busy = total(|worker| worker.busy).max(Duration::from_nanos(1));
        let visibility = took.mul_f64(total(|worker| worker.visibility).div_duration_f64(busy));
        stats.visibility += visibility;
        stats.shading += took.saturating_sub(visibility);
    }

    pub fn draw_depths<'a, S: Simd>(
        &mut self,
        context: &Context,
        bands: impl Iterator<Item = Band<'a>> + Send,
        stats: &mut Stats,
    ) {
        let shares = self.fill_bins::<S>(context, stats);
        let (bins, bands) = (&self.bins[..shares], Mutex::new(bands));
        let took = work(&mut self.workers, stats, &|worker| {
            let mut shader = Shader::<S>::default();
            while let Some(mut band) = next(&bands) {
                let started = Instant::now();
                for column in 0..band.tiles {
                    if band.skips(column) {
                        continue;
                    }
                    let index = band.first_tile + column;
                    let depths = worker.tile.find_depths(&mut shader, context, bins, index);
                    match depths {
                        Some(depths) => kernel!(S, band.write::<S>(column, depths)),
                        None => {
                            kernel!(S, band.fill::<S>(column, context.lens.depth(context.lens.far)))
                        }
                    }
                }
                worker.count_job(started);
            }
        });
        stats.visibility += took;
    }

    /// The memory that it holds for bins and tiles.
    pub fn bytes(&self) -> usize {
        self.bins.iter().map(Bins::bytes).sum::<usize>()
            + self.workers.iter().map(|worker| worker.tile.bytes()).sum::<usize>()
            + bytes_of(&self.workers)
    }

    /// Runs the geometry stage, and returns how many bins it used.
    fn fill_bins<S: Simd>(&mut self, context: &Context, stats: &mut Stats) -> usize {
        self.workers.resize_with(rayon::current_num_threads(), Worker::default);
        self.bins.resize_with(MAX_SHARES, Bins::default);
        let quads = count_quads(context.scene) + context.draws.segment_count();
        let quads = quads.div_ceil(QUADS_A_CLUSTER);
        let jobs = context.draws.clusters().max(quads);
        let wanted = (SHARES_A_THREAD * self.workers.len()).max(jobs / CLUSTERS_A_SHARE);
        let shares = jobs.min(wanted).min(MAX_SHARES);
        let queue = Mutex::new(self.bins[..shares].iter_mut().enumerate());
        let took = work(&mut self.workers, stats, &|worker| {
            while let Some((share, bins)) = next(&queue) {
                let started = Instant::now();
                bin_share::<S>(context, share, shares, bins);
                worker.count_job(started);
            }
        });
        stats.geometry += took;
        shares
    }
}

impl Worker {
    /// Counts a job that has just ended, and returns how long it took.
    fn count_job(&mut self, started: Instant) -> Duration {
        let took = started.elapsed();
        self.busy += took;
        self.longest_job = self.longest_job.max(took);
        took
    }
}

/// Runs one step on every worker, counts its longest job as serial, and returns how long it took.
fn work(
    workers: &mut [Worker],
    stats: &mut Stats,
    step: &(dyn Fn(&mut Worker) + Sync),
) -> Duration {
    let started = Instant::now();
    parallel::for_each(workers.iter_mut(), |worker| {
        [worker.busy, worker.longest_job, worker.visibility] = [Duration::ZERO; 3];
        step(worker);
    });
    stats.serial += workers.iter().map(|worker| worker.longest_job).max().unwrap_or_default();
    started.elapsed()
}
