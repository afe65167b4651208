//! A replay, and how a game is written down as it is played.

use std::path::Path;

use anyhow::Result;

use super::header::Header;
use super::state::GameState;
use super::tape::{MAX_TICKS, Tape};
use super::words::{WORDS, Words};
use crate::arena::{Game, Level, Score};
use crate::levels::{Looks, check_files};
use crate::race::Plan;

/// A recorded game. It needs nothing from outside, so retuning a level does not break it.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) header: Header,
    pub(super) tape: Tape<WORDS>,
}

impl Replay {
    /// What the player is told when [`Self::record`] returns `true`.
    pub const FULL: &str = "the recording ends here: a replay holds at most 100 minutes";

    /// An empty recording of a shooting game from where it stands, or of a race on its grid.
    pub fn new(state: GameState) -> Self {
        Self { header: Header::starting_at(state), tape: Tape::default() }.reserved()
    }

    /// Goes on with `earlier` if it leads up to `game`, and otherwise starts where `game` stands.
    pub fn resume(earlier: Option<Self>, game: &Game, looks: &Looks) -> Self {
        let leads_here = |replay: &Self| {
            let Header::Arena(header) = &replay.header else { return false };
            let end = header.start.ticks().checked_add(replay.ticks());
            // A game is saved between levels too, with a hash that no tick has had.
            let same_state = game.arena.ticks == 0 || header.state_hash == game.state_hash();
            replay.is_full()
                || (end == Some(game.ticks()) && header.score == game.score() && same_state)
        };
        let fresh = || Self::new(GameState::of_game(game, looks));
        earlier.filter(leads_here).map_or_else(fresh, Self::reserved)
    }

    /// With room to record without allocating.
    pub fn reserved(mut self) -> Self {
        self.tape.reserve();
        self
    }

    /// To be called after each tick, before the game advances to another level. Returns whether
    /// this tick has filled the recording, which then stays as it is.
    pub fn record(&mut self, commands: impl Into<Words>, state: GameState) -> bool {
        if self.is_full() {
            return false;
        }
        let state_hash = state.state_hash();
        self.header.extend_to(state, state_hash);
        self.tape.push(commands.into().0, state_hash);
        self.is_full()
    }

    pub fn ticks(&self) -> u32 {
        self.tape.len()
    }

    /// The score at the end of a shooting game.
    pub fn score(&self) -> Option<Score> {
        let Header::Arena(header) = &self.header else { return None };
        Some(header.score)
    }

    /// The course and the entrants of a race.
    pub fn plan(&self) -> Option<&Plan> {
        let Header::Race(header) = &self.header else { return None };
        Some(&header.plan)
    }

    /// The levels that a shooting game reached, in order.
    pub fn levels(&self) -> Vec<(&Level, &Looks)> {
        let Header::Arena(header) = &self.header else { return Vec::new() };
        let levels = [&header.start.arena.level].into_iter().chain(&header.later_levels);
        levels.zip(&header.looks).collect()
    }

    /// Whether it is of one level, and begins as that level does for anyone.
    pub fn is_of_a_whole_level(&self) -> bool {
        let Header::Arena(header) = &self.header else { return false };
        let mut fresh = Game::new(header.start.arena.level.clone(), 1);
        fresh.arena.rules = header.start.arena.rules;
        header.start.level_count == 1 && header.start.state_hash() == fresh.state_hash()
    }

    /// With `looks` in place of those that its first level had. They must be of the same level.
    pub fn with_looks(mut self, looks: &Looks) -> Self {
        if let Header::Arena(header) = &mut self.header {
            header.looks[0] = looks.clone();
        }
        self
    }

    /// Looks in `folders` for the packs of its levels. It plays without them too.
    pub fn find_files(&mut self, folders: &[&Path]) {
        if let Header::Arena(header) = &mut self.header {
            Looks::find_files(&mut header.looks, folders);
        }
    }

    /// Fails, and names them, if stand-ins would be shown for any of its levels' files.
    pub fn check_files(&self) -> Result<()> {
        let Header::Arena(header) = &self.header else { return Ok(()) };
        header.looks.iter().try_for_each(check_files)
    }

    /// The same, as a warning to someone who watches it.
    pub fn stand_in_notice(&self) -> Option<String> {
        self.check_files().err().map(|error| format!("the replay shows stand-ins: {error:#}"))
    }

    /// Whether checking or showing its levels has looked for `file`.
    pub fn has_sought(&self, file: &Path) -> bool {
        let Header::Arena(header) = &self.header else { return false };
        header.looks.iter().filter_map(|looks| looks.files()).any(|it| it.has_sought(file))
    }

    fn is_full(&self) -> bool {
        self.ticks() == MAX_TICKS
    }
}
