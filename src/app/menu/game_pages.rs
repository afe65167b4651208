//! The pages that wait for the player to go on: the briefing and the pause.

use super::{Choice, Menu, SETTINGS_BUTTON};
use crate::app::run::Mode;
use crate::app::{App, Screen};
use crate::arena::Game;
use crate::levels::LevelSequence;
use crate::view::{Block, Form, Page};

impl App {
    /// The page that `game`, a game of `campaign`, would show if it were stopped now.
    pub fn page_of(game: &Game, campaign: &LevelSequence) -> Option<Page> {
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
        buttons.push(SETTINGS_BUTTON);
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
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
        let mut figures = vec![(seconds(game.arena.level.time_limit), "SECONDS")];
        if game.arena.bonus > 0.0 {
            figures.push((format!("+{}", seconds(game.arena.bonus)), "BONUS SECONDS"));
        }
        figures.extend(looks.par.map(|par| (seconds(par.gold), "FOR GOLD")));
        menu.block(Block::Figures(figures));
        menu
    }

    pub(super) fn ways_out(&self) -> impl Iterator<Item = (&'static str, Choice)> {
        let title = self.demo.is_some().then_some(("Title", Choice::Title));
        title.into_iter().chain([("Quit", Choice::Quit)])
    }
}

/// To the tenth, unless that is 0.
fn seconds(seconds: f32) -> String {
    format!("{seconds:.1}").trim_end_matches(".0").into()
}
