//! Input through minifb alone, which cannot capture the pointer: the player looks by dragging.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use glam::Vec2;
use minifb::{MouseButton, MouseMode};

use super::window::Desktop;
use crate::app::{Input, Key};

/// Buttons are polled, so a longer sleep could miss a click.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

pub(super) struct Portable {
    keyboard: Rc<RefCell<Keyboard>>,
    size: (usize, usize),
    was_active: bool,
    left_button_down: bool,
    /// Where the pointer was at the last poll, if a button was down.
    dragged_from: Option<Vec2>,
}

/// Keys come through a callback, since polling loses presses shorter than a frame.
#[derive(Default)]
struct Keyboard {
    held: Vec<minifb::Key>,
    inputs: Vec<Input>,
}

struct KeyListener(Rc<RefCell<Keyboard>>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _character: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let Keyboard { held, inputs } = &mut *self.0.borrow_mut();
        if !down {
            held.retain(|&other| other != key);
            inputs.extend(translate(key).map(Input::Released));
        } else if !held.contains(&key) {
            held.push(key);
            // On Windows minifb swallows the system's shortcut for closing.
            let closes = key == minifb::Key::F4 && held.contains(&minifb::Key::LeftAlt);
            inputs.extend(if closes {
                Some(Input::Quit)
            } else {
                translate(key).map(Input::Pressed)
            });
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    use minifb::Key as Their;
    Some(match key {
        Their::W => Key::W,
        Their::A => Key::A,
        Their::S => Key::S,
        Their::D => Key::D,
        Their::X => Key::X,
        Their::P => Key::P,
        Their::Space => Key::Space,
        Their::Enter | Their::NumPadEnter => Key::Enter,
        Their::Escape => Key::Escape,
        Their::LeftCtrl => Key::LeftControl,
        Their::RightCtrl => Key::RightControl,
        Their::Left => Key::Left,
        Their::Right => Key::Right,
        Their::Up => Key::Up,
        Their::Down => Key::Down,
        Their::F3 => Key::F3,
        Their::F4 => Key::F4,
        _ => return None,
    })
}

impl Portable {
    pub fn new(window: &mut minifb::Window) -> Self {
        let keyboard = Rc::default();
        window.set_input_callback(Box::new(KeyListener(Rc::clone(&keyboard))));
        let size = window.get_size();
        Self { keyboard, size, was_active: false, left_button_down: false, dragged_from: None }
    }

    fn poll_focus(&mut self, active: bool, inputs: &mut Vec<Input>) {
        // On macOS minifb's answer is inverted and never reset.
        if active != self.was_active && !cfg!(target_os = "macos") {
            self.was_active = active;
            self.keyboard.borrow_mut().held.clear();
            inputs.push(Input::Focus(active));
        }
    }

    fn poll_mouse(&mut self, window: &minifb::Window, inputs: &mut Vec<Input>) {
        let pointer = window.get_unscaled_mouse_pos(MouseMode::Pass).map(Vec2::from);
        if let (Some(from), Some(to)) = (self.dragged_from, pointer) {
            inputs.push(Input::Drag(to - from));
        }
        let left = window.get_mouse_down(MouseButton::Left);
        self.dragged_from = pointer.filter(|_| left || window.get_mouse_down(MouseButton::Right));
        if left != self.left_button_down {
            self.left_button_down = left;
            inputs.extend(pointer.map(Input::Pointer));
            inputs.push(if left { Input::Pressed } else { Input::Released }(Key::LeftButton));
        }
    }
}

impl Desktop for Portable {
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()> {
        window.update();
        self.size = window.get_size();
        self.poll_focus(window.is_active(), inputs);
        inputs.append(&mut self.keyboard.borrow_mut().inputs);
        self.poll_mouse(window, inputs);
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        std::thread::sleep(timeout.min(LONGEST_SLEEP));
        Ok(())
    }
}
