//! A level that is edited while it is played, in a real window.

use std::fs;

use crate::desk::{Desk, until};
use crate::terminate;

const LEVEL: &str = r#"(
    version: 2, time_limit: 600, start: (position: (0, 1.6, -4)),
    room: (floor: "tiles.ron"),
    targets: [(at: (X, 0.5, 0), width: (2, 0, 0), height: (0, 2, 0))],
)"#;

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_level_with_a_picture_of_its_own_is_broken_mended_and_won() {
    let desk = Desk::new();
    let folder = desk.folder.path();
    let save = |x: &str| fs::write(folder.join("mine.ron"), LEVEL.replace('X', x)).unwrap();
    fs::write(folder.join("a.png"), include_bytes!("../data/levels/v2/art/tiles.png")).unwrap();
    fs::write(folder.join("tiles.ron"), "(version: 1, texture: \"a.png\")").unwrap();
    save("5.5");
    let (game, _) = desk.open(&mut desk.carom("--mute --threads 2 --level mine.ron"));
    desk.go_on();
    save("NaN");
    until("the mistake", || desk.stderr().contains("mine.ron: line 4, column 16"));
    assert!(desk.pointer_is_captured());

    // The target is now straight ahead.
    save("-1");
    desk.xdotool("mousedown 1");
    until("the win", || folder.join("data/practice.replay").exists());
    desk.xdotool("mouseup 1");
    assert!(terminate(&desk, game).is_null());
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_maker_flies_out_of_the_room_and_prints_what_is_ahead() {
    let desk = Desk::new();
    let [level, printed] = ["mine.ron", "stdout"].map(|name| desk.folder.path().join(name));
    fs::write(level, LEVEL.replace('X', "-1").replace("tiles.ron", "tiles")).unwrap();
    let mut command = desk.carom("--mute --threads 2 --retro 320x200 --level mine.ron --fly");
    let (game, _) = desk.open(command.stdout(fs::File::create(&printed).unwrap()));
    desk.go_on();
    until("a place beyond the wall", || {
        desk.xdotool("keydown s sleep 0.2 keyup s click 1");
        let text = fs::read_to_string(&printed).unwrap();
        let depth = |line: &str| {
            line.strip_prefix("start: (position: (0, 1.6, ")?.split(')').next()?.parse().ok()
        };
        let sights = "at: (0, 1.6, 0), // on target 1, mine.ron line 4; facing (0, 0, -1)\n";
        text.lines().filter_map(depth).any(|z: f32| z < -8.0) && text.ends_with(sights)
    });
    assert!(terminate(&desk, game).is_null());
}
