//! The frame log: a line of CSV for each frame that is drawn.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::processor::processor_time;
use crate::app::Showing;
use crate::files::report;
use crate::store::{self, Output};
use crate::view::FrameTimes;

/// Released: columns may only be added, at the end.
const HEADER: &str = "frame,game,screen,width,height,quality,scale,triangles,interval_ms,total_ms,\
    ticks_ms,scene_ms,geometry_ms,visibility_ms,shading_ms,hud_ms,present_ms,cpu_ms\n";

/// Keeps the time of a window's frames, and writes it down if it has a file.
#[derive(Debug)]
pub struct FrameLog {
    file: Option<(File, PathBuf)>,
    line: String,
    frames: u64,
    start: Instant,
    processor_start: Option<Duration>,
}

impl FrameLog {
    pub const OUTPUT: Output =
        Output { noun: "frame log", endings: &["csv"], signatures: &[b"frame,game,screen,"] };

    pub fn create(path: Option<&Path>) -> Result<Self> {
        let create = |path: &Path| {
            Self::OUTPUT.check(path)?;
            let file = store::create(path).and_then(|mut file| {
                file.write_all(HEADER.as_bytes())?;
                Ok(file)
            });
            file.map(|file| (file, path.into())).with_context(|| Self::OUTPUT.cannot_write(path))
        };
        let file = path.map(create).transpose()?;
        let (line, frames, processor_start) = Default::default();
        Ok(Self { file, line, frames, start: Instant::now(), processor_start })
    }

    /// Starts a frame, and returns the time since the one before did.
    pub(super) fn start_frame(&mut self) -> Duration {
        self.processor_start = self.file.as_ref().and_then(|_| processor_time());
        let interval = self.start.elapsed();
        self.start += interval;
        interval
    }

    /// The time since the frame started.
    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Each line is written at once, so that the file can be followed. A failure ends the log.
    pub(super) fn write(&mut self, showing: Showing, size: (usize, usize), times: FrameTimes) {
        let Some((file, path)) = &mut self.file else { return };
        let processor = self.processor_start.and_then(|start| processor_time()?.checked_sub(start));
        let Showing { game, screen, quality, percent } = showing;
        let quality = quality.name();
        let (line, frame, (width, height)) = (&mut self.line, self.frames, size);
        let triangles = times.raster.triangles;
        line.clear();
        write!(line, "{frame},{game},{screen},{width},{height},{quality},{percent},{triangles}")
            .ok();
        let measured = [times.interval, times.total()].into_iter().chain(times.stages());
        for time in measured.map(Some).chain([processor]) {
            line.push(',');
            time.map(|time| write!(line, "{:.3}", time.as_secs_f64() * 1000.0));
        }
        line.push('\n');
        self.frames += 1;
        if let Err(error) = file.write_all(line.as_bytes()) {
            report("warning", format_args!("{}: {error}", Self::OUTPUT.cannot_write(path)));
            self.file = None;
        }
    }
}
