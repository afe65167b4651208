//! `carom sim`: plays with no window.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::script::Script;
use crate::arena::{Event, Game, Outcome};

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
}

#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    player: Vec3,
    balls: Vec<(f32, f32, f32, f32, f32, f32, u8)>,
    hits: Vec<usize>,
}

#[derive(Serialize)]
struct Summary {
    outcome: &'static str,
    ticks: u32,
    hits: u32,
    shots: u32,
    levels: u32,
    state_hash: String,
}

pub fn run(args: &Args) -> Result<()> {
    let mut run = args.script.start()?;
    let mut out = BufWriter::new(io::stdout().lock());
    while run.tick(args.ticks.unwrap_or(u32::MAX)) {
        if args.trace {
            super::write_json(&mut out, &trace_line(&run.game, &run.events))?;
        }
    }
    super::write_json(&mut out, &summary(&run.game))?;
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

fn summary(game: &Game) -> Summary {
    let score = game.score();
    Summary {
        outcome: match game.outcome() {
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost) => "lost",
            None => "unfinished",
        },
        ticks: game.ticks(),
        hits: score.hits,
        shots: score.shots,
        levels: score.levels,
        state_hash: format!("{:016x}", game.state_hash()),
    }
}
