//! What the player's hands ask of their ship.

use super::Paddock;
use crate::app::listen::Device;
use crate::app::{Action, App};
use crate::physics::TICK;
use crate::race::{Command, PLAYER};
use crate::view::race::Viewpoint;

/// The radians that the ship leans for each that the mouse would turn a view.
const MOUSE_LEAN: f32 = 3.0;
/// The most radians by which the mouse can get ahead of the ship.
const MAX_OWED: f32 = 1.5;

impl App {
    pub(super) fn race_command(&mut self) -> Command {
        let is_touched = self.device() == Device::Touch;
        let Self { controls, settings, fingers, paddock, .. } = self;
        let Paddock { heat: Some(heat), hop, target, viewpoint, .. } = paddock else {
            return Command::default();
        };
        let (body, stick) = (&heat.race.state.bodies[PLAYER], fingers.stick());

        let step = heat.race.design(PLAYER).roll_rate * TICK;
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
        *target = target.filter(|&body| heat.race.in_sights(PLAYER).any(|it| it.0 == body));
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

    /// Does what `action` does in a race on being pressed, and says whether it does anything.
    pub(in crate::app) fn act_in_race(&mut self, action: Action) -> bool {
        let is_playing = self.is_playing();
        let Some(race) = self.paddock.shown() else { return false };
        let racer = &race.state.racers[PLAYER];
        let count = racer.ammunition.len();
        let loaded = |step: usize| {
            let mut others = (1..count).map(|nth| (racer.weapon + nth * step) % count);
            others.find(|&weapon| racer.ammunition[weapon] > 0).map(|weapon| weapon as u8)
        };
        match action {
            Action::NextCamera => self.paddock.viewpoint = self.paddock.viewpoint.next(),
            _ if !is_playing => return false,
            Action::HopLeft => self.paddock.hop = -1,
            Action::HopRight => self.paddock.hop = 1,
            Action::NextTarget => {
                let seen = race.in_sights(PLAYER).map(|it| it.0);
                self.paddock.target = seen.min_by_key(|&body| (Some(body) <= racer.lock, body));
            }
            Action::NextWeapon => self.controls.weapon = loaded(1),
            Action::PreviousWeapon => self.controls.weapon = loaded(count - 1),
            Action::Weapon1 | Action::Weapon2 | Action::Weapon3 | Action::Weapon4 => {
                self.controls.weapon = Some(action as u8 - Action::Weapon1 as u8);
            }
            _ => return false,
        }
        true
    }

    /// The camera that the race is seen from.
    pub fn viewpoint(&self) -> Viewpoint {
        let looks_back = self.controls.is_working(Action::LookBack, &self.settings);
        if looks_back { Viewpoint::Back } else { self.paddock.viewpoint }
    }
}
