//! A game in a player's hands, with its recording.

use std::path::PathBuf;

use super::bookmarks::{Place, Series};
use super::file_watch::Watch;
use crate::arena::{Command, Event, Game};
use crate::levels::{LevelSequence, Looks, Pack};
use crate::physics::Pose;
use crate::replay::{Recorder, Replay};

#[derive(Debug)]
pub(super) struct Run {
    pub campaign: LevelSequence,
    pub game: Game,
    pub mode: Mode,
    /// Of levels that come from the player's own files.
    pub watch: Option<Watch>,
    has_jumped_in: bool,
    recorder: Recorder,
}

/// What a game is part of.
#[derive(Clone, Debug)]
pub(super) enum Mode {
    /// Nothing: the classic game, a practice, or what `--level` named.
    Plain,
    /// `path` is `None` for the campaign.
    Level {
        pack: Pack,
        index: usize,
        path: Option<PathBuf>,
    },
    Endless {
        seed: u64,
        cleared: u32,
    },
}

impl Mode {
    /// Where a win leads.
    pub fn next(&self) -> Option<Self> {
        let mut next = self.clone();
        match &mut next {
            Self::Level { pack, index, .. } if *index + 1 < pack.levels.len() => *index += 1,
            Self::Endless { cleared, .. } => *cleared += 1,
            _ => return None,
        }
        Some(next)
    }

    pub fn series(&self) -> Option<Series> {
        self.place().map(|place| match place {
            Place::Campaign { .. } => Series::Campaign,
            Place::Endless { .. } => Series::Endless,
            Place::Yours { .. } => Series::Yours,
        })
    }

    pub fn place(&self) -> Option<Place> {
        match *self {
            Self::Level { ref pack, index, path: None } => {
                Some(Place::Campaign { level: pack.id(index) })
            }
            Self::Endless { seed, cleared } => Some(Place::Endless { seed, cleared }),
            Self::Level { ref pack, index, path: Some(ref path) } => Some(Place::Yours {
                file: path.file_name()?.to_str()?.into(),
                level: pack.id(index),
            }),
            Self::Plain => None,
        }
    }
}

impl Run {
    pub fn new(campaign: LevelSequence) -> Self {
        Self::resume(campaign.new_game(), None, campaign)
    }

    pub fn resume(game: Game, replay: Option<Replay>, campaign: LevelSequence) -> Self {
        let recorder = Recorder::resume(replay, &game, campaign.looks(&game));
        Self { campaign, game, mode: Mode::Plain, watch: None, has_jumped_in: false, recorder }
    }

    pub fn with_mode(self, mode: Mode) -> Self {
        let watch = match &mode {
            Mode::Level { pack, path: Some(path), .. } => Some(Watch::new(path.clone(), pack)),
            _ => None,
        };
        Self { mode, watch, ..self }
    }

    pub fn restart(&mut self) {
        self.has_jumped_in = false;
        self.begin_at(self.campaign.new_game());
    }

    /// Starts the present level afresh as `campaign` has it. A player who is in the midst of it
    /// stays, looking as `view` does, if there is room. Returns whether they do.
    pub fn swap_levels(&mut self, campaign: LevelSequence, view: Pose) -> bool {
        let (old, stages) = (&self.game, campaign.levels());
        let index = old.level_index().min(stages.len() - 1);
        let mut game = Game::new(stages[index].level.clone(), stages.len());
        game.results = old.results[..index].into();
        let has_moved = old.arena.ticks > 0 || self.has_jumped_in;
        let pose = Pose { position: old.arena.player.position, ..view };
        self.has_jumped_in =
            has_moved && old.outcome().is_none() && game.arena.place_player(pose).is_ok();
        self.campaign = campaign;
        self.begin_at(game);
        self.has_jumped_in
    }

    /// Whether the player began away from the start, so that their time is no record.
    pub fn has_jumped_in(&self) -> bool {
        self.has_jumped_in
    }

    /// Why the level's files, as they are now, cannot be played.
    pub fn mistake(&self) -> Option<&str> {
        self.watch.as_ref()?.error.as_deref()
    }

    pub fn looks(&self) -> &Looks {
        self.campaign.looks(&self.game)
    }

    pub fn replay(&self) -> &Replay {
        self.recorder.replay()
    }

    /// Whether it has begun and not ended.
    pub fn is_under_way(&self) -> bool {
        (self.game.ticks() > 0 || self.has_jumped_in) && self.game.outcome().is_none()
    }

    pub fn tick(&mut self, command: Command, events: &mut Vec<Event>) {
        self.game.arena.tick(command, events);
        self.recorder.record(command, &self.game, self.campaign.looks(&self.game));
    }

    /// Goes to the next level if this one is won, and says whether it did.
    pub fn advance(&mut self) -> bool {
        self.campaign.advance(&mut self.game)
    }

    fn begin_at(&mut self, game: Game) {
        self.recorder = Recorder::new(&game, self.campaign.looks(&game));
        self.game = game;
    }
}
