//! `carom bench` and `carom compare`, through the real binary.

use std::fs;
use std::path::Path;

use carom::internals::bench::SUITE;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::binary::{carom, stdout_of};

const QUICK: &str = "--size 64x48 --frames 2 --warm-up 0 --threads 1";

fn json_of(folder: &Path, arguments: &str) -> Value {
    let output = carom(&format!("{arguments} --json")).current_dir(folder).output().unwrap();
    serde_json::from_str(&stdout_of(output)).unwrap()
}

#[track_caller]
fn assert_ends(folder: &Path, arguments: &str, status: i32, words: &str) {
    let output = carom(arguments).current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && said.contains(words), "{arguments}: {said}");
}

/// Stores `report` as if its only result had taken `ms`.
fn store(folder: &Path, name: &str, report: &Value, ms: f64) {
    let mut report = report.clone();
    for (key, value) in [
        ("median_ms", json!(ms)),
        ("runs_ms", json!([ms, ms])),
        ("cpu_ms", json!([])),
        ("contention", json!(0)),
    ] {
        report["results"][0][key] = value;
    }
    fs::write(folder.join(name), report.to_string()).unwrap();
}

#[test]
fn a_score_comes_from_its_results_and_says_what_it_ran_on() {
    let report = json_of(Path::new("."), "bench --score --runs 2");
    let (score, machine) = (&report["score"], &report["machine"]);
    let threads = ["single", "multi"].map(|name| &score[name]["threads"]);
    assert_eq!((&score["version"], threads), (&json!(1), [&json!(1), &machine["logical_cores"]]));
    for points in [&score["single"], &score["multi"]] {
        let results = report["results"].as_array().unwrap().iter();
        let results: Vec<_> = results.filter(|it| it["threads"] == points["threads"]).collect();
        assert_eq!(results.len(), SUITE.scenes.len());
        let product: f64 = results.iter().map(|it| it["runs_ms"][1].as_f64().unwrap()).product();
        let expected = 1e4 / product.powf(1.0 / results.len() as f64);
        assert!((points["runs"][1].as_f64().unwrap() / expected - 1.0).abs() < 1e-9);
        let figures = [&points["interval"][0], &points["value"], &points["interval"][1]];
        assert!(figures.map(|it| it.as_f64().unwrap()).is_sorted(), "{points}");
    }
    assert!(report["compiler"].as_str().unwrap().starts_with("rustc "));
    assert!(machine["memory_bytes"].as_u64() > Some(1 << 20) && machine["system"] != "");
}

#[test]
fn the_gate_sets_the_exit_status() {
    let folder = tempdir().unwrap();
    let (here, bench) = (folder.path(), format!("bench lit {QUICK}"));
    let report = json_of(here, &format!("{bench} --runs 3"));
    let result = &report["results"][0];
    assert!(result["runs"] == 3 && result["frames"] == 2 && result["interval_ms"].is_array());
    store(here, "quick.json", &report, 1e-9);
    store(here, "slow.json", &report, 1e9);
    let gate = |file| format!("--baseline {file} --fail-slower 10");
    assert_eq!(json_of(here, &format!("{bench} {}", gate("slow.json")))["results"][0]["runs"], 10);
    assert_ends(here, &format!("{bench} {}", gate("quick.json")), 1, "more than 10%: lit 64x48");
    assert_ends(here, &format!("{bench} --exact {}", gate("slow.json")), 1, "nothing matched");
    let mut suspect = carom(&format!("{bench} --runs 2 --json {}", gate("quick.json")));
    let printed = suspect.current_dir(here).output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&printed).unwrap()["results"][0]["runs"], 6);
    assert_ends(here, "compare quick.json slow.json", 0, "");
    assert_ends(here, "compare quick.json slow.json --fail-slower 10%", 1, "slower than");
    let change = &json_of(here, "compare slow.json quick.json --fail-slower 0")["results"][0];
    assert_eq!(change["change"]["verdict"], "faster");

    // As in `carom compare ... | head -0`.
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut piped = carom("compare quick.json slow.json --fail-slower 10");
    assert_eq!(piped.current_dir(here).stdout(writer).output().unwrap().status.code(), Some(1));
}

