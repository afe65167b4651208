//! One run of the fuzzer, which goes on past a panic.

use std::fs;
use std::io;
use std::panic::{self, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{Mutator, Target, Trial};

/// One input in so many is tried thoroughly. Its own bytes choose, so that a finding repeats.
const THOROUGH_ONE_IN: u32 = 16;

/// Where the latest panic was, on any thread, and what it said.
static LATEST_PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

pub struct Hunt {
    pub mutator: Mutator,
    target: &'static Target,
    scratch: PathBuf,
    findings: PathBuf,
}

impl Hunt {
    /// Takes over the process, and puts the seeds in `folder/corpus`.
    pub fn start(target: &'static Target, folder: &Path) -> io::Result<Self> {
        // Handing each job to another thread would take longer than most jobs do.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        pool.build_global().map_err(io::Error::other)?;
        let [corpus, findings, scratch] =
            ["corpus", "findings", "scratch"].map(|name| folder.join(name));
        [&corpus, &findings, &scratch].into_iter().try_for_each(fs::create_dir_all)?;
        let seeds = (target.seeds)();
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed)?;
        }
        panic::set_hook(Box::new(note));
        Ok(Self { mutator: Mutator::new(seeds), target, scratch, findings })
    }

    /// Keeps the first input that panics at each line of the source.
    pub fn try_input(&self, input: &[u8]) {
        let is_thorough = crc32fast::hash(input).is_multiple_of(THOROUGH_ONE_IN);
        let trial = Trial { folder: &self.scratch, is_thorough };
        let run = || (self.target.run)(input, trial).map_err(|error| format!("{error:#}"));
        panic::catch_unwind(run).ok();
        let Some((place, message)) = LATEST_PANIC.lock().unwrap().take() else { return };
        let path = self.findings.join(place);
        if !path.exists() {
            eprintln!("{}: {message}", path.display());
            fs::write(path, input).unwrap();
        }
    }
}

fn note(panic: &PanicHookInfo) {
    let place = panic.location().map(|it| format!("panic-{}-{}", it.file(), it.line()));
    let place = place.unwrap_or_default().replace(['/', '\\'], "-");
    LATEST_PANIC.lock().unwrap().get_or_insert((place, panic.to_string()));
}
