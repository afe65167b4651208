//! The pages that are shown over a game: the briefing, the pause, the results, and a replay's bar.

use super::{Choice, Menu, accuracy, cell, duration};
use crate::app::run::Mode;
use crate::app::{App, Group, Screen};
use crate::arena::{Game, LevelResult};
use crate::content::Campaign;
use crate::replay::Counter;
use crate::view::{Block, Column, Form, Page, Widget};

const MOST_LINES: usize = 12;
const RESULT_COLUMNS: [Column; 5] = [
    Column::words("LEVEL", 0.44),
    Column::numbers("HITS", 0.12),
    Column::numbers("SHOTS", 0.13),
    Column::numbers("ACCURACY", 0.17),
    Column::numbers("TIME", 0.14),
];

impl App {
    /// The page that `game`, a game of `campaign`, would show if it were stopped now.
    pub fn page_of(game: &Game, campaign: &Campaign) -> Option<Page> {
        let mut app = Self::new(campaign.clone());
        app.run.game = game.clone();
        if game.outcome().is_some() {
            app.show(Screen::Over)
        } else {
            app.show_game()
        }
        app.page()
    }

    /// The briefing or the pause.
    pub(super) fn stopped_menu(&self) -> Menu {
        let (mut menu, go) = match self.screen {
            Screen::Briefing => (self.briefing(), "Start"),
            _ => (Menu::new(Form::Panel, "Paused"), "Resume"),
        };
        menu.block(self.legend());
        let mut buttons = vec![(go, Choice::Play)];
        let is_endless = matches!(self.run.mode, Mode::Endless { .. });
        if !self.is_ranked() && !is_endless && self.run.is_under_way() {
            buttons.push(("Restart", Choice::StartOver));
        }
        buttons.push(("Settings", Choice::Open(Screen::Settings(Group::Aim))));
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
    }

    pub(super) fn results_menu(&self) -> Menu {
        let (game, score) = (self.game(), self.game().score());
        let mut menu = self.outcome_menu("You win!");
        let mut figures = vec![
            (score.hits.to_string(), "HITS"),
            (accuracy(score.hits, score.shots), "ACCURACY"),
            (score.levels.to_string(), "LEVELS FINISHED"),
        ];
        let best = self.scores.best().filter(|_| self.is_ranked());
        figures.extend(best.map(|best| (best.hits.to_string(), "BEST HITS")));
        menu.block(Block::Figures(figures));
        menu.block(level_table(game, &self.run.campaign));

        let mut buttons = vec![("Play again", Choice::StartOver)];
        let signature = self.signature.as_ref();
        if let Some(place) = signature.and_then(|it| self.scores.place_of(&it.record)) {
            menu.block(Block::Text(match place {
                0 => "A new high score!".into(),
                _ => format!("This game is number {} in the top ten.", place + 1),
            }));
            buttons.insert(0, ("Enter name", Choice::Open(Screen::Name)));
        }
        if self.demo.is_some() {
            buttons.push(("Scores", Choice::Open(Screen::Scores)));
        }
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
    }

    /// Whether the game at hand is one level that is played for its time, and not for its hits.
    pub(super) fn is_against_par(&self) -> bool {
        let is_timed = self.run.looks().par.is_some() || self.game().arena.level.world.is_some();
        !matches!(self.run.mode, Mode::Plain) || (is_timed && self.game().level_count == 1)
    }

    fn briefing(&self) -> Menu {
        let (game, looks) = (self.game(), self.run.looks());
        let number = match &self.run.mode {
            Mode::Level { pack, index, .. } if pack.levels.len() > 1 => Some(*index),
            _ => Some(game.level_index()).filter(|_| game.level_count > 1),
        };
        let heading = match (number, looks.name.as_str()) {
            (None, "") => "Get ready".into(),
            (None, name) => name.into(),
            (Some(index), "") => format!("Level {}", index + 1),
            (Some(index), name) => format!("Level {} · {name}", index + 1),
        };
        let mut menu = Menu::new(Form::Panel, heading);
        menu.block(Block::Text(self.with_controls(&looks.briefing)));
        let mut figures = vec![(format!("{:.1}", game.arena.level.time_limit), "SECONDS")];
        if game.arena.bonus > 0.0 {
            figures.push((format!("+{:.1}", game.arena.bonus), "BONUS SECONDS"));
        }
        figures.extend(looks.par.map(|par| (format!("{:.1}", par.gold), "FOR GOLD")));
        menu.block(Block::Figures(figures));
        menu
    }

    pub(super) fn ways_out(&self) -> impl Iterator<Item = (&'static str, Choice)> {
        let title = self.demo.is_some().then_some(("Title", Choice::Title));
        title.into_iter().chain([("Quit", Choice::Quit)])
    }
}

fn level_table(game: &Game, campaign: &Campaign) -> Block {
    let arena = &game.arena;
    let last = LevelResult { hits: arena.hits, shots: arena.shots, ticks: arena.ticks };
    let levels = game.results.iter().chain([&last]).zip(campaign.stages()).zip(1..);
    // A long pack shows its latest levels.
    let levels = levels.skip((game.results.len() + 1).saturating_sub(MOST_LINES));
    let lines = levels.map(|((&LevelResult { hits, shots, ticks }, stage), number)| {
        let name = &stage.looks.name;
        let name = if game.level_count > 1 { format!("{number}  {name}") } else { name.clone() };
        vec![name, hits.to_string(), shots.to_string(), accuracy(hits, shots), duration(ticks)]
    });
    Block::Table { columns: &RESULT_COLUMNS, lines: lines.collect(), highlight: None }
}

pub(super) fn replay_menu(counter: Counter) -> Menu {
    let Counter { position, length, speed, is_running, divergence } = counter;
    let heading = match divergence {
        Some(divergence) => format!("Stopped: {divergence}"),
        None => format!("Replay of {} at {speed}× speed", duration(length)),
    };
    let mut menu = Menu::new(Form::Bar, heading);
    let share = position as f32 / length.max(1) as f32;
    menu.row("", [(cell(duration(position), Widget::Slider { share }), Choice::Seek)]);
    let toggle = if is_running { "Pause" } else { "Play" };
    menu.buttons([
        (toggle, Choice::ToggleReplay),
        ("Slower", Choice::Slower),
        ("Faster", Choice::Faster),
        ("Close", Choice::Back),
    ]);
    menu
}
