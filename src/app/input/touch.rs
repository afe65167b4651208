//! The touch layout: a stick at the lower left, fire at the lower right, and looking elsewhere.

use glam::Vec2;

use super::{Phase, Touch};
use crate::view::{TouchBoxes, TouchButton, TouchOverlay};

/// Pixels from where the finger landed, on each axis.
const DEAD_ZONE: f32 = 16.0;

/// What a touch asks for at once. Walking and firing last, so they are read instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Turn as for a drag of this many pixels right and down.
    Look(Vec2),
    Pause,
    Restart,
    NextWeapon,
}

/// The fingers that are down. Start afresh whenever play starts or stops.
#[derive(Debug, Default)]
pub struct Fingers {
    /// Whether the level has a use for the [`TouchButton`]s.
    pub has_buttons: bool,
    /// Whether there is a box that restarts.
    pub has_restart: bool,
    down: Vec<Finger>,
    /// Touched since a tick last ran. They count, however soon they were let go.
    tapped: Vec<Role>,
}

#[derive(Debug)]
struct Finger {
    id: u32,
    role: Role,
    landed: Vec2,
    at: Vec2,
}

/// Set by where a finger lands, and kept wherever it goes. Each has one finger at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Stick,
    Fire,
    Button(TouchButton),
    Pause,
    Restart,
    Look,
}

impl Fingers {
    /// `window` is the window's size.
    pub fn handle(&mut self, touch: Touch, window: Vec2) -> Option<Gesture> {
        let boxes = TouchBoxes::new(window);
        if touch.phase == Phase::Landed {
            let role = self.land(touch, boxes);
            return (role == Role::Button(TouchButton::Weapon)).then_some(Gesture::NextWeapon);
        }
        let index = self.down.iter().position(|finger| finger.id == touch.finger)?;
        let finger = &mut self.down[index];
        let (role, moved) = (finger.role, touch.at - finger.at);
        finger.at = touch.at;
        let lifted = touch.phase == Phase::Lifted;
        if lifted {
            self.down.swap_remove(index);
        }
        match role {
            Role::Look if moved != Vec2::ZERO => Some(Gesture::Look(moved)),
            Role::Pause if lifted && boxes.pause.contains(touch.at) => Some(Gesture::Pause),
            Role::Restart if lifted && boxes.restart.contains(touch.at) => Some(Gesture::Restart),
            _ => None,
        }
    }

    /// Right and forward: -1, 0 or 1 each.
    pub fn stick(&self) -> Vec2 {
        let Some(finger) = self.with_role(Role::Stick) else { return Vec2::ZERO };
        let lean = (finger.at - finger.landed) * Vec2::new(1.0, -1.0);
        lean.map(|pixels| if pixels.abs() >= DEAD_ZONE { pixels.signum() } else { 0.0 })
    }

    pub fn is_firing(&self) -> bool {
        self.works(Role::Fire)
    }

    pub fn holds(&self, button: TouchButton) -> bool {
        self.works(Role::Button(button))
    }

    /// To be called once ticks have seen [`is_firing`](Self::is_firing).
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub fn buttons_held(&self) -> [bool; TouchButton::ALL.len()] {
        TouchButton::ALL.map(|button| self.holds(button))
    }

    pub fn overlay(&self) -> TouchOverlay {
        TouchOverlay { stick: self.stick(), firing: self.is_firing() }
    }

    fn land(&mut self, Touch { finger: id, at, .. }: Touch, boxes: TouchBoxes) -> Role {
        // An id that comes again belonged to a finger whose lifting was lost.
        self.down.retain(|finger| finger.id != id);
        let buttons = TouchButton::ALL.map(|it| (boxes.button(it), Role::Button(it)));
        let role =
            [(boxes.stick, Role::Stick), (boxes.fire, Role::Fire), (boxes.pause, Role::Pause)]
                .into_iter()
                .chain(buttons.into_iter().filter(|_| self.has_buttons))
                .chain(self.has_restart.then_some((boxes.restart, Role::Restart)))
                .find_map(|(rect, role)| rect.contains(at).then_some(role))
                .unwrap_or(Role::Look);
        self.tapped.push(role);
        if self.with_role(role).is_none() {
            self.down.push(Finger { id, role, landed: at, at });
        }
        role
    }

    fn works(&self, role: Role) -> bool {
        self.tapped.contains(&role) || self.with_role(role).is_some()
    }

    fn with_role(&self, role: Role) -> Option<&Finger> {
        self.down.iter().find(|finger| finger.role == role)
    }
}
