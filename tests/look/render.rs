use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Output;

use carom::internals::view::arena::ArenaView;
use carom::raster::Image;

use super::{level, picture, play};
use crate::binary::{carom, stdout_of};

fn run_render(options: &str, file: &Path) -> Output {
    carom(&format!("render {options} -o")).arg(file).output().unwrap()
}

fn render(options: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("René 游戏.png");
    stdout_of(run_render(options, &file));
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let header = reader.next_frame(&mut bytes).unwrap();
    let mut pixels = bytes.chunks(3).map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]));
    Image::from_fn(header.width as usize, header.height as usize, |_, _| pixels.next().unwrap())
}

#[test]
fn the_file_holds_the_level_at_the_time_asked_for() {
    let (mut game, looks) = level(5);
    play(&mut game.arena, 4000, false);
    let expected = picture(&mut ArenaView::default(), &game.arena, &looks, (161, 97));
    let expected = Image::from_fn(161, 97, |x, y| expected.pixel(x, y) & 0xff_ffff);
    assert!(render("--level 5 --time 12 --size 161x97 --no-hud") == expected);
}

#[test]
fn every_option_changes_the_picture() {
    let options = [
        "",
        "--level 2",
        "--time 0.3",
        "--time 0.3 --fire 1-90",
        "--time 0.3 --bot",
        "--at=1,0,3",
        "--yaw=-3",
        "--pitch 0",
        "--textures night",
        "--textures day",
        "--filter nearest",
        "--filter bilinear",
        "--anti-aliasing",
        "--no-hud",
        "--panel",
        "--panel --time 1",
        "--panel --time 1e9",
    ];
    let pictures = options.map(|options| render(&format!("--size 320x240 {options}")));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", options[index]);
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (options, file, status, cause) in [
        ("--time -1", "a.png", 2, "negative"),
        ("--time NaN", "a.png", 2, "finite"),
        ("--size 0x5", "a.png", 2, "each side"),
        ("--textures dusk", "a.png", 2, "night"),
        ("--level 7", "a.png", 1, "no level 7"),
        ("--at=9,0,0", "a.png", 1, "outside the room"),
        ("--size 1x1", "missing/a.png", 1, "cannot write the picture"),
    ] {
        let file = folder.path().join(file);
        let output = run_render(options, &file);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{options}");
        assert!(message.contains(cause) && !file.exists(), "{options}: {message}");
    }
}

#[test]
fn render_scales_dithers_and_draws_in_stereo() {
    let draw = |options: &str| render(&format!("--level 3 --size 640x400 {options}"));
    let modes =
        ["", "--render-scale 50", "--retro 320x200", "--stereo red-cyan", "--stereo side-by-side"];
    let pictures = modes.map(draw);
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", modes[index]);
    }
    assert!(std::collections::HashSet::<&u32>::from_iter(pictures[2].pixels()).len() <= 256);
    for refused in ["--render-scale 24", "--retro 321x200", "--retro 320x200 --render-scale 50"] {
        assert_eq!(run_render(refused, Path::new("unmade.png")).status.code(), Some(2));
    }
}
