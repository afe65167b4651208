//! What moving and choosing on a menu do.

use anyhow::Result;

use super::cursor::Intent;
use super::settings_page::{ACTION_PAGES, TABS};
use super::{Choice, Menu, Signature};
use crate::app::ring::around;
use crate::app::shelf::Shelf;
use crate::app::{App, Audio, Group, Kind, Screen, Setting, Settings};
use crate::levels::Pack;
use crate::replay::Knob;
use crate::sound::{Cue, Sound};
use crate::view::Spot;

const SKIP_SECONDS: f32 = 5.0;

impl App {
    pub(super) fn follow(&mut self, intent: Intent) {
        let Some(menu) = self.menu() else { return };
        let choice = menu.choice(menu.page.focus);
        match (intent, choice, self.screen) {
            (Intent::Accept, ..) => self.choose(choice),
            (Intent::Back, ..) => self.go_back(),
            (Intent::Erase, Choice::Bind(action, slot), _) => {
                self.settings.bindings.clear(action, slot);
                self.sync_settings_soon();
            }
            (Intent::Erase, _, Screen::Name) => self.choose(Choice::Erase),
            (Intent::Erase, ..) => return,
            (Intent::Tab(way), _, Screen::Settings(group))
            | (Intent::Horizontal(way), Choice::Tab(_), Screen::Settings(group)) => {
                let open = TABS.iter().position(|tab| tab.0 == group).unwrap_or(0);
                self.open_tab(TABS[around(open, way, TABS.len())].0);
            }
            (Intent::Tab(way), _, Screen::Watching) => {
                self.choose(if way > 0 { Choice::Faster } else { Choice::Slower });
            }
            (
                Intent::Horizontal(way),
                Choice::Adjust(_)
                | Choice::ActionPage
                | Choice::Seek
                | Choice::Ship
                | Choice::Difficulty,
                _,
            ) => {
                self.step(choice, way);
            }
            (Intent::Vertical(way), ..) if menu.choices.len() > 1 => self.change_row(&menu, way),
            (Intent::Vertical(way) | Intent::Horizontal(way) | Intent::Tab(way), ..) => {
                let Spot { row, column } = menu.page.focus;
                self.cursor.focus =
                    Spot { row, column: around(column, way, menu.choices[row].len()) };
            }
        }
        self.easel.stale = true;
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Open(screen) => self.open(screen),
            Choice::Back => self.go_back(),
            Choice::Title => self.show_title(),
            Choice::Quit => self.quitting = true,
            Choice::Continue => self.show_game(),
            Choice::StartOver => self.start_over(),
            Choice::Practise(level) => self.practise(level),
            Choice::Campaign => self.offer(Shelf::new(Pack::built_in(), None)),
            Choice::ContinueSeries(series) => self.continue_series(series),
            Choice::Level(index) => self.choose_level(index),
            Choice::Found(index) => self.open_found(self.journal.found[index].path.clone()),
            Choice::TurnPage(page) => self.turn_page(page),
            Choice::StartEndless => self.start_endless(),
            Choice::GoOn => self.go_on(),
            Choice::Levels => self.show_levels(),
            Choice::Enter(outing) => self.enter(outing),
            Choice::ContinueRace => self.continue_race(),
            Choice::RaceOn => self.race_on(),
            Choice::Courses => {
                self.show_title();
                self.open(Screen::Races);
            }
            Choice::WatchRace => self.watch_last_race(),
            Choice::Play => self.play(),
            Choice::Tab(group) => self.open_tab(group),
            Choice::Adjust(Setting { kind: Kind::Slider { .. }, .. }) => {}
            Choice::Adjust(_) | Choice::ActionPage | Choice::Ship | Choice::Difficulty => {
                self.step(choice, 1)
            }
            Choice::Defaults(group) => {
                self.settings.restore_defaults(group);
                self.sync_settings_soon();
                self.close();
            }
            Choice::Bind(action, slot) => self.start_capture(action, slot),
            Choice::Letter(letter) => self.signature.iter_mut().for_each(|it| it.pick(letter)),
            Choice::Erase => self.signature.iter_mut().for_each(Signature::erase),
            Choice::Sign => self.sign(),
            Choice::Watch(kept) => self.watch(kept),
            Choice::Seek | Choice::ToggleReplay => self.turn_knob(Knob::Toggle),
            Choice::Slower => self.turn_knob(Knob::Slower),
            Choice::Faster => self.turn_knob(Knob::Faster),
        }
        self.easel.stale = true;
    }

    pub(super) fn slide(&mut self, choice: Choice, share: f32) {
        match choice {
            Choice::Adjust(setting) => self.adjust(setting, |it| setting.slide(it, share)),
            Choice::Seek => self.turn_knob(Knob::Seek(share)),
            _ => {}
        }
        self.easel.stale = true;
    }

    fn step(&mut self, choice: Choice, way: isize) {
        match choice {
            Choice::Adjust(setting) => self.adjust(setting, |it| setting.step(it, way)),
            Choice::ActionPage => {
                self.cursor.action_page = around(self.cursor.action_page, way, ACTION_PAGES.len());
            }
            Choice::Ship => self.change_ship(way),
            Choice::Difficulty => self.change_difficulty(way),
            _ => self.turn_knob(Knob::Skip(way as f32 * SKIP_SECONDS)),
        }
    }

    fn adjust(&mut self, setting: &Setting, change: impl FnOnce(&mut Settings) -> Result<()>) {
        let before = self.settings.volumes;
        if let Err(error) = change(&mut self.settings) {
            self.notify(format!("cannot change {}: {error:#}", setting.name));
        }
        if self.settings.volumes != before {
            let is_music = self.settings.volumes.music != before.music;
            let sample = Cue::new(if is_music { Sound::LevelStart } else { Sound::Hit });
            self.audio.extend([Audio::Silence, Audio::Play(sample)]);
        }
        self.sync_settings_soon();
    }

    fn open_tab(&mut self, group: Group) {
        self.screen = Screen::Settings(group);
        self.cursor.focus = self.menu().map(|menu| menu.default).unwrap_or_default();
    }

    fn change_row(&mut self, menu: &Menu, way: isize) {
        let Spot { row: from, column } = menu.page.focus;
        let row = around(from, way, menu.choices.len());
        self.cursor.focus = match menu.choices[row].len() {
            _ if row < menu.page.grid_rows => Spot { row, column },
            _ if row == menu.default.row => menu.default,
            count if count == menu.choices[from].len() => Spot { row, column },
            _ => Spot { row, column: 0 },
        };
    }

    fn go_back(&mut self) {
        match self.screen {
            Screen::Name => self.leave_unsigned(),
            _ if !self.trail.is_empty() => self.close(),
            Screen::Paused => self.play(),
            Screen::Watching => self.quitting = true,
            Screen::Briefing | Screen::Over if self.demo.is_some() => self.show_title(),
            _ => {}
        }
    }
}
