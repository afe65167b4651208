//! From what a window system reports to what the game is promised, the same on every system:
//! no repeated presses, absolute pointers that aim, and mouse and finger in each other's place.

use std::time::Duration;

use glam::Vec2;

use super::desktop::Capture;
use crate::app::{Input, Key, Phase, PointerMode, Touch};

/// An absolute pointer this many pixels from an edge of the window keeps the view turning.
const EDGE_WIDTH: f32 = 8.0;
/// As if it moved this many pixels a second. Up and down there is less far to go.
const EDGE_SPEED: Vec2 = Vec2::new(250.0, 100.0);
/// A stall must not leave the view spun round.
const LONGEST_EDGE_TURN: Duration = Duration::from_millis(100);
const MAX_NOTCHES_AT_ONCE: f32 = 16.0;
const MOUSE_FINGER: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct InputFilter {
    /// How the pointer aims, or `None` on a menu.
    aiming: Option<PointerMode>,
    held: Vec<Key>,
    pointer: Vec2,
    /// Where an absolute pointer last was while it aimed.
    aimed_from: Option<Vec2>,
    /// It has moved since then, so it is at an edge by the player's choice.
    has_aimed: bool,
    fingers_down: Vec<u32>,
    /// The finger that works a menu.
    clicking_finger: Option<u32>,
    /// The part of a notch that the wheel has turned.
    wheel: f32,
}

impl InputFilter {
    pub fn set_aiming(&mut self, aiming: Option<PointerMode>) {
        if aiming != self.aiming {
            self.aiming = aiming;
            self.clicking_finger = None;
            self.forget_aim();
        }
    }

    pub fn capture(&self) -> Capture {
        match self.aiming {
            None | Some(PointerMode::Touch) => Capture::Off,
            Some(PointerMode::Auto) => Capture::Auto,
            Some(PointerMode::Relative) => Capture::Relative,
            Some(PointerMode::Absolute) => Capture::Absolute,
        }
    }

    pub fn filter(&mut self, input: Input, out: &mut Vec<Input>) {
        match input {
            Input::Pressed(key) if self.held.contains(&key) => {}
            Input::Pressed(key) => {
                self.held.push(key);
                out.push(self.button_as_finger(key, Phase::Landed).unwrap_or(input));
            }
            Input::Released(key) if self.held.contains(&key) => {
                self.held.retain(|&held| held != key);
                out.push(self.button_as_finger(key, Phase::Lifted).unwrap_or(input));
            }
            Input::Released(_) => {}
            Input::Text(character) if character.is_control() => {}
            Input::Motion(_) => {
                self.forget_aim();
                out.push(input);
            }
            Input::Pointer(at) => out.extend(self.move_pointer(at)),
            Input::Wheel(notches) => self.turn_wheel(notches, out),
            Input::Touch(touch) => self.touch(touch, out),
            Input::Focus(_) => {
                // Their releases go to another window.
                self.held.clear();
                self.fingers_down.clear();
                out.push(input);
            }
            _ => out.push(input),
        }
    }

    /// An absolute pointer cannot go past the window's edge, so resting there stands for going on.
    pub fn turn_at_edge(&self, window: Vec2, elapsed: Duration) -> Option<Input> {
        let at = self.aimed_from.filter(|_| self.has_aimed)?;
        let outward = Vec2::from(at.cmpge(window - EDGE_WIDTH))
            - Vec2::from(at.cmplt(Vec2::splat(EDGE_WIDTH)));
        let seconds = elapsed.min(LONGEST_EDGE_TURN).as_secs_f32();
        (outward != Vec2::ZERO).then(|| Input::Drag(outward * EDGE_SPEED * seconds))
    }

    fn forget_aim(&mut self) {
        (self.aimed_from, self.has_aimed) = (None, false);
    }

    fn button_as_finger(&self, key: Key, phase: Phase) -> Option<Input> {
        (key == Key::LeftButton && self.aiming == Some(PointerMode::Touch))
            .then_some(Input::Touch(Touch { finger: MOUSE_FINGER, phase, at: self.pointer }))
    }

    fn move_pointer(&mut self, at: Vec2) -> Option<Input> {
        self.pointer = at;
        match self.aiming {
            // A touch screen drags the system's pointer along.
            _ if !self.fingers_down.is_empty() => None,
            None => Some(Input::Pointer(at)),
            Some(PointerMode::Touch) if self.held.contains(&Key::LeftButton) => {
                self.button_as_finger(Key::LeftButton, Phase::Moved)
            }
            Some(PointerMode::Touch) => None,
            Some(_) => {
                let from = self.aimed_from.replace(at).filter(|&from| from != at)?;
                self.has_aimed = true;
                Some(Input::Drag(at - from))
            }
        }
    }

    fn turn_wheel(&mut self, notches: f32, out: &mut Vec<Input>) {
        out.push(Input::Wheel(notches));
        self.wheel += notches;
        let key = if self.wheel > 0.0 { Key::WheelUp } else { Key::WheelDown };
        for _ in 0..self.wheel.abs().min(MAX_NOTCHES_AT_ONCE) as u32 {
            out.extend([Input::Pressed(key), Input::Released(key)]);
        }
        self.wheel = self.wheel.fract();
    }

