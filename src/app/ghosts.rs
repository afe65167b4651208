//! Choosing a run to race or to watch.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::ghost_entries::{author_entry, best_entry, file_entry};
use super::menu::{GhostEntry, GhostList};
use super::profile::Rival;
use super::session::{ArenaSession, RaceSession, Session};
use super::state::App;
use crate::arena::Level;
use crate::levels::{LevelSequence, LoadedLevel, Looks, Pack, Selection, Venue};
use crate::race::PLAYER;
use crate::replay::GameState;
use crate::view::RivalKind;

impl App {
    /// Plays `selection`, or else the level of the replay at `path`, against that replay's ghost.
    /// `levels` is the player's folder of levels.
    pub fn against(path: &Path, selection: Option<Selection>, levels: &Path) -> Result<Self> {
        let rival = Rival::open(path, Some(levels))?;
        let Some(selection) = selection else {
            let (session, notice) = session_against(&rival)?;
            let mut app = Self::with(session);
            notice.into_iter().for_each(|notice| app.shell.notify(notice));
            return Ok(app);
        };
        // Of a pack, any level will do.
        let fits = |it: &LoadedLevel| rival.track_in(&it.level, &it.looks).is_ok();
        let fits = matches!(&selection, Selection::Levels(all, _) if all.levels().iter().any(fits));
        let mut app = Self::new(selection);
        if !fits {
            rival.track_for(app.state())?;
        }
        app.session.attack().into_iter().for_each(|it| it.chosen = Some(rival.clone()));
        Ok(app)
    }

    /// The runs of the game at hand, if one is, and then the files in the folder for ghosts.
    pub(super) fn list_ghosts(&mut self) {
        let Self { shell, session, profile } = self;
        let key = session.attack().and_then(|attack| attack.key.clone());
        let chosen = session.attack().and_then(|attack| attack.chosen.clone());
        let state = key.as_ref().map(|_| session.moment(shell).state);
        let mut entries = Vec::new();
        if let Some((key, state)) = key.as_ref().zip(state) {
            entries.push(best_entry(key, profile));
            if let GameState::Arena { game, looks, .. } = state {
                entries.extend(author_entry(key, &game.arena.level, looks, profile));
            }
        }
        let files = profile.ghost_files().into_iter();
        let mut files = Vec::from_iter(files.map(|(name, rival)| file_entry(name, rival, state)));
        files.sort_by_key(|entry| entry.obstacle.is_some());
        entries.extend(files);
        let raced = entries.iter_mut().find(|entry| {
            entry
                .rival
                .as_ref()
                .zip(chosen.as_ref())
                .is_some_and(|(it, chosen)| it.name == chosen.name)
        });
        raced.into_iter().for_each(|entry| entry.text += " · chosen");
        let venue = state.map(|state| match state {
            GameState::Arena { looks, .. } => looks.name.clone(),
            GameState::Race { race, .. } => Venue(race.plan.seed).name(),
        });
        let folder = profile.folder().map(|it| it.ghosts.display().to_string()).unwrap_or_default();
        shell.ghost_list = GhostList { venue: venue.filter(|it| !it.is_empty()), folder, entries };
    }

    /// Starts the game at hand again with the listed run as its rival. From a list of levels it
    /// starts that run's own level.
    pub(super) fn race_ghost(&mut self, index: usize) {
        let GhostEntry { rival, obstacle, .. } = &self.shell.ghost_list.entries[index];
        let Some(rival) = rival.clone().filter(|_| obstacle.is_none()) else {
            return self.shell.notify(obstacle.clone().unwrap_or_default());
        };
        (self.shell.settings.ghost, self.shell.is_sync_due) = (true, true);
        if let Some(attack) = self.session.attack() {
            attack.chosen = (rival.kind != RivalKind::Best).then_some(rival);
            return self.restart();
        }
        match session_against(&rival) {
            Ok((session, notice)) => {
                self.switch_to(session);
                notice.into_iter().for_each(|notice| self.shell.notify(notice));
            }
            Err(error) => self.shell.notify(format!("{error:#}")),
        }
    }

    pub(super) fn watch_ghost(&mut self, index: usize) {
        let Some(rival) = self.shell.ghost_list.entries[index].rival.clone() else { return };
        let replay = match self.state() {
            // So the scenery that is loaded serves, and none of the level's files is missed.
            state @ GameState::Arena { looks, .. } if matches!(rival.track_for(state), Ok(0)) => {
                rival.replay.clone().with_looks(looks)
            }
            _ => rival.replay.clone(),
        };
        replay.stand_in_notice().into_iter().for_each(|notice| self.shell.notify(notice));
        self.watch(replay);
    }
}

/// A game of the rival's own level or course, and what the player should know of it.
fn session_against(rival: &Arc<Rival>) -> Result<(Box<dyn Session>, Option<String>)> {
    let (mut session, notice): (Box<dyn Session>, _) = match rival.replay.plan() {
        Some(plan) => {
            let session = RaceSession::on_grid(Venue(plan.seed), plan.entrants[PLAYER].ship);
            rival.track_for(session.state())?;
            (Box::new(session), None)
        }
        None => {
            let (levels, notice) = levels_of(rival);
            (Box::new(ArenaSession::single(levels, None)), notice)
        }
    };
    session.attack().into_iter().for_each(|attack| attack.chosen = Some(rival.clone()));
    Ok((session, notice))
}

/// Ours where they play the same, and otherwise the replay's own copies.
fn levels_of(rival: &Rival) -> (LevelSequence, Option<String>) {
    let (own, classic) = (rival.replay.levels(), LevelSequence::classic());
    if own.len() > 1 && own.iter().zip(classic.levels()).all(|(own, it)| *own.0 == it.level) {
        return (classic, None);
    }
    let mut notice = rival.replay.stand_in_notice();
    if let [(_, looks)] = own[..] {
        let packs = [Pack::built_in(), Pack::trials()];
        let ours = packs.iter().flat_map(|it| (0..it.levels.len()).flat_map(|at| it.load(at)));
        for ours in ours.filter(|ours| ours.looks.name == looks.name) {
            match rival.track_in(&ours.level, &ours.looks) {
                Ok(_) => return (LevelSequence::single(ours), None),
                Err(error) => notice = Some(format!("{error}, so that version is played")),
            }
        }
    }
    let copy = |&(level, looks): &(&Level, &Looks)| LoadedLevel {
        level: level.clone(),
        looks: looks.clone(),
    };
    (LevelSequence::new(copy(&own[0]), own[1..].iter().map(copy)), notice)
}
