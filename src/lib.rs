//! Carom: a first-person ball-shooting game on a fast CPU rasterizer.
//!
//! With `default-features = false` the crate is the rasterizer, [`raster`], alone. The feature
//! `import` adds the module of that name, which loads glTF and OBJ files.

#[cfg(feature = "game")]
mod app;
#[cfg(feature = "game")]
mod arena;
#[cfg(feature = "game")]
mod bench;
#[cfg(feature = "game")]
mod canvas;
#[cfg(feature = "import")]
mod check;
#[cfg(feature = "game")]
mod cli;
#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
// `internals` opens what is otherwise private.
#[cfg_attr(not(feature = "internals"), warn(missing_docs))]
pub mod import;
#[cfg(feature = "game")]
mod levels;
#[cfg(feature = "game")]
mod physics;
#[cfg(feature = "game")]
mod platform;
#[cfg(feature = "game")]
mod race;
#[warn(missing_docs)]
pub mod raster;
#[cfg(feature = "game")]
mod replay;
#[cfg(feature = "game")]
#[cfg_attr(not(feature = "audio"), allow(unused, reason = "only a device mixes"))]
mod sound;
#[cfg(feature = "game")]
mod store;
#[cfg(feature = "game")]
mod textures;
#[cfg(feature = "game")]
mod view;
#[cfg(feature = "game")]
mod weapons;

/// Runs the `carom` command with the process's arguments.
#[cfg(feature = "game")]
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// For this crate's own tests and benchmarks. It is no promise: any of it may change at any time.
#[cfg(all(feature = "game", feature = "internals"))]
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
    expose!(check);
    expose!(cli);
    expose!(files);
    expose!(levels);
    expose!(physics);
    expose!(race);
    expose!(replay);
    expose!(sound);
    expose!(store);
    expose!(textures);
    expose!(view);
    expose!(weapons);

    pub mod import {
        pub use crate::import::cache::Cache;
        pub use crate::import::*;

        pub mod model {
            pub use crate::import::model::*;
        }

        pub mod picture {
            pub use crate::import::picture::*;
        }
    }
}
