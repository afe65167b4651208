//! Carom: a first-person ball-shooting game on a fast CPU rasterizer.

mod app;
mod arena;
mod bench;
mod canvas;
mod cli;
mod content;
mod physics;
mod platform;
mod race;
#[warn(missing_docs)]
pub mod raster;
mod replay;
mod sound;
mod store;
mod view;
mod weapons;

/// Runs the `carom` command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// For this crate's own tests and benchmarks. It is no promise: any of it may change at any time.
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($module:ident) => {
            pub mod $module {
                pub use crate::$module::*;
            }
        };
    }

    expose!(app);
    expose!(arena);
    expose!(bench);
    expose!(canvas);
    expose!(cli);
    expose!(content);
    expose!(physics);
    expose!(race);
    expose!(replay);
    expose!(sound);
    expose!(store);
    expose!(view);
    expose!(weapons);
}
