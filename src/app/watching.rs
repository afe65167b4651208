//! Opening a replay of either game, and working its controls.

use std::thread;

use anyhow::anyhow;

use super::keeping::{Keeping, Kept};
use super::{App, Screen};
use crate::levels::LevelSequence;
use crate::replay::{Knob, Player, RacePlayer, RaceReplay, Replay, Transport};

impl App {
    /// Shows `replay` and nothing else.
    pub fn watching(replay: Replay) -> Self {
        let player = Some(Player::new(replay));
        Self { player, screen: Screen::Watching, ..Self::new(LevelSequence::classic()) }
    }

    /// Shows `replay` and nothing else.
    pub fn watching_race(replay: RaceReplay) -> Self {
        let mut app = Self::new(LevelSequence::classic());
        (app.screen, app.paddock.player) = (Screen::Watching, Some(RacePlayer::new(replay)));
        app
    }

    /// The replay that is being watched.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// The controls of the replay that is being watched, be it of either game.
    pub(super) fn transport(&self) -> Option<&dyn Transport> {
        let race = self.paddock.player.as_ref().map(|it| it as &dyn Transport);
        race.or(self.player.as_ref().map(|it| it as &dyn Transport))
    }

    pub(super) fn turn_knob(&mut self, knob: Knob) {
        self.player.iter_mut().for_each(|player| player.turn(knob));
        self.paddock.player.iter_mut().for_each(|player| player.turn(knob));
    }

    pub(super) fn watch_last_race(&mut self) {
        let stored = || Some(RaceReplay::load(&self.keeping.as_ref()?.files.race_replay));
        match self.paddock.last.clone().map(Ok).or_else(stored) {
            Some(Ok(replay)) => {
                self.paddock.player = Some(RacePlayer::new(replay));
                self.paddock.view.showroom = None;
                self.open(Screen::Watching);
            }
            Some(Err(error)) => self.notify(format!("{error:#}")),
            None => {}
        }
    }

    pub(super) fn watch(&mut self, kept: Kept) {
        let Some(keeping) = &mut self.keeping else { return };
        if let Some(replay) = keeping.fresh_replays[kept as usize].clone() {
            keeping.loading = None;
            return self.open_replay(replay);
        }
        let path = keeping.replay_path(kept).clone();
        match thread::Builder::new().name("replay".into()).spawn(move || Replay::load(&path)) {
            Ok(thread) => keeping.loading = Some(thread),
            Err(error) => self.notify(format!("cannot read the replay: {error}")),
        }
    }

    pub(super) fn watch_once_loaded(&mut self) {
        let Some(Keeping { loading, .. }) = &mut self.keeping else { return };
        // A player who has left the page no longer wants it.
        loading.take_if(|_| self.screen != Screen::Scores);
        let Some(thread) = loading.take_if(|thread| thread.is_finished()) else { return };
        match thread.join().unwrap_or_else(|_| Err(anyhow!("cannot read the replay"))) {
            Ok(replay) => self.open_replay(replay),
            Err(error) => self.notify(format!("{error:#}")),
        }
    }

    fn open_replay(&mut self, replay: Replay) {
        self.player = Some(Player::new(replay));
        self.open(Screen::Watching);
    }
}
