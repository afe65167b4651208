//! What the player's hands ask of their ship.

use crate::app::input::{Action, Device};
use crate::app::shell::Shell;
use crate::physics::TICK;
use crate::race::{Command, PLAYER, Race};
use crate::view::race::Viewpoint;

/// The radians that the ship leans for each that the mouse would turn a view.
const MOUSE_LEAN: f32 = 3.0;
/// The most radians by which the mouse can get ahead of the ship.
const MAX_OWED: f32 = 1.5;

/// What has been asked for and must wait, or lasts.
#[derive(Debug, Default)]
pub(super) struct Pilot {
    /// The hop that has not been made yet.
    hop: i8,
    /// The body that the player chose to lock on to, while it stays in the sights.
    target: Option<usize>,
}

impl Pilot {
    pub fn command(&mut self, race: &Race, shell: &mut Shell) -> Command {
        let (Self { hop, target }, is_touched) = (self, shell.device() == Device::Touch);
        let Shell { controls, settings, fingers, viewpoint, .. } = shell;
        let (body, stick, settings) =
            (&race.state.bodies[PLAYER], fingers.stick(), &settings.input);

        let step = race.design(PLAYER).roll_rate * TICK;
        let owed = (controls.swing * MOUSE_LEAN).clamp(-MAX_OWED, MAX_OWED);
        let by_mouse = (owed / step).clamp(-1.0, 1.0);
        controls.swing = (owed - by_mouse * step) / MOUSE_LEAN;
        let roll = by_mouse + controls.between(Action::LeanRight, Action::LeanLeft, settings);

        // A press in the midst of a hop waits its turn.
        let asked = if body.is_hopping() { 0 } else { std::mem::take(hop) + stick.x as i8 };
        let is_inverted = *viewpoint == Viewpoint::Cockpit && body.place.roll.cos() < 0.0;
        // No finger can be spared to hold the thrust.
        let by_finger = if stick.y < 0.0 { -1.0 } else { f32::from(is_touched) };
        let throttle = by_finger + controls.between(Action::Thrust, Action::Brake, settings);
        *target = target.filter(|&body| race.in_sights(PLAYER).any(|it| it.0 == body));
        Command {
            throttle: Command::level(throttle),
            roll: Command::level(roll),
            hop: if is_inverted { -asked } else { asked },
            fire: controls.is_working(Action::Fire, settings) || fingers.is_firing(),
            boost: controls.is_working(Action::Boost, settings) || stick.y > 0.0,
            weapon: controls.weapon,
            target: target.map(|body| body as u8),
        }
    }

    pub fn act(&mut self, action: Action, race: &Race, shell: &mut Shell) {
        let racer = &race.state.racers[PLAYER];
        let count = racer.ammunition.len();
        let loaded = |step: usize| {
            let mut others = (1..count).map(|nth| (racer.weapon + nth * step) % count);
            others.find(|&weapon| racer.ammunition[weapon] > 0).map(|weapon| weapon as u8)
        };
        match action {
            Action::HopLeft => self.hop = -1,
            Action::HopRight => self.hop = 1,
            Action::NextTarget => {
                let seen = race.in_sights(PLAYER).map(|it| it.0);
                self.target = seen.min_by_key(|&body| (Some(body) <= racer.lock, body));
            }
            Action::NextWeapon => shell.controls.weapon = loaded(1),
            Action::PreviousWeapon => shell.controls.weapon = loaded(count - 1),
            _ => shell.controls.weapon = action.weapon_number().or(shell.controls.weapon),
        }
    }
}
