//! What comes out of a tick.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Something that can be seen or heard. `ball` is a slot or a round's `id`, and `impact` a speed in
/// metres a second. Other numbers are indices into the level's lists, so a `target` is one less
/// than its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Shot {
        ball: usize,
        position: Vec3,
    },
    Bounce {
        ball: usize,
        position: Vec3,
        impact: f32,
    },
    /// A contact that scored. It also counts as a bounce.
    Hit {
        target: usize,
        position: Vec3,
        impact: f32,
    },
    LevelEnded(Outcome),
    /// In place of `Shot`, in a level with a world. `turret` is `None` for the player.
    Fired {
        weapon: usize,
        turret: Option<usize>,
        position: Vec3,
        direction: Vec3,
    },
    /// The player tried to fire or throw with nothing left.
    Empty,
    WeaponChosen {
        weapon: usize,
    },
    /// A round ended against something, and did not explode.
    Struck {
        weapon: usize,
        position: Vec3,
        normal: Vec3,
    },
    Exploded {
        weapon: usize,
        position: Vec3,
        radius: f32,
    },
    /// A round met an armed target after too few bounces.
    TooDirect {
        target: usize,
        position: Vec3,
        bounces: u32,
    },
    /// `from` is where the harm came from.
    Hurt {
        victim: Victim,
        position: Vec3,
        from: Vec3,
        damage: f32,
    },
    Killed {
        victim: Victim,
        position: Vec3,
    },
    Footstep {
        position: Vec3,
        wet: bool,
    },
    Jumped {
        position: Vec3,
    },
    Landed {
        position: Vec3,
        impact: f32,
    },
    /// A trigger threw the player.
    Launched {
        position: Vec3,
    },
    Teleported {
        from: Vec3,
        to: Vec3,
    },
    PickedUp {
        pickup: usize,
        position: Vec3,
    },
    Triggered {
        trigger: usize,
    },
    /// A trigger turned a switch, and so perhaps a light.
    Switched {
        on: bool,
    },
    Hint {
        hint: usize,
    },
    /// A door or another solid set off or came to rest.
    Moving {
        solid: usize,
        position: Vec3,
        started: bool,
    },
    /// The player came to a door without its key.
    Locked {
        solid: usize,
        position: Vec3,
    },
    /// The last target is cleared, and the exit remains.
    ExitOpened,
    CrateBumped {
        position: Vec3,
        impact: f32,
    },
    /// A turret has seen the player, and will soon fire.
    TurretAlerted {
        turret: usize,
        position: Vec3,
    },
    /// A creature began to do something else.
    Creature {
        creature: usize,
        position: Vec3,
        activity: Activity,
    },
    BaitThrown {
        position: Vec3,
    },
    Splash {
        position: Vec3,
        impact: f32,
    },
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
