//! Which controls do what.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use super::{Axis, Button, Key};

/// How many controls one action can have.
pub const SLOTS: usize = 4;

/// What a control can be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    StepLeft,
    StepRight,
    Rise,
    Sink,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    FineAim,
    Fire,
    Pause,
    Restart,
    Fullscreen,
    Screenshot,
    ToggleTimings,
    NextView,
    Fly,
    NextWeapon,
    PreviousWeapon,
    Bait,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Weapon5,
    Weapon6,
    Weapon7,
    Weapon8,
    Weapon9,
    Thrust,
    Brake,
    HopLeft,
    HopRight,
    LeanLeft,
    LeanRight,
    Boost,
    LookBack,
    NextCamera,
    NextTarget,
}

/// The keys that fire out of the box, one for each hand. On macOS, Ctrl with an arrow switches
/// desktops, and the system lets only a specially trusted program take that for itself.
const FIRE_KEYS: [Key; 2] = match cfg!(target_os = "macos") {
    true => [Key::Z, Key::Slash],
    false => [Key::LeftControl, Key::RightControl],
};

#[cfg(feature = "internals")]
impl Key {
    /// For tests, a key that fires out of the box on this system.
    pub const FIRE: Self = FIRE_KEYS[0];
}

/// An action, its name in the settings file, its label on screen, and its controls out of the box.
type Entry = (Action, &'static str, &'static str, &'static [Control]);

/// In the order of [`Action`].
#[rustfmt::skip] // It reads best as a table.
const ACTIONS: [Entry; 41] = {
    use {self::Axis::*, self::Key::*, Action as A, Control as C, Travel::*};
    [
        (A::Forward, "forward", "Forward", &[C::Key(W), C::Axis(LeftStickY, Positive)]),
        (A::Back, "back", "Back", &[C::Key(S), C::Axis(LeftStickY, Negative)]),
        (A::StepLeft, "left", "Left", &[C::Key(self::Key::A), C::Axis(LeftStickX, Negative)]),
        (A::StepRight, "right", "Right", &[C::Key(D), C::Axis(LeftStickX, Positive)]),
        (A::Rise, "rise", "Jump, rise",
            &[C::Key(Space), C::Key(Pad(Button::RightBumper))]),
        (A::Sink, "sink", "Crouch, sink", &[C::Key(X), C::Key(Pad(Button::LeftBumper))]),
        (A::TurnLeft, "turn_left", "Turn left", &[C::Key(Left), C::Axis(RightStickX, Negative)]),
        (A::TurnRight, "turn_right", "Turn right",
            &[C::Key(Right), C::Axis(RightStickX, Positive)]),
        (A::LookUp, "look_up", "Look up", &[C::Key(Up), C::Axis(RightStickY, Positive)]),
        (A::LookDown, "look_down", "Look down", &[C::Key(Down), C::Axis(RightStickY, Negative)]),
        (A::FineAim, "fine_aim", "Fine aim",
            &[C::Key(LeftShift), C::Key(RightShift), C::Axis(LeftTrigger, Positive)]),
        (A::Fire, "fire", "Fire", &[C::Key(LeftButton), C::Key(FIRE_KEYS[0]), C::Key(FIRE_KEYS[1]),
            C::Axis(RightTrigger, Positive)]),
        (A::Pause, "pause", "Pause", &[C::Key(P), C::Key(Pad(Button::Start))]),
        (A::Restart, "restart", "Restart",
            &[C::Key(R), C::Key(Pad(Button::Select)), C::Key(Pad(Button::Down))]),
        (A::Fullscreen, "toggle_fullscreen", "Fullscreen", &[C::Alt(Enter)]),
        (A::Screenshot, "screenshot", "Screenshot", &[C::Key(F12)]),
        (A::ToggleTimings, "timings", "Timings", &[C::Key(F3)]),
        (A::NextView, "next_view", "Debug views", &[C::Key(F4)]),
        (A::Fly, "fly", "Fly about", &[C::Key(F2)]),
        (A::NextWeapon, "next_weapon", "Next weapon",
            &[C::Key(E), C::Key(WheelDown), C::Key(Pad(Button::North)), C::Key(Pad(Button::Right))]),
        (A::PreviousWeapon, "previous_weapon", "Weapon before",
            &[C::Key(Q), C::Key(WheelUp), C::Key(Pad(Button::Left))]),
        (A::Bait, "bait", "Throw bait", &[C::Key(F), C::Key(RightButton), C::Key(Pad(Button::West))]),
        (A::Weapon1, "weapon_1", "1 · launcher", &[C::Key(Digit1)]),
        (A::Weapon2, "weapon_2", "2 · needler", &[C::Key(Digit2)]),
        (A::Weapon3, "weapon_3", "3 · mortar", &[C::Key(Digit3)]),
        (A::Weapon4, "weapon_4", "4 · glancer", &[C::Key(Digit4)]),
        (A::Weapon5, "weapon_5", "5 · cue", &[C::Key(Digit5)]),
        (A::Weapon6, "weapon_6", "Weapon 6", &[C::Key(Digit6)]),
        (A::Weapon7, "weapon_7", "Weapon 7", &[C::Key(Digit7)]),
        (A::Weapon8, "weapon_8", "Weapon 8", &[C::Key(Digit8)]),
        (A::Weapon9, "weapon_9", "Weapon 9", &[C::Key(Digit9)]),
        (A::Thrust, "thrust", "Thrust", &[C::Key(W), C::Key(Up), C::Axis(LeftTrigger, Positive)]),
        (A::Brake, "brake", "Brake", &[C::Key(S), C::Key(Down), C::Key(Pad(Button::West))]),
        (A::HopLeft, "hop_left", "Hop left",
            &[C::Key(self::Key::A), C::Key(Pad(Button::LeftBumper))]),
        (A::HopRight, "hop_right", "Hop right", &[C::Key(D), C::Key(Pad(Button::RightBumper))]),
        (A::LeanLeft, "lean_left", "Lean left", &[C::Key(Left), C::Axis(LeftStickX, Negative)]),
        (A::LeanRight, "lean_right", "Lean right", &[C::Key(Right), C::Axis(LeftStickX, Positive)]),
        (A::Boost, "boost", "Boost",
            &[C::Key(Space), C::Key(RightButton), C::Key(Pad(Button::South))]),
        (A::LookBack, "look_back", "Look back", &[C::Key(X), C::Key(Pad(Button::East))]),
        (A::NextCamera, "next_camera", "Next camera",
            &[C::Key(self::Key::C), C::Key(Pad(Button::Up))]),
        (A::NextTarget, "next_target", "Next target",
            &[C::Key(F), C::Key(Pad(Button::RightStick))]),
    ]
};

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|entry| entry.0)
    }

    /// Whether one game has a use for both. Otherwise they may share a control.
    fn meets(self, other: Self) -> bool {
        let is_racing = |action: Self| action as usize >= Self::Thrust as usize;
        let is_walking =
            |action: Self| (action as usize) < Self::Fire as usize || action == Self::Bait;
        !(is_racing(self) && is_walking(other) || is_walking(self) && is_racing(other))
    }

    /// In the settings file.
    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// From 0, if it takes up a weapon by its number.
    pub fn weapon_number(self) -> Option<u8> {
        (self as u8).checked_sub(Self::Weapon1 as u8).filter(|_| self as u8 <= Self::Weapon9 as u8)
    }

    pub fn label(self) -> &'static str {
        ACTIONS[self as usize].2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Key(Key),
    /// A key pressed while Alt is held.
    Alt(Key),
    Axis(Axis, Travel),
}

