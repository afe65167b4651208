//! The beam race in a player's hands. Its briefing is the grid, where the ship is chosen.

mod command;
mod pages;

use std::time::Duration;

use anyhow::{Context, Result};

use super::{AUTOSAVE_TICKS, Attack, Restart, Session, fresh_seed};
use crate::app::input::Action;
use crate::app::menu::{Choice, Launch, Menu, Pick, RaceEntry, Screen, around};
use crate::app::profile::{BestTime, BestTimes, Cup, Profile, Records, ReplaySlot};
use crate::app::profile::{Save, SaveSlot, SavedRace};
use crate::app::shell::Shell;
use crate::levels::Venue;
use crate::race::{Bot, Command, Difficulty, Event, PLAYER, Plan, Race, Rules};
use crate::replay::{GameState, Playback, Replay};
use crate::view::Moment;
use crate::view::race::Viewpoint;
use command::Pilot;

/// The player flies on for this long after the finish. The others' times are then worked out.
const LAP_OF_HONOUR: f32 = 2.5;

#[derive(Debug)]
pub struct RaceSession {
    race: Race,
    difficulty: Difficulty,
    cup: Option<Cup>,
    /// Not if `--level` named it.
    is_saved: bool,
    replay: Replay,
    events: Vec<Event>,
    pilot: Pilot,
    attack: Attack,
    /// On this course, before this race.
    best: Option<f32>,
    /// The seconds for which the ship has been on show before the countdown, if it has been.
    showroom: Option<f32>,
    has_ended: bool,
}

impl RaceSession {
    /// `race` by itself, which leaves the saved race alone.
    pub fn single(race: Race) -> Self {
        Self {
            difficulty: Difficulty::default(),
            cup: None,
            is_saved: false,
            replay: Replay::new(GameState::of_race(&race)),
            events: Vec::with_capacity(256),
            pilot: Pilot::default(),
            attack: Attack::default(),
            best: None,
            showroom: (race.state.ticks == 0).then_some(0.0),
            has_ended: race.is_over(),
            race,
        }
    }

    /// The same, on the grid of `venue`.
    pub fn on_grid(venue: Venue, ship: usize) -> Self {
        Self::single(Race::new(Plan::new(Rules::standard(), venue.0, ship).into()))
    }

    /// With the ship and the opponents that were `saved` last.
    pub fn entered(entry: RaceEntry, saved: &SavedRace) -> Self {
        let (venue, cup) = match entry {
            RaceEntry::Cup => (Venue::CUP[0], Some(Cup::default())),
            RaceEntry::Course(venue) => (venue, None),
            RaceEntry::Surprise => (Venue(fresh_seed()), None),
        };
        Self {
            cup,
            difficulty: saved.difficulty,
            is_saved: true,
            ..Self::on_grid(venue, saved.ship)
        }
    }

    /// A race under way is resumed by playing its recording to the end.
    pub fn continued(profile: &mut Profile) -> Result<Self> {
        let saved = &profile.saves.race;
        let mut session =
            Self::on_grid(saved.venue().context("there is no saved race")?, saved.ship);
        if let Some(replay) = &saved.replay {
            match Playback::new(replay.clone()).finish() {
                Ok(GameState::Race { race, .. }) => {
                    session =
                        Self { replay: replay.clone().reserved(), ..Self::single(race.clone()) };
                }
                Ok(_) => {}
                Err(it) => profile
                    .notices
                    .push(format!("cannot resume the race, so it starts again: {it}")),
            }
        }
        // One that was saved on the lap of honour has yet to be scored.
        let (cup, difficulty) = (saved.cup, saved.difficulty);
        Ok(Self { cup, difficulty, is_saved: true, has_ended: false, ..session })
    }

    pub fn state(&self) -> GameState<'_> {
        GameState::of_race(&self.race)
    }

    fn venue(&self) -> Venue {
        Venue(self.race.plan.seed)
    }

    fn ship(&self) -> usize {
        self.race.plan.entrants[PLAYER].ship
    }

    /// The cup, unless its last race is over.
    fn open_cup(&self) -> Option<Cup> {
        self.cup.filter(|cup| cup.venue().is_some())
    }

    fn time(&self) -> Option<f32> {
        self.race.state.racers[PLAYER].time
    }

    /// Returns whether the recording has just become full.
    fn fly(&mut self, own: Command) -> bool {
        let mut commands = Bot::from(self.difficulty).commands(&self.race);
        if self.time().is_none() {
            commands[PLAYER] = own;
        }
        self.events.clear();
        self.race.tick(&commands, &mut self.events);
        self.replay.record(commands, GameState::of_race(&self.race))
    }

    fn end(&mut self, shell: &mut Shell, profile: &mut Profile) {
        while !self.race.is_over() {
            self.fly(Command::default());
        }
        let mut news = BestTimes::default();
        if let Some(cup) = &mut self.cup {
            cup.score(&self.race);
            news.cups[self.difficulty as usize] =
                cup.venue().is_none().then(|| cup.place(&self.race));
        }
        self.has_ended = true;
        profile.keep_replay(ReplaySlot::Race, &self.replay);
        profile.add_race_times(news);
        self.save(profile);
        shell.show(Screen::Over);
        shell.cursor.guard();
    }
}

