//! The beam race in a player's hands. It uses the shooting game's screens: the briefing is where
//! the ship is chosen.

mod hands;
mod saves;

use std::time::Duration;

use anyhow::Context;

pub use saves::{BestTime, BestTimes, Cup, SavedRace};

use super::ring::around;
use super::series::fresh_seed;
use super::update::AUTOSAVE_TICKS;
use super::{App, Audio, Files, Screen};
use crate::levels::{LevelSequence, Venue};
use crate::race::{Bot, Command, Difficulty, Event, PLAYER, Plan, Race, Rules};
use crate::replay::{RacePlayer, RaceReplay};
use crate::sound::Engine;
use crate::view::Page;
use crate::view::race::{RaceView, Viewpoint, engine, race_cue};

/// The player flies on for this long after the finish. The others' times are then worked out.
const LAP_OF_HONOUR: f32 = 2.5;

/// What can be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outing {
    Cup,
    Course(Venue),
    /// One of a new seed.
    Surprise,
}

/// All that the app knows of racing.
#[derive(Debug, Default)]
pub(super) struct Paddock {
    /// The race at hand, which hides the shooting game.
    pub heat: Option<Heat>,
    pub player: Option<RacePlayer>,
    pub saved: SavedRace,
    /// Whether a race was saved more lately than any other game.
    pub is_latest: bool,
    pub times: BestTimes,
    /// The recording of the latest race to end since the launch.
    pub last: Option<RaceReplay>,
    pub view: RaceView,
    /// The camera that the player chose, which looking back overrides.
    pub viewpoint: Viewpoint,
    /// The hop that has been asked for and not made yet.
    hop: i8,
    /// The body that the player chose to lock on to, while it stays in the sights.
    target: Option<usize>,
    events: Vec<Event>,
}

#[derive(Debug)]
pub(super) struct Heat {
    pub race: Race,
    pub difficulty: Difficulty,
    pub cup: Option<Cup>,
    /// On this course, before this race.
    pub best: Option<f32>,
    replay: RaceReplay,
}

impl Heat {
    pub fn venue(&self) -> Venue {
        Venue(self.race.plan.seed)
    }

    fn tick(&mut self, own: Command, events: &mut Vec<Event>) {
        let mut commands = Bot::from(self.difficulty).commands(&self.race);
        if self.race.state.racers[PLAYER].time.is_none() {
            commands[PLAYER] = own;
        }
        self.race.tick(&commands, events);
        self.replay.record(commands, &self.race);
    }
}

impl Paddock {
    pub fn recover(files: &Files, notices: &mut Vec<String>) -> Self {
        let saved = files.race.recover(notices).unwrap_or_default();
        let written = |path: &std::path::Path| path.metadata().and_then(|it| it.modified()).ok();
        let mut others = files.bookmarks.iter().map(|it| it.path()).chain([files.game.path()]);
        let is_latest = others.all(|path| written(path) < written(files.race.path()));
        Self { saved, is_latest, ..Self::default() }
    }

    /// The race on screen.
    pub fn shown(&self) -> Option<&Race> {
        self.player.as_ref().map(RacePlayer::game).or(self.heat.as_ref().map(|heat| &heat.race))
    }
}

impl App {
    /// Races on one course, with no title, and keeps nothing.
    pub fn racing(venue: Venue) -> Self {
        let mut app = Self::new(LevelSequence::classic());
        app.enter(Outing::Course(venue));
        app
    }

    /// The page that `race` would show if it were stopped now.
    pub fn page_of_race(race: &Race) -> Option<Page> {
        let mut app = Self::new(LevelSequence::classic());
        app.take_up(RaceReplay::new(race), race.clone(), None);
        if race.is_over() {
            app.show(Screen::Over);
        }
        app.page()
    }

    /// The race on screen.
    pub fn race(&self) -> Option<&Race> {
        self.paddock.shown()
    }

    /// What is heard of the player's ship.
    pub fn engine(&self) -> Engine {
        let is_running = self.is_animating() && self.screen != Screen::Briefing;
        let engine = self.race().filter(|_| is_running).map(engine).unwrap_or_default();
        Engine { volume: engine.volume * self.settings.volumes.effects_gain(), ..engine }
    }

    pub(super) fn enter(&mut self, outing: Outing) {
        let (venue, cup) = match outing {
            Outing::Cup => (Venue::CUP[0], Some(Cup::default())),
            Outing::Course(venue) => (venue, None),
            Outing::Surprise => (Venue(fresh_seed()), None),
        };
        self.line_up(venue, cup);
    }

    /// Puts the chosen ship on the grid of `venue`.
    pub(super) fn line_up(&mut self, venue: Venue, cup: Option<Cup>) {
        let race = Race::new(Plan::new(Rules::standard(), venue.0, self.paddock.saved.ship).into());
        self.take_up(RaceReplay::new(&race), race, cup);
    }

    pub(super) fn continue_race(&mut self) {
        let SavedRace { cup, replay, .. } = self.paddock.saved.clone();
        if let Some(replay) = replay {
            let mut player = RacePlayer::new(replay.clone());
            match player.finish().context("cannot resume the race, so it starts again") {
                Ok(()) => return self.take_up(replay, player.game().clone(), cup),
                Err(error) => self.notify(format!("{error:#}")),
            }
        }
        if let Some(venue) = self.paddock.saved.venue() {
            self.line_up(venue, cup);
        }
    }

