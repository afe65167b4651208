//! Keys, axes and mouse motion to a [`Command`].

use glam::{Vec2, Vec3};

use super::{Action, Axes, Control, InputSettings, Key};
use crate::arena::Command;
use crate::physics::Pose;

/// Radians for each count of a captured mouse: a full turn in 11 cm at 1000 dpi.
const MOTION_GAIN: f32 = 0.0015;
/// Radians for each pixel dragged.
const DRAG_GAIN: f32 = 0.008;
/// Radians a second at a stick's full tilt.
const STICK_TURN_SPEED: f32 = 4.8;
/// A key turns slowly at first, so that a tap is a nudge, and then fast. Radians a second.
const KEY_TURN_SPEEDS: [f32; 2] = [0.5, 2.8];
const KEY_RAMP_SECONDS: f32 = 0.3;
/// The share of any turn that is left while aiming finely.
const FINE_AIM: f32 = 0.25;

/// The actions that turn the view, the positive one first: across, and then down.
const TURNS: [[Action; 2]; 2] =
    [[Action::TurnRight, Action::TurnLeft], [Action::LookDown, Action::LookUp]];

/// The keys that are down, and the view that the player has turned to.
#[derive(Debug, Default)]
pub struct Controls {
    pub axes: Axes,
    /// Asked for since a tick last ran.
    pub weapon: Option<u8>,
    /// The radians of turning to the right that a race has yet to make into a lean.
    pub swing: f32,
    pub view: Pose,
    /// Where crouching is a toggle, how it stands.
    pub is_crouching: bool,
    held: Vec<Control>,
    /// Pressed since a tick last ran. They count as held, however soon they were let go.
    fresh: Vec<Control>,
    /// For how many seconds keys have been turning the view, signed as the turn is.
    ramps: [f32; 2],
}

impl Controls {
    /// Forgets whatever is held.
    pub fn reset(&mut self) {
        (self.ramps, self.swing) = ([0.0; 2], 0.0);
        self.held.clear();
        self.forget_taps();
    }

    pub fn press(&mut self, control: Control) {
        // An axis is read where it is, not held.
        if let Control::Axis(..) = control {
            return;
        }
        for controls in [&mut self.held, &mut self.fresh] {
            if !controls.contains(&control) {
                controls.push(control);
            }
        }
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != Control::Key(key) && held != Control::Alt(key));
    }

    /// Hears that `action` was pressed in play. A jump stands up too.
    pub fn toggle_crouch(&mut self, action: Action) {
        match action {
            Action::Sink => self.is_crouching ^= true,
            Action::Rise => self.is_crouching = false,
            _ => {}
        }
    }

    pub fn move_mouse(&mut self, counts: Vec2, settings: &InputSettings) {
        self.point(counts * MOTION_GAIN, settings);
    }

    pub fn drag(&mut self, pixels: Vec2, settings: &InputSettings) {
        self.point(pixels * DRAG_GAIN, settings);
    }

    /// Turns as keys and sticks do in `seconds`, the same at any frame rate.
    pub fn turn_for(&mut self, seconds: f32, settings: &InputSettings) {
        let (mut by_keys, mut tilt) = (Vec2::ZERO, Vec2::ZERO);
        for (index, [plus, minus]) in TURNS.into_iter().enumerate() {
            let way = self.by_keys(plus, settings) - self.by_keys(minus, settings);
            let before = (self.ramps[index] * way).max(0.0);
            self.ramps[index] = way * (before + seconds);
            by_keys[index] = way * (key_turn(before + seconds) - key_turn(before));
            tilt[index] = self.by_axes(plus, settings) - self.by_axes(minus, settings);
        }
        // The cube keeps most of the stick's reach for small corrections.
        let speed = tilt * tilt.length_squared().min(1.0) * STICK_TURN_SPEED;
        let by_sticks = inverted(speed, settings.invert_stick) * seconds;
        self.turn(by_keys * settings.key_speed + by_sticks * settings.stick_speed, settings);
    }

    pub fn command(&self, settings: &InputSettings) -> Command {
        let between = |plus, minus| self.between(plus, minus, settings);
        let movement = Vec3::new(
            between(Action::StepRight, Action::StepLeft),
            between(Action::Rise, Action::Sink),
            between(Action::Forward, Action::Back),
        );
        let fire = self.is_working(Action::Fire, settings);
        Command { movement, fire, ..Command::looking(self.view) }
    }

    /// From -1 to 1.
    pub fn between(&self, plus: Action, minus: Action, settings: &InputSettings) -> f32 {
        self.strength(plus, settings) - self.strength(minus, settings)
    }

    pub fn is_working(&self, action: Action, settings: &InputSettings) -> bool {
        self.strength(action, settings) > 0.0
    }

    /// Whether there is a press, or a turn away from `simulated`, that no tick has seen.
    pub fn is_ahead_of(&self, simulated: Pose) -> bool {
        !self.fresh.is_empty() || Command::looking(self.view) != Command::looking(simulated)
    }

    /// To be called once ticks have seen the command.
    pub fn forget_taps(&mut self) {
        self.weapon = None;
        self.fresh.clear();
    }

    fn point(&mut self, radians: Vec2, settings: &InputSettings) {
        if radians.is_finite() {
            self.swing += radians.x * settings.sensitivity;
        }
        self.turn(inverted(radians, settings.invert_mouse) * settings.sensitivity, settings);
    }

    fn turn(&mut self, right_and_down: Vec2, settings: &InputSettings) {
        let fineness = self.strength(Action::FineAim, settings);
        let turn = right_and_down * (1.0 - (1.0 - FINE_AIM) * fineness);
        if turn.is_finite() {
            self.view = self.view.facing(self.view.yaw + turn.x, self.view.pitch - turn.y);
        }
    }

    /// From 0 to 1.
    fn strength(&self, action: Action, settings: &InputSettings) -> f32 {
        self.by_keys(action, settings).max(self.by_axes(action, settings))
    }

    fn by_keys(&self, action: Action, settings: &InputSettings) -> f32 {
        let bound = settings.bindings.of(action);
        f32::from(self.held.iter().chain(&self.fresh).any(|control| bound.contains(control)))
    }

    fn by_axes(&self, action: Action, settings: &InputSettings) -> f32 {
        let strengths = settings.bindings.of(action).iter().map(|&control| match control {
            Control::Axis(axis, travel) => self.axes.strength(axis, travel, settings.dead_zone),
            Control::Key(_) | Control::Alt(_) => 0.0,
        });
        strengths.fold(0.0, f32::max)
    }
}

fn inverted(turn: Vec2, is_inverted: bool) -> Vec2 {
    if is_inverted { Vec2::new(turn.x, -turn.y) } else { turn }
}

/// The radians that a key has turned once it has been held for `seconds`.
fn key_turn(seconds: f32) -> f32 {
    let [slow, fast] = KEY_TURN_SPEEDS;
    let ramp = seconds.min(KEY_RAMP_SECONDS);
    slow * ramp + (fast - slow) * ramp * ramp / (2.0 * KEY_RAMP_SECONDS) + fast * (seconds - ramp)
}
