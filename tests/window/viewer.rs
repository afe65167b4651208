//! `carom view`.

use std::fs;

use crate::desk::{Desk, until};

const SQUARE: &str =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 9 0\nvt 9 9\nvt 0 9\nf 1/1 2/2 3/3 4/4";

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_viewer_follows_an_edited_material_and_the_wheel() {
    let desk = Desk::new();
    let write = |name, text| fs::write(desk.folder.path().join(name), text).unwrap();
    write("square.obj", SQUARE);
    write("a.ron", "(version: 1, texture: \"walls\")");
    let arguments = "view square.obj --material a.ron --zoom 2 --size 640x480";
    let (mut viewer, window) = desk.open(&mut desk.command(env!("CARGO_BIN_EXE_carom"), arguments));
    let is_blue = || desk.corner(window).is_some_and(|pixels| pixels[..3] == [255, 0, 0]);
    write("a.ron", "(version: 1, lighting: Unlit, diffuse: (0, 0, 1))");
    until("the new material", is_blue);
    desk.xdotool(&format!("mousemove --window {window} 320 240 click --repeat 6 5"));
    until("the square to shrink from the corner", || !is_blue());
    desk.xdotool("key Escape");
    assert!(viewer.exit_status().success());
}