    fn take_up(&mut self, replay: RaceReplay, race: Race, cup: Option<Cup>) {
        let Paddock { heat, saved, times, hop, view, viewpoint, .. } = &mut self.paddock;
        view.showroom = (race.state.ticks == 0).then_some(0.0);
        if *viewpoint != Viewpoint::Cockpit {
            *viewpoint = Viewpoint::Chase;
        }
        let best = times.on(Venue(race.plan.seed)).map(|best| best.seconds);
        (*heat, *hop) = (Some(Heat { race, difficulty: saved.difficulty, cup, best, replay }), 0);
        self.paddock.target = None;
        self.show_game();
    }

    /// Steps through the ships, before the countdown.
    pub(super) fn change_ship(&mut self, way: isize) {
        let Paddock { heat: Some(heat), saved, .. } = &mut self.paddock else { return };
        let mut plan = Plan::clone(&heat.race.plan);
        saved.ship = around(plan.entrants[PLAYER].ship, way, plan.rules.ships.len());
        plan.entrants[PLAYER].ship = saved.ship;
        heat.race = Race::new(plan.into());
        heat.replay = RaceReplay::new(&heat.race);
    }

    pub(super) fn change_difficulty(&mut self, way: isize) {
        let Some(heat) = &mut self.paddock.heat else { return };
        let next = around(heat.difficulty as usize, way, Difficulty::ALL.len());
        heat.difficulty = Difficulty::ALL[next];
    }

    /// The same course again, or the cup's next.
    pub(super) fn race_on(&mut self) {
        let Some(heat) = &self.paddock.heat else { return };
        let cup = heat.cup.filter(|cup| cup.venue().is_some());
        self.line_up(cup.and_then(Cup::venue).unwrap_or(heat.venue()), cup);
    }

    pub(super) fn update_race(&mut self, elapsed: Duration) {
        let Paddock { player, view, events, .. } = &mut self.paddock;
        if let Some(player) = player {
            let audio = &mut self.audio;
            player.update_with(elapsed, events, |race, events| perceive(race, events, view, audio));
        } else if self.screen == Screen::Briefing {
            view.showroom = view.showroom.map(|seconds| seconds + elapsed.as_secs_f32());
        } else {
            self.play_for(elapsed);
        }
    }

    pub(super) fn tick_race(&mut self) {
        let command = self.race_command();
        let Paddock { heat: Some(heat), view, events, .. } = &mut self.paddock else { return };
        let was_racing = heat.race.state.racers[PLAYER].time.is_none();
        heat.tick(command, events);
        perceive(&heat.race, events, view, &mut self.audio);
        let time = heat.race.state.racers[PLAYER].time;
        if let Some(seconds) = time.filter(|_| was_racing) {
            // At once, since the player may leave during the lap of honour.
            let (seed, ship) = (heat.race.plan.seed, heat.race.design(PLAYER).name.clone());
            let courses = vec![BestTime { seed, seconds, ship }];
            self.add_best_times(BestTimes { courses, ..BestTimes::default() });
        } else if time.is_some_and(|time| heat.race.seconds() > time + LAP_OF_HONOUR) {
            self.end_race();
        } else if heat.race.state.ticks % AUTOSAVE_TICKS == 1 {
            self.save();
        }
    }

    fn end_race(&mut self) {
        let Paddock { heat: Some(heat), last, .. } = &mut self.paddock else { return };
        while !heat.race.is_over() {
            heat.tick(Command::default(), &mut Vec::new());
        }
        let (race, mut news) = (&heat.race, BestTimes::default());
        if let Some(cup) = &mut heat.cup {
            cup.score(race);
            news.cups[heat.difficulty as usize] = cup.venue().is_none().then(|| cup.place(race));
        }
        *last = Some(heat.replay.clone());
        if let Some(keeping) = &self.keeping {
            keeping.saver.keep_race(heat.replay.clone());
        }
        self.add_best_times(news);
        self.show(Screen::Over);
        self.cursor.guard();
        self.save();
    }

    fn add_best_times(&mut self, news: BestTimes) {
        self.paddock.times.merge(&news);
        if let Some(keeping) = &self.keeping {
            keeping.saver.add_best_times(news);
        }
    }

    /// A race that `--level` named leaves the saved one alone.
    pub(super) fn save_race(&mut self) {
        let is_over = self.screen == Screen::Over;
        let Paddock { heat: Some(heat), saved, is_latest, .. } = &mut self.paddock else { return };
        saved.difficulty = heat.difficulty;
        saved.cup = heat.cup.filter(|cup| cup.venue().is_some());
        saved.replay = (!is_over).then(|| heat.replay.clone());
        *is_latest = true;
        let Some(keeping) = &mut self.keeping else { return };
        if self.demo.is_some() {
            keeping.saver.save_race(saved.clone());
        }
        keeping.record(&heat.replay, is_over);
    }

    /// Reads the best times, which even a race that `--level` named adds to.
    pub(super) fn recover_best_times(&mut self, files: &Files) {
        let mut notices = Vec::new();
        let Paddock { heat, times, .. } = &mut self.paddock;
        *times = files.race_times.recover(&mut notices).unwrap_or_default();
        if let Some(heat) = heat {
            heat.best = times.on(heat.venue()).map(|best| best.seconds);
        }
        notices.into_iter().for_each(|notice| self.notify(notice));
    }
}

/// Turns a tick's `events` into what the player sees and hears.
fn perceive(race: &Race, events: &mut Vec<Event>, view: &mut RaceView, audio: &mut Vec<Audio>) {
    view.witness(race, events);
    audio.extend(events.drain(..).filter_map(|event| race_cue(event, race)).map(Audio::Play));
}
