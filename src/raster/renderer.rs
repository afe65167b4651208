//! Runs the passes of a frame.

use std::mem;
use std::time::Instant;

use bytemuck::cast_slice_mut;

use super::backend::Job;
use super::context::Context;
use super::deform::Deformer;
use super::draws::Draws;
use super::geometry::count_quads;
use super::lamps::Lamps;
use super::lens::Lens;
use super::shadow::ShadowMap;
use super::simd::Simd;
use super::stats::bytes_of;
use super::tile::Readback;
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
    /// What was last read back.
    values: Vec<f32>,
}

impl Renderer {
    /// A renderer that has yet to allocate anything.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Sets every pixel of `frame`. The picture does not depend on the number of threads.
    pub fn draw(&mut self, scene: &Scene, frame: &mut Frame) -> Stats {
        self.run(scene, frame, None).unwrap_or_else(|| {
            frame.pixels_mut().fill(pack_color(scene.background, 0.0));
            Stats::default()
        })
    }

    /// For each pixel of a picture of this width and height, row by row: how far ahead of the camera
    /// the nearest opaque surface is, along `forward`. It is infinite where there is none.
    ///
    /// This is a pass of its own that shades nothing, and so much quicker than drawing. The list is
    /// empty if a side is over [`MAX_FRAME_SIDE`].
    pub fn depths(&mut self, scene: &Scene, size: [usize; 2]) -> &[f32] {
        self.read_back(scene, size, Readback::Depth, f32::INFINITY)
    }

    /// The same for how much of the background or the sky is hidden: 1 by an opaque surface, and less
    /// by translucent things. It is the alpha of the picture as drawn over black.
    pub fn coverage(&mut self, scene: &Scene, size: [usize; 2]) -> &[f32] {
        self.read_back(scene, size, Readback::Coverage, 0.0)
    }

    fn read_back(&mut self, scene: &Scene, size: [usize; 2], what: Readback, empty: f32) -> &[f32] {
        let [width, height] = if size[0].max(size[1]) <= MAX_FRAME_SIDE { size } else { [0; 2] };
        let mut values = mem::take(&mut self.values);
        values.clear();
        values.resize(width * height, empty);
        if let Some(mut frame) = Frame::new(cast_slice_mut(&mut values), width, height) {
            self.run(scene, &mut frame, Some(what));
        }
        self.values = values;
        &self.values
    }

    /// `None` if there is nothing to see, and then `frame` is left as it was.
    fn run(
        &mut self,
        scene: &Scene,
        frame: &mut Frame,
        readback: Option<Readback>,
    ) -> Option<Stats> {
        let fits = |side| (1..=MAX_FRAME_SIDE).contains(&side);
        let lens = Lens::new(&scene.camera, frame.width(), frame.height())
            .filter(|_| fits(frame.width()) && fits(frame.height()))?;
        let backend = self.options.backend;
        // Entering the pool once, not for each stage, saves waking its threads again.
        Some(rayon::scope(|_| {
            backend.run(Drawing { renderer: self, scene, lens, frame, readback })
        }))
    }

    /// The memory that its buffers hold.
    pub fn bytes(&self) -> usize {
        self.lamps.bytes()
            + self.deformer.bytes()
            + self.draws.bytes()
            + self.shadows.iter().map(ShadowMap::bytes).sum::<usize>()
            + self.workers.bytes()
            + bytes_of(&self.values)
    }
}

struct Drawing<'a, 'f> {
    renderer: &'a mut Renderer,
    scene: &'a Scene,
    lens: Lens,
    frame: &'a mut Frame<'f>,
    readback: Option<Readback>,
}

impl Job for Drawing<'_, '_> {
    type Output = Stats;

    fn run<S: Simd>(self) -> Stats {
        let Self { renderer, scene, mut lens, frame, readback } = self;
        let Renderer { options, lamps, deformer, shadows, workers, .. } = renderer;
        let started = Instant::now();
        lamps.fill(scene, &lens);
        if readback.is_some() {
            lamps.drop_shadows();
        }
        let built = deformer.build::<S>(scene, &lens, !lamps.shadowed.is_empty());
        let building = started.elapsed();
        let mut draws = mem::take(&mut renderer.draws).emptied();
        draws.fill(scene, &lens, built);
        let (unfitted, meshes) = (lens, draws.list.iter().filter(|it| it.mesh.bounds().is_some()));
        lens.fit_depths(meshes.map(|it| it.mesh.bounds.transformed(&unfitted.place(it.transform))));
        let mut stats = Stats {
            geometry: started.elapsed(),
            serial: started.elapsed() - building,
            triangles: draws.triangles + 2 * count_quads(scene),
            ..Stats::default()
        };

        let view = if readback.is_some() { View::Shaded } else { options.view };
        let (options, lens, lamps, shown) = (options.with_view(view), &lens, &*lamps, &draws);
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
        workers.draw_picture::<S>(&Context { shadows, ..context }, frame, readback, &mut stats);
        renderer.draws = draws.emptied();
        stats
    }
}
