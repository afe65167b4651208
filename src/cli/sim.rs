//! `carom sim`: plays with no window.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::script::Script;
use super::summary::Summary;
use crate::arena::{Arena, Event, Game};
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
struct TraceLine<'a> {
    tick: u32,
    player: Vec3,
    balls: Vec<(f32, f32, f32, f32, f32, f32, u8)>,
    hits: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<WorldLine<'a>>,
}

#[derive(Serialize)]
struct WorldLine<'a> {
    health: f32,
    weapon: Option<&'a str>,
    keys: &'a [String],
    bait: u32,
    switches_on: &'a [String],
    crates: Vec<Vec3>,
    creatures: Vec<Vec3>,
    drops: usize,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(run) = args.script.start_race()? {
        return run.simulate(args.ticks.unwrap_or(u32::MAX), args.trace, args.record.as_deref());
    }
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

fn trace_line<'a>(game: &'a Game, events: &[Event]) -> TraceLine<'a> {
    let classic = game.arena.balls.iter().map(|it| (it.position, it.velocity, it.resting));
    let rounds = game.arena.world.iter().flat_map(|world| &world.rounds);
    let rounds = rounds.map(|it| (it.position, it.velocity, it.resting.is_some()));
    let balls = classic
        .chain(rounds)
        .map(|(at, speed, rests)| (at.x, at.y, at.z, speed.x, speed.y, speed.z, u8::from(rests)));
    let hits = events.iter().filter_map(|event| match event {
        Event::Hit { target, .. } => Some(target + 1),
        _ => None,
    });
    let (player, world) = (game.arena.player.position, world_line(&game.arena));
    TraceLine { tick: game.ticks(), player, balls: balls.collect(), hits: hits.collect(), world }
}

fn world_line(arena: &Arena) -> Option<WorldLine<'_>> {
    let (plan, state, _) = arena.world_parts()?;
    Some(WorldLine {
        health: state.health,
        weapon: state.inventory.weapon.map(|weapon| plan.weapons[weapon].name.as_str()),
        keys: &state.inventory.keys,
        bait: state.inventory.bait,
        switches_on: &state.switches_on,
        crates: state.crates.iter().map(|block| block.position).collect(),
        creatures: state.creatures.iter().map(|creature| creature.walker.feet).collect(),
        drops: state.fluid.drops.len(),
    })
}
