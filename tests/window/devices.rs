//! Other ways to play than a mouse in a window, and devices that fail.

use std::f64::consts::PI;
use std::fs;

use crate::desk::{Desk, until};
use crate::{number, pause, terminate};

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_pointer_that_is_put_in_place_with_no_raw_motion_aims_by_its_moves() {
    let desk = Desk::new();
    let (game, window) = desk.open(&mut desk.carom("--mute"));
    let point = |x| desk.xdotool(&format!("mousemove --window {window} {x} 200 sleep 0.3"));
    point(300);
    desk.go_on();
    // The pointer's place is read once a frame, and a shot proves that frames have gone by.
    desk.xdotool("click 1");
    until("an autosave", || desk.saved_game()["shots"] == 1);
    point(250);
    pause(&desk);
    let yaw = number(&terminate(&desk, game)["yaw"]);
    assert!((yaw - (PI - 50.0 * 0.008)).abs() < 1e-4, "{yaw}");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_mouse_works_the_touch_layout_when_the_settings_say_so() {
    let desk = Desk::new();
    let data = desk.folder.path().join("data");
    fs::create_dir(&data).unwrap();
    fs::write(data.join("settings.ron"), "(pointer: Touch)").unwrap();
    let (game, window) = desk.open(&mut desk.carom("--mute"));
    let point = |x, y| desk.xdotool(&format!("mousemove --window {window} {x} {y}"));
    desk.xdotool("key Return Return");
    until("an autosave", || {
        desk.saved_game()["time_left"].as_f64().is_some_and(|left| left < 19.0)
    });
    assert!(!desk.pointer_is_captured());

    point(60, 420);
    desk.xdotool("mousedown 1 sleep 0.3");
    point(60, 390);
    desk.xdotool("sleep 0.3 mouseup 1 sleep 0.3");
    point(580, 420);
    desk.xdotool("click 1 sleep 0.3");
    let save = terminate(&desk, game);
    assert!(number(&save["position"][2]) < 4.0 && save["shots"] == 1, "{save}");
    assert!((number(&save["yaw"]).abs() - PI).abs() < 1e-4, "{save}");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn alt_and_enter_go_to_fullscreen_and_back() {
    let desk = Desk::new();
    let (_game, window) = desk.open(&mut desk.carom("--mute"));
    for size in [(1024, 768), (640, 480)] {
        desk.xdotool("key alt+Return");
        until("the size to change", || desk.size(window) == size);
        desk.until_room_shows(window);
    }
}

#[test]
#[cfg(feature = "audio")]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn an_audio_device_that_dies_is_opened_again_while_the_game_plays_on() {
    let desk = Desk::new();
    // Each time it is opened, this device takes a moment's sound and breaks.
    let config = r#"pcm.!default {
        type file; slave.pcm { type null }; format "raw"
        file "| head -c 100000 > /dev/null; echo >> deaths"
    }"#;
    fs::write(desk.folder.path().join("alsa.conf"), config).unwrap();
    let deaths = || fs::read(desk.folder.path().join("deaths")).map_or(0, |lines| lines.len());
    let (game, _) = desk.open(&mut desk.carom(""));
    until("a notice", || desk.stderr().contains("stopped working"));
    let first = deaths();
    desk.go_on();
    desk.xdotool("click 1");
    pause(&desk);
    until("the device to be opened again", || deaths() > first);
    assert_eq!(terminate(&desk, game)["shots"], 1);
    assert_eq!(desk.stderr().lines().count(), 1, "{}", desk.stderr());
}
