//! A race that is flown from the command line's options instead of by a person.

use anyhow::{Result, ensure};

use super::parse::misuse;
use super::script::Script;
use crate::levels::Venue;
use crate::race::{Bot, Command, Difficulty, Event, MAX_RACERS, PLAYER, Plan, Race, Rules};

/// A script under way.
pub struct RaceRun<'a> {
    script: &'a Script,
    pub race: Race,
    /// What happened on the latest tick.
    pub events: Vec<Event>,
}

impl Script {
    /// `None` unless `--level` names a race.
    pub fn start_race(&self) -> Result<Option<RaceRun<'_>>> {
        let Some(venue) = self.level.as_deref().map(Venue::named).transpose()?.flatten() else {
            let is_stray = self.ship.is_some() || self.difficulty.is_some();
            ensure!(!is_stray, misuse("--ship and --difficulty need --level race:SEED"));
            return Ok(None);
        };
        if self.places_a_walker() {
            return Err(misuse("--at, --yaw, --pitch, --jump and --crouch are not for a race"));
        }
        let rules = Rules::standard();
        let names: Vec<_> = rules.ships.iter().map(|ship| ship.name.to_lowercase()).collect();
        let wanted = self.ship.as_ref().unwrap_or(&names[0]).to_lowercase();
        let Some(ship) = names.iter().position(|name| *name == wanted) else {
            return Err(misuse(format!("there is no ship '{wanted}'; try {}", names.join(", "))));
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
}
