//! What to play, how loud and from where.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A contact slower than this, in metres a second, makes no sound.
const SILENT_IMPACT: f32 = 0.05;
const LOUDEST_IMPACT: f32 = 10.0;
/// Sounds within this many metres are at full volume.
const NEARBY: f32 = 2.0;
/// This many metres further on they are at half.
const HALVING_DISTANCE: f32 = 7.0;

/// A sound effect. Level files name them, to replace them.
#[rustfmt::skip] // One to a line, they would fill the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sound {
    Bounce, Hit, Shot, LevelStart, LevelWon, LevelLost, Zap, Thump,
    Strike, Explosion, Empty, Draw, TooDirect, Hurt, Clang, Yelp,
    Growl, Alert, Footstep, Jump, Land, Launch, Teleport, PickUp,
    Switch, Hint, Door, Locked, ExitOpen, Crate, Throw, Splash,
    MenuMove, MenuChoose, MenuBack, MenuChange,
    Lively, Dead,
}

impl Sound {
    #[rustfmt::skip]
    pub const ALL: [Self; 38] = { use Sound::*; [
        Bounce, Hit, Shot, LevelStart, LevelWon, LevelLost, Zap, Thump,
        Strike, Explosion, Empty, Draw, TooDirect, Hurt, Clang, Yelp,
        Growl, Alert, Footstep, Jump, Land, Launch, Teleport, PickUp,
        Switch, Hint, Door, Locked, ExitOpen, Crate, Throw, Splash,
        MenuMove, MenuChoose, MenuBack, MenuChange,
        Lively, Dead,
    ] };

    /// Whether it counts as music.
    pub fn is_fanfare(self) -> bool {
        matches!(self, Self::LevelStart | Self::LevelWon | Self::LevelLost)
    }
}

/// Where the player's ears are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    pub position: Vec3,
    /// A unit vector from the left ear to the right.
    pub right: Vec3,
}

/// One sound to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// Which ball or target sounds. A cue cuts off the same sound from the same source.
    pub source: usize,
    /// 0 to 1.
    pub volume: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    /// The speed of playback: 2 is an octave up.
    pub pitch: f32,
}

impl Cue {
    /// `sound` at full volume, from no place in particular.
    pub fn new(sound: Sound) -> Self {
        Self { sound, source: 0, volume: 1.0, pan: 0.0, pitch: 1.0 }
    }

    /// The sound of a contact at `speed`, unless it is too soft to hear.
    pub fn impact(sound: Sound, source: usize, speed: f32) -> Option<Self> {
        let volume = 0.2 + 0.8 * (speed.abs() / LOUDEST_IMPACT).min(1.0);
        (speed.abs() >= SILENT_IMPACT).then_some(Self { source, volume, ..Self::new(sound) })
    }

    /// This cue as `listener` hears it from `position`.
    pub fn heard_from(self, position: Vec3, listener: Listener) -> Self {
        let offset = position - listener.position;
        let distance = offset.length();
        let fading = HALVING_DISTANCE / (HALVING_DISTANCE + (distance - NEARBY).max(0.0));
        // Within a metre the pan narrows, so that a ball passing through the head does not jump.
        let pan = offset.dot(listener.right) / distance.max(1.0);
        Self { volume: self.volume * fading, pan, ..self }
    }
}
