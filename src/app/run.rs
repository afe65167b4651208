//! A game in a player's hands, with its recording.

use crate::arena::{Command, Event, Game};
use crate::content::{Campaign, Looks};
use crate::replay::{Recorder, Replay};

#[derive(Debug)]
pub(super) struct Run {
    pub campaign: Campaign,
    pub game: Game,
    recorder: Recorder,
}

impl Run {
    pub fn new(campaign: Campaign) -> Self {
        Self::resume(campaign.new_game(), None, campaign)
    }

    pub fn resume(game: Game, replay: Option<Replay>, campaign: Campaign) -> Self {
        let recorder = Recorder::resume(replay, &game, campaign.looks(&game));
        Self { campaign, game, recorder }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.campaign.clone());
    }

    pub fn looks(&self) -> &Looks {
        self.campaign.looks(&self.game)
    }

    pub fn replay(&self) -> &Replay {
        self.recorder.replay()
    }

    /// Whether it has begun and not ended.
    pub fn is_under_way(&self) -> bool {
        self.game.ticks() > 0 && self.game.outcome().is_none()
    }

    pub fn tick(&mut self, command: Command, events: &mut Vec<Event>) {
        self.game.arena.tick(command, events);
        self.recorder.record(command, &self.game, self.campaign.looks(&self.game));
    }

    /// Goes to the next level if this one is won, and says whether it did.
    pub fn advance(&mut self) -> bool {
        self.campaign.advance(&mut self.game)
    }
}