/// The part of an axis that is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    /// From the middle to 1.
    Positive,
    /// From the middle to -1.
    Negative,
    /// From -1 to 1, as a pedal goes.
    Rising,
    /// From 1 to -1.
    Falling,
}

impl Travel {
    /// How far along it an axis at `value` is, from 0 to 1.
    pub fn share(self, value: f32) -> f32 {
        let share = match self {
            Self::Positive => value,
            Self::Negative => -value,
            Self::Rising => (1.0 + value) / 2.0,
            Self::Falling => (1.0 - value) / 2.0,
        };
        share.clamp(0.0, 1.0)
    }
}

impl Control {
    pub fn is_on_a_pad(self) -> bool {
        matches!(self, Self::Axis(..) | Self::Key(Key::Pad(_)))
    }

    /// For the briefing, which has little room.
    pub fn short_name(self) -> String {
        match self {
            Self::Axis(Axis::LeftStickX | Axis::LeftStickY, _) => "Left stick".into(),
            Self::Axis(Axis::RightStickX | Axis::RightStickY, _) => "Right stick".into(),
            Self::Axis(Axis::LeftTrigger, Travel::Positive) => "LT".into(),
            Self::Axis(Axis::RightTrigger, Travel::Positive) => "RT".into(),
            Self::Key(Key::Pad(Button::LeftBumper)) => "LB".into(),
            Self::Key(Key::Pad(Button::RightBumper)) => "RB".into(),
            Self::Key(Key::LeftButton) => "Click".into(),
            Self::Key(Key::LeftControl) => "Ctrl".into(),
            Self::Key(Key::LeftShift) => "Shift".into(),
            _ => self.to_string(),
        }
    }

