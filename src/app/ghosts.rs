//! Choosing a run to race or to watch.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::menu::{GhostEntry, GhostList, duration, shots};
use super::profile::{Profile, Rival};
use super::session::{ArenaSession, RaceSession, Session};
use super::state::App;
use crate::arena::Level;
use crate::levels::{LevelSequence, LoadedLevel, Looks, Medal, Pack, Selection, Venue};
use crate::race::PLAYER;
use crate::replay::{GameState, Replay};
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

fn best_entry(key: &str, profile: &mut Profile) -> GhostEntry {
    let Some(rival) = profile.best_run(key) else {
        return closed("Your best run · none yet", "finish a run, and it will be here".into());
    };
    let file = profile.folder().map(|it| it.best_run(key).unwrap_or_else(|| it.runs.clone()));
    let hint = file.map(|file| format!("To share: {}", file.display()));
    open("Your best run", rival, hint.unwrap_or_default())
}

fn author_entry(key: &str, level: &Level, looks: &Looks, profile: &Profile) -> Option<GhostEntry> {
    let by = Some(&looks.author_run.as_ref()?.by).filter(|by| !by.is_empty());
    let title = by.map_or("The author’s run".into(), |by| format!("The author’s run, by {by}"));
    let best = profile.records.best(key, looks.par).filter(|best| !best.is_outdated);
    if best.and_then(|best| best.medal) < Some(Medal::Gold) {
        let why = "win gold to race or watch the author’s run";
        return Some(closed(&format!("{title} · needs gold"), why.into()));
    }
    Some(match Replay::of_author(level, looks)? {
        Ok(replay) => {
            let rival = Rival::new(RivalKind::Author, "the author’s run".into(), replay);
            open(&title, rival, "It earns the author’s medal".into())
        }
        Err(error) => closed(&format!("{title} · cannot be used"), format!("{error:#}")),
    })
}

/// `state` is that of the game at hand.
fn file_entry(name: String, rival: Result<Arc<Rival>>, state: Option<GameState>) -> GhostEntry {
    let rival = match rival {
        Ok(rival) => rival,
        Err(error) => return closed(&format!("{name} · cannot be read"), format!("{error:#}")),
    };
    let venue = rival.venue();
    match state.map(|state| rival.track_for(state)) {
        Some(Ok(_)) => open(&name, rival, "Race it from the start".into()),
        Some(Err(error)) => {
            let why = error.to_string();
            let text = why.replacen(&format!("{name} is"), &format!("{name} ·"), 1);
            GhostEntry { text, hint: why.clone(), rival: Some(rival), obstacle: Some(why) }
        }
        None => open(&format!("{name} · {venue}"), rival, format!("Race it on {venue}")),
    }
}

fn open(title: &str, rival: Arc<Rival>, hint: String) -> GhostEntry {
    // A race's replay goes on after the player's finish, unless it is kept as their best.
    let is_timed = rival.replay.plan().is_none() || rival.kind == RivalKind::Best;
    let time = is_timed.then(|| match rival.replay.score() {
        Some(score) if score.levels == 0 => "did not finish".into(),
        _ if rival.replay.levels().len() == 1 && !rival.replay.is_of_a_whole_level() => {
            "part of a run".into()
        }
        _ => duration(rival.ticks()),
    });
    let parts = [Some(title.into()), time, rival.replay.score().map(|score| shots(score.shots))];
    let text = Vec::from_iter(parts.into_iter().flatten()).join(" · ");
    GhostEntry { text, hint, rival: Some(rival), obstacle: None }
}

fn closed(text: &str, why: String) -> GhostEntry {
    let mut hint = why.clone();
    hint.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    GhostEntry { text: text.into(), hint, rival: None, obstacle: Some(why) }
}
