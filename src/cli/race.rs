//! A race that is flown from the command line's options instead of by a person.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use clap::error::ErrorKind;
use glam::Vec3;
use serde::Serialize;

use super::script::Script;
use super::summary::Summary;
use crate::content::race::Venue;
use crate::race::{Bot, Command, Difficulty, Event, MAX_RACERS, PLAYER, Plan, Race, Rules};
use crate::replay::RaceReplay;

/// A script under way.
pub struct RaceRun<'a> {
    script: &'a Script,
    pub race: Race,
    /// What happened on the latest tick.
    pub events: Vec<Event>,
}

#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    player: Vec3,
    racers: Vec<RacerLine>,
    /// How many ships, turrets, power-ups and rounds there are.
    objects: usize,
}

#[derive(Serialize)]
struct RacerLine {
    progress: f32,
    beam: usize,
    speed: f32,
    roll: f32,
    health: f32,
}

impl Script {
    /// `None` unless `--level` names a race.
    pub fn start_race(&self) -> Result<Option<RaceRun<'_>>> {
        let refuse = |message: String| {
            Err(clap::Error::raw(ErrorKind::ValueValidation, message + "\n").into())
        };
        let Some(venue) = self.level.as_deref().map(Venue::named).transpose()?.flatten() else {
            let is_stray = self.ship.is_some() || self.difficulty.is_some();
            let stray = "--ship and --difficulty need --level race:SEED";
            return if is_stray { refuse(stray.into()) } else { Ok(None) };
        };
        if self.places_a_walker() {
            return refuse("--at, --yaw, --pitch, --jump and --crouch are not for a race".into());
        }
        let rules = Rules::standard();
        let names: Vec<_> = rules.ships.iter().map(|ship| ship.name.to_lowercase()).collect();
        let wanted = self.ship.as_ref().unwrap_or(&names[0]).to_lowercase();
        let Some(ship) = names.iter().position(|name| *name == wanted) else {
            return refuse(format!("there is no ship '{wanted}'; try {}", names.join(", ")));
        };
        let race = Race::new(Plan::new(rules, venue.0, ship).into());
        Ok(Some(RaceRun { script: self, race, events: Vec::new() }))
    }
}

impl RaceRun<'_> {
    /// Plays a tick, unless the race has ended or reached `last_tick`, and returns its commands.
    pub fn tick(&mut self, last_tick: u32) -> Option<[Command; MAX_RACERS]> {
        let Self { script, race, events } = self;
        if race.is_over() || race.state.ticks >= last_tick {
            return None;
        }
        let mut commands = Bot::from(script.difficulty.unwrap_or_default()).commands(race);
        commands[PLAYER] = if script.bot {
            Bot::from(Difficulty::Hard).command(race, PLAYER)
        } else {
            let [fire, forward, ..] = script.held_on(race.state.ticks + 1);
            Command { fire, throttle: Command::level(forward.into()), ..Command::default() }
        };
        events.clear();
        race.tick(&commands, events);
        Some(commands)
    }

    /// Does the work of `carom sim`.
    pub fn simulate(mut self, last_tick: u32, trace: bool, record: Option<&Path>) -> Result<()> {
        let mut recording = record.map(|path| (path, RaceReplay::new(&self.race)));
        let mut out = BufWriter::new(io::stdout().lock());
        let mut printed = Ok(());
        // The recording is finished even if the reader of the trace has left.
        while printed.is_ok() || recording.is_some() {
            let Some(commands) = self.tick(last_tick) else { break };
            recording.iter_mut().for_each(|it| it.1.record(commands, &self.race));
            if trace && printed.is_ok() {
                printed = super::write_json(&mut out, &trace_line(&self.race));
            }
        }
        recording.iter().try_for_each(|(path, replay)| replay.save(path))?;
        printed?;
        super::write_json(&mut out, &Summary::of_race(&self.race))?;
        Ok(out.flush()?)
    }
}

fn trace_line(race: &Race) -> TraceLine {
    let racer = |racer: usize| {
        let body = &race.state.bodies[racer];
        let (beam, speed, roll, health) = (body.beam, body.speed, body.place.roll, body.health);
        RacerLine { progress: race.progress(racer), beam, speed, roll, health }
    };
    TraceLine {
        tick: race.state.ticks,
        player: race.position(PLAYER),
        racers: (0..race.state.racers.len()).map(racer).collect(),
        objects: race.objects(),
    }
}
