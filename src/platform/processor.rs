//! How much of the processor a frame got, and how long it waited for it. Only Linux is asked.

use std::fs::File;
use std::time::Duration;

use crate::app::ProcessorUse;

/// The system's accounts of the main thread and of those that draw.
#[derive(Debug)]
pub struct ProcessorClocks {
    /// The `schedstat` file of each, the main thread's first, and its wait at the frame's start.
    threads: Vec<(File, Duration)>,
    /// At the end of the frame before. The system adds another thread's time late, so none of it
    /// may fall between two frames.
    used: Option<Duration>,
}

impl ProcessorClocks {
    pub fn new() -> Self {
        let open = || Some((File::open("/proc/thread-self/schedstat").ok()?, Duration::ZERO));
        let threads: Option<_> = [open()].into_iter().chain(rayon::broadcast(|_| open())).collect();
        Self { threads: threads.unwrap_or_default(), used: processor_time() }
    }

    pub fn start_frame(&mut self) {
        for (file, before) in &mut self.threads {
            *before = time_queued(file).unwrap_or_default();
        }
    }

    pub fn end_frame(&mut self) -> Option<ProcessorUse> {
        let before = std::mem::replace(&mut self.used, processor_time())?;
        let mut waits = (self.threads.iter())
            .map(|(file, before)| time_queued(file).unwrap_or_default().saturating_sub(*before));
        // A frame is not over until its slowest thread is.
        let queued = waits.next().unwrap_or_default() + waits.max().unwrap_or_default();
        let threads = rayon::current_num_threads() as u32;
        Some(ProcessorUse { used: self.used?.saturating_sub(before), queued, threads })
    }
}

/// For how long a thread has been ready to run and had no core.
#[cfg(target_os = "linux")]
fn time_queued(schedstat: &File) -> Option<Duration> {
    let mut bytes = [0; 80];
    let length = std::os::unix::fs::FileExt::read_at(schedstat, &mut bytes, 0).ok()?;
    let nanoseconds = str::from_utf8(&bytes[..length]).ok()?.split(' ').nth(1)?;
    nanoseconds.parse().ok().map(Duration::from_nanos)
}

#[cfg(not(target_os = "linux"))]
fn time_queued(_: &File) -> Option<Duration> {
    None
}

/// The processor time that all the threads of this process have used.
#[cfg(target_os = "linux")]
pub fn processor_time() -> Option<Duration> {
    // SAFETY: zeroes are a valid `timespec`, and the call writes only to that.
    let time = unsafe {
        let mut time = std::mem::zeroed();
        (libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) == 0).then_some(time)?
    };
    Some(Duration::new(time.tv_sec.try_into().ok()?, time.tv_nsec.try_into().ok()?))
}

#[cfg(not(target_os = "linux"))]
pub fn processor_time() -> Option<Duration> {
    None
}