impl Session for RaceSession {
    fn name(&self) -> &'static str {
        "race"
    }

    fn moment(&self, shell: &Shell) -> Moment<'_> {
        let latest = Moment::latest(GameState::of_race(&self.race));
        let attack = self.attack.view(latest.state, shell);
        Moment { blend: shell.blend(), attack, showroom: self.showroom, best: self.best, ..latest }
    }

    fn enter(&mut self, shell: &mut Shell, profile: &Profile) {
        self.best = profile.race_times.on(self.venue()).map(|best| best.seconds);
        if shell.viewpoint != Viewpoint::Cockpit {
            shell.viewpoint = Viewpoint::Chase;
        }
        if self.has_ended {
            shell.show(Screen::Over)
        } else {
            shell.show_game(self.race.state.ticks > 0)
        }
    }

    fn menu(&self, shell: &Shell, _: &Profile) -> Option<Menu> {
        Some(self.page(shell))
    }

    fn pick(&mut self, (choice, stroke): Pick, _: &mut Shell, profile: &mut Profile) {
        match (choice, stroke.way()) {
            (Choice::Ship, Some(way)) => {
                let mut plan = Plan::clone(&self.race.plan);
                plan.entrants[PLAYER].ship = around(self.ship(), way, plan.rules.ships.len());
                self.race = Race::new(plan.into());
                self.replay = Replay::new(GameState::of_race(&self.race));
            }
            (Choice::Difficulty, Some(way)) => {
                let next = around(self.difficulty as usize, way, Difficulty::ALL.len());
                self.difficulty = Difficulty::ALL[next];
            }
            _ => {}
        }
        self.save(profile);
    }

    fn act(&mut self, action: Action, shell: &mut Shell) {
        if shell.is_playing() {
            self.pilot.act(action, &self.race, shell);
        }
    }

    fn tick(&mut self, shell: &mut Shell, profile: &mut Profile) {
        let (command, was_racing) = (self.pilot.command(&self.race, shell), self.time().is_none());
        if self.fly(command) {
            shell.notify(Replay::FULL.into());
        }
        shell.witness(GameState::Race { race: &self.race, events: &self.events });
        self.attack.note(GameState::of_race(&self.race));
        match self.time() {
            // At once, since the player may leave during the lap of honour.
            Some(seconds) if was_racing => {
                let (seed, ship) = (self.race.plan.seed, self.race.design(PLAYER).name.clone());
                let courses = vec![BestTime { seed, seconds, ship }];
                profile.add_race_times(BestTimes { courses, ..BestTimes::default() });
                let key = Records::course_key(&self.race.plan);
                profile.keep_run(&key, &self.venue().name(), &self.replay, None);
            }
            Some(seconds) if self.race.seconds() > seconds + LAP_OF_HONOUR => {
                self.end(shell, profile)
            }
            _ if self.race.state.ticks % AUTOSAVE_TICKS == 1 => self.save(profile),
            _ => {}
        }
    }

    fn moves_by_itself(&self, shell: &Shell) -> bool {
        shell.screen == Screen::Briefing && !shell.settings.view.less_motion
    }

    fn animate(&mut self, elapsed: Duration, _: &mut Shell) {
        self.showroom = self.showroom.map(|seconds| seconds + elapsed.as_secs_f32());
    }

    fn slot(&self) -> Option<SaveSlot> {
        self.is_saved.then_some(SaveSlot::Race)
    }

    fn save(&self, profile: &mut Profile) {
        let has_begun = self.race.state.ticks > 0;
        let saved = SavedRace {
            ship: self.ship(),
            difficulty: self.difficulty,
            cup: self.open_cup().filter(|cup| has_begun || cup.raced > 0),
            replay: (has_begun && !self.has_ended).then(|| self.replay.clone()),
        };
        profile.save(Save::Race(saved));
        profile.record(&self.replay, GameState::of_race(&self.race).outcome());
    }

    /// The same course again, or the cup's next.
    fn sequel(&self, _: Launch) -> Result<Box<dyn Session>> {
        let (cup, difficulty, is_saved) = (self.open_cup(), self.difficulty, self.is_saved);
        let venue = cup.and_then(Cup::venue).unwrap_or(self.venue());
        let attack = self.attack.again();
        Ok(Box::new(Self {
            cup,
            difficulty,
            is_saved,
            attack,
            ..Self::on_grid(venue, self.ship())
        }))
    }

    fn restart(&self) -> Option<Restart> {
        Some(match (self.cup, self.open_cup()) {
            (None, _) => Restart::AtOnce(Launch::Again),
            (_, Some(_)) => Restart::IfAgreed(Launch::Race(RaceEntry::Cup)),
            _ => Restart::AtOnce(Launch::Race(RaceEntry::Cup)),
        })
    }

    fn line_up(&mut self, shell: &mut Shell, profile: &mut Profile) {
        let key = || Some(Records::course_key(&self.race.plan));
        self.attack.line_up(GameState::of_race(&self.race), key, shell, profile);
    }

    fn attack(&mut self) -> Option<&mut Attack> {
        Some(&mut self.attack)
    }
}
