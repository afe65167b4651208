//! `render`'s placed eyes, backgrounds, samples, depths and sequences.

use std::fs;
use std::process::Output;

use super::maker::{Gltf, arm};
use super::{BLUE, FLAG, RED, WHITE, assert_colors, flag, png};
use crate::binary::{carom, stdout_of};
use carom::internals::import::picture;
use carom::raster::Image;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The square then fills the middle half of a picture.
const FRONT: &str = "--eye=0.5,0.5,1 --look-at=0.5,0.5,0 --fov 90";
const PATH: &str = "(version: 1, keys: [
    (time: 0, eye: (0.5, 0.5, 1), look_at: (0.5, 0.5, 0), fov: 90),
    (time: 2, eye: (0.5, 0.5, 3), look_at: (0.5, 0.5, 0)),
])";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("flag.glb", Gltf::square(&flag(16, 16)).glb());
        desk.write("white.glb", Gltf::square(&png(1, 1, |_, _| WHITE)).glb());
        desk.write("arm.glb", arm().glb());
        desk.write("a.path", PATH);
        desk
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        carom(arguments).current_dir(self.0.path()).output().unwrap()
    }

    fn picture(&self, name: &str) -> Image {
        picture::decode(&self.read(name), 4096).unwrap()
    }

    fn render(&self, options: &str) -> Image {
        stdout_of(self.run(&format!("render --size 40x40 -o out.png {options}")));
        self.picture("out.png")
    }

    fn frames(&self, count: usize, options: &str) -> Vec<Image> {
        stdout_of(self.run(&format!("render --size 40x40 -o f-##.png {options}")));
        assert!(!self.0.path().join(format!("f-{:02}.png", count + 1)).exists());
        (1..=count).map(|number| self.picture(&format!("f-{number:02}.png"))).collect()
    }
}

fn quarters(image: &Image) -> [u32; 4] {
    [(14, 14), (25, 14), (14, 25), (25, 25)].map(|(x, y)| image.pixel(x, y) & WHITE)
}

#[test]
fn an_eye_is_placed_in_the_files_coordinates_however_far_out() {
    let desk = Desk::new();
    let near = desk.render(&format!("--model flag.glb {FRONT} --background 123"));
    assert_colors(quarters(&near), FLAG, 0);
    assert_eq!([9, 30].map(|x| near.pixel(x, 14) & WHITE), [0x11_2233; 2]);
    assert!([10, 29].iter().all(|&x| near.pixel(x, 14) & WHITE != 0x11_2233));
    let far = Gltf::square(&flag(16, 16)).with("/nodes/0/translation", json!([4e7, 0, -5e7]));
    desk.write("far.glb", far.glb());
    let eye = "--eye=40000000.5,0.5,-49999999 --fov 90";
    assert!(desk.render(&format!("--model far.glb {eye} --background #112233")) == near);
}

#[test]
fn alpha_is_straight_and_samples_are_averaged_in_linear_light() {
    let desk = Desk::new();
    // The left edge goes through the middle of column 10.
    let edge = "--model white.glb --eye=0.475,0.5,1 --look-at=0.475,0.5,0 --fov 90 --supersample 4";
    let row = |options: &str| [9, 10, 11].map(|x| desk.render(options).pixel(x, 20));
    assert_eq!(row(&format!("{edge} --background black")), [0xff00_0000, 0xffbc_bcbc, !0]);
    assert_eq!(row(&format!("{edge} --background none --light sun")), [0, 0x80ff_ffff, !0]);

    let veil = Gltf::square(&png(1, 1, |_, _| 0x80c0_6020));
    desk.write("veil.glb", veil.with("/materials/0/alphaMode", json!("BLEND")).glb());
    let veil = desk.render(&format!("--model veil.glb {FRONT} --background none"));
    assert_colors([veil.pixel(20, 20), veil.pixel(2, 2)], [0x7fc0_6020, 0], 3);
}

