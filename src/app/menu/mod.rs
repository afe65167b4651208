//! The menus: what each screen offers, and how any device chooses among it.

mod capture;
mod choose;
mod credits_page;
mod cursor;
mod game_pages;
mod legend;
mod level_pages;
mod name;
mod question;
mod race_pages;
mod replay_page;
mod result_pages;
mod scores_page;
mod settings_page;
mod title_page;

pub(super) use cursor::Cursor;
pub(super) use name::Signature;
pub use question::Question;

use super::keeping::Kept;
use super::{Action, App, Group, Outing, Screen, Series, Setting};
use crate::arena::TICK;
use crate::view::{Block, Cell, Form, Page, Row, Spot, Widget, minutes};

const SETTINGS_BUTTON: (&str, Choice) = ("Settings", Choice::Open(Screen::Settings(Group::Aim)));

/// What a cell does.
#[derive(Clone, Copy, Debug)]
enum Choice {
    Open(Screen),
    Back,
    Title,
    Quit,
    Continue,
    StartOver,
    Practise(usize),
    Campaign,
    ContinueSeries(Series),
    /// By its index on the shelf.
    Level(usize),
    /// By its index among what the player's folder holds.
    Found(usize),
    TurnPage(usize),
    StartEndless,
    GoOn,
    /// Back to those that the present one was chosen from.
    Levels,
    Enter(Outing),
    ContinueRace,
    /// The same course again, or the cup's next.
    RaceOn,
    Courses,
    WatchRace,
    Ship,
    Difficulty,
    Play,
    Tab(Group),
    Adjust(&'static Setting),
    Defaults(Group),
    /// Which of the actions are listed.
    ActionPage,
    Bind(Action, usize),
    Letter(char),
    Erase,
    Sign,
    Watch(Kept),
    Seek,
    ToggleReplay,
    Slower,
    Faster,
}

/// A page, and what each of its cells does.
#[derive(Debug, Default)]
pub(super) struct Menu {
    pub page: Page,
    /// Where the focus starts, and so what Enter does.
    pub default: Spot,
    choices: Vec<Vec<Choice>>,
}

impl Menu {
    fn new(form: Form, heading: impl Into<String>) -> Self {
        Self { page: Page { form, heading: heading.into(), ..Page::default() }, ..Self::default() }
    }

    fn block(&mut self, block: Block) {
        self.page.blocks.push(block);
    }

    fn row(&mut self, label: &'static str, cells: impl IntoIterator<Item = (Cell, Choice)>) {
        let (cells, choices) = cells.into_iter().unzip();
        self.page.rows.push(Row { label, cells });
        self.choices.push(choices);
    }

    fn buttons<T: Into<String>>(&mut self, buttons: impl IntoIterator<Item = (T, Choice)>) {
        let cells = buttons.into_iter().map(|(text, choice)| (cell(text, Widget::Button), choice));
        self.row("", cells);
    }

    fn choice(&self, spot: Spot) -> Choice {
        self.choices[spot.row][spot.column]
    }

    /// The nearest spot that has a cell.
    fn nearest(&self, spot: Spot) -> Spot {
        let row = spot.row.min(self.choices.len() - 1);
        Spot { row, column: spot.column.min(self.choices[row].len() - 1) }
    }
}

fn cell(text: impl Into<String>, widget: Widget) -> Cell {
    Cell { text: text.into(), widget }
}

impl App {
    /// What the screen shows over the scene.
    pub fn page(&self) -> Option<Page> {
        self.menu().filter(|_| !self.is_previewing()).map(|menu| menu.page)
    }

    pub(super) fn menu(&self) -> Option<Menu> {
        let mut menu = match self.screen {
            Screen::Playing => return None,
            Screen::Title => self.title_menu(),
            Screen::Question(question) => self.question_menu(question),
            Screen::Practice => self.practice_menu(),
            Screen::Levels => self.levels_menu()?,
            Screen::Yours => self.yours_menu(),
            Screen::Endless => self.endless_menu(),
            Screen::Scores => self.scores_menu(),
            Screen::Settings(group) => self.settings_menu(group),
            Screen::Credits => credits_page::credits_menu(),
            Screen::Races => self.races_menu(),
            Screen::Briefing | Screen::Paused | Screen::Over if self.paddock.heat.is_some() => {
                self.heat_menu(self.paddock.heat.as_ref()?)
            }
            Screen::Briefing | Screen::Paused => self.stopped_menu(),
            Screen::Over => self.results_menu(),
            Screen::Name => self.name_menu()?,
            Screen::Watching => replay_page::replay_menu(self.transport()?.counter()),
        };
        menu.page.focus = menu.nearest(self.cursor.focus);
        if let Some(hint) = self.hint(menu.choice(menu.page.focus)) {
            menu.page.hint = Some(hint);
        }
        Some(menu)
    }

    fn hint(&self, choice: Choice) -> Option<String> {
        match choice {
            Choice::Continue => Some(self.progress()),
            Choice::Practise(level) => {
                Some(self.run.campaign.levels()[level].looks.briefing.clone())
            }
            Choice::ContinueSeries(series) => Some(self.series_progress(series)),
            Choice::Level(index) | Choice::Open(Screen::Question(Question::Abandon(index))) => {
                self.level_hint(index).filter(|_| self.screen == Screen::Levels)
            }
            Choice::ContinueRace => Some(self.race_progress()),
            Choice::Enter(outing) | Choice::Open(Screen::Question(Question::DropRace(outing))) => {
                (self.screen == Screen::Races).then(|| self.outing_hint(outing))
            }
            Choice::Found(index) => self.found_hint(index),
            Choice::Adjust(setting) => Some(setting.hint.into()),
            Choice::Bind(action, slot) => Some(self.binding_hint(action, slot)),
            _ if self.screen == Screen::Title => self.title_hint(choice),
            _ => None,
        }
    }
}

fn duration(ticks: u32) -> String {
    minutes(ticks as f32 * TICK)
}

/// A ball that scores twice can take it over 100%.
fn accuracy(hits: u32, shots: u32) -> String {
    if shots == 0 { "–".into() } else { format!("{:.0}%", 100.0 * hits as f32 / shots as f32) }
}
