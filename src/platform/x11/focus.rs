//! Whether the keyboard is ours. X reports another program's grab of it as a loss of focus, and
//! every global hotkey is such a grab for as long as its key is down.

use std::mem;
use std::time::{Duration, Instant};

use x11rb::protocol::xproto::NotifyMode;

/// A grab that goes on for this long with no key down is a screen lock's, a launcher's or a menu's.
const HOTKEY_GRACE: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(super) struct Focus {
    pub is_ours: bool,
    /// During a grab that may be a hotkey's: when a key was last known to be down.
    grab: Option<Instant>,
}

impl Focus {
    pub fn new(is_ours: bool) -> Self {
        Self { is_ours, grab: None }
    }

    /// Whether keys may be going up unseen.
    pub fn is_grabbed(&self) -> bool {
        self.grab.is_some()
    }

    /// Takes a FocusIn or a FocusOut, and returns whether the game is to be told.
    pub fn change(&mut self, is_in: bool, mode: NotifyMode, now: Instant) -> bool {
        match (is_in, mode) {
            (false, NotifyMode::GRAB) => {
                self.grab = self.is_ours.then_some(now);
                false
            }
            (true, NotifyMode::UNGRAB) => {
                self.grab = None;
                !mem::replace(&mut self.is_ours, true)
            }
            // A grab sends these to the window under the pointer, whichever has the focus.
            (_, NotifyMode::GRAB | NotifyMode::UNGRAB) => false,
            _ => {
                *self = Self::new(is_in);
                true
            }
        }
    }

    /// Returns whether the grab has now proved to be a loss of focus.
    pub fn watch_grab(&mut self, is_any_key_down: bool, now: Instant) -> bool {
        let Some(since) = &mut self.grab else { return false };
        if is_any_key_down {
            *since = now;
        } else if now.duration_since(*since) >= HOTKEY_GRACE {
            *self = Self::new(false);
        }
        !self.is_ours
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grab_takes_the_focus_only_if_it_outlasts_its_key() {
        let (mut focus, start) = (Focus::new(true), Instant::now());
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        assert!(!focus.change(false, NotifyMode::GRAB, at(0)));
        assert!(!focus.watch_grab(true, at(5000)) && !focus.watch_grab(false, at(5100)));
        assert!(!focus.change(true, NotifyMode::UNGRAB, at(5100)));
        assert!(!focus.watch_grab(false, at(9000)) && focus.is_ours);

        focus.change(false, NotifyMode::GRAB, at(9000));
        assert!(focus.watch_grab(false, at(9300)) && !focus.is_ours);
        assert!(focus.change(true, NotifyMode::UNGRAB, at(9900)) && focus.is_ours);
    }

    #[test]
    fn alt_tab_takes_the_focus_and_a_hotkey_does_not_bring_it_back() {
        let (mut focus, now) = (Focus::new(true), Instant::now());
        focus.change(false, NotifyMode::GRAB, now);
        assert!(focus.change(false, NotifyMode::WHILE_GRABBED, now));
        assert!(!focus.change(true, NotifyMode::GRAB, now) && !focus.is_ours);
    }
}
