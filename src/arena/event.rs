//! What comes out of a tick.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Something that can be seen or heard. `ball` is a slot or a round's `id`, and `impact` a speed in
/// metres a second. Other numbers are indices into the level's lists, so a `target` is one less
/// than its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The player fired a ball, under the classic rules.
    Shot { ball: usize, position: Vec3 },
    /// A ball or a round came off a surface, or off another one.
    Bounce { ball: usize, position: Vec3, impact: f32 },
    /// A contact that scored. It also counts as a bounce.
    Hit { target: usize, position: Vec3, impact: f32 },
    /// The last event of a level.
    LevelEnded(Outcome),
    /// In place of `Shot`, in a level with a world. `turret` is `None` for the player.
    Fired { weapon: usize, turret: Option<usize>, position: Vec3, direction: Vec3 },
    /// The player tried to fire or throw with nothing left.
    Empty,
    /// The player changed weapons, by choice or on running out of rounds.
    WeaponChosen { weapon: usize },
    /// A round ended against something, and did not explode.
    Struck { weapon: usize, position: Vec3, normal: Vec3 },
    /// A round exploded. `radius` is its weapon's splash radius.
    Exploded { weapon: usize, position: Vec3, radius: f32 },
    /// A round met an armed target after too few bounces.
    TooDirect { target: usize, position: Vec3, bounces: u32 },
    /// `from` is where the harm came from.
    Hurt { victim: Victim, position: Vec3, from: Vec3, damage: f32 },
    /// Follows the `Hurt` that took the last of the victim's health.
    Killed { victim: Victim, position: Vec3 },
    /// The player's foot came down, in fluid if `wet`.
    Footstep { position: Vec3, wet: bool },
    /// The player jumped, with their feet at `position`.
    Jumped { position: Vec3 },
    /// The player landed hard enough to be heard.
    Landed { position: Vec3, impact: f32 },
    /// A trigger threw the player.
    Launched { position: Vec3 },
    /// A trigger moved the player's feet.
    Teleported { from: Vec3, to: Vec3 },
    /// The player took a pick-up that was of use to them.
    PickedUp { pickup: usize, position: Vec3 },
    /// A trigger went off. The events of its actions follow.
    Triggered { trigger: usize },
    /// A trigger turned a switch, and so perhaps a light.
    Switched { on: bool },
    /// A trigger showed one of the hints in the level's looks.
    Hint { hint: usize },
    /// A door or another solid set off or came to rest.
    Moving { solid: usize, position: Vec3, started: bool },
    /// The player came to a door without its key.
    Locked { solid: usize, position: Vec3 },
    /// The last target is cleared, and the exit remains.
    ExitOpened,
    /// A crate ran into something hard enough to be heard.
    CrateBumped { position: Vec3, impact: f32 },
    /// A turret has seen the player, and will soon fire.
    TurretAlerted { turret: usize, position: Vec3 },
    /// A creature began to do something else.
    Creature { creature: usize, position: Vec3, activity: Activity },
    /// The player threw bait, which starts at `position`.
    BaitThrown { position: Vec3 },
    /// A round, bait, a creature or the player came fast into fluid.
    Splash { position: Vec3, impact: f32 },
    /// A lively cushion sped a round up. It follows the `Bounce`.
    Charged { ball: usize, position: Vec3, normal: Vec3 },
    /// A round ended in a dead cushion.
    Swallowed { ball: usize, position: Vec3, normal: Vec3 },
    /// The player caught a charged round at `position`, and was thrown.
    Kicked { ball: usize, position: Vec3 },
    /// A round that had bounced scored, and won time by it. It follows the `Hit`.
    TimeWon { seconds: f32, bounces: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Player,
    Turret(usize),
    Creature(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
}

/// What a creature is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Idle,
    /// Patrolling, or going home.
    Walk,
    /// It has just seen the player, and roars before it runs.
    Alert,
    Chase,
    /// The teeth close half way through.
    Bite,
    /// Running to bait.
    Lured,
    Eat,
    Stunned,
    Dead,
}

impl Activity {
    pub fn is_after_player(self) -> bool {
        matches!(self, Self::Alert | Self::Chase | Self::Bite)
    }

    /// How long it lasts, if that is fixed.
    pub fn seconds(self) -> Option<f32> {
        match self {
            Self::Alert | Self::Stunned => Some(0.7),
            Self::Bite => Some(0.8),
            _ => None,
        }
    }
}
