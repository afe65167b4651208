//! Which level the picture is of, and how it is drawn, to notice when either changes.

use crate::app::picture::PictureSettings;
use crate::app::settings::Settings;
use crate::levels::Looks;
use crate::replay::GameState;
use crate::textures::TextureSet;

#[derive(Debug, Default)]
pub(super) struct Shown {
    subject: Option<Subject>,
    style: (PictureSettings, TextureSet),
}

#[derive(Debug)]
enum Subject {
    /// With its index in its game.
    Level(usize, Box<Looks>),
    /// The seed of a course.
    Race(u64),
}

impl Shown {
    /// Whether `state` is at the same place in its game, be the level changed or not.
    pub fn is_about(&self, state: GameState) -> bool {
        let GameState::Arena { game, .. } = state else { return false };
        matches!(self.subject, Some(Subject::Level(index, _)) if index == game.level_index())
    }

    /// Notes what is shown now, and returns whether its colours may be other than before.
    pub fn change_to(&mut self, state: GameState, settings: &Settings) -> bool {
        let is_same = match (&self.subject, state) {
            (Some(Subject::Level(_, shown)), GameState::Arena { looks, .. }) => {
                self.is_about(state) && **shown == *looks
            }
            (Some(Subject::Race(seed)), GameState::Race { race, .. }) => *seed == race.plan.seed,
            _ => false,
        };
        let style = (settings.picture, settings.textures);
        if is_same && style == self.style {
            return false;
        }
        self.style = style;
        self.subject = Some(match state {
            GameState::Arena { game, looks, .. } => {
                Subject::Level(game.level_index(), Box::new(looks.clone()))
            }
            GameState::Race { race, .. } => Subject::Race(race.plan.seed),
        });
        true
    }
}
