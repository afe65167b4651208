//! The touch layout, and the names of keys.

use Phase::{Landed, Lifted, Moved};
use carom::internals::app::{Axis, Button, Fingers, Gesture, Key, Phase, Touch};
use carom::internals::view::TouchOverlay;
use glam::Vec2;

fn touch(fingers: &mut Fingers, finger: u32, phase: Phase, x: f32, y: f32) -> Option<Gesture> {
    fingers.handle(Touch { finger, phase, at: Vec2::new(x, y) }, Vec2::new(800.0, 600.0))
}

#[test]
fn each_axis_of_the_stick_is_dead_for_16_pixels_from_where_the_finger_landed() {
    let fingers = &mut Fingers::default();
    touch(fingers, 1, Landed, 30.0, 500.0);
    for (to, stick) in [
        ((45.0, 485.0), (0.0, 0.0)),
        ((46.0, 485.0), (1.0, 0.0)),
        ((14.0, 484.0), (-1.0, 1.0)),
        ((790.0, 590.0), (1.0, -1.0)),
    ] {
        assert_eq!(touch(fingers, 1, Moved, to.0, to.1), None);
        assert_eq!((fingers.stick(), fingers.is_firing()), (stick.into(), false));
    }
    touch(fingers, 1, Lifted, 790.0, 590.0);
    assert_eq!(fingers.stick(), Vec2::ZERO);
}

#[test]
fn three_fingers_walk_fire_and_look_at_once_and_a_fourth_disturbs_none() {
    let fingers = &mut Fingers::default();
    touch(fingers, 7, Landed, 60.0, 540.0);
    touch(fingers, 3, Landed, 740.0, 540.0);
    touch(fingers, 9, Landed, 400.0, 300.0);
    touch(fingers, 4, Landed, 500.0, 300.0);
    touch(fingers, 7, Moved, 60.0, 500.0);
    assert_eq!(touch(fingers, 4, Lifted, 550.0, 300.0), None);
    assert_eq!(touch(fingers, 9, Moved, 410.0, 295.0), Some(Gesture::Look((10.0, -5.0).into())));
    fingers.forget_taps();
    assert_eq!(fingers.overlay(), TouchOverlay { stick: Vec2::Y, firing: true });
    touch(fingers, 3, Lifted, 740.0, 540.0);
    assert_eq!(fingers.overlay(), TouchOverlay { stick: Vec2::Y, firing: false });
}

#[test]
fn a_tap_between_two_ticks_fires() {
    let fingers = &mut Fingers::default();
    touch(fingers, 1, Landed, 676.0, 476.0);
    touch(fingers, 1, Lifted, 676.0, 476.0);
    assert!(fingers.is_firing());
    fingers.forget_taps();
    assert!(!fingers.is_firing());
}

#[test]
fn pause_needs_the_finger_to_land_and_lift_in_its_box() {
    let fingers = &mut Fingers::default();
    assert_eq!(touch(fingers, 1, Lifted, 400.0, 20.0), None);
    for (lifted_at, gesture) in [(200.0, None), (30.0, Some(Gesture::Pause))] {
        touch(fingers, 1, Landed, 400.0, 20.0);
        assert_eq!(touch(fingers, 1, Lifted, 400.0, lifted_at), gesture);
    }
}

#[test]
fn names_read_as_words() {
    let keys = [Key::F12, Key::Digit7, Key::Keypad0, Key::PageUp, Key::Pad(Button::LeftBumper)];
    let names = keys.map(|key| key.to_string());
    assert_eq!(names, ["F12", "7", "Keypad 0", "Page up", "Pad left bumper"]);
    assert_eq!(Axis::LeftStickX.to_string(), "Left stick X");
    assert_eq!(Axis::Other(0xc24f, 0x3_0005).to_string(), "Axis 5");
}
