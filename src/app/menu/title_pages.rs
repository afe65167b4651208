//! The title, and the pages that it leads to.

use super::{Choice, Menu, Question, accuracy, duration};
use crate::app::keeping::Kept;
use crate::app::scores::{Record, TOP};
use crate::app::{App, Group, Screen, Series};
use crate::view::{Block, Column, Form};

const TOP_COLUMNS: [Column; 7] = [
    Column::numbers("", 0.06),
    Column::words("NAME", 0.34),
    Column::numbers("HITS", 0.09),
    Column::numbers("SHOTS", 0.11),
    Column::numbers("ACCURACY", 0.15),
    Column::numbers("LEVELS", 0.12),
    Column::numbers("TIME", 0.13),
];

const CREDIT_COLUMNS: [Column; 2] = [Column::words("WHAT", 0.33), Column::words("FROM", 0.67)];
const CREDITS: [[&str; 2]; 8] = [
    ["The classic game", "Microsoft’s Direct3D shooting game sample"],
    ["Code, art and sound", "The Carom project, under the MIT licence"],
    ["Type", "DejaVu Sans, after Bitstream Vera, with ab_glyph"],
    ["Window and input", "minifb, x11rb and gilrs"],
    ["Sound output", "rodio and cpal"],
    ["Mathematics", "glam and libm"],
    ["Threads", "rayon"],
    ["Files", "serde, ron, png, zip, hound and lewton"],
];

impl App {
    pub(super) fn title_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Title, "CAROM");
        let mut new_game = Choice::StartOver;
        let series = self.series_to_continue();
        let is_only_save = series.is_none() && !self.run.is_under_way();
        let race = self.paddock.saved.is_under_way() && (self.paddock.is_latest || is_only_save);
        let latest = race.then_some(Choice::ContinueRace).or(series.map(Choice::ContinueSeries));
        let mut saves = Vec::from_iter(latest.map(|choice| ("Continue", choice)));
        if self.run.is_under_way() {
            saves.push((
                if saves.is_empty() { "Continue" } else { "Classic save" },
                Choice::Continue,
            ));
            new_game = Choice::Open(Screen::Question(Question::StartOver));
        }
        if !saves.is_empty() {
            menu.buttons(saves);
        }
        menu.buttons([("New game", new_game)]);
        menu.buttons([("Campaign", Choice::Campaign)]);
        menu.buttons([("Endless", Choice::Open(Screen::Endless))]);
        menu.buttons([("Beam race", Choice::Open(Screen::Races))]);
        if self.journal.seems_to_have_levels {
            menu.buttons([("Your levels", Choice::Open(Screen::Yours))]);
        }
        for button in [
            ("Practice", Choice::Open(Screen::Practice)),
            ("Scores", Choice::Open(Screen::Scores)),
            ("Settings", Choice::Open(Screen::Settings(Group::Aim))),
            ("Credits", Choice::Open(Screen::Credits)),
            ("Quit", Choice::Quit),
        ] {
            menu.buttons([button]);
        }
        let best = self.scores.top().next();
        let best = best.map(|best| format!("High score: {} by {}", best.score.hits, best.name));
        menu.page.hint = Some(best.unwrap_or_default());
        menu
    }

    /// How far the saved game has got.
    pub(super) fn progress(&self) -> String {
        let game = self.game();
        let (level, hits, left) =
            (game.level_index() + 1, game.score().hits, game.arena.time_left());
        format!("Level {level} · score {hits} · {left:.1} s left")
    }

    /// Its default is the answer that loses nothing.
    pub(super) fn question_menu(&self, question: Question) -> Menu {
        let (heading, text, no, yes) = match question {
            Question::StartOver => (
                "Start a new game?",
                format!("It will replace your saved game.\n{}", self.progress()),
                "Keep my game",
                ("Start anew", Choice::StartOver),
            ),
            Question::Abandon(index) => (
                "Start another level?",
                format!(
                    "The one under way will be dropped.\n{}",
                    self.series_progress(Series::Campaign)
                ),
                "Keep my game",
                ("Start this one", Choice::Level(index)),
            ),
            Question::EndlessAnew => (
                "Start a new game?",
                format!(
                    "It will replace your saved one.\n{}",
                    self.series_progress(Series::Endless)
                ),
                "Keep my game",
                ("Start anew", Choice::StartEndless),
            ),
            Question::DropRace(outing) => (
                "Start another race?",
                format!("The one under way will be dropped.\n{}", self.race_progress()),
                "Keep my race",
                ("Start this one", Choice::Enter(outing)),
            ),
            Question::Defaults(group) => (
                "Restore the defaults?",
                "Everything on this tab will be as it was at first.".into(),
                "Keep my settings",
                ("Restore", Choice::Defaults(group)),
            ),
        };
        let mut menu = Menu::new(Form::Panel, heading);
        menu.block(Block::Text(text));
        menu.buttons([(no, Choice::Back), yes]);
        menu
    }

    pub(super) fn practice_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Practice");
        for (level, stage) in self.run.campaign.stages().iter().enumerate() {
            let text = format!("Level {} · {}", level + 1, stage.looks.name);
            menu.buttons([(text, Choice::Practise(level))]);
        }
        menu.buttons([("Back", Choice::Back)]);
        menu.page.hint = Some("Practice leaves your saved game and your scores alone".into());
        menu
    }

    pub(super) fn scores_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Scores");
        let history = self.scores.history();
        if history.is_empty() {
            menu.block(Block::Text(
                "Finish a classic game, won or lost, and it will be here.".into(),
            ));
        } else {
            let mut top = self.scores.top();
            let lines = (1..=TOP).map(|place| top_line(place, top.next())).collect();
            let highlight = history.last().and_then(|latest| self.scores.place_of(latest));
            menu.block(Block::Table { columns: &TOP_COLUMNS, lines, highlight });
            let values = history.iter().map(|game| game.score.hits).collect();
            menu.block(Block::Chart { title: "HITS IN EACH GAME, OLDEST FIRST".into(), values });
        }
        let replays = [
            ("Watch the last game", Kept::Last),
            ("Watch the best game", Kept::Best),
            ("Watch the last level", Kept::Practice),
        ];
        let replays = (replays.into_iter())
            .filter(|replay| self.keeping.as_ref().is_some_and(|it| it.has_replay(replay.1)))
            .map(|(text, kept)| (text, Choice::Watch(kept)));
        menu.buttons([("Back", Choice::Back)].into_iter().chain(replays));
        menu
    }
}

fn top_line(place: usize, record: Option<&Record>) -> Vec<String> {
    let Some(Record { name, score, ticks, .. }) = record else { return vec![place.to_string()] };
    vec![
        place.to_string(),
        name.clone(),
        score.hits.to_string(),
        score.shots.to_string(),
        accuracy(score.hits, score.shots),
        score.levels.to_string(),
        duration(*ticks),
    ]
}

pub(super) fn credits_menu() -> Menu {
    let mut menu = Menu::new(Form::Panel, "Credits");
    let version = env!("CARGO_PKG_VERSION");
    menu.block(Block::Text(format!("Carom {version}. Your processor draws every pixel.")));
    let lines = CREDITS.map(|line| line.map(String::from).into()).into();
    menu.block(Block::Table { columns: &CREDIT_COLUMNS, lines, highlight: None });
    menu.buttons([("Back", Choice::Back)]);
    menu
}
