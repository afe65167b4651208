//! The menus and the settings in a real window.

use std::fs;

use crate::desk::{Desk, Process, until};
use crate::{number, pause, terminate};

fn settings(desk: &Desk) -> String {
    fs::read_to_string(desk.folder.path().join("data/settings.ron")).unwrap_or_default()
}

/// The processor time that `game` has used, in hundredths of a second.
fn work_done(game: &Process) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", game.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn on_a_french_layout_all_four_moves_can_be_rebound() {
    let desk = Desk::new();
    // The first key that a server gets resets the layout.
    desk.xdotool("key Shift_L");
    desk.try_run("setxkbmap", "fr").unwrap();
    let (game, _) = desk.open(&mut desk.carom("--mute"));
    desk.xdotool("key Up Return Right Down");
    // The keys marked é, ù, ^ and è.
    desk.xdotool("key Down Return 11 Down Return 48 Down Return 34 Down Return 16");
    until("the settings", || settings(&desk).contains("right: [Key(Digit7)"));
    terminate(&desk, game);

    let mut before = [0.0, 4.0];
    // The player starts out facing the negative z axis.
    for (code, axis, way) in [(11, 1, -1.0), (48, 1, 1.0), (34, 0, 1.0), (16, 0, -1.0)] {
        let (game, _) = desk.open(&mut desk.carom("--mute"));
        desk.go_on();
        desk.xdotool(&format!("keydown {code} sleep 0.3 keyup {code}"));
        pause(&desk);
        let save = terminate(&desk, game);
        let after = [0, 2].map(|axis| number(&save["position"][axis]));
        assert!((after[axis] - before[axis]) * way > 1e-3, "key {code}: {save}");
        before = after;
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn alt_enter_fills_the_screen_for_good_and_f12_saves_a_picture() {
    let desk = Desk::new();
    let (game, window) = desk.open(&mut desk.carom("--mute"));
    desk.xdotool("key alt+Return");
    until("fullscreen", || desk.size(window) == (1024, 768));
    desk.xdotool("key F12");
    until("a screenshot", || desk.folder.path().join("data/screenshots/carom-0001.png").exists());
    assert!(terminate(&desk, game).is_null());

    let (_game, window) = desk.open(&mut desk.carom("--mute"));
    until("fullscreen again", || desk.size(window) == (1024, 768));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_hidden_title_and_a_paused_game_come_to_rest() {
    let desk = Desk::new();
    let (game, window) = desk.open(&mut desk.carom("--mute"));
    let is_at_rest = || {
        let before = work_done(&game);
        desk.xdotool("sleep 1");
        work_done(&game) - before <= 1
    };
    assert!(!is_at_rest());
    desk.xdotool(&format!("windowminimize {window}"));
    assert!((0..5).any(|_| is_at_rest()));
    desk.xdotool(&format!("windowactivate --sync {window}"));
    desk.until_room_shows(window);
    desk.go_on();
    pause(&desk);
    assert!((0..5).any(|_| is_at_rest()));
}
