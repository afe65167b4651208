//! `carom view`.

use std::fs::{self, File};

use carom::internals::view::CameraPath;

use crate::desk::{Desk, Process, until};

const SQUARE: &str =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 9 0\nvt 9 9\nvt 0 9\nf 1/1 2/2 3/3 4/4";

/// Its dead keys are those of the file `compose`, if there is one.
pub fn open_square(desk: &Desk) -> (Process, u32) {
    let path = |name| desk.folder.path().join(name);
    fs::write(path("square.obj"), SQUARE).unwrap();
    fs::write(path("a.ron"), "(version: 1, texture: \"walls\")").unwrap();
    let arguments = "view square.obj --material a.ron --zoom 2 --size 640x480 --data-dir data";
    let mut command = desk.command(env!("CARGO_BIN_EXE_carom"), arguments);
    command.envs(path("compose").exists().then_some(("XCOMPOSEFILE", "compose")));
    desk.open(command.stdout(File::create(path("stdout")).unwrap()))
}

/// The viewer prints where its eye is for each E that is typed.
pub fn printed_lines(desk: &Desk) -> Vec<String> {
    let printed = fs::read_to_string(desk.folder.path().join("stdout")).unwrap();
    printed.lines().filter(|line| line.starts_with("--eye")).map(String::from).collect()
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_wheel_over_another_window_does_not_zoom() {
    let desk = Desk::new();
    let (mut viewer, window) = open_square(&desk);
    desk.cover(500, 370);
    let places = ["1 1", "510 380", &format!("--window {window} 50 50")];
    desk.xdotool("key e");
    for (index, place) in places.iter().enumerate() {
        // With Shift, the wheel over the desktop does not make openbox change to another.
        desk.xdotool(&format!("mousemove {place} keydown Shift_L click 5 keyup Shift_L key e"));
        until("a line", || printed_lines(&desk).len() == index + 2);
    }
    desk.xdotool("key Escape");
    assert!(viewer.exit_status().success());
    let eyes = printed_lines(&desk);
    assert_eq!(Vec::from_iter(eyes.iter().map(|it| *it == eyes[0])), [true, true, true, false]);
}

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
    let (mut viewer, _) = open_square(&desk);
    desk.xdotool("key Tab");
    until("the pointer to be captured", || desk.pointer_is_captured());
    desk.xdotool("key r keydown s sleep 0.5 keyup s key r r Escape");
    until("the pointer to be free", || !desk.pointer_is_captured());
    desk.xdotool("key Escape");
    assert!(viewer.exit_status().success());
    let load = |name| CameraPath::load(&desk.folder.path().join(name)).unwrap();
    let [first, second] = ["camera-1.path", "camera-2.path"].map(load);
    assert!(second.at(0.0).eye.z > first.at(0.0).eye.z);
}
