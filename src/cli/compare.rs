//! `carom compare`: lays stored benchmarks side by side.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::write_json;
use crate::bench::{self, Report};
use crate::files;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The output of `carom bench --json` that is the baseline
    #[arg(value_name = "A.json")]
    baseline: PathBuf,

    /// The output that is held against it
    #[arg(value_name = "B.json")]
    later: PathBuf,

    /// Exit with 1 if a result of B is slower by more than this and more than the noise, or if nothing matches
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true)]
    fail_slower: Option<f64>,

    /// Print B as JSON, with the keys that `bench --baseline` adds
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let read =
        |path: &Path| Report::read(path).with_context(|| format!("cannot use {}", path.display()));
    let (baseline, mut report) = (read(&args.baseline)?, read(&args.later)?);
    let warnings = bench::compare(&mut report, &baseline);
    let mut out = io::stdout().lock();
    let printed = if args.json {
        write_json(&mut out, &report)
    } else {
        let [a, b] = [&args.baseline, &args.later].map(|path| path.display().to_string());
        let text = bench::side_by_side([&a, &b], &baseline, &report);
        out.write_all(text.as_bytes()).map_err(Into::into)
    };
    conclude(&report, warnings, args.fail_slower).and(printed)
}

/// Prints the `warnings` of a comparison, and applies `--fail-slower`. Its failure must count for
/// more than one of printing, since a closed pipe is taken for success.
pub fn conclude(report: &Report, warnings: Vec<String>, fail_slower: Option<f64>) -> Result<()> {
    let warn = |warning| files::report("warning", warning);
    warnings.into_iter().for_each(warn);
    if let Some(percent) = fail_slower {
        bench::gate(report, percent)?.into_iter().for_each(warn);
    }
    Ok(())
}

pub fn percent(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%').unwrap_or(text).trim().parse().ok();
    (number.filter(|number: &f64| number.is_finite() && *number >= 0.0))
        .ok_or_else(|| "give a percentage of 0 or more, such as 10".into())
}
