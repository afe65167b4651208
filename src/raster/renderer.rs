//! Runs the passes of a frame.

use std::mem;
use std::time::Instant;

use super::backend::Job;
use super::context::Context;
use super::deform::Deformer;
use super::draws::Draws;
use super::geometry::count_quads;
use super::lamps::Lamps;
use super::lens::Lens;
use super::shadow::ShadowMap;
use super::simd::Simd;
use super::workers::Workers;
use super::{Frame, Options, Scene, Stats, View, pack_color};

/// A frame that is wider or higher than this gets only the background.
pub const MAX_FRAME_SIDE: usize = 16_384;

/// Draws scenes on the current rayon pool. It keeps its buffers, and nothing else, between frames.
#[derive(Debug, Default)]
pub struct Renderer {
    /// They may change between frames.
    pub options: Options,
    lamps: Lamps,
    deformer: Deformer,
    /// Empty between frames.
    draws: Draws<'static>,
    shadows: Vec<ShadowMap>,
    workers: Workers,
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
                // Entering the pool once, not for each stage, saves waking its threads again.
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

    /// The memory that its buffers hold.
    pub fn bytes(&self) -> usize {
        self.lamps.bytes()
            + self.deformer.bytes()
            + self.draws.bytes()
            + self.shadows.iter().map(ShadowMap::bytes).sum::<usize>()
            + self.workers.bytes()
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
        let Self { renderer, scene, ref lens, frame } = self;
        let Renderer { options, lamps, deformer, shadows, workers, .. } = renderer;
        let started = Instant::now();
        lamps.fill(scene, lens);
        let built = deformer.build::<S>(scene, lens, !lamps.shadowed.is_empty());
        let building = started.elapsed();
        let mut draws = mem::take(&mut renderer.draws).emptied();
        draws.fill(scene, lens, built);
        let mut stats = Stats {
            geometry: started.elapsed(),
            serial: started.elapsed() - building,
            triangles: draws.triangles + 2 * count_quads(scene),
            ..Stats::default()
        };

        let (options, lamps, shown) = (*options, &*lamps, &draws);
        let context =
            Context { scene, options, lens, draws: shown, lamps, shadows: &[], is_shadow: false };
        if shadows.len() < lamps.shadowed.len() {
            shadows.resize_with(lamps.shadowed.len(), ShadowMap::default);
        }
        for (map, &light) in shadows.iter_mut().zip(&lamps.shadowed) {
            map.aim(&scene.lights[light], lens, shown);
            if let Some((lens, bands)) = map.bands() {
                let options = Options { view: View::Shaded, ..options };
                let context = Context { options, lens, is_shadow: true, ..context };
                workers.draw_depths::<S>(&context, bands, &mut stats);
            }
        }
        workers.draw_picture::<S>(&Context { shadows, ..context }, frame, &mut stats);
        renderer.draws = draws.emptied();
        stats
    }
}
