//! Which menu is up, and what picking something on it does.

use std::time::Duration;

use super::menu::{
    self, ACTION_PAGES, Capture, Choice, Menu, Pick, Question, Screen, Stroke, around,
};
use super::settings::{Kind, Setting};
use super::shell::{Audio, Shell};
use super::state::App;
use crate::levels::Pack;
use crate::sound::{Cue, Sound};
use crate::view::{Page, Spot};

impl App {
    /// What the screen shows over the scene.
    pub fn page(&self) -> Option<Page> {
        self.menu().filter(|_| !self.is_previewing()).map(|menu| menu.page)
    }

    pub(super) fn menu(&self) -> Option<Menu> {
        let Self { shell, session, profile } = self;
        let Shell { cursor, settings, .. } = shell;
        let menu = match shell.screen {
            Screen::Playing => return None,
            Screen::Title => menu::title_menu(profile),
            Screen::More => menu::more_menu(profile),
            Screen::Question(question) => menu::question_menu(question, &profile.saves),
            Screen::Practice => menu::practice_menu(),
            Screen::Levels => {
                menu::levels_menu(shell.level_list.as_ref()?, cursor.level_page, profile)
            }
            Screen::Yours => menu::yours_menu(&shell.found, cursor.level_page, profile),
            Screen::Endless => menu::endless_menu(profile),
            Screen::Races => menu::races_menu(profile),
            Screen::Ghosts => menu::ghosts_menu(&shell.ghost_list, cursor.level_page, settings),
            Screen::Scores => menu::scores_menu(profile),
            Screen::Settings(group) => {
                let file = profile.storage.as_ref().map(|storage| storage.settings.path());
                menu::settings_menu(group, settings, cursor, file)
            }
            Screen::Credits => menu::credits_menu(),
            Screen::Briefing | Screen::Paused | Screen::Over | Screen::Name | Screen::Watching => {
                session.menu(shell, profile)?
            }
        };
        Some(menu.focused(cursor.focus))
    }

    /// Whether the player is away in an editor, and wants to see the level and not a panel.
    pub(super) fn is_previewing(&self) -> bool {
        self.session.edit().is_some()
            && !self.shell.devices.has_focus
            && matches!(self.shell.screen, Screen::Briefing | Screen::Paused)
    }

    /// Lets `steer` move the cursor on the menu that is up, and does what it picks.
    pub(super) fn steer(&mut self, steer: impl FnOnce(&mut Shell, &Menu) -> Option<Pick>) {
        let Some(menu) = self.menu() else { return };
        let before = self.shell.cursor.focus;
        let pick = steer(&mut self.shell, &menu);
        let focus = self.shell.cursor.focus;
        let has_moved = focus != before && focus.is_some_and(|it| it != menu.page.focus);
        self.shell.draw.stale |= has_moved;
        match pick {
            Some(pick) => self.apply(pick),
            None if has_moved => self.shell.audio.push(Audio::Play(menu::move_cue())),
            None => {}
        }
    }

    pub(super) fn update_menu(&mut self, elapsed: Duration) {
        if self.shell.cursor.capture.as_mut().is_some_and(|capture| capture.expires(elapsed)) {
            self.shell.end_capture(None);
        }
        if let Some(control) = self.shell.cursor.update(elapsed) {
            self.steer(|shell, menu| shell.cursor.follow(control, menu));
        }
    }

