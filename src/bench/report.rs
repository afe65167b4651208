//! All that a benchmark found, as it is stored. The field names are JSON keys that scripts depend on.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Measurement;
use super::machine::{Machine, cpu_name};
use super::score::{Points, SUITE, Score};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    #[serde(default)]
    pub cpu: String,
    #[serde(default)]
    pub build: String,
    pub compiler: Option<String>,
    pub commit: Option<String>,
    pub machine: Option<Machine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    pub results: Vec<Measurement>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Report {
    /// Of what was timed by this program, on this machine.
    pub fn new(mut results: Vec<Measurement>) -> Self {
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        let known = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        results.chunk_by_mut(|a, b| a.label() == b.label()).for_each(add_speedups);
        Self {
            version: VERSION,
            cpu: cpu_name(),
            build: format!("carom {} {profile} {ARCH}-{OS}", env!("CARGO_PKG_VERSION")),
            compiler: known(env!("CAROM_COMPILER")),
            commit: known(env!("CAROM_COMMIT")),
            machine: Some(Machine::this()),
            score: None,
            results,
        }
    }

    /// Its results must be those of the suite, on one thread and on `all`.
    pub fn with_score(self, all: usize) -> Self {
        let points = |threads| {
            let results = self.results.iter().filter(|result| result.threads == threads);
            Points::new(threads, &Vec::from_iter(results.map(|result| &result.runs_ms[..])))
        };
        let score = Score { version: SUITE.version, single: points(1), multi: points(all) };
        Self { score: Some(score), ..self }
    }

    /// Reads what `--json` wrote, in this release or an earlier one.
    pub fn read(path: &Path) -> Result<Self> {
        const FOREIGN: &str = "it is not the output of `carom bench --json`";
        let text = crate::store::read_text(path, 16)?.context("there is no such file")?;
        let header: Header = serde_json::from_str(&text).context(FOREIGN)?;
        ensure!(header.version <= VERSION, "a newer version of Carom wrote it");
        // Each takes far more memory than the `{}` that can stand for it.
        ensure!(text.matches('{').count() <= 50_000, "it has too many results");
        let report: Self = serde_json::from_str(&text).context(FOREIGN)?;
        for (number, result) in (1..).zip(&report.results) {
            check(result).with_context(|| format!("result {number}"))?;
        }
        Ok(report)
    }
}

/// `sweep` differs only in its threads.
fn add_speedups(sweep: &mut [Measurement]) {
    let fewest = sweep.iter().min_by_key(|it| it.threads).map(|it| (it.threads, it.median_ms));
    if let Some((threads, time)) = fewest
        && sweep.iter().any(|result| result.threads != threads)
    {
        sweep.iter_mut().for_each(|it| it.thread_speedup = Some(time / it.median_ms));
    }
}

fn check(result: &Measurement) -> Result<()> {
    let is_time = |ms: &f64| (1e-12..1e15).contains(ms);
    ensure!(result.median_ms > 0.0, "a median_ms is not above 0");
    let lists = [&result.runs_ms, &result.cpu_ms, &result.calibration_ms];
    ensure!(
        lists.into_iter().flatten().chain([&result.median_ms]).all(is_time),
        "no frame can take the time in its median_ms, runs_ms, cpu_ms or calibration_ms"
    );
    ensure!((0.0..1.0).contains(&result.contention), "its contention is not from 0 to below 1");
    Ok(())
}
