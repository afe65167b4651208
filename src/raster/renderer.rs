//! Runs the stages of a frame on all threads.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::backend::Job;
use super::cells::TILE;
use super::context::{Context, ViewLight};
use super::geometry::{Bins, bin_clusters, bytes_of};
use super::lens::Lens;
use super::mesh::CLUSTER_SIZE;
use super::output::Tiles;
use super::shading::Shader;
use super::simd::{Simd, kernel};
use super::tile::Tile;
use super::{Frame, Options, Scene, Stats, pack_color};

/// A frame that is wider or higher than this gets only the background.
pub const MAX_FRAME_SIDE: usize = 16_384;

/// Every triangle of a scene needs an `i32` id. Instances beyond that are left out.
const MAX_CLUSTERS: usize = i32::MAX as usize / CLUSTER_SIZE;

/// Geometry is split into at most this many shares, each of which every tile has to look into.
const MAX_SHARES: usize = 32;

/// Draws scenes on the current rayon pool. It keeps its buffers, and nothing else, between frames.
#[derive(Debug, Default)]
pub struct Renderer {
    /// They may change between frames.
    pub options: Options,
    lights: Vec<ViewLight>,
    first_clusters: Vec<usize>,
    bins: Vec<Bins>,
    workers: Vec<Worker>,
}

/// One thread's room to work in, and how it spent this frame.
#[derive(Debug, Default)]
struct Worker {
    tile: Tile,
    longest_share: Duration,
    longest_tile: Duration,
    visibility: Duration,
    tiles: Duration,
}

impl Renderer {
    /// A renderer that has yet to allocate anything.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Sets every pixel of `frame`. The picture does not depend on the number of threads.
    pub fn draw(&mut self, scene: &Scene, frame: &mut Frame) -> Stats {
        let fits = |side| (1..=MAX_FRAME_SIDE).contains(&side);
        match Lens::new(&scene.camera, frame.width(), frame.height()) {
            Some(lens) if fits(frame.width()) && fits(frame.height()) => {
                // Entering the pool once, not for each stage, saves waking its threads twice.
                rayon::scope(|_| {
                    self.options.backend.run(Drawing { renderer: self, scene, lens, frame })
                })
            }
            _ => {
                frame.pixels_mut().fill(pack_color(scene.background, 0.0));
                Stats::default()
            }
        }
    }

    /// The memory that it holds for bins and tiles.
    pub fn bytes(&self) -> usize {
        self.bins.iter().map(Bins::bytes).sum::<usize>()
            + bytes_of(&self.first_clusters)
            + self.workers.iter().map(|worker| worker.tile.bytes()).sum::<usize>()
            + bytes_of(&self.workers)
    }

    /// Numbers the scene's clusters, moves its lights into view space, and counts its triangles.
    fn prepare(&mut self, scene: &Scene, lens: &Lens) -> usize {
        self.lights.clear();
        self.lights.extend(scene.lights.iter().map(|light| ViewLight {
            position: lens.world_to_view.transform_point3a(light.position.into()),
            color: light.color.into(),
        }));
        let (mut clusters, mut triangles) = (0, 0);
        self.first_clusters.clear();
        self.first_clusters.push(0);
        for instance in &scene.instances {
            clusters += instance.mesh.clusters.len();
            if clusters > MAX_CLUSTERS {
                break;
            }
            triangles += instance.mesh.records.len();
            self.first_clusters.push(clusters);
        }
        self.workers.resize_with(rayon::current_num_threads(), Worker::default);
        self.bins.resize_with(MAX_SHARES, Bins::default);
        triangles
    }
}

struct Drawing<'a, 'f> {
    renderer: &'a mut Renderer,
    scene: &'a Scene,
    lens: Lens,
    frame: &'a mut Frame<'f>,
}

impl Job for Drawing<'_, '_> {
    type Output = Stats;

    fn run<S: Simd>(self) -> Stats {
        let Self { renderer, scene, lens, frame } = self;
        let started = Instant::now();
        let triangles = renderer.prepare(scene, &lens);
        let Renderer { options, lights, first_clusters, bins, workers } = renderer;
        let tiles_along = |side: i32| (side + TILE - 1) / TILE;
        let (tiles_across, tiles_down) = (tiles_along(lens.width), tiles_along(lens.height));
        let context = &Context {
            scene,
            options: *options,
            lens,
            lights,
            first_clusters,
            tiles_across,
            tiles_down,
        };
        let prepared = started.elapsed();

        let bins = fill_bins::<S>(context, bins, workers);
        let geometry = started.elapsed();

        let tiles = Tiles::new(frame);
        workers
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|worker| worker.draw_tiles::<S>(context, bins, &tiles));
        let in_tiles = started.elapsed() - geometry;

        let total = |time: fn(&Worker) -> Duration| workers.iter().map(time).sum::<Duration>();
        let longest =
            |time: fn(&Worker) -> Duration| workers.iter().map(time).max().unwrap_or_default();
        let busy = total(|worker| worker.tiles).max(Duration::from_nanos(1));
        let visibility = in_tiles.mul_f64(total(|worker| worker.visibility).div_duration_f64(busy));
        Stats {
            geometry,
            visibility,
            shading: in_tiles.saturating_sub(visibility),
            serial: prepared
                + longest(|worker| worker.longest_share)
                + longest(|worker| worker.longest_tile),
            triangles,
        }
    }
}

/// Runs the geometry stage, and returns the bins that it used.
fn fill_bins<'a, S: Simd>(
    context: &Context,
    bins: &'a mut [Bins],
    workers: &mut [Worker],
) -> &'a [Bins] {
    let clusters = context.first_clusters.last().copied().unwrap_or(0);
    let shares = clusters.min(MAX_SHARES);
    let queue = Mutex::new(bins[..shares].iter_mut().enumerate());
    let next_share = || queue.lock().ok()?.next();
    workers.par_iter_mut().with_max_len(1).for_each(|worker| {
        worker.longest_share = Duration::ZERO;
        while let Some((share, bins)) = next_share() {
            let started = Instant::now();
            bin_clusters::<S>(
                context,
                clusters * share / shares..clusters * (share + 1) / shares,
                bins,
            );
            worker.longest_share = worker.longest_share.max(started.elapsed());
        }
    });
    &bins[..shares]
}

impl Worker {
    fn draw_tiles<S: Simd>(&mut self, context: &Context, bins: &[Bins], tiles: &Tiles) {
        [self.longest_tile, self.visibility, self.tiles] = [Duration::ZERO; 3];
        let mut shader = Shader::<S>::default();
        let mut started = Instant::now();
        for claim in tiles.claims(rayon::current_num_threads()) {
            self.visibility += self.tile.draw(&mut shader, context, bins, claim.index(), started);
            kernel!(S, claim.write::<S>(&self.tile.pixels));
            let took = started.elapsed();
            self.tiles += took;
            self.longest_tile = self.longest_tile.max(took);
            started += took;
        }
    }
}
