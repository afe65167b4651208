//! Keeps the scenery of one level, and can make it without holding up the window.

use std::mem;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;

use crate::arena::Level;
use crate::content::{Looks, Progress, Scenery, Style, Textures};

/// How long one frame waits. Most changes of level take less, and so never show.
const PATIENCE: Duration = Duration::from_millis(15);
/// A progress bar that came and went sooner than this would be a flicker.
const QUIET_TIME: Duration = Duration::from_millis(250);

/// All that scenery is made from.
pub(super) type Source<'a> = (&'a Level, &'a Looks, Style);

#[derive(Debug, Default)]
pub(super) struct Loader {
    textures: Textures,
    loaded: Option<Loaded>,
    job: Option<Job>,
}

#[derive(Debug)]
struct Loaded {
    source: (Level, Looks, Style),
    scenery: Scenery,
}

#[derive(Debug)]
struct Job {
    result: Receiver<(Loaded, Textures)>,
    progress: Progress,
    start: Instant,
}

impl Loader {
    /// Makes the scenery here and now, unless it is made already.
    pub fn scenery(&mut self, source: Source) -> &mut Scenery {
        self.loaded.take_if(|old| !old.is_from(source));
        let make = || Loaded::new(owned(source), &mut self.textures);
        &mut self.loaded.get_or_insert_with(make).scenery
    }

    /// Works toward the scenery on other threads, and returns whether asking again is needless.
    pub fn prepare(&mut self, source: Source) -> bool {
        let has = |loader: &Self| loader.loaded.as_ref().is_some_and(|it| it.is_from(source));
        if self.job.is_none() && !has(self) {
            self.start(source);
        }
        let Some(job) = &self.job else { return true };
        match job.result.recv_timeout(PATIENCE) {
            Ok((loaded, textures)) => *self = Self { textures, loaded: Some(loaded), job: None },
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => self.job = None,
        }
        has(self)
    }

    /// The share that is done of a job that has lasted.
    pub fn progress(&self) -> Option<f32> {
        let job = self.job.as_ref().filter(|job| job.start.elapsed() > QUIET_TIME)?;
        Some(job.progress.share())
    }

    /// On the renderer's own pool, every frame would queue behind the painting. If no thread can
    /// be had, [`Loader::scenery`] does the work.
    fn start(&mut self, source: Source) {
        let threads = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        let Ok(pool) = threads.build() else { return };
        let (mut textures, source) = (mem::take(&mut self.textures), owned(source));
        let (sender, result) = channel();
        self.loaded = None;
        self.job = Some(Job { result, progress: textures.progress(), start: Instant::now() });
        pool.spawn(move || {
            sender.send((Loaded::new(source, &mut textures), textures)).ok();
        });
    }
}

impl Loaded {
    fn new(source: (Level, Looks, Style), textures: &mut Textures) -> Self {
        Self { scenery: Scenery::new(&source.0, &source.1, source.2, textures), source }
    }

    fn is_from(&self, source: Source) -> bool {
        (&self.source.0, &self.source.1, self.source.2) == source
    }
}

fn owned((level, looks, style): Source) -> (Level, Looks, Style) {
    (level.clone(), looks.clone(), style)
}
