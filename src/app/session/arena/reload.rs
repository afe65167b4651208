//! Takes in a level anew whenever its author saves it, or any file that it names.

use std::time::Duration;

use anyhow::Result;

use super::{ArenaSession, Kind};
use crate::app::menu::Screen;
use crate::app::profile::SeriesPosition;
use crate::app::shell::Shell;
use crate::arena::Game;
use crate::levels::{LevelSequence, Pack, Watch};
use crate::physics::Pose;
use crate::replay::Replay;

#[derive(Debug, Default)]
pub(super) struct Editing {
    pub watch: Option<Watch>,
    /// How the latest reload went. A mistake stays on screen until the files are right again.
    pub latest: Option<Result<(), String>>,
    /// An edit has ended a game under way. That game's save stays, and what follows has none.
    pub is_trial: bool,
    /// The player began away from the start, so that their time is no record.
    pub has_jumped_in: bool,
    /// How many reloads have worked.
    pub revision: u32,
}

impl ArenaSession {
    pub(super) fn reload_if_changed(&mut self, elapsed: Duration, shell: &mut Shell) {
        let Some(opened) = self.editing.watch.as_mut().and_then(|it| it.poll(elapsed)) else {
            return;
        };
        let reloaded =
            opened.and_then(|pack| self.take_in(pack, shell)).map_err(|it| format!("{it:#}"));
        shell.notices.unreported.extend(reloaded.clone().err());
        (self.editing.latest, shell.draw.stale) = (Some(reloaded), true);
    }

    fn take_in(&mut self, pack: Pack, shell: &mut Shell) -> Result<()> {
        let mut index = 0;
        if let Kind::Series(position) = &mut self.kind {
            index = position.level().and_then(|id| pack.index_of(id)).unwrap_or(0);
            self.levels = LevelSequence::single(pack.load(index)?);
            *position = SeriesPosition::in_pack(&pack, index);
        } else {
            self.levels = LevelSequence::of(&pack)?;
        }
        self.source = Some((pack, index));
        self.editing.revision += 1;

        let (levels, was_over) = (self.levels.levels(), self.game.outcome().is_some());
        let plays_the_same = levels.len() == self.game.level_count
            && levels[self.game.level_index()].level == self.game.arena.level;
        let aim = if shell.is_playing() { shell.controls.view } else { self.game.arena.player };
        if (plays_the_same && self.is_under_way()) || self.restart_around(aim) {
            shell.notices.show("the level is reloaded");
        } else {
            shell.notices.show("the level is reloaded, and the player is at its start");
            shell.controls.reset();
            shell.controls.view = self.game.arena.player;
        }
        if self.editing.is_trial && matches!(self.kind, Kind::Series(_)) {
            shell.notices.show("your saved game is kept, and this try is not saved");
        }
        if was_over {
            shell.show(Screen::Briefing);
        }
        Ok(())
    }

    /// Starts the present level afresh. A player who is in the midst of it stays, looking as `aim`
    /// does, if there is room. Returns whether they do.
    fn restart_around(&mut self, aim: Pose) -> bool {
        let (old, levels) = (&self.game, self.levels.levels());
        let index = old.level_index().min(levels.len() - 1);
        let mut game = Game::new(levels[index].level.clone(), levels.len());
        game.results = old.results[..index].into();
        let has_moved = self.is_under_way() && (old.arena.ticks > 0 || self.editing.has_jumped_in);
        let pose = Pose { position: old.arena.player.position, ..aim };
        self.editing.is_trial |= self.is_under_way();
        self.editing.has_jumped_in = has_moved && game.arena.place_player(pose).is_ok();
        self.replay = Replay::resume(None, &game, &levels[index].looks);
        (self.full_run, self.game) = (self.full_run_with_try_spent(), game);
        self.attack = self.attack.again();
        self.editing.has_jumped_in
    }
}