#[test]
fn a_depth_map_keeps_distances_in_either_format() {
    let desk = Desk::new();
    // The square is in the upper half of the picture.
    let eye = "--model flag.glb --eye=0.5,0,2.5 --look-at=0.5,0,0 --supersample 2";
    desk.render(&format!("{eye} --depth d.pfm"));
    let file = desk.read("d.pfm");
    let (depths, rest) = file.strip_prefix(b"Pf\n40 40\n-1.0\n").unwrap().as_chunks::<4>();
    let [low, high] = [15, 25].map(|row| f32::from_le_bytes(depths[row * 40 + 20]));
    assert!(depths.len() == 1600 && rest.is_empty());
    assert!(low == f32::INFINITY && (high - 2.5).abs() < 1e-4, "{low} {high}");

    desk.render("--model flag.glb --eye=0.5,-1,1 --depth d.pfm");
    desk.render("--model flag.glb --eye=0.5,-1,1 --depth d.png");
    let mut reader =
        ::png::Decoder::new(std::io::Cursor::new(desk.read("d.png"))).read_info().unwrap();
    let texts = &reader.info().uncompressed_latin1_text;
    let [near, far] = [0, 1].map(|index| texts[index].text.parse::<f32>().unwrap());
    let mut levels = [0; 3200];
    reader.next_frame(&mut levels).unwrap();
    let level = u16::from_be_bytes(levels.as_chunks().0[18 * 40 + 20]);
    let depth = f32::from_le_bytes(desk.read("d.pfm")[14..].as_chunks().0[21 * 40 + 20]);
    let found = far - (far - near) * f32::from(level - 1) / 65534.0;
    assert!(
        near < depth && (found - depth).abs() < 1e-4 && levels[..2] == [0, 0],
        "{found} {depth}"
    );
}

#[test]
fn frames_cover_a_path_to_its_end_and_a_clip_up_to_its_loop() {
    let desk = Desk::new();
    for options in ["--frames 3", "--fps 1"] {
        let frames = desk.frames(3, &format!("--model flag.glb --path a.path {options}"));
        for (frame, z) in frames.iter().zip(1..) {
            assert!(*frame == desk.render(&format!("--model flag.glb --eye=0.5,0.5,{z} --fov 90")));
        }
    }
    let frames = desk.frames(4, "--model arm.glb --frames 4");
    assert!(frames[3] == desk.render("--model arm.glb --time 0.75") && frames[3] != frames[0]);
    assert!(desk.frames(4, "--model arm.glb --frames 4 --turntable")[3] != frames[3]);
}

#[test]
fn a_turntable_keeps_its_distance() {
    let desk = Desk::new();
    let board = Gltf::square(&flag(16, 16)).with("/materials/0/doubleSided", json!(true));
    desk.write("board.glb", board.with("/nodes/0/scale", json!([3, 1, 1])).glb());
    let frames = desk.frames(8, "--model board.glb --frames 8 --background none");
    let height = |it: &Image| (0..40).filter(|&y| it.pixel(20, y) != 0).count();
    assert!(height(&frames[0]) > 6);
    for frame in [1, 3, 4, 5, 7].map(|index| &frames[index]) {
        assert!(*frame != frames[0] && height(frame).abs_diff(height(&frames[0])) <= 1);
        assert!((0..40).all(|y| frame.pixel(0, y) == 0 && frame.pixel(39, y) == 0));
    }
}

#[test]
fn standard_output_gets_the_same_frames_as_files() {
    let desk = Desk::new();
    let frames = desk.frames(2, "--model arm.glb --frames 2");
    let piped = desk.run("render --size 40x40 --model arm.glb --frames 2 -o -").stdout;
    let second = piped.windows(4).rposition(|it| it == b"\x89PNG").unwrap();
    let piped = [&piped[..second], &piped[second..]].map(|it| picture::decode(it, 40).unwrap());
    assert!(frames == piped && !desk.0.path().join("-").exists());
}

#[test]
fn a_replay_is_drawn_as_the_game_that_it_recorded() {
    let desk = Desk::new();
    stdout_of(desk.run("sim --level 2 --bot --ticks 400 --record r.replay"));
    let played = ["0.6", "1.2"].map(|it| desk.render(&format!("--level 2 --bot --time {it}")));
    assert!(played[0] != played[1] && desk.render("--replay r.replay --time 0.6") == played[0]);
    assert!(desk.frames(3, "--replay r.replay --frames 3")[1..] == played);
}

