//! `carom view`.

use std::fs;

use carom::internals::view::CameraPath;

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

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn flight_captures_the_pointer_and_each_recording_gets_a_file() {
    let desk = Desk::new();
    fs::write(desk.folder.path().join("square.obj"), SQUARE).unwrap();
    fs::write(desk.folder.path().join("a.ron"), "(version: 1, texture: \"walls\")").unwrap();
    let arguments = "view square.obj --material a.ron --zoom 2 --size 640x480 --data-dir data";
    let (mut viewer, _) = desk.open(&mut desk.command(env!("CARGO_BIN_EXE_carom"), arguments));
    desk.xdotool("key Tab");
    until("the pointer to be captured", || desk.pointer_is_captured());
    // The viewer loses a letter if another key is pressed in the same frame.
    desk.xdotool("key r sleep 1 keydown s sleep 0.5 keyup s sleep 1 key r");
    until("the first path", || desk.folder.path().join("camera-1.path").exists());
    desk.xdotool("key r sleep 1 key Escape");
    until("the pointer to be free", || !desk.pointer_is_captured());
    desk.xdotool("key Escape");
    assert!(viewer.exit_status().success());
    let load = |name| CameraPath::load(&desk.folder.path().join(name)).unwrap();
    let [first, second] = ["camera-1.path", "camera-2.path"].map(load);
    assert!(second.at(0.0).eye.z > first.at(0.0).eye.z);
}
