//! Benchmark scenes, their timing and its reports.

mod atrium;
mod baseline;
mod beam_race;
mod calibration;
mod contention;
mod fingerprint;
mod layout;
mod lights;
mod machine;
mod measurement;
mod particles;
mod picture;
mod plot;
mod report;
mod room;
mod scenes;
mod score;
mod series;
mod shadows;
mod skinned;
mod statistics;
mod table;
mod textures;
mod timedemo;
mod timing;
mod turntable;
mod verdict;

pub use baseline::{compare, gate, seems_slower};
pub use fingerprint::fingerprint;
pub use machine::logical_cores;
pub use measurement::{Measurement, Origin};
pub use picture::checksum;
#[cfg(feature = "internals")]
pub use picture::psnr;
pub use plot::{PLOT_START, plot};
pub use report::Report;
pub use scenes::{Benchmark, DEFAULT_BALLS, SceneName};
pub use score::{SUITE, Suite};
pub use series::Series;
pub use table::{csv, side_by_side, table};
pub use timedemo::Timedemo;
pub use timing::{Plan, Run, Screen, Subject, TimedRenderer, time_interleaved};
pub use turntable::Turntable;
#[cfg(feature = "internals")]
pub use {
    contention::{Usage, machine_ticks},
    machine::cpu_name,
    score::Points,
    statistics::{StandardError, median, student_t},
    verdict::{Clock, Verdict},
};
