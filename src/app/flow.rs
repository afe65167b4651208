//! The state machine: which screen is up, and what time does to it.

use std::time::Duration;

use glam::Vec2;

use super::clock::{Clock, LONGEST_FRAME};
use super::controls::Controls;
use super::demo::Demo;
use super::draw::Easel;
use super::jukebox::Jukebox;
use super::keeping::Keeping;
use super::listen::Devices;
use super::menu::{Cursor, Question, Signature};
use super::notices::Notices;
use super::race::Paddock;
use super::run::Run;
use super::series::Journal;
use super::touch::Fingers;
use super::{Group, Scores, Settings, Wishes};
use crate::arena::{Arena, Event, Game};
use crate::content::Campaign;
use crate::replay::{Knob, Player, Replay, Transport};
use crate::sound::{Cue, Sound};
use crate::view::{Feedback, Spot, cue};

/// Three seconds.
pub(super) const AUTOSAVE_TICKS: u32 = 1000;
/// In a narrower window the game stays paused.
const MIN_WIDTH: f32 = 320.0;
/// No menu needs more frames a second, whatever the cap.
const MENU_FPS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Question(Question),
    Practice,
    /// Those of the campaign or of a pack.
    Levels,
    /// The levels and packs in the player's folder.
    Yours,
    Endless,
    /// The beam race's cup and courses.
    Races,
    Scores,
    Settings(Group),
    Credits,
    Briefing,
    Playing,
    Paused,
    /// Won or lost.
    Over,
    /// Signing a game that made the top ten.
    Name,
    /// A replay.
    Watching,
}

/// An order for the speakers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audio {
    Play(Cue),
    Silence,
}

#[derive(Debug)]
pub struct App {
    pub(super) screen: Screen,
    /// The screens that going back leads to, the nearest last, and where their focus was.
    pub(super) trail: Vec<(Screen, Spot)>,
    pub(super) cursor: Cursor,
    /// The game that is being played, or that Continue leads to.
    pub(super) run: Run,
    /// The classic game, while another is played in its stead.
    pub(super) shelved: Option<Run>,
    /// Absent when one level or one replay is all that was asked for, and so there is no title.
    pub(super) demo: Option<Demo>,
    pub(super) player: Option<Player>,
    pub(super) settings: Settings,
    pub(super) scores: Scores,
    pub(super) journal: Journal,
    pub(super) paddock: Paddock,
    pub(super) jukebox: Jukebox,
    pub(super) feedback: Feedback,
    /// Of the ranked game that has just ended.
    pub(super) signature: Option<Signature>,
    pub(super) controls: Controls,
    pub(super) fingers: Fingers,
    pub(super) devices: Devices,
    pub(super) clock: Clock,
    pub(super) easel: Easel,
    pub(super) notices: Notices,
    /// Absent when nothing is to be kept.
    pub(super) keeping: Option<Keeping>,
    pub(super) audio: Vec<Audio>,
    pub(super) window: Vec2,
    pub(super) quitting: bool,
    events: Vec<Event>,
}

impl App {
    /// Plays `campaign` from its start, with no title, and keeps nothing.
    pub fn new(campaign: Campaign) -> Self {
        let run = Run::new(campaign);
        Self {
            screen: Screen::Briefing,
            trail: Vec::new(),
            cursor: Cursor::default(),
            controls: Controls::new(run.game.arena.player),
            run,
            shelved: None,
            demo: None,
            player: None,
            settings: Settings::default(),
            scores: Scores::default(),
            journal: Journal::default(),
            paddock: Paddock::default(),
            jukebox: Jukebox::default(),
            feedback: Feedback::default(),
            signature: None,
            fingers: Fingers::default(),
            devices: Devices::default(),
            clock: Clock::default(),
            easel: Easel::default(),
            notices: Notices::default(),
            keeping: None,
            audio: Vec::with_capacity(256),
            window: Vec2::ZERO,
            quitting: false,
            events: Vec::with_capacity(256),
        }
    }

