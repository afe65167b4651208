//! `carom sim`: plays with no window.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::script::Script;
use super::summary::Summary;
use super::{trace, write_json};
use crate::files::report;
use crate::replay::{RecordFile, Replay};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    script: Script,

    /// Stop after this many ticks [default: when the game ends]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,

    /// Print a line of JSON after every tick
    #[arg(long)]
    trace: bool,

    /// Write a replay of the game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut run = args.script.start()?;
    args.record.iter().try_for_each(|path| Replay::OUTPUT.check(path))?;
    let mut recording = args.record.as_ref().map(|path| (path, Replay::new(run.state())));
    let (mut out, mut printed) = (BufWriter::new(io::stdout().lock()), Ok(()));
    // Play stops once the reader has left, unless there is a recording to finish.
    while (printed.is_ok() || recording.is_some())
        && let Some(commands) = run.tick(args.ticks.unwrap_or(u32::MAX))
    {
        if recording.as_mut().is_some_and(|(_, replay)| replay.record(commands, run.state())) {
            report("warning", Replay::FULL);
        }
        if args.trace && printed.is_ok() {
            printed = write_json(&mut out, &trace::line(run.state()));
        }
    }
    if let Some((path, replay)) = recording {
        let notice = RecordFile::new(path.clone()).replace(&replay, run.state().outcome())?;
        notice.iter().for_each(|notice| report("warning", notice));
    }
    printed?;
    write_json(&mut out, &Summary::of(run.state()))?;
    Ok(out.flush()?)
}
