//! The screens, and what can be chosen on them.

use crate::app::input::Action;
use crate::app::profile::{ReplaySlot, SaveSlot};
use crate::app::settings::{Group, Setting};
use crate::levels::Venue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    Title,
    /// The games and pages that the title has no room for.
    More,
    Question(Question),
    Practice,
    /// Those of the campaign or of a pack.
    Levels,
    /// The levels and packs in the player's folder.
    Yours,
    Endless,
    /// The beam race's cup and courses.
    Races,
    /// The runs that can be raced or watched.
    Ghosts,
    Scores,
    Settings(Group),
    Credits,
    Briefing,
    Playing,
    Paused,
    /// Won or lost.
    Over,
    /// Signing a game that made the top ten.
    Name,
    /// A replay.
    Watching,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whether to drop the game in this slot for a new one.
    Drop(SaveSlot, Launch),
    /// Whether the game at hand is to replace one that another copy has saved in its slot.
    Overwrite(SaveSlot),
    /// Whether to drop the game at hand, since the key that restarts was pressed.
    Restart(Launch),
    Defaults(Group),
}

/// A game that can be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    Continue(SaveSlot),
    Classic,
    /// A classic level, from 0.
    Practice(usize),
    /// By its index among the levels on offer.
    Level(usize),
    /// All the levels on offer, on one clock.
    FullRun,
    Endless,
    Race(RaceEntry),
    /// The game at hand, from its start.
    Again,
    /// The level or the race that follows the one at hand.
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RaceEntry {
    Cup,
    Course(Venue),
    /// A course of a new seed.
    Surprise,
}

/// What a cell does.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Open(Screen),
    Back,
    Title,
    Quit,
    Launch(Launch),
    Play,
    /// As the key does.
    Restart,
    /// Starts or ends a level maker's flight.
    Fly,
    /// Ends it, and starts the level with the player where the eye is.
    PlayFromHere,
    /// The answer to a question.
    Agree(Question),
    Campaign,
    Trials,
    /// By its index among what the player's folder holds.
    Found(usize),
    TurnPage(usize),
    /// The page of a set of levels.
    Set(usize),
    /// Back to those that the present one was chosen from.
    Levels,
    Courses,
    Watch(ReplaySlot),
    /// By their indices on the page of ghosts.
    RaceGhost(usize),
    WatchGhost(usize),
    Tab(Group),
    Adjust(&'static Setting),
    /// Which of the actions are listed.
    ActionPage,
    Bind(Action, usize),
    // The rest are for the session whose page they are on.
    Ship,
    Difficulty,
    /// From the screen, and from the keyboard.
    Letter(char),
    Typed(char),
    Erase,
    Sign,
    LeaveUnsigned,
    Seek,
    ToggleReplay,
    /// Slower or faster, by -1 or 1.
    Speed(isize),
}

/// What was done to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Press,
    /// To the left or the right, by -1 or 1.
    Step(isize),
    /// To this share of a slider.
    Slide(f32),
    Clear,
}

impl Stroke {
    /// The way that it turns a stepper, which a press takes forward.
    pub fn way(self) -> Option<isize> {
        match self {
            Self::Press => Some(1),
            Self::Step(way) => Some(way),
            Self::Slide(_) | Self::Clear => None,
        }
    }
}

pub type Pick = (Choice, Stroke);

impl Screen {
    /// As the frame log has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::More => "more",
            Self::Question(_) => "question",
            Self::Practice => "practice",
            Self::Levels => "levels",
            Self::Yours => "yours",
            Self::Endless => "endless",
            Self::Races => "races",
            Self::Ghosts => "ghosts",
            Self::Scores => "scores",
            Self::Settings(_) => "settings",
            Self::Credits => "credits",
            Self::Briefing => "briefing",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Over => "over",
            Self::Name => "name",
            Self::Watching => "watching",
        }
    }
}
