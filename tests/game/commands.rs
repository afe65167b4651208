//! `carom sim`, `carom status` and the command line's refusals, through the real binary.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::binary;
use crate::saving::{FIRST_SAVE, FIRST_SCORES, folder_with};

pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn json_lines(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs `carom` with no display, in a folder that holds `files` and is its data folder.
pub fn carom(arguments: &str, files: &[(&str, &str)]) -> Finished {
    let folder = folder_with(files);
    let finished = carom_in(folder.path(), arguments);
    // None of these commands may change a file.
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
    for (name, text) in files {
        assert_eq!(&fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    finished
}

pub fn carom_in(folder: &Path, arguments: &str) -> Finished {
    let output =
        binary::carom(&format!("--data-dir . {arguments}")).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Finished { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn sim_traces_a_recorded_shot() {
    let arguments = "sim --level 1 --at=0,-1.3,4 --yaw=2.717 --pitch -0.5588 --fire 100-100 \
                     --ticks 600 --trace";
    let lines = carom(arguments, &[]).json_lines();
    assert_eq!(lines[0], json!({"tick": 1, "player": [0.0, -1.3, 4.0], "balls": [], "hits": []}));
    let ball = lines[99]["balls"][0].as_array().unwrap();
    let recorded = [0.12267, -1.66311, 3.72865, 5.23776, -7.96754, -11.58559, 0.0];
    assert!(ball.iter().zip(recorded).all(|(a, b)| (a.as_f64().unwrap() - b).abs() < 1e-4));
    assert_eq!(lines[563]["hits"], json!([3]));
    let result = ["outcome", "ticks", "hits", "shots"].map(|key| &lines[600][key]);
    assert_eq!(json!(result), json!(["unfinished", 600, 1, 1]));
}

#[test]
fn sim_plays_to_the_outcome() {
    let copy = [("copy.ron", include_str!("../../assets/levels/classic/3.ron"))];
    let won = carom("sim --bot --level 3", &[]).json_lines();
    assert_eq!(won[0]["outcome"], "won");
    assert_eq!(carom("sim --bot --level copy.ron", &copy).json_lines(), won);
    assert_eq!(carom("sim", &[]).json_lines()[0]["outcome"], "lost");
}

/// The hash is a promise to scripts: the same on every platform, build and version.
#[test]
fn the_state_hash_of_a_fixed_run_never_changes() {
    let lines = carom("sim --level 6 --pitch 0.1 --fire 1-3000 --ticks 5000", &[]).json_lines();
    assert_eq!(lines[0]["state_hash"], "a7aa85c423b22923");
}

#[test]
fn status_reports_nothing_before_a_first_game() {
    let status = &carom("status --json", &[]).json_lines()[0];
    assert_eq!(status.get("saved_game"), Some(&Value::Null));
    assert_eq!(status.get("high_score"), Some(&Value::Null));
    assert!(carom("status", &[]).stdout.contains("save.ron"));
}

#[test]
fn status_warns_of_a_damaged_save_and_reports_the_last_good_one() {
    let files = [("save.ron", "("), ("save.backup.ron", FIRST_SAVE), ("scores.ron", FIRST_SCORES)];
    let finished = carom("status --json", &files);
    assert!(finished.stderr.contains("save.ron: it is damaged"), "{}", finished.stderr);
    let status = &finished.json_lines()[0];
    assert_eq!(status["high_score"], json!({"hits": 52, "shots": 140, "levels": 6}));
    let game = status["saved_game"].as_object().unwrap();
    assert!(game.keys().eq(["hits", "level", "pitch", "position", "shots", "time_left", "yaw"]));
    assert_eq!(game["level"], 6);
}

#[test]
fn failures_exit_1_and_usage_errors_2_each_with_a_cause() {
    let refusals = [
        ("sim --level 7", 1, "no level 7"),
        ("sim --level absent.ron", 1, "absent.ron"),
        ("play --level .", 1, "it has no level"),
        ("sim --level first-step", 1, "did you mean \"first-steps\"?"),
        ("sim --level random:-1", 1, "not a whole number"),
        ("sim --at=0,0,99", 1, "outside the room"),
        ("sim --at=1,2", 2, "three numbers"),
        ("sim --yaw=nan", 2, "finite"),
        ("sim --fire 9-3", 2, "first and a last tick"),
        ("sim --bot --fire 1-2", 2, "--bot"),
        ("--level 2 sim", 2, "go after it"),
        ("--size 0x0", 2, "from 1 to 7680"),
        ("--threads 0", 2, "--threads"),
        ("play --threads 1,2", 2, "only `carom bench`"),
        ("--simd mmx", 2, "portable"),
    ];
    for (arguments, status, cause) in refusals {
        let finished = carom(arguments, &[]);
        assert_eq!((finished.status, &*finished.stdout), (status, ""), "{arguments}");
        assert!(finished.stderr.contains(cause), "{arguments}: {}", finished.stderr);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_points_to_the_commands_that_need_none() {
    let Finished { status, stderr, .. } = carom("", &[("save.ron", "junk")]);
    assert_eq!(status, 1);
    assert!(["no display", "carom bench", "carom render"].iter().all(|s| stderr.contains(s)));
}
