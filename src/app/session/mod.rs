//! The game that is on. Each kind has a file or a folder, and answers the questions of [`Session`].
//! They read levels, but leave all saving to the profile. None knows another kind.

mod arena;
mod attack;
mod flight;
mod race;
mod replay;
mod title;

use std::fmt::Debug;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};

pub use arena::ArenaSession;
pub use attack::Attack;
pub use flight::FlightSession;
pub use race::RaceSession;
pub use replay::ReplaySession;
pub use title::TitleSession;

use super::input::Action;
use super::menu::{Launch, Menu, Pick};
use super::profile::{Profile, SaveSlot};
use super::shell::Shell;
use crate::levels::Pack;
use crate::physics::Pose;
use crate::view::{Moment, Readout};

/// Three seconds.
const AUTOSAVE_TICKS: u32 = 1000;

/// What the key that restarts leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// Another try, with no briefing.
    AtOnce(Launch),
    /// A new game in place of one that has taken more than a try, so the player is asked first.
    IfAgreed(Launch),
}

pub trait Session: Debug {
    /// As the frame log has it.
    fn name(&self) -> &'static str;

    /// What is to be drawn and heard.
    fn moment(&self, shell: &Shell) -> Moment<'_>;

    /// It has become the session: puts up its first screen.
    fn enter(&mut self, shell: &mut Shell, profile: &Profile);

    /// Its own page for the screen that is up.
    fn menu(&self, _: &Shell, _: &Profile) -> Option<Menu> {
        None
    }

    /// Does what was picked on that page.
    fn pick(&mut self, _: Pick, _: &mut Shell, _: &mut Profile) {}

    /// Does what an action does on being pressed. Those that last are read in [`Self::tick`].
    fn act(&mut self, _: Action, _: &mut Shell) {}

    /// The player is about to play.
    fn start(&mut self, _: &mut Shell) {}

    /// Plays one tick with the player's command.
    fn tick(&mut self, _: &mut Shell, _: &mut Profile) {}

    /// Whether the player has done something that one more tick should see before a pause.
    fn has_unseen_input(&self, _: &Shell) -> bool {
        false
    }

    /// Whether the scene moves while nobody plays.
    fn moves_by_itself(&self, _: &Shell) -> bool {
        false
    }

    /// Lets time pass in such a scene.
    fn animate(&mut self, _: Duration, _: &mut Shell) {}

    /// Where it is saved, if it is.
    fn slot(&self) -> Option<SaveSlot> {
        None
    }

    /// Gives the profile its save and its recording.
    fn save(&self, _: &mut Profile) {}

    /// The game that [`Launch::Again`] or [`Launch::Next`] leads to.
    fn sequel(&self, _: Launch) -> Result<Box<dyn Session>> {
        bail!("no game follows this one")
    }

    fn restart(&self) -> Option<Restart> {
        None
    }

    /// Finds its best run and its rival, if it has not yet. It is called on every frame.
    fn line_up(&mut self, _: &mut Shell, _: &mut Profile) {}

    /// Its rival and its splits, if it can be played against one.
    fn attack(&mut self) -> Option<&mut Attack> {
        None
    }

    /// The session that it was opened over, which it gives up.
    fn leave(&mut self) -> Option<Box<dyn Session>> {
        None
    }

    /// The pack that its level is from.
    fn pack(&self) -> Option<&Pack> {
        None
    }

    /// Takes in the level anew if its author has saved it. It is called on every frame.
    fn reload(&mut self, _: Duration, _: &mut Shell) {}

    /// How its level's files stand, once they have been edited.
    fn edit(&self) -> Option<&Result<(), String>> {
        None
    }

    /// Where its level is written, if it is the player's own.
    fn own_level(&self) -> Option<OwnLevel<'_>> {
        None
    }

    /// A level maker has flown about: the game under way can earn nothing more, and is not saved
    /// again. With a pose, it starts afresh with the player there, unless there is no room.
    fn jump_in(&mut self, _: Option<Pose>) -> Result<()> {
        bail!("only your own levels can be entered so")
    }

    /// If it is a level maker's flight, the session that it was started over, which it gives up.
    fn land(&mut self) -> Option<Box<dyn Session>> {
        None
    }

    /// What a level maker reads off, in place of the game's HUD.
    fn readout(&self, _: &Shell) -> Option<Readout<'_>> {
        None
    }
}

/// A level in a file of the player's.
#[derive(Clone, Copy, Debug)]
pub struct OwnLevel<'a> {
    pub pack: &'a Pack,
    pub index: usize,
    /// How many times it has been reloaded.
    pub revision: u32,
}

/// Short enough to be told to a friend.
fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64 % 1_000_000
}