    /// Shows `replay` and nothing else.
    pub fn watching(replay: Replay) -> Self {
        let player = Some(Player::new(replay));
        Self { player, screen: Screen::Watching, ..Self::new(Campaign::classic()) }
    }

    pub fn game(&self) -> &Game {
        &self.run.game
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

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Playing
    }

    /// Whether the scene moves, so that one frame follows another.
    pub fn is_animating(&self) -> bool {
        let is_watched = self.devices.has_focus && self.window.min_element() > 0.0;
        match (self.screen, self.transport()) {
            _ if self.easel.is_loading => false,
            (Screen::Title, _) => is_watched && !self.settings.view.less_motion,
            (Screen::Watching, Some(player)) => is_watched && player.counter().is_running,
            (Screen::Briefing, _) if self.race().is_some() => {
                is_watched && !self.settings.view.less_motion
            }
            _ => self.is_playing(),
        }
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    pub fn wishes(&self) -> Wishes {
        let Settings { fullscreen, max_fps, pointer, volumes, .. } = self.settings;
        let is_capped_anyway = (1..MENU_FPS).contains(&max_fps);
        let is_menu = !matches!(self.screen, Screen::Playing | Screen::Watching);
        let max_fps = if is_menu && !is_capped_anyway { MENU_FPS } else { max_fps };
        Wishes { aiming: self.is_playing(), fullscreen, max_fps, pointer, volumes }
    }

    /// Tells the player of a trouble that does not stop the game.
    pub fn notify(&mut self, notice: String) {
        self.notices.add(notice);
        self.easel.stale = true;
    }

    /// The notices that are on screen.
    pub fn banner(&self) -> Option<&str> {
        self.run.mistake().or(self.notices.banner())
    }

    /// The notices that have not been taken before.
    pub fn take_notices(&mut self) -> impl Iterator<Item = String> {
        self.notices.unreported.drain(..)
    }

    pub fn take_audio(&mut self) -> impl Iterator<Item = Audio> {
        self.audio.drain(..)
    }

    /// Lets `elapsed` pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_menu(elapsed);
        self.update_files();
        self.reload_if_changed(elapsed);
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.easel.stale |= self.devices.has_focus && self.notices.age(elapsed);
        if !self.is_animating() {
            return;
        }
        self.easel.stale = true;
        if self.race().is_some() {
            return self.update_race(elapsed);
        }
        match (self.screen, &mut self.demo, &mut self.player) {
            (Screen::Title, Some(demo), _) => demo.update(elapsed, &mut self.easel.view),
            (Screen::Watching, _, Some(player)) => {
                player.update(elapsed, &mut self.events);
                self.easel.view.witness(&player.game().arena, &self.events);
                let arena = &player.game().arena;
                perceive(&mut self.events, arena, &mut self.feedback, &mut self.audio);
            }
            _ => self.play_for(elapsed),
        }
    }

    /// Whether the game at hand is the classic one, which is saved and scored.
    pub(super) fn is_ranked(&self) -> bool {
        self.demo.is_some() && self.shelved.is_none()
    }

    /// The screen under all others.
    pub(super) fn root_screen(&self) -> Screen {
        self.trail.first().map_or(self.screen, |under| under.0)
    }

    /// Puts up `screen` with no way back.
    pub(super) fn show(&mut self, screen: Screen) {
        self.trail.clear();
        self.switch_to(screen);
    }

    /// Puts up `screen` over the present one.
    pub(super) fn open(&mut self, screen: Screen) {
        self.trail.push((self.screen, self.cursor.focus));
        self.switch_to(screen);
    }

    /// Goes back to the screen under the present one.
    pub(super) fn close(&mut self) {
        let Some((screen, focus)) = self.trail.pop() else { return };
        (self.player, self.paddock.player) = (None, None);
        self.switch_to(screen);
        self.cursor.focus = focus;
    }

