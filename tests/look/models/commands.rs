//! `render --model`, `bench MODEL`, and what `view` refuses before it opens a window.

use std::fs;
use std::process::Output;

use super::maker::{Gltf, INT, arm};
use super::{BLUE, FLAG, WHITE, assert_colors, flag, quarters};
use crate::binary::{carom, stdout_of};
use carom::internals::import::picture;
use carom::raster::Image;
use serde_json::{Value, json};
use tempfile::TempDir;

fn desk() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let cyclic = arm().with("/nodes/2/children", json!([1]));
    for (name, bytes) in [
        ("旗.glb", Gltf::square(&flag(16, 16)).glb()),
        ("arm.glb", arm().glb()),
        ("cyclic.glb", cyclic.glb()),
        ("blue.ron", "(version: 1, lighting: Unlit, diffuse: (0, 0, 1))".into()),
        (
            "two.ron",
            "(version: 1, lighting: Unlit, techniques: [(needs: High, diffuse: (0, 0, 1))])".into(),
        ),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn run(desk: &TempDir, arguments: &str) -> Output {
    carom(arguments).current_dir(desk.path()).output().unwrap()
}

fn render(desk: &TempDir, options: &str) -> Image {
    stdout_of(run(desk, &format!("render --size 100x100 -o out.png {options}")));
    let bytes = fs::read(desk.path().join("out.png")).unwrap();
    let image = picture::decode(&bytes, 100).unwrap();
    Image::from_fn(100, 100, |x, y| image.pixel(x, y) & WHITE)
}

#[test]
fn render_frames_a_model_and_obeys_each_option() {
    let desk = desk();
    assert_colors(quarters(&render(&desk, "--model 旗.glb")), FLAG, 1);
    assert_colors(quarters(&render(&desk, "--model 旗.glb --material blue.ron")), [BLUE; 4], 0);
    let options = ["", "--time 0.5", "--clip none", "--orbit=-0.5,0.2", "--zoom 2"];
    let pictures = options.map(|options| render(&desk, &format!("--model arm.glb {options}")));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", options[index]);
    }
    assert!(render(&desk, "--model arm.glb --clip rotation --time 2.5") == pictures[1]);
    assert!(render(&desk, "--material blue.ron").pixels().contains(&BLUE));
}

#[test]
fn max_texture_shrinks_the_pictures_and_says_nothing() {
    let desk = desk();
    // The mean of red, green, blue and white is half of white's light.
    assert_colors(quarters(&render(&desk, "--model 旗.glb --max-texture 1")), [0xbc_bcbc; 4], 1);
    let checked = run(&desk, "check 旗.glb --max-texture 1");
    assert!(checked.status.success() && checked.stderr.is_empty());
    assert_eq!(run(&desk, "check 旗.glb --max-texture 0").status.code(), Some(2));
}

#[test]
fn bench_times_a_model_under_its_name() {
    let output = run(&desk(), "bench arm.glb --size 64x48 --frames 3 --json");
    let result = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["results"][0];
    assert_eq!((&result["scene"], &result["frames"]), (&json!("arm.glb"), &json!(3)));
}

#[test]
fn a_material_is_at_its_best_unless_a_quality_is_given() {
    let desk = desk();
    for (option, expected) in [("", BLUE), ("--quality low", WHITE)] {
        let image = render(&desk, &format!("--model 旗.glb --material two.ron {option}"));
        assert_colors(quarters(&image), [expected; 4], 0);
    }
    let options = "--material two.ron --quality original,low,high --size 64x48 --frames 1 --json";
    let output = run(&desk, &format!("bench 旗.glb {options}"));
    let results = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["results"];
    let [original, low, high] = [0, 1, 2].map(|index| &results[index]["checksum"]);
    assert!(original == low && low != high, "{results}");
}

#[test]
fn every_command_names_the_file_and_the_cause() {
    let desk = desk();
    for command in ["view", "bench", "render -o out.png --model"] {
        for (arguments, status, cause) in [
            ("cyclic.glb", 1, "cyclic.glb: its nodes form a cycle"),
            ("gone.obj", 1, "cannot read gone.obj"),
            ("arm.glb --material gone.ron", 1, "cannot read gone.ron"),
            ("arm.glb --clip rotaton", 1, "rotation"),
            ("arm.glb --camera 1", 1, "there is no camera 1"),
            ("arm.glb --zoom 0", 2, "above 0"),
        ] {
            let output = run(&desk, &format!("{command} {arguments}"));
            let message = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(status), "{command} {arguments}");
            assert!(message.contains(cause), "{command} {arguments}: {message}");
        }
    }
    for arguments in ["view", "bench lit --zoom 2", "render -o out.png --clip 1"] {
        assert_eq!(run(&desk, arguments).status.code(), Some(2), "{arguments}");
    }
    assert!(!desk.path().join("out.png").exists());
}

#[test]
#[ignore = "takes several seconds and a gigabyte"]
fn five_million_triangles_load_and_are_all_drawn() {
    const CELLS: u32 = 1582;
    let points = (0..=CELLS).flat_map(|y| (0..=CELLS).map(move |x| [x, y]));
    let points: Vec<_> = points.map(|it| it.map(|part| part as f32 / CELLS as f32)).collect();
    let cells = (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| y * (CELLS + 1) + x));
    let corners = [0, 1, CELLS + 2, 0, CELLS + 2, CELLS + 1];
    let indices: Vec<_> = cells.flat_map(|first| corners.map(|it| first + it)).collect();
    assert!(indices.len() >= 3 * 5_000_000);
    let mut gltf = Gltf::square(&flag(16, 16));
    gltf.attribute("POSITION", &Vec::from_iter(points.iter().map(|&[x, y]| [x, y, 0.0])));
    gltf.attribute("TEXCOORD_0", &Vec::from_iter(points.iter().map(|&[x, y]| [x, 1.0 - y])));
    gltf.indices(INT, &indices);
    let desk = desk();
    fs::write(desk.path().join("huge.glb"), gltf.glb()).unwrap();
    let [huge, plain] =
        ["huge.glb", "旗.glb"].map(|name| render(&desk, &format!("--model {name}")));
    for (&found, &expected) in huge.pixels().iter().zip(plain.pixels()) {
        assert_colors([found], [expected], 8);
    }
}

#[test]
fn the_studio_is_the_default_light_and_a_model_without_lamps_has_none_of_its_own() {
    let desk = desk();
    let [default, studio, sun, plain] = ["", "--light studio", "--light sun", "--light plain"]
        .map(|light| render(&desk, &format!("--model arm.glb {light}")));
    assert!(default == studio && studio != sun && studio != plain);
    let refusal = run(&desk, "render -o out.png --model arm.glb --light file");
    assert!(
        !refusal.status.success() && String::from_utf8_lossy(&refusal.stderr).contains("no lights")
    );
}

#[test]
fn depth_maps_cannot_overwrite_later_frames() {
    let refusal = run(&desk(), "render --model arm.glb --frames 11 -o f-#.png --depth f-##.png");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("have one name"));
}
