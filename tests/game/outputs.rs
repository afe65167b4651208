//! What the commands write: never over an input or a file of another kind, and text stays text.

use std::fs;
use std::path::Path;

use carom::internals::import::picture::encode;
use carom::raster::Image;
use tempfile::TempDir;

use crate::commands::carom_in;
use crate::making::level_with;
use crate::saving::folder_with;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
const BENCH: &str = "bench --size 32x24 --frames 2 --warm-up 0";

/// A level and a model, which both use `wall.png`.
fn workshop() -> TempDir {
    let folder = folder_with(&[
        ("l.ron", &level_with("room: (walls: \"wall.ron\")")),
        ("wall.ron", "(version: 1, texture: \"wall.png\")"),
        ("m.obj", &format!("mtllib m.mtl\n{TRIANGLE}")),
        ("m.mtl", "newmtl m\nmap_Kd wall.png\n"),
        ("notes", "mine"),
        ("notes.png", "mine"),
        ("notes.replay", "mine"),
        ("notes.svg", "<svg width=\"10\" height=\"10\"></svg>"),
    ]);
    let wall = encode(&Image::new(4, 4), Path::new("wall.png")).unwrap();
    fs::write(folder.path().join("wall.png"), wall).unwrap();
    folder
}

#[test]
fn an_output_never_replaces_an_input_or_a_file_of_another_kind() {
    let folder = workshop();
    for (command, cause, names) in [
        ("render --level l.ron -o", "another kind", "l.ron notes notes.png"),
        ("render --level l.ron -o", "files that are drawn", "wall.png ./wall.png"),
        ("render --model m.obj -o", "files that are drawn", "wall.png"),
        ("render --material wall.ron -o", "files that are drawn", "wall.png"),
        ("render -o", "must end in .png or", "new.bmp new.ron"),
        ("sim --level l.ron --record", "another kind", "l.ron wall.png notes.replay"),
        ("--record", "another kind", "l.ron"),
        ("--record", "must end in .replay", "new.png"),
        (&format!("{BENCH} m.obj --plot"), "another kind", "m.obj m.mtl notes.svg"),
        (&format!("{BENCH} m.obj --plot"), "must end in .svg", "new.png"),
        ("--frame-log", "another kind", "l.ron"),
        ("view m.obj --frame-log", "another kind", "m.obj"),
    ] {
        for name in names.split(' ') {
            let before = fs::read(folder.path().join(name)).ok();
            let run = carom_in(folder.path(), &format!("{command} {name}"));
            let is_explained = run.stderr.contains(cause) && run.stderr.contains(name);
            assert!(run.status == 1 && is_explained, "{command} {name}: {}", run.stderr);
            assert_eq!(fs::read(folder.path().join(name)).ok(), before, "{command} {name}");
        }
    }
}

#[test]
fn an_output_has_the_format_that_its_name_says_and_replaces_an_earlier_one() {
    let folder = workshop();
    for (command, name, start) in [
        ("render --size 32x24 -o", "x.png", &b"\x89PNG"[..]),
        ("render --size 32x24 -o", "x.JPG", b"\xff\xd8\xff"),
        ("render --size 32x24 -o", "x", b"\x89PNG"),
        ("sim --ticks 9 --record", "x.replay", b"CAROMREP"),
        (&format!("{BENCH} m.obj --plot"), "x.svg", b"<svg"),
    ] {
        for _ in 0..2 {
            let run = carom_in(folder.path(), &format!("{command} {name}"));
            assert_eq!(run.status, 0, "{}", run.stderr);
            assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
        }
    }
}

#[test]
fn bench_refuses_a_replay_whose_art_is_missing_and_names_the_files() {
    let folder = workshop();
    carom_in(folder.path(), "sim --level l.ron --ticks 9 --record r.replay");
    assert_eq!(carom_in(folder.path(), &format!("{BENCH} r.replay")).status, 0);
    for (removed, named) in
        [("wall.png", "wall.png"), ("l.ron", "l.ron is missing, and with it \"wall.ron")]
    {
        fs::remove_file(folder.path().join(removed)).unwrap();
        let run = carom_in(folder.path(), &format!("{BENCH} r.replay"));
        assert!(
            run.status == 1 && run.stdout.is_empty() && run.stderr.contains(named),
            "{}",
            run.stderr
        );
    }
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_the_terminal_and_in_every_report() {
    use carom::internals::files::is_unprintable;

    use crate::binary;

    const NASTY: &str = "a\u{1b}[2J\u{9b}\nerror: b";
    let (level, model) = (format!("{NASTY}.ron"), format!("{NASTY}.obj"));
    let folder = folder_with(&[
        (&level, &level_with("")),
        (&model, &format!("mtllib \u{1b}[2J.mtl\n{TRIANGLE}")),
        ("bad.ron", &level_with(&format!("sky: {NASTY:?}"))),
        ("=1+1.obj", TRIANGLE),
    ]);
    let bench = |more: &str| format!("{BENCH} {more}");
    for (command, name) in [
        ("check".into(), &*level),
        ("check".into(), &model),
        ("check".into(), "bad.ron"),
        ("sim --level".into(), "bad.ron"),
        ("sim --level".into(), NASTY),
        ("sim --level race:1 --ship".into(), NASTY),
        ("sim --ticks".into(), NASTY),
        ("status --data-dir".into(), NASTY),
        ("status --json --data-dir".into(), NASTY),
        (bench("--plot p.svg"), &model),
        (bench("--csv"), &model),
        (bench("--json"), &model),
    ] {
        let run = binary::carom(&command).arg(name).current_dir(folder.path()).output().unwrap();
        let plot = fs::read(folder.path().join("p.svg")).unwrap_or_default();
        let all = String::from_utf8([run.stdout, run.stderr, plot].concat()).unwrap();
        let is_raw =
            all.contains("\nerror: b") || all.contains(|it| it != '\n' && is_unprintable(it));
        assert!(!is_raw && all.contains("[2"), "{command} {name:?}: {all:?}");
    }
    let csv = carom_in(folder.path(), &bench("--csv =1+1.obj")).stdout;
    assert!(csv.lines().nth(1).unwrap().starts_with("./=1+1.obj,"), "{csv}");
}
