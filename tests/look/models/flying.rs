//! Placed eyes, the flying camera and recording, without a window.

use std::fs;
use std::time::Duration;

use super::maker::Gltf;
use carom::internals::app::{Action, Control, Exhibit, Input, Key, Message, Viewer};
use carom::internals::bench::{Subject, Turntable};
use carom::internals::levels::Quality;
use carom::internals::view::{CameraPath, Showcase, Sight};
use carom::raster::Options;
use glam::{DVec3, dvec3, vec2, vec3};
use serde_json::json;
use tempfile::TempDir;

const FRAME: Duration = Duration::from_millis(20);
const INSIDE: DVec3 = dvec3(1.0, 0.0, 2.0);
const OUTSIDE: DVec3 = dvec3(0.0, 0.0, 20.0);

/// It reaches 6, 2 and 3 times `scale` from the origin, so its radius is 7. Both cameras face -z.
fn hall(scale: f64) -> Gltf {
    let lens = json!({"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.01}});
    let camera = |at: DVec3| json!({"camera": 0, "translation": (at * scale).to_array()});
    let nodes =
        json!([{"mesh": 0, "scale": [scale, scale, scale]}, camera(INSIDE), camera(OUTSIDE)]);
    let gltf = Gltf::of(&[[-6.0, -2.0, -3.0], [6.0, -2.0, -3.0], [0.0, 2.0, 3.0]]);
    gltf.with("/cameras", json!([lens]))
        .with("/nodes", nodes)
        .with("/scenes/0/nodes", json!([0, 1, 2]))
}

fn open(scale: f64, camera: Option<usize>) -> (TempDir, Viewer) {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("m.glb");
    fs::write(&model, hall(scale).glb()).unwrap();
    let mut exhibit = Exhibit::new(Some(&model), None).unwrap();
    let mut showcase = Showcase::new(exhibit.load_model().unwrap());
    showcase.viewpoint = camera;
    let mut viewer = Viewer::new(exhibit, showcase, Quality::High, Options::default());
    viewer.path_file = Some(folder.path().join("a.path"));
    viewer.handle(Input::Resized { width: 640, height: 480 });
    (folder, viewer)
}

/// Holds `key`, which types `letter` again and again, for so many frames.
fn hold(viewer: &mut Viewer, key: Key, letter: Option<char>, frames: usize) {
    viewer.handle(Input::Pressed(key));
    for _ in 0..frames {
        letter.into_iter().for_each(|letter| viewer.handle(Input::Text(letter)));
        viewer.update(FRAME);
    }
    viewer.handle(Input::Released(key));
}

fn sight(viewer: &mut Viewer) -> Sight {
    viewer.showcase.sight_at(0.0)
}

#[track_caller]
fn assert_near(found: DVec3, expected: DVec3) {
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

#[test]
fn the_wheel_steps_from_a_camera_inside_and_zooms_from_one_outside() {
    let (_folder, mut viewer) = open(1.0, Some(0));
    viewer.handle(Input::Wheel(1.0));
    assert_near(sight(&mut viewer).eye, INSIDE - DVec3::Z * 1.4 * 1.15f64.ln());
    let before = sight(&mut viewer);
    hold(&mut viewer, Key::Left, None, 10);
    let after = sight(&mut viewer);
    assert!(after.eye == before.eye && after.look_at.x < before.look_at.x - 0.1, "{after}");

    let (_folder, mut viewer) = open(1.0, Some(1));
    viewer.handle(Input::Wheel(1.0));
    viewer.handle(Input::Resized { width: 300, height: 480 });
    assert_near(sight(&mut viewer).eye, OUTSIDE / 1.15);
    assert!((viewer.showcase.scene(0.0).camera.vertical_fov - 1.0).abs() < 1e-5);
}

#[test]
fn flight_has_the_games_keys_and_a_speed_that_suits_the_model() {
    for scale in [1e-3, 1.0, 1e5] {
        for (key, way) in [
            (Key::W, DVec3::NEG_Z),
            (Key::S, DVec3::Z),
            (Key::A, DVec3::NEG_X),
            (Key::D, DVec3::X),
            (Key::Space, DVec3::Y),
            (Key::X, DVec3::NEG_Y),
        ] {
            let (_folder, mut viewer) = open(scale, Some(0));
            hold(&mut viewer, Key::Tab, None, 1);
            hold(&mut viewer, key, None, 50);
            assert_near(sight(&mut viewer).eye / scale, INSIDE + way * 0.22 * 7.0);
        }
    }
}

#[test]
fn in_flight_the_mouse_looks_the_wheel_sets_the_speed_and_bindings_hold() {
    let (_folder, mut viewer) = open(1.0, Some(0));
    viewer.input.bindings.set(Action::Forward, vec![Control::Key(Key::I)]);
    hold(&mut viewer, Key::Tab, None, 1);
    assert!(viewer.aiming().is_some());
    viewer.handle(Input::Motion(vec2(90f32.to_radians() / 0.0015, 0.0)));
    viewer.handle(Input::Wheel(1.0));
    hold(&mut viewer, Key::I, None, 50);
    hold(&mut viewer, Key::Escape, None, 1);
    assert!(viewer.aiming().is_none() && !viewer.is_quitting());
    assert_near(sight(&mut viewer).eye, INSIDE + DVec3::X * 1.25 * 0.22 * 7.0);
}

#[test]
fn a_key_that_flies_has_its_old_meaning_only_outside_flight() {
    let (_folder, mut viewer) = open(1.0, None);
    hold(&mut viewer, Key::Tab, None, 1);
    hold(&mut viewer, Key::S, Some('s'), 3);
    // On AZERTY the key that steps left types Q, and on Dvorak another types L.
    hold(&mut viewer, Key::A, Some('l'), 1);
    assert!(!viewer.showcase.has_shadows && viewer.showcase.rig.name() == "plain");
    hold(&mut viewer, Key::L, Some('l'), 1);
    assert_eq!(viewer.showcase.rig.name(), "studio");
    hold(&mut viewer, Key::Tab, None, 1);
    hold(&mut viewer, Key::S, Some('s'), 1);
    assert!(viewer.showcase.has_shadows);
}

#[test]
fn what_is_recorded_plays_back_and_is_saved_on_quitting() {
    let (folder, mut viewer) = open(1.0, Some(0));
    hold(&mut viewer, Key::Tab, None, 1);
    hold(&mut viewer, Key::R, Some('r'), 50);
    hold(&mut viewer, Key::W, Some('w'), 50);
    viewer.handle(Input::Quit);
    let file = folder.path().join("a.path");
    let said = Vec::from_iter(viewer.take_messages());
    assert_eq!(said, [Message::Result(format!("--path {}", file.display()))]);
    let path = CameraPath::load(&file).unwrap();
    assert_eq!(path.seconds(), 2.0);
    for (seconds, flown) in [(0.0, 0.0), (0.95, 0.0), (1.55, 0.55), (2.0, 1.0)] {
        assert_near(path.at(seconds).eye, INSIDE - DVec3::Z * 0.22 * 7.0 * flown);
    }
    // The second of standing still took two keys.
    assert_eq!(fs::read_to_string(&file).unwrap().matches("time:").count(), 12);
    hold(&mut viewer, Key::V, Some('v'), 1);
    assert_near(sight(&mut viewer).eye, INSIDE);
}

#[test]
fn a_recording_never_replaces_a_file_of_another_kind() {
    let (folder, mut viewer) = open(1.0, None);
    fs::write(folder.path().join("a.path"), "mine").unwrap();
    (0..2).for_each(|_| hold(&mut viewer, Key::R, Some('r'), 1));
    assert!(viewer.has_lost_a_path());
    assert_eq!(fs::read_to_string(folder.path().join("a.path")).unwrap(), "mine");
}

#[test]
fn e_prints_the_eye_in_the_files_coordinates() {
    let (_folder, mut viewer) = open(1.0, Some(0));
    viewer.handle(Input::Text('e'));
    let options = "--eye=1,0,2 --look-at=1,0,0 --fov 57.296";
    assert_eq!(Vec::from_iter(viewer.take_messages()), [Message::Result(options.into())]);
}

#[test]
fn a_benchmark_turns_a_camera_inside_and_swings_one_outside() {
    let (sin, cos) = 0.5f32.sin_cos();
    for (camera, position) in [(0, vec3(1.0, 0.0, -2.0)), (1, vec3(sin, 0.0, -cos) * 20.0)] {
        let mut showcase = Showcase::new(hall(1.0).load().unwrap());
        showcase.viewpoint = Some(camera);
        let last = Turntable::new(showcase, Vec::new()).fit([64, 48]).at(1.0).camera;
        assert!(last.position.abs_diff_eq(position, 1e-4), "{last:?}");
        assert!(last.forward.abs_diff_eq(vec3(-sin, 0.0, cos), 1e-5), "{last:?}");
    }
}