    fn touch(&mut self, touch: Touch, out: &mut Vec<Input>) {
        self.forget_aim();
        self.fingers_down.retain(|&finger| finger != touch.finger);
        if touch.phase != Phase::Lifted {
            self.fingers_down.push(touch.finger);
        }
        if self.aiming.is_some() {
            out.push(Input::Touch(touch));
        } else if touch.phase == Phase::Landed && self.fingers_down.len() == 1 {
            self.clicking_finger = Some(touch.finger);
            out.extend([Input::Pointer(touch.at), Input::Pressed(Key::LeftButton)]);
        } else if self.clicking_finger == Some(touch.finger) {
            out.push(Input::Pointer(touch.at));
            out.extend((touch.phase == Phase::Lifted).then_some(Input::Released(Key::LeftButton)));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use Input::{Drag, Focus, Motion, Pointer, Pressed, Released, Text, Wheel};

    fn filtered(input_filter: &mut InputFilter, inputs: &[Input]) -> Vec<Input> {
        let mut out = Vec::new();
        inputs.iter().for_each(|&input| input_filter.filter(input, &mut out));
        out
    }

    fn aiming(mode: PointerMode) -> InputFilter {
        InputFilter { aiming: Some(mode), ..InputFilter::default() }
    }

    fn touch(finger: u32, phase: Phase, x: f32) -> Input {
        Input::Touch(Touch { finger, phase, at: vec2(x, 0.0) })
    }

    #[test]
    fn repeats_are_dropped_but_a_key_whose_release_was_lost_works_again() {
        let (w, away, back) = (Pressed(Key::W), Focus(false), Focus(true));
        let inputs = [w, Text('ц'), w, Text('ц'), Text('\r'), away, back, w, Released(Key::A)];
        let expected = [w, Text('ц'), Text('ц'), away, back, w];
        assert_eq!(filtered(&mut InputFilter::default(), &inputs), expected);
    }

    #[test]
    fn an_absolute_pointer_aims_by_its_moves_and_never_by_those_made_on_a_menu() {
        let input_filter = &mut aiming(PointerMode::Auto);
        let moves = [Pointer(vec2(300.0, 200.0)), Pointer(vec2(350.0, 190.0))];
        assert_eq!(filtered(input_filter, &moves), [Drag(vec2(50.0, -10.0))]);
        input_filter.set_aiming(None);
        assert_eq!(filtered(input_filter, &moves), moves);
        input_filter.set_aiming(Some(PointerMode::Auto));
        assert_eq!(filtered(input_filter, &[Pointer(vec2(20.0, 20.0))]), []);
    }

    #[test]
    fn the_view_turns_by_time_while_an_absolute_pointer_is_pushed_to_an_edge() {
        let input_filter = &mut aiming(PointerMode::Absolute);
        let mut turn_after = |input| {
            filtered(input_filter, &[input]);
            input_filter.turn_at_edge(vec2(640.0, 480.0), Duration::from_secs(3600))
        };
        assert_eq!(turn_after(Pointer(vec2(0.0, 200.0))), None);
        assert_eq!(turn_after(Pointer(vec2(639.0, 200.0))), Some(Drag(vec2(25.0, 0.0))));
        assert_eq!(turn_after(Pointer(vec2(600.0, 200.0))), None);
        assert_eq!(turn_after(Pointer(vec2(0.0, 0.0))), Some(Drag(vec2(-25.0, -10.0))));
        assert_eq!(turn_after(Motion(Vec2::X)), None);
    }

    #[test]
    fn the_mouse_is_a_finger_while_its_button_is_down() {
        let at = |x| Pointer(vec2(x, 0.0));
        let inputs =
            [at(1.0), Pressed(Key::LeftButton), at(2.0), Released(Key::LeftButton), at(3.0)];
        let expected = [(Phase::Landed, 1.0), (Phase::Moved, 2.0), (Phase::Lifted, 2.0)]
            .map(|(phase, x)| touch(MOUSE_FINGER, phase, x));
        assert_eq!(filtered(&mut aiming(PointerMode::Touch), &inputs), expected);
    }

    #[test]
    fn on_a_menu_the_first_finger_clicks() {
        let inputs = [
            touch(5, Phase::Landed, 1.0),
            touch(6, Phase::Landed, 9.0),
            touch(5, Phase::Lifted, 2.0),
        ];
        let (button, at) = (Key::LeftButton, |x| Pointer(vec2(x, 0.0)));
        let expected = [at(1.0), Pressed(button), at(2.0), Released(button)];
        assert_eq!(filtered(&mut InputFilter::default(), &inputs), expected);
    }

    #[test]
    fn parts_of_a_notch_add_up_to_a_tap() {
        let (part, key) = (Wheel(-0.75), Key::WheelDown);
        let expected = [part, part, Pressed(key), Released(key)];
        assert_eq!(filtered(&mut InputFilter::default(), &[part, part]), expected);
    }
}
