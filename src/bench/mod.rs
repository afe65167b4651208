//! Benchmark scenes, their timing and its reports.

mod beam_race;
mod lights;
mod machine;
mod particles;
mod picture;
mod plot;
mod report;
mod room;
mod scenes;
mod shadows;
mod skinned;
mod table;
mod textures;
mod timedemo;
mod timing;
mod turntable;

pub use machine::{build_name, cpu_name};
pub use picture::checksum;
#[cfg(feature = "internals")]
pub use picture::psnr;
pub use plot::plot;
#[cfg(feature = "internals")]
pub use report::Series;
pub use report::{Baseline, Measurement, Report};
pub use scenes::{Benchmark, DEFAULT_BALLS, SceneName};
pub use table::{csv, table};
pub use timedemo::Timedemo;
pub use timing::{Contender, Offscreen, Plan, Screen, Subject, race};
pub use turntable::Turntable;
