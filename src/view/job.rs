//! Painting that is done on other threads, so that the window is not held up.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;

/// How long a frame with nothing to show waits. Most changes of level take less, and so never show.
pub(super) const PATIENCE: Duration = Duration::from_millis(15);
/// A progress bar that came and went sooner than this would be a flicker.
const QUIET_TIME: Duration = Duration::from_millis(250);

/// How far the art for a scene has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Readiness {
    /// There is none to show yet.
    Loading,
    /// That of another quality stands in for it.
    Interim,
    #[default]
    Ready,
}

/// Work on one `T` at a time.
#[derive(Debug)]
pub(super) struct Job<T>(Option<(Receiver<T>, Instant)>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// It gets a pool of its own, or every frame would queue behind it. If no thread can be had,
    /// the work is done here.
    pub fn start(threads: usize, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let work = move || drop(sender.send(work()));
        match ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.spawn(work),
            Err(_) => work(),
        }
        Self(Some((result, Instant::now())))
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Whether it has run for so long that the player should be told.
    pub fn has_lasted(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, start)| start.elapsed() > QUIET_TIME)
    }

    /// The result, if it comes within `patience`.
    pub fn finish(&mut self, patience: Duration) -> Option<T> {
        let result = self.0.as_ref()?.0.recv_timeout(patience);
        self.0.take_if(|_| !matches!(result, Err(RecvTimeoutError::Timeout)));
        result.ok()
    }
}
