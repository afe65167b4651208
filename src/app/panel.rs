//! The words that the window would show over a game, for a picture that is drawn without one.

use super::profile::Profile;
use super::session::{ArenaSession, RaceSession, Session};
use super::shell::Shell;
use crate::replay::Simulation;
use crate::view::Page;

/// The briefing, the pause or the result that a game would show if it were stopped now.
pub fn panel(simulation: Simulation) -> Option<Page> {
    let mut session: Box<dyn Session> = match simulation {
        Simulation::Arena { game, levels, .. } => {
            Box::new(ArenaSession::single(levels, None).resumed(*game, None))
        }
        Simulation::Race { race, .. } => Box::new(RaceSession::single(*race)),
    };
    let (mut shell, profile) = (Shell::default(), Profile::default());
    session.enter(&mut shell, &profile);
    Some(session.menu(&shell, &profile)?.focused(None).page)
}

/// A hint with the default controls in place of each `{action}`.
pub fn spell_out(hint: &str) -> String {
    Shell::default().legend().spell_out(hint)
}
