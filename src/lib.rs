//! Carom: a first-person ball-shooting game on a fast CPU rasterizer.

pub mod raster;

/// Runs the `carom` command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
