//! The flying camera, which has the game's controls.

use glam::Vec3;

use crate::app::{Action, Control, Controls, Input, InputSettings, Key};
use crate::view::{Showcase, Sight};

/// Radii of the model a second. From outside it, shares of the way to its middle.
const SPEED: f32 = 0.22;
/// The change of speed for a notch of the wheel, and the limits of all such changes together.
const NOTCH_SPEED: f32 = 1.25;
const SPEED_FACTORS: (f32, f32) = (1e-4, 100.0);
/// The share of the speed that is left while aiming finely.
const FINE_SPEED: f32 = 0.25;
/// The longest step in seconds: of the first frame, which follows a sleep, and of later ones.
const LONGEST_STEPS: [f32; 2] = [0.02, 0.25];
/// Degrees a second at which the lens follows a change.
const FOV_SPEED: f32 = 120.0;
const FOVS: (f32, f32) = (5.0, 120.0);

const ACTIONS: [Action; 11] = [
    Action::Forward,
    Action::Back,
    Action::StepLeft,
    Action::StepRight,
    Action::Rise,
    Action::Sink,
    Action::TurnLeft,
    Action::TurnRight,
    Action::LookUp,
    Action::LookDown,
    Action::FineAim,
];

#[derive(Debug)]
pub(super) struct Flight {
    controls: Controls,
    sight: Sight,
    /// What the lens is on its way to.
    fov: f32,
    /// How many times the usual speed it flies at.
    pub speed_factor: f32,
    is_moving: bool,
}

impl Flight {
    pub fn new(sight: Sight, fov: f32, speed_factor: f32) -> Self {
        let mut controls = Controls::default();
        controls.view = sight.pose();
        Self { controls, sight, fov, speed_factor, is_moving: false }
    }

    /// Whether `key` flies, and so loses any other meaning.
    pub fn takes(key: Key, settings: &InputSettings) -> bool {
        ACTIONS.iter().any(|&action| settings.bindings.of(action).contains(&Control::Key(key)))
    }

    pub fn handle(&mut self, input: Input, settings: &InputSettings) {
        match input {
            Input::Pressed(key) => self.controls.press(Control::Key(key)),
            Input::Released(key) => self.controls.release(key),
            Input::Motion(counts) => self.controls.move_mouse(counts, settings),
            Input::Drag(pixels) => self.controls.drag(pixels, settings),
            Input::Axis(axis, value) if value.is_finite() => self.controls.axes.set(axis, value),
            Input::Wheel(notches) if notches.is_finite() => {
                let factor = self.speed_factor * NOTCH_SPEED.powf(notches);
                self.speed_factor = factor.clamp(SPEED_FACTORS.0, SPEED_FACTORS.1);
            }
            _ => {}
        }
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.fov = (self.fov / factor).clamp(FOVS.0, FOVS.1);
    }

    /// Flies for `seconds`, and returns whether the picture changes.
    pub fn advance(
        &mut self,
        seconds: f32,
        showcase: &mut Showcase,
        settings: &InputSettings,
    ) -> bool {
        let seconds = seconds.min(LONGEST_STEPS[usize::from(self.is_moving)]);
        self.controls.turn_for(seconds, settings);
        let (pose, wish) = (self.controls.view, self.controls.command(settings).movement);
        let way = pose.right() * wish.x + Vec3::Y * wish.y + pose.forward() * wish.z;
        let reach = showcase.radius().max(self.sight.eye.distance(showcase.middle()) as f32);
        let is_fine = self.controls.is_working(Action::FineAim, settings);
        let speed = SPEED * reach * self.speed_factor * if is_fine { FINE_SPEED } else { 1.0 };
        self.controls.forget_taps();

        let eye = self.sight.moved(way.clamp_length_max(1.0) * speed * seconds).eye;
        let eye = eye.map(|it| it.clamp(*Sight::COORDINATES.start(), *Sight::COORDINATES.end()));
        let most = FOV_SPEED * seconds;
        let fov = self.fov.clamp(self.sight.fov - most, self.sight.fov + most);
        let sight = showcase.sight_along(eye, pose.forward(), fov);
        self.is_moving = sight != self.sight;
        self.sight = sight;
        showcase.look_from(sight);
        self.is_moving
    }
}