    pub(super) fn apply(&mut self, (choice, stroke): Pick) {
        // A player who has picked something else no longer wants the replay.
        self.profile.storage.iter_mut().for_each(|storage| storage.cancel_loading());
        let (before, shell) = (self.shell.screen, &mut self.shell);
        // At the title there is nothing to go back to.
        if !matches!((choice, before), (Choice::Back, Screen::Title)) {
            shell.audio.extend(menu::pick_cue((choice, stroke)).map(Audio::Play));
        }
        match choice {
            Choice::Open(screen) => shell.open(screen),
            Choice::Back => self.go_back(),
            Choice::Title => self.show_title(),
            Choice::Quit => shell.is_quitting = true,
            Choice::Launch(launch) => self.launch(launch, false),
            Choice::Play => self.play(),
            Choice::Restart => self.restart(),
            Choice::RaceGhost(index) => self.race_ghost(index),
            Choice::WatchGhost(index) => self.watch_ghost(index),
            Choice::Fly => self.toggle_flight(),
            Choice::PlayFromHere => self.play_from_here(),
            Choice::Agree(question) => self.agree(question),
            Choice::Campaign => self.offer(Pack::built_in()),
            Choice::Trials => self.offer(Pack::trials()),
            Choice::Found(index) => match Pack::open(&shell.found[index].path) {
                Ok(pack) => self.offer(pack),
                Err(error) => shell.notify(format!("{error:#}")),
            },
            Choice::TurnPage(page) => {
                // It stays on the button, in the last row.
                let on_button = shell.cursor.focus.map(|spot| Spot { row: usize::MAX, ..spot });
                (shell.cursor.level_page, shell.cursor.focus) = (Some(page), on_button);
            }
            Choice::Set(page) => {
                let is_on_tabs = shell.cursor.focus.is_some_and(|spot| spot.row == 0);
                let focus = is_on_tabs.then_some(Spot { row: 0, column: page });
                (shell.cursor.level_page, shell.cursor.focus) = (Some(page), focus);
            }
            Choice::Levels => self.show_levels(),
            Choice::Courses => {
                self.show_title();
                self.shell.open(Screen::Races);
            }
            Choice::Watch(slot) => {
                self.profile.request_replay(slot).into_iter().for_each(|it| self.watch(it))
            }
            Choice::Tab(group) => {
                (shell.screen, shell.cursor.focus) = (Screen::Settings(group), None)
            }
            Choice::Adjust(setting) => adjust(setting, stroke, shell),
            Choice::ActionPage => {
                let (page, way) = (shell.cursor.action_page, stroke.way().unwrap_or(0));
                shell.cursor.action_page = around(page, way, ACTION_PAGES.len());
            }
            Choice::Bind(action, slot) if stroke == Stroke::Clear => {
                shell.settings.input.bindings.clear(action, slot);
                shell.is_sync_due = true;
            }
            Choice::Bind(action, slot) => {
                shell.cursor.let_go();
                shell.cursor.capture =
                    Some(Capture::new(action, slot, shell.controls.axes.clone()));
            }
            _ => self.session.pick((choice, stroke), shell, &mut self.profile),
        }
        if self.shell.screen != before {
            self.refresh();
        }
        self.shell.draw.stale = true;
    }

    /// Looks at the data folder again, as far as the screen that is up shows it.
    pub(super) fn refresh(&mut self) {
        match self.shell.screen {
            Screen::Title | Screen::More | Screen::Levels | Screen::Endless | Screen::Races => {}
            Screen::Ghosts => self.list_ghosts(),
            Screen::Yours => self.shell.found = self.profile.find_levels(),
            _ => return,
        }
        self.profile.refresh();
        self.shell.draw.stale = true;
    }

    fn agree(&mut self, question: Question) {
        self.shell.close();
        match question {
            Question::Drop(_, launch) | Question::Restart(launch) => self.launch(launch, true),
            Question::Overwrite(slot) => {
                self.profile.claim(Some(slot));
                self.play();
            }
            Question::Defaults(group) => {
                self.shell.settings.restore_defaults(group);
                self.shell.is_sync_due = true;
            }
        }
    }

    fn go_back(&mut self) {
        if let Some(behind) = self.session.leave() {
            self.session = behind;
        }
        match self.shell.screen {
            _ if !self.shell.trail.is_empty() => self.shell.close(),
            Screen::Paused => self.play(),
            Screen::Watching => self.shell.is_quitting = true,
            Screen::Briefing | Screen::Over if self.shell.has_title => self.show_title(),
            _ => {}
        }
    }
}

fn adjust(setting: &Setting, stroke: Stroke, shell: &mut Shell) {
    let (before, value_before) = (shell.settings.volumes, setting.get(&shell.settings));
    let changed = match (stroke, setting.kind) {
        (Stroke::Slide(share), _) => setting.slide(&mut shell.settings, share),
        (Stroke::Step(way), _) => setting.step(&mut shell.settings, way),
        (Stroke::Clear, _) | (_, Kind::Slider { .. }) => return,
        (Stroke::Press, _) => setting.step(&mut shell.settings, 1),
    };
    if let Err(error) = changed {
        shell.notify(format!("cannot change {}: {error:#}", setting.name));
    }
    if shell.settings.volumes != before {
        let is_music = shell.settings.volumes.music != before.music;
        let sample = Cue::new(if is_music { Sound::LevelStart } else { Sound::Hit });
        shell.audio.extend([Audio::Silence, Audio::Play(sample)]);
    } else if setting.get(&shell.settings) != value_before {
        let share = setting.share(&shell.settings).max(f32::from(setting.is_on(&shell.settings)));
        shell.audio.push(Audio::Play(menu::change_cue(share)));
    }
    shell.is_sync_due = true;
}
