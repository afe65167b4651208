//! The shooting game in a player's hands: the classic game, a level by itself, or one of a series.

mod command;
mod full_run;
mod making;
mod pages;
mod reload;
mod results;
mod series;

use std::time::Duration;

use anyhow::{Context, Result};

use super::{AUTOSAVE_TICKS, Attack, OwnLevel, Restart, Session};
use crate::app::input::Action;
use crate::app::menu::{Choice, Launch, Menu, Pick, ScoreEntry, Screen};
use crate::app::profile::{
    BestResult, FullRun, Profile, ReplaySlot, Save, SaveSlot, SavedGame, SeriesPosition,
};
use crate::app::shell::{Audio, Shell};
use crate::arena::{Event, Game, Outcome};
use crate::levels::{LevelSequence, Looks, Pack, Watch};
use crate::physics::Pose;
use crate::replay::{GameState, Replay};
use crate::sound::{Cue, Sound};
use crate::view::{Moment, Spot, TimeAttack};
use reload::Editing;

#[derive(Debug)]
pub struct ArenaSession {
    kind: Kind,
    levels: LevelSequence,
    /// Where the levels are from, and in a series the present one's index there.
    source: Option<(Pack, usize)>,
    game: Game,
    replay: Replay,
    events: Vec<Event>,
    editing: Editing,
    /// Of a classic game that has ended.
    score_entry: Option<ScoreEntry>,
    attack: Attack,
    full_run: Option<FullRun>,
    /// Once the level is won: its record before that, and the best full run's splits.
    earlier_best: Option<BestResult>,
    earlier_full_run: Vec<u32>,
    /// Its level is a save's own copy, which may be from before an edit, or from an earlier release.
    is_a_copy: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    /// It is saved and scored.
    Classic,
    /// A practice, or what `--level` named. It is neither.
    Single,
    Series(SeriesPosition),
}

impl ArenaSession {
    /// Plays `levels`, and reloads them when the files of their `pack` change.
    pub fn single(levels: LevelSequence, pack: Option<Pack>) -> Self {
        Self::new(Kind::Single, levels, pack.map(|pack| (pack, 0)))
    }

    /// The classic game, from where it was `saved` or else from its start.
    pub fn classic(saved: SavedGame) -> Self {
        let session = Self::new(Kind::Classic, LevelSequence::classic(), None);
        let Some(game) = saved.game else { return session };
        session.resumed(game, saved.replay)
    }

    fn new(kind: Kind, levels: LevelSequence, source: Option<(Pack, usize)>) -> Self {
        let (game, watch) = (levels.new_game(), source.as_ref().and_then(|it| Watch::new(&it.0)));
        Self {
            replay: Replay::new(GameState::of_game(&game, levels.looks(&game))),
            events: Vec::with_capacity(256),
            editing: Editing { watch, ..Editing::default() },
            score_entry: None,
            attack: Attack::default(),
            full_run: None,
            earlier_best: None,
            earlier_full_run: Vec::new(),
            is_a_copy: false,
            kind,
            levels,
            source,
            game,
        }
    }

    /// At `game`, a game of its levels, which `replay` may lead up to.
    pub fn resumed(self, game: Game, replay: Option<Replay>) -> Self {
        Self { replay: Replay::resume(replay, &game, self.levels.looks(&game)), game, ..self }
    }

    fn looks(&self) -> &Looks {
        self.levels.looks(&self.game)
    }

    /// Whether it has begun and not ended.
    fn is_under_way(&self) -> bool {
        (self.game.ticks() > 0 || self.editing.has_jumped_in) && self.game.outcome().is_none()
    }

    /// Keeps the score, the record and the replay of a game that has just ended.
    fn keep_result(&mut self, profile: &mut Profile) {
        let slots: &[_] = match (&self.kind, self.game.outcome()) {
            (Kind::Classic, _) => {
                let entry = self.score_entry.insert(ScoreEntry::new(&self.game, &profile.scores));
                profile.add_score(entry.record.clone());
                &[ReplaySlot::Best, ReplaySlot::Last]
            }
            (_, Some(Outcome::Won)) if !self.editing.has_jumped_in => {
                self.keep_record(profile);
                &[ReplaySlot::Won, ReplaySlot::Practice]
            }
            _ => &[ReplaySlot::Practice],
        };
        slots.iter().for_each(|&slot| profile.keep_replay(slot, &self.replay));
    }
}

