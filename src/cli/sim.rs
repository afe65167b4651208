//! `carom sim`: plays with no window.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::script::Script;
use super::summary::Summary;
use crate::arena::{Event, Game};
use crate::replay::Recorder;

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

#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    player: Vec3,
    balls: Vec<(f32, f32, f32, f32, f32, f32, u8)>,
    hits: Vec<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut run = args.script.start()?;
    let mut recording = (args.record.as_ref())
        .map(|path| (path, Recorder::new(&run.game, run.campaign.looks(&run.game))));
    let mut out = BufWriter::new(io::stdout().lock());
    let mut printed = Ok(());
    // The recording is finished even if the reader of the trace has left.
    while printed.is_ok() || recording.is_some() {
        let Some(command) = run.tick(args.ticks.unwrap_or(u32::MAX)) else { break };
        if let Some((_, recorder)) = &mut recording {
            recorder.record(command, &run.game, run.campaign.looks(&run.game));
        }
        if args.trace && printed.is_ok() {
            printed = super::write_json(&mut out, &trace_line(&run.game, &run.events));
        }
    }
    if let Some((path, recorder)) = recording {
        recorder.replay().save(path)?;
    }
    printed?;
    super::write_json(&mut out, &Summary::of(&run.game))?;
    Ok(out.flush()?)
}

fn trace_line(game: &Game, events: &[Event]) -> TraceLine {
    let balls = game.arena.balls.iter().map(|ball| {
        let (at, speed) = (ball.position, ball.velocity);
        (at.x, at.y, at.z, speed.x, speed.y, speed.z, u8::from(ball.resting))
    });
    let hits = events.iter().filter_map(|event| match event {
        Event::Hit { target, .. } => Some(target + 1),
        _ => None,
    });
    let player = game.arena.player.position;
    TraceLine { tick: game.ticks(), player, balls: balls.collect(), hits: hits.collect() }
}
