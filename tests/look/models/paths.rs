//! Camera paths and their files.

use std::fs;

use anyhow::Result;
use carom::internals::view::{CameraPath, Sight};
use glam::{DVec3, dvec3};

fn load(text: &str) -> Result<CameraPath> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("a.path"), text)?;
    CameraPath::load(&folder.path().join("a.path"))
}

const WALK: &str = "(version: 1, keys: [
    (time: 0, eye: (0, 0, 0), look_at: (0, 0, -9), fov: 40),
    (time: 1, eye: (2, 0, 0), look_at: (0, 0, -9)),
    (time: 3, eye: (6, 0, 0), look_at: (0, 0, -9)),
    (time: 4, eye: (6, 0, 0), look_at: (0, 0, -9), fov: 80),
])";

#[test]
fn a_path_keeps_a_steady_speed_and_never_overshoots() {
    let path = load(WALK).unwrap();
    for (seconds, x, fov) in
        [(0.25, 0.5, 40.0), (2.0, 4.5, 40.0), (3.5, 6.0, 55.0), (9.0, 6.0, 80.0)]
    {
        let expected = Sight { eye: DVec3::X * x, look_at: DVec3::Z * -9.0, fov };
        assert_eq!(path.at(seconds), expected);
    }
}

#[test]
fn a_mistake_in_a_path_has_its_file_and_its_place() {
    for (right, wrong, place, cause) in [
        ("time: 3", "time: 1", "line 4", "key 3: it is no later"),
        ("time: 0", "time: -1", "line 2", "time is -1"),
        ("(2, 0, 0)", "(NaN, 0, 0)", "line 3", "a coordinate of eye is NaN"),
        ("(2, 0, 0)", "(0, 0, -9)", "line 3", "the same point"),
        ("fov: 80", "fov: 180", "line 5", "fov is 180"),
        ("fov: 80", "fob: 80", "line 5", "did you mean \"fov\""),
        ("version: 1", "version: 2", "", "from a newer Carom"),
        (WALK, "(version: 1, keys: [])", "line 1", "at least one key"),
    ] {
        let message = format!("{:#}", load(&WALK.replace(right, wrong)).unwrap_err());
        assert!(["a.path", place, cause].iter().all(|it| message.contains(it)), "{message}");
    }
}

#[test]
fn the_longest_recording_can_be_loaded() {
    let sight = |index: usize| {
        let eye = dvec3(-1.0, -2.0, -4.0) * (1.0 + index as f64 / 7.0) / 3e8;
        Sight { eye, look_at: eye * 1.1, fov: 123.456 }
    };
    let mut path = CameraPath::starting_at(sight(0));
    (1..CameraPath::MAX_KEYS + 9).for_each(|index| path.push(index as f32 * 4.321, sight(index)));
    assert!(path.is_full());
    let folder = tempfile::tempdir().unwrap();
    path.save(&folder.path().join("a.path")).unwrap();
    assert!(CameraPath::load(&folder.path().join("a.path")).unwrap() == path);
}
