//! Benchmark scenes, their timing and its reports.

mod atrium;
mod beam_race;
mod lights;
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

pub use picture::checksum;
#[cfg(feature = "internals")]
pub use picture::psnr;
pub use plot::plot;
pub use report::{Baseline, Measurement, Report};
#[cfg(feature = "internals")]
pub use report::{Series, cpu_name};
pub use scenes::{Benchmark, DEFAULT_BALLS, SceneName};
pub use table::{csv, table};
pub use timedemo::Timedemo;
pub use timing::{Plan, Screen, Subject, TimedRenderer, time_interleaved};
pub use turntable::Turntable;
