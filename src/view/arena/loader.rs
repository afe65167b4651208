//! Keeps the scenery of one level, and can make it without holding up the window.

use std::mem;
use std::time::Duration;

use crate::arena::Level;
use crate::levels::Looks;
use crate::view::job::{Job, PATIENCE, Readiness};
use crate::view::scenery::{Progress, Scenery, Style, Textures};

/// All that scenery is made from.
pub(super) type Source<'a> = (&'a Level, &'a Looks, Style);

#[derive(Debug, Default)]
pub(super) struct Loader {
    /// The job has them while it runs.
    textures: Textures,
    loaded: Option<Loaded>,
    job: Job<(Loaded, Textures)>,
    progress: Progress,
}

#[derive(Debug)]
struct Loaded {
    source: (Level, Looks, Style),
    scenery: Scenery,
}

impl Loader {
    /// Makes the scenery here and now, unless it is made already or another stands in for it.
    pub fn scenery(&mut self, source: Source) -> &mut Scenery {
        let is_good_enough = match self.readiness(source) {
            Readiness::Loading => false,
            Readiness::Interim => self.job.is_running(),
            Readiness::Ready => true,
        };
        self.loaded.take_if(|_| !is_good_enough);
        let make = || Loaded::new(owned(source), &mut self.textures);
        &mut self.loaded.get_or_insert_with(make).scenery
    }

    /// Works toward the scenery on other threads.
    pub fn prepare(&mut self, source: Source) -> Readiness {
        self.collect(source, Duration::ZERO);
        let readiness = self.readiness(source);
        let threads = rayon::current_num_threads();
        match readiness {
            Readiness::Ready => {}
            // The game goes on meanwhile, and needs threads too.
            Readiness::Interim => self.start(source, threads.div_ceil(2)),
            Readiness::Loading => {
                self.loaded = None;
                self.start(source, threads);
                self.collect(source, PATIENCE);
                if self.readiness(source) == Readiness::Ready {
                    return Readiness::Ready;
                }
            }
        }
        readiness
    }

    /// The share that is done of a job that has lasted, with nothing to show meanwhile.
    pub fn progress(&self) -> Option<f32> {
        (self.loaded.is_none() && self.job.has_lasted()).then(|| self.progress.share())
    }

    pub fn unload(&mut self) {
        if self.loaded.is_some() || self.job.is_running() {
            *self = Self::default();
        }
    }

    fn readiness(&self, (level, looks, style): Source) -> Readiness {
        let Some(Loaded { source: made, .. }) = &self.loaded else { return Readiness::Loading };
        match (&made.0, &made.1, made.2.set) == (level, looks, style.set) {
            true if made.2 == style => Readiness::Ready,
            true => Readiness::Interim,
            false => Readiness::Loading,
        }
    }

    /// An earlier job is seen out first, for its textures.
    fn start(&mut self, source: Source, threads: usize) {
        if !self.job.is_running() {
            let (mut textures, source) = (mem::take(&mut self.textures), owned(source));
            self.progress = textures.progress();
            self.job = Job::start(threads, move || (Loaded::new(source, &mut textures), textures));
        }
    }

    fn collect(&mut self, wanted: Source, patience: Duration) {
        if let Some((loaded, textures)) = self.job.finish(patience) {
            self.textures = textures;
            // The player may have gone back to what is shown while the job ran.
            if self.readiness(wanted) != Readiness::Ready {
                self.loaded = Some(loaded);
            }
        }
    }
}

impl Loaded {
    fn new(source: (Level, Looks, Style), textures: &mut Textures) -> Self {
        Self { scenery: Scenery::new(&source.0, &source.1, source.2, textures), source }
    }
}

fn owned((level, looks, style): Source) -> (Level, Looks, Style) {
    (level.clone(), looks.clone(), style)
}
