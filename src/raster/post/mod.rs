//! Effects on a finished frame.
//!
//! There are at most two passes over the pixels, each shared out in strips of eight rows. The first
//! only reads: it finds what glows and works out the smoothed edges. The second writes everything.

mod bloom;
mod edges;
mod finish;
mod pyramid;
mod settings;

use std::hint::black_box;
use std::sync::Mutex;

pub use settings::{Bloom, Post};

use super::backend::Job;
use super::simd::{Ints, Simd, kernel};
use super::{Backend, Frame, parallel};
use bloom::Glow;
use edges::{Lightness, Patch};
use finish::Finish;
use pyramid::Pyramid;

/// The side of the squares between whose corners glow and vignette are interpolated.
const CELL: usize = 8;
/// Each row is prefetched this many pixels ahead: the processor does not follow eight by itself.
const AHEAD: usize = 96;

/// Applies [`Post`] settings on the current rayon pool. It keeps its buffers, and nothing else,
/// between frames.
///
/// ```
/// use carom::raster::{Bloom, Image, Post, PostProcessor};
///
/// let mut image = Image::from_fn(64, 64, |x, _| if x < 32 { 0xFF_FFFF } else { 0 });
/// let post = Post::default().with_bloom(Some(Bloom::default())).with_anti_aliasing(true);
/// PostProcessor::default().apply(&post, &mut image.frame());
///
/// assert!(image.pixel(36, 32) & 0xFF > 10, "the white half glows over the black one");
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PostProcessor {
    /// The instructions that it works with.
    pub backend: Backend,
    strips: Vec<Strip>,
    workers: Vec<Lightness>,
    pyramid: Pyramid,
}

/// What the first pass has found in [`CELL`] rows.
#[derive(Debug, Default)]
struct Strip {
    patches: Vec<Patch>,
    glow: Glow,
}

impl PostProcessor {
    /// A processor that has yet to allocate anything.
    pub fn new(backend: Backend) -> Self {
        Self { backend, ..Self::default() }
    }

    /// Changes `frame` in place. The result does not depend on the number of threads, and with the
    /// default settings the frame is not touched.
    pub fn apply(&mut self, post: &Post, frame: &mut Frame) {
        let post = post.within_limits();
        if post.changes_pixels() && !frame.pixels().is_empty() {
            rayon::scope(|_| self.backend.run(Processing { processor: self, post, frame }));
        }
    }

    /// The first pass.
    fn survey<S: Simd>(&mut self, post: &Post, frame: &Frame, count: usize) {
        let threads = rayon::current_num_threads();
        self.workers.resize_with(threads, Lightness::default);
        // Each run of strips starts by reading the rows above it again, so runs should be long.
        let run = (count / (4 * threads)).clamp(2, 16);
        let queue = Mutex::new(self.strips[..count].chunks_mut(run).enumerate());
        parallel::for_each(self.workers.iter_mut(), |lightness| {
            lightness.resize(if post.anti_aliasing { frame.width() } else { 0 });
            while let Some((index, strips)) = parallel::next(&queue) {
                let first = index * run * CELL;
                for (strip, top) in strips.iter_mut().zip((first..).step_by(CELL)) {
                    let rows = top..frame.height().min(top + CELL);
                    if post.anti_aliasing {
                        let patches = &mut strip.patches;
                        edges::find::<S>(frame, rows.clone(), top == first, lightness, patches);
                    }
                    if let Some(bloom) = post.bloom {
                        kernel!(S, strip.glow.gather::<S>(frame, rows, bloom.threshold));
                    }
                }
            }
        });
    }
}

struct Processing<'a, 'f> {
    processor: &'a mut PostProcessor,
    post: Post,
    frame: &'a mut Frame<'f>,
}

impl Job for Processing<'_, '_> {
    type Output = ();

    fn run<S: Simd>(self) {
        let Self { processor, post, frame } = self;
        let (width, height) = (frame.width(), frame.height());
        let count = height.div_ceil(CELL);
        if processor.strips.len() < count {
            processor.strips.resize_with(count, Strip::default);
        }
        if post.anti_aliasing || post.bloom.is_some() {
            processor.survey::<S>(&post, frame, count);
        }
        let strips = &processor.strips[..count];
        let glow = post.bloom.map(|bloom| processor.pyramid.spread(strips, bloom, height));
        let finish = Finish::new(post, [width, height], glow);
        let shares = frame.pixels_mut().chunks_mut(CELL * width).zip(strips);
        parallel::for_each(shares.enumerate(), |(index, (pixels, strip))| {
            if post.anti_aliasing {
                strip.patches.iter().for_each(|patch| patch.apply(pixels, width));
            }
            finish.strip::<S>(index, pixels);
        });
    }
}

/// Eight pixels of `row` from `x` on. Its last pixel stands in for those beyond its end.
#[inline(always)]
fn load<S: Simd>(row: &[u32], x: usize) -> Ints<S> {
    // A choice between two values, not two places, is compiled lane by lane, and took five times as long.
    let spare;
    let eight = match row[x..].first_chunk::<CELL>() {
        Some(whole) => whole,
        None => {
            spare = padded(&row[x..]);
            black_box(&spare)
        }
    };
    Ints::new(bytemuck::cast(*eight))
}

#[cold]
fn padded(rest: &[u32]) -> [u32; CELL] {
    std::array::from_fn(|index| rest[index.min(rest.len() - 1)])
}

/// Writes as many of eight pixels as `row` has room for from `x` on.
#[inline(always)]
fn store(row: &mut [u32], x: usize, pixels: [i32; CELL]) {
    let pixels: [u32; CELL] = bytemuck::cast(pixels);
    let rest = &mut row[x..];
    match rest.first_chunk_mut() {
        Some(whole) => *whole = pixels,
        None => rest.copy_from_slice(&black_box(pixels)[..rest.len()]),
    }
}

/// Row `y` of the frame, or the nearest that there is.
#[inline(always)]
fn row<'a>(frame: &'a Frame, y: isize) -> &'a [u32] {
    let y = (y.max(0) as usize).min(frame.height() - 1);
    &frame.pixels()[y * frame.width()..][..frame.width()]
}
