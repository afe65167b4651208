//! The real binary in a real window, driven as a player would: `cargo test -- --ignored`.
//!
//! These need Xvfb, openbox, xdotool and setxkbmap. Each starts an X server of its own.

#![cfg(target_os = "linux")]

mod desk;
mod devices;
mod frame_log;
mod keyboard;
mod making;
mod menus;
mod race;
mod viewer;

use std::f64::consts::{PI, TAU};
use std::fs;

use desk::{Desk, Process, eventually, until};
use serde_json::Value;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn pause(desk: &Desk) {
    desk.xdotool("key p");
    until("the pointer to be freed", || !desk.pointer_is_captured());
}

/// Ends the game as a shutdown would, and returns what it saved.
fn terminate(desk: &Desk, mut game: Process) -> Value {
    game.signal(libc::SIGTERM);
    assert!(game.exit_status().success(), "{}", desk.stderr());
    desk.saved_game()
}

fn uses_shared_memory(game: &Process) -> bool {
    fs::read_to_string(format!("/proc/{}/maps", game.id())).unwrap().contains("carom-frame")
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_player_turns_fires_pauses_closes_the_window_and_resumes() {
    let desk = Desk::new();
    let (mut game, _) = desk.open(&mut desk.carom("--mute"));
    assert!(uses_shared_memory(&game));
    desk.go_on();
    // More than a full turn, in flicks wider than the screen.
    desk.xdotool(&"mousemove_relative 1500 20 ".repeat(3));
    desk.xdotool("click 1");
    pause(&desk);
    let paused = eventually("a save", || Some(desk.saved_game()).filter(|save| save["shots"] == 1));
    assert!((number(&paused["yaw"]) - (PI + 4500.0 * 0.0015 - 2.0 * TAU)).abs() < 1e-4);
    assert!((number(&paused["pitch"]) - (0.5f64.atan() - 60.0 * 0.0015)).abs() < 1e-4);

    desk.xdotool("mousemove_relative 90 90 key alt+F4");
    assert!(game.exit_status().success());
    assert_eq!((desk.saved_game(), desk.stderr()), (paused.clone(), String::new()));

    let (game, _) = desk.open(&mut desk.carom("--mute"));
    desk.xdotool("key Return sleep 0.2 mousemove 512 384 click 1");
    desk.until_playing();
    let resumed = terminate(&desk, game);
    assert!(number(&resumed["time_left"]) < number(&paused["time_left"]));
    for key in ["level", "shots", "position", "yaw", "pitch"] {
        assert_eq!(resumed[key], paused[key], "{key}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn losing_focus_pauses_saves_and_forgets_held_keys() {
    let desk = Desk::new();
    let (game, window) = desk.open(&mut desk.carom("--mute"));
    desk.go_on();
    desk.xdotool(&format!("keydown w sleep 0.2 windowminimize {window}"));
    until("the pointer to be freed", || !desk.pointer_is_captured());
    let away = eventually("a save", || Some(desk.saved_game()).filter(|save| !save.is_null()));
    assert!(number(&away["position"][2]) < 4.0);

    desk.xdotool("keyup w mousemove_relative 300 100 click 1");
    desk.xdotool(&format!("windowactivate --sync {window}"));
    desk.until_room_shows(window);
    desk.go_on();
    desk.xdotool("sleep 0.3");
    let back = terminate(&desk, game);
    assert!(number(&back["time_left"]) < number(&away["time_left"]));
    assert_eq!((&back["yaw"], &back["shots"]), (&away["yaw"], &0.into()));
    assert_eq!(back["position"], away["position"]);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn short_presses_count_and_keys_go_by_position_on_other_layouts() {
    for layout in ["fr", "ru"] {
        let desk = Desk::new();
        // The first key that a server gets resets the layout.
        desk.xdotool("key Shift_L");
        desk.try_run("setxkbmap", layout).unwrap();
        let (game, _) = desk.open(&mut desk.carom("--mute --max-fps 10"));
        desk.go_on();
        // The places of W and A, then Space, the right arrow and Ctrl.
        desk.xdotool("key --delay 0 25 38 space Right Control_L sleep 0.4 key 33");
        until("the place of P to pause", || !desk.pointer_is_captured());
        let save = terminate(&desk, game);
        let [x, y, z] = [0, 1, 2].map(|axis| number(&save["position"][axis]));
        assert!(x > 0.0 && y > -1.3 && z < 4.0, "{save}");
        assert!(number(&save["yaw"]) < 0.0 && save["shots"] == 1, "{save}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_paused_game_repairs_its_window_with_or_without_shared_memory() {
    for (extension, shared) in [("+extension", true), ("-extension", false)] {
        let desk = Desk::with_server(&format!("-screen 0 1024x768x24 {extension} MIT-SHM"));
        let (game, window) = desk.open(&mut desk.carom("--mute"));
        assert_eq!(uses_shared_memory(&game), shared);
        desk.xdotool(&format!("windowsize --sync {window} 801 555"));
        desk.until_room_shows(window);
        // What leaves the screen is lost.
        desk.xdotool(&format!(
            "windowmove --sync {window} -200 50 windowmove --sync {window} 50 50"
        ));
        desk.until_room_shows(window);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_killed_game_has_saved_itself() {
    let desk = Desk::new();
    let (mut game, _) = desk.open(&mut desk.carom("--mute"));
    desk.go_on();
    desk.xdotool("click 1");
    until("an autosave", || desk.saved_game()["shots"] == 1);
    assert!(desk.pointer_is_captured());
    game.signal(libc::SIGKILL);
    game.exit_status();
    assert_eq!(desk.saved_game()["shots"], 1);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_destroyed_window_ends_the_game_with_a_save() {
    let desk = Desk::new();
    let (mut game, window) = desk.open(&mut desk.carom("--mute"));
    desk.go_on();
    desk.xdotool(&format!("click 1 windowclose {window}"));
    assert!(game.exit_status().success(), "{}", desk.stderr());
    assert_eq!(desk.saved_game()["shots"], 1);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn one_level_fills_the_screen_despite_a_missing_input_method_and_saves_nothing() {
    let desk = Desk::new();
    let mut command = desk.carom("--mute --level 5 --fullscreen");
    let (game, window) = desk.open(command.env("XMODIFIERS", "@im=ibus"));
    until("fullscreen", || desk.size(window) == (1024, 768));
    desk.go_on();
    pause(&desk);
    terminate(&desk, game);
    assert!(!desk.folder.path().join("data").exists());
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_16_bit_screen_is_explained() {
    let desk = Desk::with_server("-screen 0 1024x768x16");
    assert_eq!(Process::start(&mut desk.carom("")).exit_status().code(), Some(1));
    assert!(desk.stderr().contains("16-bit colour"), "{}", desk.stderr());
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn with_no_audio_device_the_game_plays_on_after_one_line() {
    let desk = Desk::new();
    let (game, _) = desk.open(&mut desk.carom(""));
    until("a notice", || desk.stderr().contains("without sound"));
    desk.go_on();
    desk.xdotool("click 1");
    pause(&desk);
    assert_eq!(terminate(&desk, game)["shots"], 1);
    assert_eq!(desk.stderr().lines().count(), 1, "{}", desk.stderr());
}

#[test]
#[cfg(feature = "audio")]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_shot_reaches_the_audio_device() {
    let desk = Desk::new();
    // ALSA's null device never waits, so the silence is thrown away as it comes.
    let config = r#"pcm.!default {
        type file; slave.pcm { type null }; format "raw"; file "| tr -d '\\000\\200' > heard"
    }"#;
    fs::write(desk.folder.path().join("alsa.conf"), config).unwrap();
    // The title's music would be heard before any shot.
    fs::create_dir_all(desk.folder.path().join("data")).unwrap();
    fs::write(desk.folder.path().join("data/settings.ron"), "(version: 1, music_volume: 0)")
        .unwrap();
    let heard = || fs::metadata(desk.folder.path().join("heard")).ok().map(|file| file.len());
    let (game, _) = desk.open(&mut desk.carom(""));
    assert_eq!(eventually("the device to open", heard), 0);
    desk.go_on();
    desk.xdotool("mousedown 1");
    until("sound", || heard() > Some(500_000));
    terminate(&desk, game);
    assert_eq!(desk.stderr(), "");
}
