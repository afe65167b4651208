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
