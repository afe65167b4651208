//! The viewer, without its window.

use std::fs;
use std::time::Duration;

use super::maker::{Gltf, TRIANGLE, arm};
use super::{BACKGROUND, BLUE, GREEN, RED, WHITE, draw, flag, png};
use crate::extent;
use carom::internals::app::{Exhibit, Input, Key, Viewer};
use carom::internals::levels::Quality;
use carom::internals::view::{Playing, Showcase};
use carom::raster::{Image, Options};
use glam::{Vec2, vec2};
use tempfile::TempDir;

const SECOND: Duration = Duration::from_secs(1);

/// Shows `m.glb`, in `a.ron` if there is a material.
fn open(gltf: &Gltf, material: Option<&str>) -> (TempDir, Viewer) {
    let folder = tempfile::tempdir().unwrap();
    let [model, worn] = ["m.glb", "a.ron"].map(|name| folder.path().join(name));
    fs::write(&model, gltf.glb()).unwrap();
    fs::write(&worn, material.unwrap_or_default()).unwrap();
    let mut exhibit = Exhibit::new(Some(&model), material.and(Some(&*worn))).unwrap();
    let showcase = Showcase::new(exhibit.load_model().unwrap());
    let mut viewer = Viewer::new(exhibit, showcase, Quality::High, Options::default());
    viewer.handle(Input::Resized { width: 640, height: 480 });
    (folder, viewer)
}

/// A pixel near the middle, a second later.
fn middle(viewer: &mut Viewer) -> u32 {
    let mut image = Image::new(640, 480);
    viewer.update(SECOND);
    viewer.draw(&mut image.frame());
    image.pixel(400, 300) & WHITE
}

#[test]
fn edits_show_at_once_and_a_mistake_leaves_the_last_good_material() {
    let text = |fields| format!("(version: 1, lighting: Unlit, {fields})");
    let (folder, mut viewer) = open(&Gltf::square(&flag(2, 2)), Some(&text("diffuse: (1, 0, 0)")));
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    assert_eq!(middle(&mut viewer), RED);
    viewer.update(SECOND);
    assert!(!viewer.needs_drawing());

    write("a.ron", text("texture: \"new.png\"").as_bytes());
    assert_eq!(middle(&mut viewer), RED);
    assert!(viewer.errors().any(|it| it.contains("a.ron") && it.contains("new.png")));
    for (side, color) in [(1, GREEN), (32, BLUE)] {
        write("new.png", &png(side, side, |_, _| color));
        assert_eq!((middle(&mut viewer), viewer.errors().count()), (color, 0));
    }
    // Some editors save by removing the file and then making another.
    fs::remove_file(folder.path().join("a.ron")).unwrap();
    assert_eq!((middle(&mut viewer), viewer.errors().count()), (BLUE, 1));
    write("a.ron", text("techniques: [(needs: High, diffuse: (0, 1, 0))]").as_bytes());
    assert_eq!(middle(&mut viewer), GREEN);
    viewer.handle(Input::Text('q'));
    assert_eq!(middle(&mut viewer), WHITE);

    write("m.glb", &Gltf::of(&TRIANGLE).glb());
    assert_eq!(middle(&mut viewer), BACKGROUND);
}

#[test]
fn the_mouse_orbits_and_zooms_and_f_frames_the_model_again() {
    let (_folder, mut viewer) = open(&Gltf::square(&flag(2, 2)), None);
    let eye = |viewer: &mut Viewer| viewer.showcase.scene(0.0).camera.position;
    let start = eye(&mut viewer);
    viewer.handle(Input::Wheel(5.0));
    assert!((start.z / eye(&mut viewer).z - 1.15f32.powi(5)).abs() < 1e-4);
    for input in [
        Input::Pointer(Vec2::ZERO),
        Input::Pointer(vec2(300.0, 200.0)),
        Input::Pressed(Key::LeftButton),
        Input::Pointer(vec2(180.0, 260.0)),
        Input::Focus(false),
        Input::Pointer(Vec2::ZERO),
    ] {
        viewer.handle(input);
    }
    assert!(viewer.showcase.orbit.angles.abs_diff_eq(vec2(1.0, 0.5), 1e-6));
    // The model went left and down with the pointer, so the eye is right of it and above.
    assert!(eye(&mut viewer).x > 1.0 && eye(&mut viewer).y > 0.7);
    viewer.handle(Input::Text('F'));
    assert_eq!(eye(&mut viewer), start);
}

#[test]
fn keys_pick_clips_pause_and_quit() {
    let mut gltf = arm();
    gltf.animate((2, "rotation"), "STEP", &[0.0], &[[0.0, 0.0, 0.0, 1.0]]);
    let (_folder, mut viewer) = open(&gltf, None);
    let picked = ['n', 'n', 'n', 'p', 'n', 'n'].map(|letter| {
        viewer.handle(Input::Text(letter));
        viewer.showcase.playing
    });
    let (all, nothing) = (Playing::All, Playing::Nothing);
    assert_eq!(picked, [Playing::Clip(1), all, nothing, all, nothing, Playing::Clip(0)]);
    for is_playing in [false, true] {
        viewer.handle(Input::Pressed(Key::Space));
        middle(&mut viewer);
        viewer.update(SECOND / 10);
        assert_eq!(viewer.needs_drawing(), is_playing);
    }
    viewer.handle(Input::Pressed(Key::Escape));
    assert!(viewer.is_quitting());
}

#[test]
fn a_model_too_large_to_outline_whole_still_fills_the_frame() {
    let ball = carom::raster::shapes::sphere(100);
    let corners = ball.triangles().as_flattened().iter();
    let corners = corners.map(|&it| ball.vertices()[it as usize].position.to_array());
    let model = Gltf::of(&Vec::from_iter(corners)).load().unwrap();
    assert!(model.triangle_count() > 7000);
    let image = draw(&mut Showcase::new(model), 0.0, 100);
    assert_eq!(extent(&image, |color| color.max_element() > 0.3), [6, 6, 93, 93]);
}

#[test]
fn a_model_of_any_size_anywhere_is_framed() {
    for (size, place) in [(1e-5, 0.0), (1.0, 3000.0), (1e6, -1e6)] {
        let gltf = Gltf::square(&flag(16, 16)).with("/nodes/0/scale", [size; 3].into());
        let model = gltf.with("/nodes/0/translation", [place; 3].into()).load().unwrap();
        let image = draw(&mut Showcase::new(model), 0.0, 100);
        assert_eq!(extent(&image, |color| color.max_element() > 0.3), [6, 6, 93, 93], "{size}");
    }
}

#[test]
fn a_key_goes_round_the_lights_that_a_model_can_have() {
    let (_folder, mut viewer) = open(&Gltf::square(&flag(2, 2)), None);
    let rigs = [(); 3].map(|()| {
        viewer.handle(Input::Text('l'));
        viewer.showcase.rig.name()
    });
    assert_eq!(rigs, ["studio", "sun", "plain"]);
}
