//! Takes in a level anew whenever its author saves it, or any file that it names.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::file_watch::Watch;
use super::run::Mode;
use super::{App, Screen};
use crate::levels::{LevelSequence, Pack, Venue};

impl App {
    /// As [`Self::new`], for what `--level` names. A file or a pack is reloaded when it changes.
    pub fn of_level(name: &Path) -> Result<Self> {
        if let Some(venue) = Venue::named(name)? {
            return Ok(Self::racing(venue));
        }
        if let Some(stage) = LevelSequence::built_in(name)? {
            return Ok(Self::new(LevelSequence::single(stage)));
        }
        let pack = Pack::open(name)?;
        let mut app = Self::new(LevelSequence::of(&pack)?);
        app.run.watch = Some(Watch::new(name.into(), &pack));
        Ok(app)
    }

    /// Whether the player is away in an editor, and wants to see the level and not a panel.
    pub(super) fn is_previewing(&self) -> bool {
        let is_edited = self.run.watch.as_ref().is_some_and(|watch| watch.has_changed);
        is_edited
            && !self.devices.has_focus
            && matches!(self.screen, Screen::Briefing | Screen::Paused)
    }

    pub(super) fn reload_if_changed(&mut self, elapsed: Duration) {
        let Some(opened) = self.run.watch.as_mut().and_then(|it| it.poll(elapsed)) else { return };
        let error = opened.and_then(|pack| self.reload(pack)).err().map(|it| format!("{it:#}"));
        self.notices.unreported.extend(error.clone());
        self.run.watch.iter_mut().for_each(|watch| watch.error.clone_from(&error));
        self.easel.stale = true;
    }

    fn reload(&mut self, new: Pack) -> Result<()> {
        let campaign = match &mut self.run.mode {
            Mode::Level { pack, index, .. } => {
                let moved = new.index_of(&pack.id(*index)).unwrap_or(0);
                let stage = new.load(moved)?;
                (*pack, *index) = (new, moved);
                LevelSequence::single(stage)
            }
            _ => LevelSequence::of(&new)?,
        };
        let keeps_place = self.run.swap_levels(campaign, self.controls.view());
        self.notices.show(match keeps_place {
            true => "the level is reloaded",
            false => "the level is reloaded, and you are at its start",
        });
        self.feedback = Default::default();
        if self.screen == Screen::Over || self.trail.iter().any(|it| it.0 == Screen::Over) {
            self.show_game();
        } else if !keeps_place {
            self.controls.reset(self.run.game.arena.player);
        }
        Ok(())
    }
}
