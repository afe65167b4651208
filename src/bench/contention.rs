//! Whether the drawing threads had the processor to themselves. A steady rival slows every frame
//! alike, so it shows only in the system's clocks.
//!
//! Contention is the shortfall of their processor time against wall time. On Linux it counts only as
//! far as they waited for a core or time was stolen. Elsewhere a frame's serial part is taken off.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::ThreadPool;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// A result is contended if it lost more than this share of its time.
pub const CONTENDED: f64 = 0.1;
/// The system's clocks are too coarse to judge fewer seconds than this.
const SHORTEST: f64 = 0.05;
/// Nor does one stolen tick mean much among fewer than these.
const FEWEST_TICKS: f64 = 20.0;

/// Readings of the system's clocks, or how far they moved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Seconds that the drawing threads ran, in all.
    pub cpu: f64,
    /// Seconds that they were ready to run and had no core, if the system tells.
    pub queued: Option<f64>,
    /// The ticks that the whole machine wanted, and those of them that its hypervisor kept.
    pub wanted_ticks: f64,
    pub stolen_ticks: f64,
}

impl Usage {
    /// Adds what was used between two readings.
    pub fn add(&mut self, before: Self, after: Self) {
        let queued = after.queued.zip(before.queued).map(|(after, before)| after - before);
        self.queued = queued.map(|queued| queued + self.queued.unwrap_or(0.0));
        self.cpu += after.cpu - before.cpu;
        self.wanted_ticks += after.wanted_ticks - before.wanted_ticks;
        self.stolen_ticks += after.stolen_ticks - before.stolen_ticks;
    }

    /// The share of `cores` that was used over `wall` seconds.
    pub fn cpu_share(&self, wall: f64, cores: usize) -> f64 {
        (self.cpu / (wall * cores as f64)).clamp(0.0, 1.0)
    }

    pub fn stolen_share(&self) -> f64 {
        (self.stolen_ticks / self.wanted_ticks.max(FEWEST_TICKS)).clamp(0.0, 1.0)
    }

    /// The share of `wall` seconds on `cores` that went to others. `serial` is the share of a
    /// frame in which only one thread has work.
    pub fn contention(&self, wall: f64, cores: usize, serial: f64) -> f64 {
        if wall < SHORTEST {
            return 0.0;
        }
        let (unused, stolen) = (1.0 - self.cpu_share(wall, cores), self.stolen_share());
        // Threads also rest for want of work, and queue behind each other. Neither is contention.
        let lost = match self.queued {
            Some(queued) => unused.min(queued / (wall * cores as f64) + stolen),
            None => unused - serial * (1.0 - 1.0 / cores as f64),
        };
        lost.max(stolen).min(0.99)
    }
}

/// The clocks of a pool's threads.
#[derive(Debug)]
pub struct Clocks {
    /// Linux's `schedstat` file for each.
    threads: Option<Vec<PathBuf>>,
}

impl Clocks {
    pub fn of(pool: &ThreadPool) -> Self {
        let paths = pool.broadcast(|_| fs::canonicalize(OWN_SCHEDSTAT).ok());
        Self { threads: paths.into_iter().collect() }
    }

    /// To be called by the thread that hands the pool its work.
    pub fn read(&self) -> Usage {
        let (cpu, queued) = match self.scheduled() {
            Some([cpu, queued]) => (cpu, Some(queued)),
            None => (process_seconds().unwrap_or(0.0), None),
        };
        let stat = fs::read_to_string("/proc/stat").unwrap_or_default();
        let [wanted_ticks, stolen_ticks] = machine_ticks(&stat).unwrap_or_default();
        Usage { cpu, queued, wanted_ticks, stolen_ticks }
    }

    /// Seconds on a core, and in the queue for one.
    fn scheduled(&self) -> Option<[f64; 2]> {
        // A frame is not over until the caller has woken.
        let [_, queued] = schedstat(Path::new(OWN_SCHEDSTAT))?;
        let add = |[cpu, queued]: [f64; 2], path: &PathBuf| {
            schedstat(path).map(|thread| [cpu + thread[0], queued + thread[1]])
        };
        self.threads.as_ref()?.iter().try_fold([0.0, queued], add)
    }
}

const OWN_SCHEDSTAT: &str = "/proc/thread-self/schedstat";

fn schedstat(path: &Path) -> Option<[f64; 2]> {
    let text = fs::read_to_string(path).ok()?;
    let mut seconds = text.split(' ').map(|word| Some(word.parse::<f64>().ok()? / 1e9));
    // A kernel that does not keep count writes zeroes.
    Some([seconds.next()??, seconds.next()??]).filter(|_| text.trim() != "0 0 0")
}

/// The wanted and the stolen ticks in the text of `/proc/stat`.
pub fn machine_ticks(stat: &str) -> Option<[f64; 2]> {
    let words = stat.lines().next()?.split_whitespace().skip(1);
    let ticks: Vec<f64> = words.map_while(|word| word.parse().ok()).collect();
    let &[user, nice, system, _idle, _disk, hard, soft, stolen] = ticks.first_chunk()?;
    Some([user + nice + system + hard + soft + stolen, stolen])
}

fn process_seconds() -> Option<f64> {
    let (id, mut system) = (sysinfo::get_current_pid().ok()?, System::new());
    let wanted = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
    Some(system.process(id)?.accumulated_cpu_time() as f64 / 1000.0)
}
