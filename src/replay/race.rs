//! Recordings of races. They hold every racer's commands, so retuning the bots breaks none.

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::tape::{MAX_TICKS, Tape};
use super::{AnyReplay, COMMAND_WORDS, Header, Kind, Log, Playback, Recording};
use crate::race::{Command, Event, MAX_RACERS, Plan, Race};

pub type RaceReplay = Recording<RaceHeader>;
pub type RacePlayer = Playback<RaceHeader>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaceHeader {
    pub(super) plan: Plan,
    /// After the last tick.
    state_hash: u64,
}

impl RaceReplay {
    /// An empty recording of `race`, which is on the grid.
    pub fn new(race: &Race) -> Self {
        let header = RaceHeader { plan: Plan::clone(&race.plan), state_hash: race.state_hash() };
        let mut tape = Tape::default();
        tape.reserve();
        Self { header, tape }
    }

    pub fn plan(&self) -> &Plan {
        &self.header.plan
    }

    /// To be called after each tick.
    pub fn record(&mut self, commands: [Command; MAX_RACERS], race: &Race) {
        if self.tape.len() < MAX_TICKS {
            self.header.state_hash = race.state_hash();
            self.tape.push(commands.map(Command::to_word), self.header.state_hash);
        }
    }
}

impl Log for RaceHeader {
    type Game = Race;
    type Event = Event;

    fn start(&self) -> Race {
        Race::new(self.plan.clone().into())
    }

    fn first_tick(&self) -> u32 {
        0
    }

    fn tick(&self, race: &mut Race, words: [u32; COMMAND_WORDS], events: &mut Vec<Event>) -> u64 {
        race.tick(&words.map(Command::from_word), events);
        race.state_hash()
    }

    fn ends_at(&self, race: &Race) -> bool {
        race.state_hash() == self.state_hash
    }

    fn kind(&self) -> Kind<&Header, &Self> {
        Kind::Race(self)
    }

    fn pick(replay: AnyReplay) -> Result<RaceReplay> {
        let Kind::Race(replay) = replay else { bail!("it is not of a race") };
        Ok(replay)
    }
}
