//! How the commands load a model: the size of its textures, and a bar while it lasts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::files::printable;
use crate::import::{LoadOptions, Progress, Stage};

/// A quicker load shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Loading {
    /// Shrink a model's pictures to at most this many pixels a side, to save memory
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub max_texture: Option<u16>,
}

impl Loading {
    /// Calls `load` with these options added to `options`. If it lasts, a terminal shows how far it
    /// has got with the file `name`.
    pub fn run<T>(
        &self,
        name: &str,
        options: LoadOptions,
        load: impl FnOnce(&LoadOptions) -> T,
    ) -> T {
        let bar = ProgressBar::hidden().with_prefix(printable(name));
        let shared = bar.clone();
        let options = (options.with_max_texture(self.max_texture.map(usize::from)))
            .with_progress(move |progress| show(&shared, progress));
        let (done, waiting) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let watch = move || {
                let lasts = |time| waiting.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                if lasts(PATIENCE) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.tick();
                    while lasts(TICK) {
                        bar.tick();
                    }
                    bar.finish_and_clear();
                }
            };
            // Loading goes on with no bar if there is no thread for it.
            thread::Builder::new().spawn_scoped(scope, watch).ok();
            let _done = done;
            load(&options)
        })
    }
}

fn show(bar: &ProgressBar, Progress { stage, done, total }: Progress) {
    if done > 0 {
        return bar.inc(1);
    }
    let template = match total {
        0 => "{prefix}: {msg} {spinner}",
        _ => "{prefix}: {msg} {wide_bar} {pos}/{len}",
    };
    bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style()));
    bar.update(|state| {
        state.set_pos(0);
        state.set_len(total as u64);
    });
    bar.set_message(match stage {
        Stage::Reading => "reading",
        Stage::Meshes => "meshes",
        Stage::Pictures => "pictures",
    });
}