#[test]
fn a_model_is_matched_by_the_content_of_all_its_files() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    for (place, name, color) in
        [("a", "one", "1 0 0"), ("b", "two", "1 0 0"), ("c", "one", "0 1 0")]
    {
        fs::create_dir(here.join(place)).unwrap();
        let write =
            |name: String, text: &str| fs::write(here.join(place).join(name), text).unwrap();
        write(
            format!("{name}.obj"),
            "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        );
        write("m.mtl".into(), &format!("newmtl m\nKd {color}\n"));
        write(format!("{name}.ron"), "(version: 1)");
    }
    let is_matched = |baseline: &Value, now: &str| {
        fs::write(here.join("then.json"), baseline.to_string()).unwrap();
        let report = json_of(here, &format!("bench {now} {QUICK} --baseline then.json"));
        report["results"][0].get("change").is_some()
    };
    let mut plain = json_of(here, &format!("bench a/one.obj {QUICK}"));
    let result = &plain["results"][0];
    assert!(result["load_ms"].as_f64() > Some(0.0));
    assert!(!cfg!(target_os = "linux") || result["peak_memory_bytes"].as_u64() > Some(1 << 20));
    assert!(is_matched(&plain, "./b/../b/two.obj"));
    assert!(!is_matched(&plain, "c/one.obj") && !is_matched(&plain, "a/one.obj --zoom 2"));
    let dressed = json_of(here, &format!("bench a/one.obj --material a/one.ron {QUICK}"));
    assert!(is_matched(&dressed, "b/two.obj --material b/two.ron"));
    assert!(!is_matched(&dressed, "b/two.obj --material b/two.ron --quality low"));

    // As the first release wrote it.
    plain["results"][0].as_object_mut().unwrap().remove("content");
    assert!(is_matched(&plain, "./a/one.obj") && is_matched(&plain, "b/two.obj"));
}

#[test]
fn the_first_releases_file_compares_with_itself() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/bench");
    assert_ends(&folder, "compare v1.json v1.json --fail-slower 0", 0, "the noise is not known");
}

#[test]
fn a_plot_replaces_an_earlier_one_of_another_height() {
    let folder = tempdir().unwrap();
    for scenes in ["overdraw", "overdraw lit classic"] {
        assert_ends(folder.path(), &format!("bench {scenes} {QUICK} --plot a.svg"), 0, "");
    }
}

#[test]
fn the_list_of_scenes_fits_80_columns() {
    let list = stdout_of(carom("bench --list").output().unwrap());
    assert!(list.lines().all(|line| line.len() <= 80), "{list}");
}

#[test]
fn bad_requests_and_files_are_refused_with_their_cause() {
    let folder = tempdir().unwrap();
    for (name, result) in [
        ("none", ""),
        ("blank", "{}"),
        ("runs", r#"{"median_ms": 1, "runs_ms": [1, 0]}"#),
        ("share", r#"{"median_ms": 1, "contention": 1}"#),
    ] {
        fs::write(folder.path().join(name), format!(r#"{{"version": 1, "results": [{result}]}}"#))
            .unwrap();
    }
    for (arguments, status, cause) in [
        ("bench --score lit", 2, "cannot be used with"),
        ("bench --score --size 720p", 2, "cannot be used with"),
        ("bench --score --threads 2", 2, "its own --threads"),
        ("bench --runs 0", 2, "--runs"),
        ("bench --fail-slower 5", 2, "--baseline"),
        ("bench --baseline none --fail-slower -5", 2, "0 or more"),
        ("compare none none --fail-slower NaN", 2, "0 or more"),
        ("compare none none --fail-slower 5", 1, "nothing matched"),
        ("compare none absent", 1, "absent: there is no such file"),
        ("compare blank none", 1, "blank: result 1: a median_ms"),
        ("compare none runs", 1, "runs: result 1: no frame can take"),
        ("compare none share", 1, "share: result 1: its contention"),
    ] {
        assert_ends(folder.path(), arguments, status, cause);
    }
}
