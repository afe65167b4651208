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
    NextWeapon,
}

/// The fingers that are down. Start afresh whenever play starts or stops.
#[derive(Debug, Default)]
pub struct Fingers {
    /// Whether the level has a use for the [`TouchButton`]s.
    pub has_buttons: bool,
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

#[cfg(test)]
mod tests {
    use super::*;
    use Phase::{Landed, Lifted, Moved};

    fn touch(fingers: &mut Fingers, finger: u32, phase: Phase, x: f32, y: f32) -> Option<Gesture> {
        fingers.handle(Touch { finger, phase, at: Vec2::new(x, y) }, Vec2::new(800.0, 600.0))
    }

    #[test]
    fn each_axis_of_the_stick_is_dead_for_16_pixels_from_where_the_finger_landed() {
        let fingers = &mut Fingers::default();
        touch(fingers, 1, Landed, 30.0, 500.0);
        for (to, stick) in [
            ((45.0, 485.0), (0.0, 0.0)),
            ((46.0, 485.0), (1.0, 0.0)),
            ((14.0, 484.0), (-1.0, 1.0)),
            ((790.0, 590.0), (1.0, -1.0)),
        ] {
            assert_eq!(touch(fingers, 1, Moved, to.0, to.1), None);
            assert_eq!((fingers.stick(), fingers.is_firing()), (stick.into(), false));
        }
        touch(fingers, 1, Lifted, 790.0, 590.0);
        assert_eq!(fingers.stick(), Vec2::ZERO);
    }

    #[test]
    fn three_fingers_walk_fire_and_look_at_once_and_a_fourth_disturbs_none() {
        let fingers = &mut Fingers::default();
        touch(fingers, 7, Landed, 60.0, 540.0);
        touch(fingers, 3, Landed, 740.0, 540.0);
        touch(fingers, 9, Landed, 400.0, 300.0);
        touch(fingers, 4, Landed, 500.0, 300.0);
        touch(fingers, 7, Moved, 60.0, 500.0);
        assert_eq!(touch(fingers, 4, Lifted, 550.0, 300.0), None);
        assert_eq!(
            touch(fingers, 9, Moved, 410.0, 295.0),
            Some(Gesture::Look((10.0, -5.0).into()))
        );
        fingers.forget_taps();
        assert_eq!(fingers.overlay(), TouchOverlay { stick: Vec2::Y, firing: true });
        touch(fingers, 3, Lifted, 740.0, 540.0);
        assert_eq!(fingers.overlay(), TouchOverlay { stick: Vec2::Y, firing: false });
    }

    #[test]
    fn a_tap_between_two_ticks_fires() {
        let fingers = &mut Fingers::default();
        touch(fingers, 1, Landed, 676.0, 476.0);
        touch(fingers, 1, Lifted, 676.0, 476.0);
        assert!(fingers.is_firing());
        fingers.forget_taps();
        assert!(!fingers.is_firing());
    }

    #[test]
    fn pause_needs_the_finger_to_land_and_lift_in_its_box() {
        let fingers = &mut Fingers::default();
        assert_eq!(touch(fingers, 1, Lifted, 400.0, 20.0), None);
        for (lifted_at, gesture) in [(200.0, None), (30.0, Some(Gesture::Pause))] {
            touch(fingers, 1, Landed, 400.0, 20.0);
            assert_eq!(touch(fingers, 1, Lifted, 400.0, lifted_at), gesture);
        }
    }
}