impl Session for ArenaSession {
    fn name(&self) -> &'static str {
        match &self.kind {
            Kind::Classic => "classic",
            Kind::Single => "level",
            Kind::Series(position) => position.series().name(),
        }
    }

    fn moment(&self, shell: &Shell) -> Moment<'_> {
        let (blend, aim) = (shell.blend(), shell.is_playing().then_some(shell.controls.view));
        let state = GameState::of_game(&self.game, self.looks());
        let attack =
            TimeAttack { full_run: self.full_run_ticks(), ..self.attack.view(state, shell) };
        Moment { blend, aim, attack, ..Moment::latest(state) }
    }

    fn enter(&mut self, shell: &mut Shell, _: &Profile) {
        match self.game.outcome() {
            Some(_) => shell.show(Screen::Over),
            None => shell.show_game(self.game.arena.ticks > 0),
        }
    }

    fn menu(&self, shell: &Shell, profile: &Profile) -> Option<Menu> {
        match shell.screen {
            Screen::Over => Some(self.results_menu(shell, profile)),
            Screen::Name => self.score_entry.as_ref().map(ScoreEntry::menu),
            _ => Some(self.waiting_menu(shell)),
        }
    }

    fn pick(&mut self, (choice, _): Pick, shell: &mut Shell, profile: &mut Profile) {
        let Some(entry) = &mut self.score_entry else { return };
        match choice {
            Choice::Letter(letter) => entry.pick(letter),
            Choice::Typed(letter) => {
                entry.add(letter);
                shell.cursor.focus = None;
            }
            Choice::Erase => entry.erase(),
            Choice::Sign => {
                entry.close(true);
                profile.add_score(entry.record.clone());
                shell.close();
                // On from Enter name to Play again.
                shell.cursor.focus = Some(Spot { row: 0, column: 1 });
            }
            _ => {
                entry.close(false);
                shell.close();
            }
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        let weapon = command::weapon_for(action, &self.game.arena, shell.controls.weapon);
        shell.controls.weapon = weapon.filter(|_| shell.is_playing()).or(shell.controls.weapon);
    }

    fn start(&mut self, shell: &mut Shell) {
        shell.controls.view = self.game.arena.player;
        if shell.screen == Screen::Briefing {
            shell.audio.push(Audio::Play(Cue::new(Sound::LevelStart)));
        }
    }

    fn tick(&mut self, shell: &mut Shell, profile: &mut Profile) {
        let Self { levels, game, replay, events, attack, .. } = self;
        let command = command::command(&game.arena, shell);
        events.clear();
        game.arena.tick(command, events);
        let state = GameState::Arena { game, looks: levels.looks(game), events };
        if replay.record(command, state) {
            shell.notify(Replay::FULL.into());
        }
        shell.witness(state);
        attack.note(state);
        if game.arena.outcome.is_some() {
            if levels.advance(game) {
                *attack = attack.again();
            } else {
                self.keep_result(profile);
            }
            self.enter(shell, profile);
            shell.cursor.guard();
        }
        if !shell.is_playing() || self.game.arena.ticks.is_multiple_of(AUTOSAVE_TICKS) {
            self.save(profile);
        }
    }

    fn has_unseen_input(&self, shell: &Shell) -> bool {
        shell.controls.is_ahead_of(self.game.arena.player)
    }

    fn slot(&self) -> Option<SaveSlot> {
        match &self.kind {
            Kind::Classic => Some(SaveSlot::Classic),
            Kind::Series(at) if !self.editing.is_trial => Some(SaveSlot::Series(at.series())),
            _ => None,
        }
    }

    fn save(&self, profile: &mut Profile) {
        match self.slot() {
            Some(SaveSlot::Series(series)) => profile.save(Save::Series(series, self.bookmark())),
            Some(_) => {
                let (game, replay) =
                    self.is_under_way().then(|| (self.game.clone(), self.replay.clone())).unzip();
                profile.save(Save::Classic(SavedGame { game, replay }));
            }
            None => {}
        }
        profile.record(&self.replay, self.game.outcome());
    }

    fn sequel(&self, launch: Launch) -> Result<Box<dyn Session>> {
        let sequel = match (&self.kind, &self.source) {
            _ if launch == Launch::Next => {
                self.next_level().context("no level follows this one")??
            }
            (Kind::Series(_), Some((pack, index))) if self.is_a_copy => {
                Self::in_pack(pack.clone(), *index)?
            }
            _ => Self::new(self.kind.clone(), self.levels.clone(), self.source.clone()),
        };
        let attack = if launch == Launch::Next { Attack::default() } else { self.attack.again() };
        Ok(Box::new(Self { attack, full_run: self.full_run_after(), ..sequel }))
    }

    fn restart(&self) -> Option<Restart> {
        let outcome = self.game.outcome();
        Some(match self.kind {
            Kind::Series(SeriesPosition::Endless { .. }) if outcome == Some(Outcome::Lost) => {
                Restart::AtOnce(Launch::Endless)
            }
            Kind::Series(SeriesPosition::Endless { .. }) => Restart::IfAgreed(Launch::Endless),
            _ if self.game.level_count > 1 && self.is_under_way() => {
                Restart::IfAgreed(Launch::Again)
            }
            // A level that is won is behind a full run.
            _ if outcome == Some(Outcome::Won) && self.full_run_after().is_some() => return None,
            _ => Restart::AtOnce(Launch::Again),
        })
    }

    fn line_up(&mut self, shell: &mut Shell, profile: &mut Profile) {
        let mut attack = std::mem::take(&mut self.attack);
        let state = GameState::of_game(&self.game, self.looks());
        attack.line_up(state, || self.record_key(), shell, profile);
        self.attack = attack;
    }

    fn attack(&mut self) -> Option<&mut Attack> {
        Some(&mut self.attack)
    }

    fn pack(&self) -> Option<&Pack> {
        self.source.as_ref().map(|(pack, _)| pack)
    }

    fn reload(&mut self, elapsed: Duration, shell: &mut Shell) {
        self.reload_if_changed(elapsed, shell);
    }

    fn own_level(&self) -> Option<OwnLevel<'_>> {
        self.level_in_file()
    }

    fn jump_in(&mut self, pose: Option<Pose>) -> Result<()> {
        self.jump_to(pose)
    }

    fn edit(&self) -> Option<&Result<(), String>> {
        self.editing.latest.as_ref()
    }
}