#[test]
fn samples_and_later_frames_get_the_detail_that_they_can_show() {
    let desk = Desk::new();
    let stripes = png(2048, 2048, |x, _| if x / 32 % 2 == 0 { RED } else { BLUE });
    desk.write("fine.glb", Gltf::square(&stripes).glb());
    desk.write("in.path", PATH.replace("0.5, 3)", "0.5, 0.05)"));
    let far = "--model fine.glb --eye=0.5,0.5,0.5 --fov 90 --supersample 8";
    assert!(desk.render(far) == desk.render(&format!("{far} --exact")));
    let last = "--model fine.glb --path in.path --time 2";
    let exact = desk.render(&format!("{last} --exact"));
    assert!(exact.pixels().iter().any(|it| it & WHITE == RED) && desk.render(last) == exact);
    assert!(desk.frames(2, "--model fine.glb --path in.path --frames 2")[1] == exact);
}

#[test]
fn bench_follows_a_path_and_an_eye() {
    let desk = Desk::new();
    let [path, eye, front] = ["--path a.path", "--eye=0.5,0.5,2 --fov 90", FRONT].map(|options| {
        let json = desk.run(&format!("bench flag.glb --size 64x48 --frames 2 --json {options}"));
        let result = serde_json::from_str::<Value>(&stdout_of(json)).unwrap()["results"][0].take();
        assert_eq!(result["scene"], format!("flag.glb {options}"));
        result["checksum"].clone()
    });
    assert!(path == eye && eye != front);
}

#[test]
fn what_cannot_be_done_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("b")).unwrap();
    desk.write("b/arm.glb", Gltf::square(&flag(2, 2)).glb());
    desk.write("b/cut.glb", &arm().glb()[..40]);
    desk.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1");
    desk.write("m.mtl", "newmtl m\nmap_Kd t-2.png");
    desk.write("b/cut.path", &PATH[..40]);
    desk.write("t-2.png", flag(2, 2));
    desk.write("n-2.png", "mine");
    desk.write("b.path", format!("// Carom camera path\n{PATH}"));
    let count = || fs::read_dir(desk.0.path()).unwrap().count();
    let before = count();
    for (arguments, status, cause) in [
        ("render --model m.obj --frames 3 -o t-#.png", 1, "t-2.png: it is one of the files"),
        ("render --model m.obj -o x.png --depth t-2.png", 1, "t-2.png: it is one of the files"),
        ("render --model m.obj --frames 3 -o n-#.png", 1, "n-2.png: a file of another kind"),
        ("render --model m.obj -o x.png --depth m.mtl", 1, "another kind"),
        ("render --model m.obj --frames 2 -o x.png", 2, "f-###.png"),
        ("render --model m.obj --frames 2 -o x#.png --depth d.pfm", 2, "f-###.pfm"),
        ("render --model m.obj -o x.png --depth ./x.png", 2, "one name"),
        ("render --model m.obj -o - --depth -", 2, "one name"),
        ("render --model m.obj -o x.jpg --background none", 2, "no alpha"),
        ("render --model m.obj -o x.png --background 12345", 2, "ff8800"),
        ("render --model m.obj -o x.png --size 4k --supersample 5", 2, "at most 4"),
        ("render --model m.obj -o x.png --eye=1,2,3 --look-at=1,2,3", 2, "the same point"),
        ("render --model m.obj -o x#.png --fps 30", 2, "--fps needs --frames"),
        ("render --model m.obj -o x#.png --path b.path --time 999 --frames 2", 2, "it ends at"),
        ("render --model m.obj -o x.png --path gone.path", 1, "gone.path"),
        ("render -o x.png --eye=1,2,3", 2, "needs a model"),
        ("render -o x.png --background none", 2, "--no-hud"),
        ("render -o x.png --replay a.path", 1, "a.path"),
        ("check a.path b/cut.path", 1, "camera path b/cut.path: line 2"),
        ("view m.obj --record m.obj", 1, "another kind"),
        ("view m.obj --path b.path --record ./b.path", 1, "the path that is played"),
        ("bench arm.glb b/arm.glb --clip 1", 1, "b/arm.glb: "),
        ("bench arm.glb b/cut.glb", 1, "b/cut.glb: "),
    ] {
        let output = desk.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr).replace('\\', "/");
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert!(message.contains(cause) && count() == before, "{arguments}: {message}");
    }
}