    /// Whatever is held is forgotten, since its release may never be reported.
    fn switch_to(&mut self, screen: Screen) {
        self.screen = screen;
        self.adopt_save();
        self.find_levels();
        self.controls.reset(self.run.game.arena.player);
        self.fingers = Fingers::default();
        self.feedback = Feedback::default();
        self.cursor = Cursor::default();
        self.cursor.focus = self.menu().map(|menu| menu.default).unwrap_or_default();
        self.easel.stale = true;
    }

    pub(super) fn show_title(&mut self) {
        self.paddock.heat = None;
        if let Some(classic) = self.shelved.take() {
            self.run = classic;
        }
        self.show(Screen::Title);
    }

    /// Shows the game as it stands, waiting for the player.
    pub(super) fn show_game(&mut self) {
        self.clock = Clock::default();
        let ticks = self.race().map_or(self.run.game.arena.ticks, |race| race.state.ticks);
        self.show(if ticks > 0 { Screen::Paused } else { Screen::Briefing });
    }

    pub(super) fn start_over(&mut self) {
        if self.run.mode.series().is_some() {
            // A resumed game may be of the level as an earlier release had it.
            return self.start(self.run.mode.clone());
        }
        let drops_a_game = self.run.is_under_way();
        self.run.restart();
        self.show_game();
        if drops_a_game {
            self.save();
        }
    }

    pub(super) fn practise(&mut self, level: usize) {
        let run = Run::new(Campaign::single(self.run.campaign.stages()[level].clone()));
        self.play_instead(run);
    }

    pub(super) fn play(&mut self) {
        if self.window.x >= MIN_WIDTH && self.window.y > 0.0 {
            if self.screen == Screen::Briefing && self.race().is_none() {
                self.audio.push(Audio::Play(Cue::new(Sound::LevelStart)));
            }
            self.show(Screen::Playing);
        } else if self.window.min_element() > 0.0 {
            self.notices.show(&format!("widen the window to {MIN_WIDTH} pixels to play"));
            self.easel.stale = true;
        }
    }

    pub(super) fn pause(&mut self) {
        // A click or a turn in the same frame as the pause still counts.
        let is_ahead = self.controls.is_ahead_of(self.run.game.arena.player);
        if self.is_playing() && is_ahead && self.race().is_none() {
            self.tick();
        }
        if self.is_playing() {
            self.audio.push(Audio::Silence);
            self.show(Screen::Paused);
            self.save();
        }
    }

    pub(super) fn play_for(&mut self, elapsed: Duration) {
        self.controls.turn_for(elapsed.as_secs_f32(), &self.settings);
        self.clock.add(elapsed);
        let mut ticked = false;
        while self.is_playing() && self.clock.take_tick() {
            self.tick();
            ticked = true;
        }
        if ticked {
            self.controls.forget_taps();
            self.fingers.forget_taps();
        }
    }

    fn tick(&mut self) {
        if self.race().is_some() {
            return self.tick_race();
        }
        self.run.tick(self.command(), &mut self.events);
        let arena = &self.run.game.arena;
        self.easel.view.witness(arena, &self.events);
        perceive(&mut self.events, arena, &mut self.feedback, &mut self.audio);
        if arena.outcome.is_some() {
            self.end_level();
        } else if arena.ticks.is_multiple_of(AUTOSAVE_TICKS) {
            self.save();
        }
    }

    fn end_level(&mut self) {
        if self.run.advance() {
            self.show_game();
        } else {
            self.signature = self.is_ranked().then(|| Signature::new(self.game(), &self.scores));
            self.keep_result();
            self.show(Screen::Over);
        }
        self.cursor.guard();
        self.save();
    }
}

/// Turns `events` into what the player sees on the HUD and hears.
fn perceive(
    events: &mut Vec<Event>,
    arena: &Arena,
    feedback: &mut Feedback,
    audio: &mut Vec<Audio>,
) {
    for event in events.drain(..) {
        feedback.note(event, arena);
        audio.extend(cue(event, arena).map(Audio::Play));
    }
}
