//! What a level maker's flight asks of the game that it stops.

use anyhow::Result;

use super::{ArenaSession, Kind};
use crate::app::session::OwnLevel;
use crate::arena::Game;
use crate::physics::Pose;
use crate::replay::Replay;

impl ArenaSession {
    pub(super) fn level_in_file(&self) -> Option<OwnLevel<'_>> {
        let (pack, index) = self.source.as_ref().filter(|(pack, _)| pack.path.is_some())?;
        let index =
            if matches!(self.kind, Kind::Series(_)) { *index } else { self.game.level_index() };
        Some(OwnLevel { pack, index, revision: self.editing.revision })
    }

    /// See [`Session::jump_in`](crate::app::session::Session::jump_in).
    pub(super) fn jump_to(&mut self, pose: Option<Pose>) -> Result<()> {
        if let Some(pose) = pose {
            let level = &self.levels.levels()[self.game.level_index()];
            let mut game = Game::new(level.level.clone(), self.game.level_count);
            game.results.clone_from(&self.game.results);
            game.arena.place_player(pose)?;
            (self.replay, self.game) = (Replay::resume(None, &game, &level.looks), game);
            self.attack = self.attack.again();
        }
        if pose.is_some() || self.is_under_way() {
            (self.editing.has_jumped_in, self.editing.is_trial) = (true, true);
            self.full_run = None;
        }
        Ok(())
    }
}