    /// Whether working one of the two may work the other.
    fn overlaps(self, other: Self) -> bool {
        use Travel::{Negative, Positive};
        match (self, other) {
            (Self::Axis(_, Positive), Self::Axis(_, Negative)) => false,
            (Self::Axis(_, Negative), Self::Axis(_, Positive)) => false,
            (Self::Axis(axis, _), Self::Axis(other, _)) => axis == other,
            _ => self == other,
        }
    }
}

impl Display for Control {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Key(key) => write!(out, "{key}"),
            Self::Alt(key) => write!(out, "Alt+{key}"),
            Self::Axis(axis @ (Axis::LeftTrigger | Axis::RightTrigger), Travel::Positive) => {
                write!(out, "{axis}")
            }
            Self::Axis(axis, Travel::Positive) => write!(out, "{axis}+"),
            Self::Axis(axis, Travel::Negative) => write!(out, "{axis}−"),
            Self::Axis(axis, Travel::Rising) => write!(out, "{axis} rising"),
            Self::Axis(axis, Travel::Falling) => write!(out, "{axis} falling"),
        }
    }
}

/// The controls of every action. A control that several actions share works them all.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings([Vec<Control>; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|entry| entry.3.to_vec()))
    }
}

impl Bindings {
    pub fn of(&self, action: Action) -> &[Control] {
        &self.0[action as usize]
    }

    pub fn set(&mut self, action: Action, controls: Vec<Control>) {
        self.0[action as usize] = controls;
    }

    /// Puts `control` in `slot`, or in the first free one, unless the action has it already, and
    /// returns where it is.
    pub fn bind(&mut self, action: Action, slot: usize, control: Control) -> usize {
        let controls = &mut self.0[action as usize];
        controls.iter().position(|&bound| bound == control).unwrap_or_else(|| {
            let slot = slot.min(controls.len());
            controls.splice(slot..controls.len().min(slot + 1), [control]);
            slot
        })
    }

    /// Takes from `action` the controls that other actions have.
    pub fn give_way(&mut self, action: Action) {
        let mut free = self.of(action).to_vec();
        free.retain(|&control| self.conflicts(action, control).next().is_none());
        self.set(action, free);
    }

    /// Later controls move up.
    pub fn clear(&mut self, action: Action, slot: usize) {
        if slot < self.of(action).len() {
            self.0[action as usize].remove(slot);
        }
    }

    pub fn actions_of(&self, control: Control) -> impl Iterator<Item = Action> {
        Action::all().filter(move |&action| self.of(action).contains(&control))
    }

    /// The actions other than `action` that `control` would work too.
    pub fn conflicts(&self, action: Action, control: Control) -> impl Iterator<Item = Action> {
        let shares = move |other| self.of(other).iter().any(|bound| bound.overlaps(control));
        Action::all().filter(move |&other| other != action && action.meets(other) && shares(other))
    }
}
