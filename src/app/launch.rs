//! Starting, stopping and changing the game that is on. Every mode comes through here, and so does
//! every question before a saved game is dropped.

use std::mem;

use anyhow::{Context, Result};

use super::menu::{Launch, Question, Screen};
use super::profile::{SaveSlot, SavedGame, SavedLevel, SeriesPosition};
use super::session::{ArenaSession, RaceSession, ReplaySession, Session, TitleSession};
use super::shell::Audio;
use super::state::App;
use crate::levels::{LevelSequence, Pack};
use crate::replay::Replay;

/// In a narrower window the game stays paused.
const MIN_WIDTH: f32 = 320.0;

impl App {
    /// Starts a game, unless that would drop a saved one and the player has not `agreed` yet.
    pub(super) fn launch(&mut self, launch: Launch, agreed: bool) {
        if self.shell.has_title {
            self.profile.refresh();
        }
        let launch = self.level_under_way(launch).map_or(launch, Launch::Continue);
        let session = match self.session_for(launch) {
            Ok(session) => session,
            Err(error) => return self.shell.notify(format!("{error:#}")),
        };
        let is_new = !matches!(launch, Launch::Continue(_));
        let at_stake = session.slot().filter(|_| is_new && !agreed);
        if let Some(slot) = at_stake.filter(|&slot| self.profile.would_drop(slot)) {
            return self.shell.open(Screen::Question(Question::Drop(slot, launch)));
        }
        self.switch_to(session);
        if is_new {
            self.session.save(&mut self.profile);
        }
    }

    fn session_for(&mut self, launch: Launch) -> Result<Box<dyn Session>> {
        let Self { shell, session, profile } = self;
        Ok(match launch {
            Launch::Again | Launch::Next => session.sequel(launch)?,
            Launch::Classic => Box::new(ArenaSession::classic(SavedGame::default())),
            Launch::Practice(index) => {
                let level = LevelSequence::classic().levels()[index].clone();
                Box::new(ArenaSession::single(LevelSequence::single(level), None))
            }
            Launch::Level(index) => {
                let list = shell.level_list.as_ref().context("no levels are on offer")?;
                Box::new(ArenaSession::in_pack(list.pack.clone(), index)?)
            }
            Launch::FullRun => {
                let list = shell.level_list.as_ref().context("no levels are on offer")?;
                Box::new(ArenaSession::full_run_of(list)?)
            }
            Launch::Endless => Box::new(ArenaSession::endless()),
            Launch::Race(entry) => Box::new(RaceSession::entered(entry, &profile.saves.race)),
            Launch::Continue(slot) => match slot {
                SaveSlot::Classic => Box::new(ArenaSession::classic(profile.saves.classic.clone())),
                SaveSlot::Series(series) => Box::new(ArenaSession::continued(series, profile)?),
                SaveSlot::Race => Box::new(RaceSession::continued(profile)?),
            },
        })
    }

    /// The slot in which the chosen level is under way, unless its author has changed it since.
    fn level_under_way(&self, launch: Launch) -> Option<SaveSlot> {
        let Launch::Level(index) = launch else { return None };
        let pack = &self.shell.level_list.as_ref()?.pack;
        let position = SeriesPosition::in_pack(pack, index);
        let bookmark = self.profile.saves.bookmark(position.series());
        let is_same = |saved: &SavedLevel| {
            pack.path.is_none()
                || pack.outline(index).is_ok_and(|it| it.level == saved.game.arena.level)
        };
        let is_here = bookmark.place.as_ref() == Some(&position) && bookmark.is_under_way();
        (is_here && bookmark.play.as_ref().is_none_or(is_same))
            .then(|| SaveSlot::Series(position.series()))
    }

    pub(super) fn switch_to(&mut self, session: Box<dyn Session>) {
        self.profile.claim(session.slot());
        self.session = session;
        self.session.enter(&mut self.shell, &self.profile);
        self.session.line_up(&mut self.shell, &mut self.profile);
    }

    pub(super) fn show_title(&mut self) {
        self.switch_to(Box::new(TitleSession::default()));
    }

    /// A lone level starts at once, and a pack offers its levels.
    pub(super) fn offer(&mut self, pack: Pack) {
        let is_lone = pack.lone().is_some();
        self.shell.level_list = Some(self.profile.list_levels(pack));
        if is_lone { self.launch(Launch::Level(0), false) } else { self.shell.open(Screen::Levels) }
    }

    /// Back to the page from which the present level was chosen.
    pub(super) fn show_levels(&mut self) {
        let pack = self.session.pack().cloned();
        self.show_title();
        if pack.as_ref().is_none_or(|pack| pack.path.is_some()) {
            self.shell.open(Screen::Yours);
        }
        if let Some(pack) = pack.filter(|pack| pack.lone().is_none()) {
            self.offer(pack);
        }
    }

    pub(super) fn watch(&mut self, replay: Replay) {
        let mut watching = ReplaySession::new(replay);
        watching.behind = Some(mem::replace(&mut self.session, Box::new(TitleSession::default())));
        watching.enter(&mut self.shell, &self.profile);
        self.session = Box::new(watching);
    }

    /// Starts or resumes play, unless another copy has saved in its slot meanwhile.
    pub(super) fn play(&mut self) {
        let Self { shell, session, profile } = self;
        if let Some(slot) = session.slot().filter(|&slot| profile.would_drop(slot)) {
            shell.open(Screen::Question(Question::Overwrite(slot)));
        } else if shell.window.x >= MIN_WIDTH && shell.window.y > 0.0 {
            profile.claim(session.slot());
            session.start(shell);
            shell.show(Screen::Playing);
        } else if shell.window.min_element() > 0.0 {
            shell.notices.show(&format!("widen the window to {MIN_WIDTH} pixels to play"));
            shell.draw.stale = true;
        }
    }

    pub(super) fn pause(&mut self) {
        let Self { shell, session, profile } = self;
        // A click or a turn in the same frame as the pause still counts.
        if shell.is_playing() && session.has_unseen_input(shell) {
            session.tick(shell, profile);
        }
        if shell.is_playing() {
            shell.audio.push(Audio::Silence);
            shell.show(Screen::Paused);
            session.save(profile);
        }
    }
}
