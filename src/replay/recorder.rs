//! Writes down a game as it is played.

use super::tape::{MAX_TICKS, Tape};
use super::{Header, Replay, to_words};
use crate::arena::{Command, Game};
use crate::levels::Looks;

#[derive(Clone, Debug)]
pub struct Recorder(Replay);

impl Recorder {
    /// Records `game` from where it stands. `looks` are those of its present level.
    pub fn new(game: &Game, looks: &Looks) -> Self {
        let header = Header {
            start: game.clone(),
            later_levels: Vec::new(),
            looks: vec![looks.clone()],
            score: game.score(),
            state_hash: game.state_hash(),
        };
        Self::adding_to(Replay { header, tape: Tape::default() })
    }

    /// Goes on with `earlier` if it leads up to `game`, and otherwise starts where `game` stands.
    pub fn resume(earlier: Option<Replay>, game: &Game, looks: &Looks) -> Self {
        let leads_here = |replay: &Replay| {
            let end = replay.header.start.ticks().checked_add(replay.ticks());
            // A game is saved between levels too, with a hash that no tick has had.
            let same_state = game.arena.ticks == 0 || replay.header.state_hash == game.state_hash();
            end == Some(game.ticks()) && replay.score() == game.score() && same_state
        };
        earlier.filter(leads_here).map_or_else(|| Self::new(game, looks), Self::adding_to)
    }

    fn adding_to(mut replay: Replay) -> Self {
        replay.tape.reserve();
        Self(replay)
    }

    /// To be called after each tick, and before `game` advances to another level. A recording that
    /// is as long as one can be stays as it is.
    pub fn record(&mut self, command: Command, game: &Game, looks: &Looks) {
        let Replay { header, tape } = &mut self.0;
        if tape.len() == MAX_TICKS {
            return;
        }
        if game.level_index() > header.start.level_index() + header.later_levels.len() {
            header.later_levels.push(game.arena.level.clone());
            header.looks.push(looks.clone());
        }
        header.score = game.score();
        header.state_hash = game.state_hash();
        tape.push(to_words(command), header.state_hash);
    }

    /// All that has been recorded so far.
    pub fn replay(&self) -> &Replay {
        &self.0
    }
}
