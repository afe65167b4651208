//! `carom sim`: plays with no window.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::race::RaceRun;
use super::script::{Run, Script};
use super::summary::Summary;
use super::{trace, write_json};
use crate::replay::{RaceReplay, Recorder};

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
    let mut printer = Printer { args, out: BufWriter::new(io::stdout().lock()), printed: Ok(()) };
    let summary = match args.script.start_race()? {
        Some(run) => fly(args, run, &mut printer)?,
        None => play(args, args.script.start()?, &mut printer)?,
    };
    printer.printed?;
    write_json(&mut printer.out, &summary)?;
    Ok(printer.out.flush()?)
}

fn play(args: &Args, mut run: Run, printer: &mut Printer) -> Result<Summary> {
    let mut recording = (args.record.as_ref())
        .map(|path| (path, Recorder::new(&run.game, run.campaign.looks(&run.game))));
    while let Some(command) = run.tick(printer.last_tick()) {
        if let Some((_, recorder)) = &mut recording {
            recorder.record(command, &run.game, run.campaign.looks(&run.game));
        }
        printer.trace(|| trace::of_game(&run.game, &run.events));
    }
    recording.map_or(Ok(()), |(path, recorder)| recorder.replay().save(path))?;
    Ok(Summary::of(&run.game))
}

fn fly(args: &Args, mut run: RaceRun, printer: &mut Printer) -> Result<Summary> {
    let mut recording = args.record.as_ref().map(|path| (path, RaceReplay::new(&run.race)));
    while let Some(commands) = run.tick(printer.last_tick()) {
        if let Some((_, replay)) = &mut recording {
            replay.record(commands, &run.race);
        }
        printer.trace(|| trace::of_race(&run.race));
    }
    recording.map_or(Ok(()), |(path, replay)| replay.save(path))?;
    Ok(Summary::of_race(&run.race))
}

/// Standard output, whose reader may leave at any time.
struct Printer<'a> {
    args: &'a Args,
    out: BufWriter<StdoutLock<'static>>,
    printed: Result<()>,
}

impl Printer<'_> {
    /// Play stops once the reader has left, unless there is a recording to finish.
    fn last_tick(&self) -> u32 {
        let is_wanted = self.printed.is_ok() || self.args.record.is_some();
        if is_wanted { self.args.ticks.unwrap_or(u32::MAX) } else { 0 }
    }

    fn trace<T: Serialize>(&mut self, line: impl FnOnce() -> T) {
        if self.args.trace && self.printed.is_ok() {
            self.printed = write_json(&mut self.out, &line());
        }
    }
}
