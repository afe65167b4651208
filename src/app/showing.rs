//! What a frame shows, in the words of the frame log.

use super::{App, Screen, Series};
use crate::levels::Quality;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    pub game: &'static str,
    pub screen: &'static str,
    pub quality: Quality,
    /// The render scale.
    pub percent: u8,
}

impl App {
    pub fn showing(&self) -> Showing {
        let picture = &self.easel.picture;
        Showing {
            game: self.game_name(),
            screen: if self.easel.is_loading() { "loading" } else { screen_name(self.screen) },
            quality: picture.quality(),
            percent: picture.grade().percent,
        }
    }

    fn game_name(&self) -> &'static str {
        match self.run.mode.series() {
            _ if self.transport().is_some() => "replay",
            _ if self.race().is_some() => "race",
            _ if self.root_screen() == Screen::Title => "demo",
            None if self.is_ranked() => "classic",
            series => series.map_or("level", Series::name),
        }
    }
}

fn screen_name(screen: Screen) -> &'static str {
    match screen {
        Screen::Title => "title",
        Screen::Question(_) => "question",
        Screen::Practice => "practice",
        Screen::Levels => "levels",
        Screen::Yours => "yours",
        Screen::Endless => "endless",
        Screen::Races => "races",
        Screen::Scores => "scores",
        Screen::Settings(_) => "settings",
        Screen::Credits => "credits",
        Screen::Briefing => "briefing",
        Screen::Playing => "playing",
        Screen::Paused => "paused",
        Screen::Over => "over",
        Screen::Name => "name",
        Screen::Watching => "watching",
    }
}
