//! `carom sim`: plays with no window.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::Vec3;
use serde::Serialize;

use crate::arena::{Bot, Command, Event, Game, Outcome};
use crate::physics::Pose;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Play only this level: 1 to 6, or a level file [default: the whole classic game]
    #[arg(long, value_name = "L")]
    level: Option<PathBuf>,

    /// Start here instead of at the level's start
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    at: Option<Vec3>,

    /// Look this way, in radians; 0 is along +z and more is to the right
    #[arg(long, value_name = "R", value_parser = parse_finite, allow_hyphen_values = true)]
    yaw: Option<f32>,

    /// Look this far up, in radians
    #[arg(long, value_name = "R", value_parser = parse_finite, allow_hyphen_values = true)]
    pitch: Option<f32>,

    /// Hold fire from tick A to tick B; the first tick is 1, and each lasts 0.003 s
    #[arg(long, value_name = "A-B", value_delimiter = ',', value_parser = parse_ticks)]
    fire: Vec<RangeInclusive<u32>>,

    /// Let the bot play
    #[arg(long, conflicts_with = "fire")]
    bot: bool,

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
    let campaign = super::campaign(args.level.as_deref())?;
    let mut game = campaign.new_game();
    game.arena.player = args.pose(game.arena.player);
    game.arena.level.check_pose(game.arena.player).context("--at")?;

    let mut out = BufWriter::new(io::stdout().lock());
    let mut bot = Bot::default();
    let mut events = Vec::new();
    while game.outcome().is_none() && args.ticks.is_none_or(|last| game.ticks() < last) {
        campaign.advance(&mut game);
        let command = if args.bot { bot.command(&game.arena) } else { args.command(&game) };
        events.clear();
        game.arena.tick(command, &mut events);
        if args.trace {
            super::write_json(&mut out, &trace_line(&game, &events))?;
        }
    }
    super::write_json(&mut out, &summary(&game))?;
    Ok(out.flush()?)
}

impl Args {
    fn pose(&self, start: Pose) -> Pose {
        Pose { position: self.at.unwrap_or(start.position), ..start }
            .facing(self.yaw.unwrap_or(start.yaw), self.pitch.unwrap_or(start.pitch))
    }

    fn command(&self, game: &Game) -> Command {
        let tick = game.ticks() + 1;
        let fire = self.fire.iter().any(|ticks| ticks.contains(&tick));
        Command { fire, ..Command::looking(game.arena.player) }
    }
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

fn parse_finite(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("'{text}' is not a finite number"))
}

fn parse_point(text: &str) -> Result<Vec3, String> {
    match text.split(',').map(parse_finite).collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        _ => Err("give three numbers, such as 0,-1.3,4".into()),
    }
}

fn parse_ticks(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a first and a last tick, such as 100-300".into()),
    }
}
