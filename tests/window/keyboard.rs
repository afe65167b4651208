//! Typed letters, other programs' hotkeys, and servers that number their keys in other ways.

use std::fs;

use crate::desk::{Desk, eventually, until};
use crate::viewer::{open_square, printed_lines};
use crate::{number, pause, terminate};

const VOLUME_UP: u8 = 123;

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn no_letter_is_lost_among_the_keys_of_one_frame() {
    let desk = Desk::new();
    let (mut viewer, _) = open_square(&desk);
    // In flight a letter counts only if it comes straight after the press of its own key.
    let keys = "e w e e Shift_L ".repeat(20);
    desk.xdotool(&format!("key --delay 0 Tab {keys} Escape Escape"));
    assert!(viewer.exit_status().success());
    assert_eq!(printed_lines(&desk).len(), 60);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn letters_follow_a_new_layout_and_its_dead_keys() {
    let desk = Desk::new();
    fs::write(desk.folder.path().join("compose"), "<dead_circumflex> <a> : \"e\"\n").unwrap();
    let (mut viewer, _) = open_square(&desk);
    desk.xdotool("key e");
    until("the first line", || printed_lines(&desk).len() == 1);
    desk.try_run("setxkbmap", "fr").unwrap();
    // On a US keyboard these are "[" and "q".
    desk.xdotool("key --delay 0 34 24 24 34 24 Escape");
    assert!(viewer.exit_status().success());
    assert_eq!(printed_lines(&desk).len(), 3);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_hotkey_neither_pauses_nor_leaves_a_key_down_but_a_screen_lock_pauses() {
    let desk = Desk::new();
    desk.grab_hotkey(VOLUME_UP);
    let (_game, _) = desk.open(&mut desk.carom("--mute"));
    desk.go_on();
    // The release of the arrow goes to the hotkey's owner.
    desk.xdotool(&format!("keydown Right keydown {VOLUME_UP} keyup Right sleep 0.6"));
    desk.xdotool(&format!("keyup {VOLUME_UP} click 1"));
    let before = eventually("a shot", || Some(desk.saved_game()).filter(|save| save["shots"] == 1));
    assert!(desk.pointer_is_captured());
    desk.grab_keyboard();
    until("the pointer to be freed", || !desk.pointer_is_captured());
    let after = eventually("a save", || Some(desk.saved_game()).filter(|save| *save != before));
    assert_eq!(after["yaw"], before["yaw"]);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_window_switcher_pauses_while_alt_is_still_down() {
    let desk = Desk::new();
    let (_game, _) = desk.open(&mut desk.carom("--mute"));
    desk.go_on();
    desk.xdotool("keydown Alt_L");
    desk.grab_keyboard();
    until("the pointer to be freed", || !desk.pointer_is_captured());
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn s_walks_back_with_the_key_codes_of_xquartz_and_of_xfree86() {
    for codes in ["macintosh(old)", "xfree86"] {
        let desk = Desk::new();
        // The first key that a server gets resets the layout.
        desk.xdotool("key Shift_L");
        desk.try_run("setxkbmap", &format!("-keycodes {codes}")).unwrap();
        let (game, _) = desk.open(&mut desk.carom("--mute"));
        desk.go_on();
        desk.xdotool("keydown s sleep 0.3 keyup s key Control_L");
        until("a shot", || desk.saved_game()["shots"] == 1);
        pause(&desk);
        let save = terminate(&desk, game);
        assert!(number(&save["position"][2]) > 4.0, "{codes}: {save}");
    }
}
