//! Keys and mouse motion to a [`Command`].

use glam::{Vec2, Vec3};

use super::Key;
use crate::arena::Command;
use crate::physics::Pose;

/// Radians for each count of a captured mouse: a full turn in 11 cm at 1000 dpi.
const MOTION_GAIN: f32 = 0.0015;
/// Radians for each pixel dragged.
const DRAG_GAIN: f32 = 0.008;
/// Radians a second.
const KEY_TURN_SPEED: f32 = 1.6;

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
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
    Fire,
    Pause,
    Confirm,
    ToggleTimings,
    NextView,
    Nothing,
}

impl Action {
    pub fn of(key: Key) -> Self {
        match key {
            Key::W => Self::Forward,
            Key::S => Self::Back,
            Key::A => Self::StepLeft,
            Key::D => Self::StepRight,
            Key::Space => Self::Rise,
            Key::X => Self::Sink,
            Key::Left => Self::TurnLeft,
            Key::Right => Self::TurnRight,
            Key::Up => Self::LookUp,
            Key::Down => Self::LookDown,
            Key::LeftButton | Key::LeftControl | Key::RightControl => Self::Fire,
            Key::P | Key::Escape => Self::Pause,
            Key::Enter => Self::Confirm,
            Key::F3 => Self::ToggleTimings,
            Key::F4 => Self::NextView,
            _ => Self::Nothing,
        }
    }
}

/// The keys that are down, and the view that the player has turned to.
#[derive(Debug)]
pub(super) struct Controls {
    view: Pose,
    held: Vec<Key>,
    /// Pressed since a tick last ran. They count as held, however soon they were let go.
    fresh: Vec<Key>,
}

impl Controls {
    /// Nothing held, and looking as `view` does.
    pub fn new(view: Pose) -> Self {
        Self { view, held: Vec::with_capacity(32), fresh: Vec::with_capacity(32) }
    }

    pub fn view(&self) -> Pose {
        self.view
    }

    pub fn press(&mut self, key: Key) {
        for keys in [&mut self.held, &mut self.fresh] {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    pub fn move_mouse(&mut self, counts: Vec2) {
        self.turn(counts * MOTION_GAIN);
    }

    pub fn drag(&mut self, pixels: Vec2) {
        self.turn(pixels * DRAG_GAIN);
    }

    pub fn turn_by_keys(&mut self, seconds: f32) {
        let right = self.axis(Action::TurnRight, Action::TurnLeft);
        let down = self.axis(Action::LookDown, Action::LookUp);
        self.turn(Vec2::new(right, down) * KEY_TURN_SPEED * seconds);
    }

    pub fn command(&self) -> Command {
        let movement = Vec3::new(
            self.axis(Action::StepRight, Action::StepLeft),
            self.axis(Action::Rise, Action::Sink),
            self.axis(Action::Forward, Action::Back),
        );
        Command { movement, fire: self.is_on(Action::Fire), ..Command::looking(self.view) }
    }

    /// Whether there is a press, or a turn away from `simulated`, that no tick has seen.
    pub fn is_ahead_of(&self, simulated: Pose) -> bool {
        !self.fresh.is_empty() || Command::looking(self.view) != Command::looking(simulated)
    }

    /// To be called once ticks have seen the command.
    pub fn forget_taps(&mut self) {
        self.fresh.clear();
    }

    fn turn(&mut self, right_and_down: Vec2) {
        if right_and_down.is_finite() {
            let Pose { yaw, pitch, .. } = self.view;
            self.view = self.view.facing(yaw + right_and_down.x, pitch - right_and_down.y);
        }
    }

    fn is_on(&self, action: Action) -> bool {
        self.held.iter().chain(&self.fresh).any(|&key| Action::of(key) == action)
    }

    fn axis(&self, plus: Action, minus: Action) -> f32 {
        f32::from(self.is_on(plus)) - f32::from(self.is_on(minus))
    }
}
