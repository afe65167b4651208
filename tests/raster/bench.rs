//! `carom bench`, through the real binary.

use std::fs;
use std::path::Path;
use std::process::Output;

use carom::internals::bench::{Benchmark, SceneName, Series, checksum, psnr};
use carom::internals::cli::Size;
use carom::raster::{Backend, Options};
use serde_json::Value;

use crate::binary::{carom, stdout_of};
use crate::support::draw;

const QUICK: &str = "--size 96x54 --frames 3 --warm-up 1";

fn run(folder: &Path, arguments: &str) -> Output {
    carom(&format!("bench {arguments}")).current_dir(folder).output().unwrap()
}

fn printed(folder: &Path, arguments: &str) -> String {
    stdout_of(run(folder, arguments))
}

fn results(folder: &Path, arguments: &str) -> Vec<Value> {
    let report: Value =
        serde_json::from_str(&printed(folder, &format!("--json {arguments}"))).unwrap();
    assert!(report["cpu"].as_str().is_some_and(|cpu| !cpu.is_empty()));
    report["results"].as_array().unwrap().clone()
}

#[test]
fn every_listed_scene_is_timed_by_default() {
    let here = Path::new(".");
    let list = printed(here, "--list");
    let listed: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let results = results(here, QUICK);
    assert_eq!(results.iter().map(|result| &result["scene"]).collect::<Vec<_>>(), listed);
    let triangles: Vec<_> =
        results.iter().map(|result| result["triangles"].as_u64().unwrap()).collect();
    assert_eq!(
        triangles,
        [6808, 6808, 6808 + 990 * 624, 16, 62_974, 10_648, 21_332, 214_284, 11_070, 260_782]
    );
}

#[test]
fn a_sweep_gives_one_result_for_each_combination() {
    let arguments = "dense --count 20 --size 96x54,64x64 --threads 1,3 --simd auto,portable --frames 4 --filter bilinear";
    let results = results(Path::new("."), arguments);
    let mut results = results.iter();
    for size in [[96, 54], [64, 64]] {
        let mut benchmark = Benchmark::new(SceneName::Dense, size, 20);
        for backend in [Backend::default(), Backend::named("portable").unwrap()] {
            let options = Options::default()
                .with_backend(backend)
                .with_filter(carom::raster::Filter::Bilinear);
            let picture = format!("{:016x}", checksum(&draw(benchmark.at(0.5), size, options)));
            for threads in [1, 3] {
                let result = results.next().unwrap();
                let number = |key: &str| result[key].as_f64().unwrap();
                assert_eq!(
                    ["width", "height", "threads", "frames"].map(number),
                    [size[0], size[1], threads, 4].map(|n| n as f64)
                );
                assert_eq!(
                    ["scene", "simd", "checksum"].map(|key| &result[key]),
                    ["dense-20", backend.name(), &picture]
                );
                assert!(0.0 < number("median_ms") && number("median_ms") <= number("p99_ms"));
                assert!(number("fps") >= 1000.0 / number("worst_ms"));
            }
        }
    }
    assert!(results.next().is_none());
}

#[test]
fn the_csv_has_every_frame_and_the_plot_every_line() {
    let folder = tempfile::tempdir().unwrap();
    let csv = printed(
        folder.path(),
        &format!("lit --threads 1,2 --simd portable --csv --plot out.svg {QUICK}"),
    );
    let lines: Vec<_> = csv.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    assert_eq!(lines.len(), 7);
    assert_eq!(
        [lines[0], lines[6]],
        ["scene,width,height,threads,simd,frame", "lit,96,54,2,portable,3"]
    );
    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(
        ["lit 96x54 portable, 1 thread", "lit 96x54 portable, 2 threads", "frames a second"]
            .iter()
            .all(|text| svg.contains(text))
    );
}

#[test]
fn a_baseline_from_the_first_release_is_compared_with() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/bench");
    let arguments = format!("classic lit --threads 2 --baseline v1.json {QUICK}");
    let earlier: Value =
        serde_json::from_str(&fs::read_to_string(folder.join("v1.json")).unwrap()).unwrap();
    let results = results(&folder, &arguments);
    assert_eq!(results[0].get("baseline_median_ms"), None);
    assert_eq!(results[1]["baseline_median_ms"], earlier["results"][1]["median_ms"]);
    assert_eq!(results[1]["baseline_ran_on"], "avx2 x2");
    assert!(printed(&folder, &arguments).contains("speed-up"));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cut.json"), "{\"version\": 1, \"resu").unwrap();
    fs::write(folder.path().join("new.json"), "{\"version\": 99}").unwrap();
    let cases = [
        ("--size 0x10", 2, "from 1 to 7680"),
        ("--frames 0", 2, "--frames"),
        ("--count 100001", 2, "--count"),
        ("--threads 0", 2, "--threads"),
        ("--json --csv", 2, "cannot be used with"),
        ("lid", 2, "lit"),
        ("--baseline absent.json", 1, "absent.json"),
        ("--baseline cut.json", 1, "cut.json: it is not the output"),
        ("--baseline new.json", 1, "new.json: a newer version"),
        ("--plot no/such/folder.svg", 1, "no/such/folder.svg"),
        // Elsewhere there is no display to take away.
        #[cfg(target_os = "linux")]
        ("classic --window", 1, "display"),
    ];
    for (arguments, status, cause) in cases {
        let output = run(folder.path(), arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn fps_is_frames_over_total_time() {
    assert_eq!(Series(vec![10.0, 30.0]).fps(), 50.0);
}

#[test]
fn a_known_series_gives_known_figures() {
    let series = Series((1..=200).rev().map(f64::from).collect());
    assert_eq!(
        [series.median(), series.percentile(99), series.percentile(100)],
        [100.5, 198.0, 200.0]
    );
    let single = Series(vec![7.0]);
    assert_eq!([single.median(), single.percentile(99)], [7.0, 7.0]);
}

#[test]
fn jumps_are_noise_and_a_steady_climb_is_not() {
    let times = |time: fn(i32) -> f64| Series((0..100).map(time).collect());
    assert!(!times(|frame| 5.0 + f64::from(frame) / 10.0).is_noisy());
    assert!(times(|frame| if frame % 8 == 0 { 8.0 } else { 5.0 }).is_noisy());
}

#[test]
fn the_checksum_is_fnv_1a_of_the_colour_bytes() {
    // The published hash of "foobar".
    assert_eq!(checksum(&[0xFF66_6F6F, 0x0062_6172]), 0x8594_4171_F739_67E8);
}

#[test]
fn an_error_of_one_in_every_channel_is_48_decibels() {
    assert!((psnr(&[0x10_2030; 4], &[0xFF11_1F31; 4]) - 48.1308).abs() < 1e-3);
}

#[test]
fn takes_numbers_and_names() {
    for (text, size) in [("33x7", "33x7"), ("720p", "1280x720"), ("4K", "3840x2160")] {
        assert_eq!(text.parse::<Size>().unwrap().to_string(), size);
    }
}

#[test]
fn refuses_empty_huge_and_malformed_sizes() {
    for text in ["", "x", "0x5", "5x0", "-1x5", "7681x1", "7680x7680", "1x2x3", "1.5x2", "9k"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}
