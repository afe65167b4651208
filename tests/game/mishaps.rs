//! Kills, full disks, read-only folders, damage and two copies at once: nothing is lost.
//!
//! A test that needs another process runs itself again, with [`CHILD_FOLDER`] set.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use carom::internals::app::{
    App, DataFolder, Input, Key, ReplaySlot, Screen, Settings, SettingsFile,
};
use carom::internals::replay::Replay;
use carom::internals::store::{Slot, Stored, sweep};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use tempfile::tempdir;

use crate::peek::Peek;
use crate::replays::last_hash;
use crate::support::{launch, tap, wait};

const CHILD_FOLDER: &str = "CAROM_TEST_CHILD_FOLDER";
/// Standing still, the first level is lost after this many ticks.
const WHOLE_GAME: u32 = 6667;

fn child_folder() -> Option<PathBuf> {
    env::var_os(CHILD_FOLDER).map(PathBuf::from)
}

/// The test that is running, in a new process. `through` is a command that starts it, if any.
fn this_test_again(folder: &Path, through: &[&str]) -> Command {
    let mut words = through.iter().map(PathBuf::from).chain(env::current_exe());
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args(["--exact", "--include-ignored", "--nocapture", "--quiet"]);
    command.arg(thread::current().name().unwrap()).env(CHILD_FOLDER, folder).stdout(Stdio::piped());
    command
}

/// Launches the game and fires for up to `ticks`. It has yet to be finished.
fn play(folder: &Path, ticks: u32) -> App {
    let mut app = launch(folder);
    // Another copy may save meanwhile, and then its game is taken up.
    (0..99).for_each(|_| tap(&mut app, Key::Enter));
    assert_eq!(app.screen(), Screen::Playing);
    app.handle(Input::Pressed(Key::FIRE));
    wait(&mut app, ticks);
    app
}

/// Plays with nothing going wrong, and says whether the game ended.
fn play_and_quit(folder: &Path, ticks: u32) -> bool {
    let mut app = play(folder, ticks);
    let kept = app.finish();
    assert_eq!((kept, Vec::from_iter(app.take_notices())), (true, vec![]));
    app.screen() == Screen::Over
}

/// Returns the settings as they were stored, or what the player is told if there is anything.
fn change_settings(folder: &Path, change: impl Fn(&mut Settings)) -> Result<Settings, String> {
    let (mut file, mut notices) = (SettingsFile::new(folder), Vec::new());
    let mut settings = Settings::default();
    file.sync(&mut settings, &mut notices);
    change(&mut settings);
    file.sync(&mut settings, &mut notices);
    if notices.is_empty() { Ok(settings) } else { Err(notices.join("\n")) }
}

/// Gives `folder` settings, a score, both replays and a game under way.
fn furnish(folder: &Path) {
    change_settings(folder, |settings| settings.input.invert_mouse = true).unwrap();
    assert!(play_and_quit(folder, WHOLE_GAME));
    assert!(!play_and_quit(folder, 300));
}

/// Checks every file of a furnished folder. Returns when the latest game ended and the ticks of the
/// present one, which as a pair only ever grow.
fn progress(folder: &Path) -> (u64, u32) {
    let (files, mut notices) = (DataFolder::new(folder), Vec::new());
    let saved = files.game.peek(&mut notices).unwrap();
    let scores = files.scores.peek(&mut notices).unwrap();
    assert_eq!(notices, [""; 0]);
    assert!(change_settings(folder, |_| {}).unwrap().input.invert_mouse);
    for path in [&files.replay(ReplaySlot::Last), &files.replay(ReplaySlot::Best)] {
        assert_eq!(Replay::load(path).unwrap().ticks(), WHOLE_GAME);
    }
    let ticks = saved.game.as_ref().map_or(0, |game| game.ticks());
    assert_eq!(saved.replay.as_ref().map_or(0, Replay::ticks), ticks);
    assert_eq!(saved.replay.map(last_hash), saved.game.map(|game| game.state_hash()));
    (scores.games.last().unwrap().ended, ticks)
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn unfinished_files(folder: &Path) -> Vec<PathBuf> {
    let paths = contents(folder).into_keys();
    paths.filter(|path| path.to_string_lossy().contains(".carom-unfinished")).collect()
}

/// Reports each time that all is kept, until it is killed or its reader leaves.
fn play_for_ever(folder: &Path) -> ! {
    println!("kept 0 0");
    loop {
        play_and_quit(folder, 2500);
        change_settings(folder, |settings| settings.input.invert_stick ^= true).unwrap();
        let (ended, ticks) = progress(folder);
        println!("kept {ended} {ticks}");
    }
}

/// Goes on until there have been `kills`, of which `in_mid_write` left a file half made.
fn survive(kills: usize, in_mid_write: usize) {
    if let Some(folder) = child_folder() {
        play_for_ever(&folder);
    }
    let parent = tempdir().unwrap();
    let folder = parent.path().join("René 游戏");
    furnish(&folder);
    let (mut random, mut before) = (Pcg32::seed_from_u64(1), progress(&folder));
    for done in 0.. {
        let interrupted = unfinished_files(&folder).len();
        if done >= kills && interrupted >= in_mid_write {
            return println!("{done} kills, {interrupted} of them in mid-write");
        }
        assert!(done < 50 * kills, "kills do not interrupt writes");
        let mut child = this_test_again(&folder, &[]).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut reports = lines.filter_map(|line| {
            let (ended, ticks) = line.as_ref().ok()?.strip_prefix("kept ")?.split_once(' ')?;
            Some((ended.parse().ok()?, ticks.parse().ok()?))
        });
        reports.next().unwrap();
        thread::sleep(Duration::from_micros((random.next_u32() % 120_000).into()));
        assert_eq!(child.try_wait().unwrap(), None, "the game failed by itself");
        child.kill().unwrap();
        child.wait().unwrap();

        let (promised, now) = (reports.fold(before, Ord::max), progress(&folder));
        assert!(now >= promised, "{now:?} is behind {promised:?}");
        before = now;
    }
}

#[test]
fn a_few_kills_lose_nothing() {
    survive(8, 0);
}

#[test]
#[ignore = "takes 20 seconds"]
fn two_hundred_kills_lose_nothing() {
    survive(200, 10);
}

#[test]
fn two_copies_at_once_keep_each_other_s_scores() {
    const GAMES_EACH: usize = 12;
    if let Some(folder) = child_folder() {
        return (0..GAMES_EACH).for_each(|_| assert!(play_and_quit(&folder, WHOLE_GAME)));
    }
    let folder = tempdir().unwrap();
    furnish(folder.path());
    let copies = [(); 2].map(|()| this_test_again(folder.path(), &[]).spawn().unwrap());
    let succeeded = copies.map(|copy| copy.wait_with_output().unwrap().status.success());
    assert_eq!((succeeded, progress(folder.path()).1), ([true; 2], 0));
    let scores = DataFolder::new(folder.path()).scores.peek(&mut Vec::new()).unwrap();
    assert_eq!(scores.games.len(), 1 + 2 * GAMES_EACH);
}

#[test]
fn a_finished_game_s_replay_spans_every_launch_under_any_folder_name() {
    let names = [
        std::ffi::OsString::from("René 游戏"),
        #[cfg(target_os = "linux")]
        std::os::unix::ffi::OsStringExt::from_vec(b"caf\xe9".to_vec()),
    ];
    for name in names {
        let parent = tempdir().unwrap();
        let folder = parent.path().join(name);
        furnish(&folder);
        assert!(!play_and_quit(&folder, 3000));
        assert_eq!(progress(&folder).1, 3300);
        let mut app = play(&folder, WHOLE_GAME);
        assert!(app.finish());
        let replay = Replay::load(&DataFolder::new(&folder).replay(ReplaySlot::Last)).unwrap();
        assert_eq!((replay.ticks(), last_hash(replay)), (WHOLE_GAME, app.game().state_hash()));
    }
}

/// Damages the file of `slot` in every way that `damage` makes from a place in its text.
fn falls_back<T: Stored>(slot: &Slot<T>, damage: impl Fn(&str, usize) -> Option<String>) {
    let path = &slot.path();
    let good = fs::read_to_string(path).unwrap();
    for bad in (0..good.trim_end().len()).filter_map(|place| damage(&good, place)) {
        fs::write(path, &bad).unwrap();
        let mut notices = Vec::new();
        assert!(slot.peek(&mut notices).is_some());
        let [fault, remedy] = &notices[..] else { panic!("{notices:?} for {bad}") };
        assert!(fault.contains(path.to_str().unwrap()) && remedy.contains("last good"));
    }
    fs::write(path, good).unwrap();
}

#[test]
fn scores_cut_at_any_length_and_files_with_any_digit_changed_give_way_to_the_backup() {
    let folder = tempdir().unwrap();
    furnish(folder.path());
    let DataFolder { game, scores, .. } = DataFolder::new(folder.path());
    let change_digit = |text: &str, place: usize| {
        let digit = char::from(text.as_bytes()[place]).to_digit(10)?;
        Some(format!("{}{}{}", &text[..place], (digit + 1) % 10, &text[place + 1..]))
    };
    falls_back(&scores, |text, place| text.get(..place).map(String::from));
    falls_back(&scores, change_digit);
    falls_back(&game, change_digit);
}

#[test]
fn a_save_survives_new_line_ends_and_an_edit_that_drops_the_checksum() {
    let folder = tempdir().unwrap();
    furnish(folder.path());
    let slot = DataFolder::new(folder.path()).game;
    let text = fs::read_to_string(slot.path()).unwrap();
    let lines = text.lines().filter(|line| !line.contains("checksum"));
    let edited = String::from_iter(lines).replace("time_limit: 20.0", "time_limit: 99.0");
    for (text, time_limit) in [(text.replace('\n', "\r\n"), 20.0), (edited, 99.0)] {
        fs::write(slot.path(), text).unwrap();
        let mut notices = Vec::new();
        let game = slot.peek(&mut notices).unwrap().game.unwrap();
        assert_eq!((game.arena.level.time_limit, notices), (time_limit, vec![]));
    }
}

#[test]
fn only_old_unfinished_files_are_swept_away() {
    let folder = tempdir().unwrap();
    for (name, age) in [(".carom-unfinished-a", 3600), (".carom-unfinished-b", 1), ("mine", 3600)] {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    sweep(folder.path());
    let left = [".carom-unfinished-b", "mine"].map(|name| folder.path().join(name));
    assert_eq!(Vec::from_iter(contents(folder.path()).into_keys()), left);
}

/// As a virus scanner does, which may let others read the file meanwhile or not.
#[test]
#[cfg(windows)]
fn a_file_that_another_program_holds_for_a_moment_is_still_read_and_replaced() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_NOTHING: u32 = 0;
    const SHARE_READING: u32 = 1;

    let folder = tempdir().unwrap();
    furnish(folder.path());
    let slot = DataFolder::new(folder.path()).game;
    let saved = slot.peek(&mut Vec::new()).unwrap();
    for sharing in [SHARE_NOTHING, SHARE_READING] {
        let held = fs::File::options().read(true).share_mode(sharing).open(slot.path()).unwrap();
        let scanner = thread::spawn(move || {
            thread::sleep(Duration::from_millis(300));
            drop(held);
        });
        let mut notices = Vec::new();
        slot.write(&saved, &mut notices).unwrap();
        assert_eq!((notices, unfinished_files(folder.path())), (vec![], vec![]));
        scanner.join().unwrap();
    }
}

#[cfg(target_os = "linux")]
mod unwritable {
    use std::os::unix::fs::{PermissionsExt, chown};

    use super::*;

    /// In a process of its own, has `block(folder, true)` stop all writing and `false` allow it.
    fn loses_nothing(through: &[&str], cause: &str, block: impl Fn(&Path, bool)) {
        let Some(folder) = &child_folder() else {
            let folder = tempdir().unwrap();
            let output = this_test_again(folder.path(), through).output().unwrap();
            let ran = String::from_utf8_lossy(&output.stdout).contains("1 passed");
            return assert!(ran, "{}", String::from_utf8_lossy(&output.stderr));
        };
        furnish(folder);
        block(folder, true);
        let (before, files) = (progress(folder), contents(folder));

        let mut app = play(folder, WHOLE_GAME);
        assert!(app.screen() == Screen::Over && !app.finish());
        let mut notices = Vec::from_iter(app.take_notices());
        notices
            .extend(change_settings(folder, |settings| settings.input.invert_mouse = false).err());
        for name in ["save.ron", "scores.ron", "last.replay", "settings.ron"] {
            let path = folder.join(name);
            let about_it = notices.iter().filter(|said| said.contains(path.to_str().unwrap()));
            let [said] = Vec::from_iter(about_it)[..] else { panic!("{name}: {notices:?}") };
            assert!(said.starts_with("cannot write") && said.contains(cause), "{said}");
        }
        assert!(contents(folder) == files);

        // What could not be written is, once it can be.
        let mut app = play(folder, WHOLE_GAME);
        while !app.take_notices().any(|said| said.contains("scores.ron")) {
            app.update(Duration::ZERO);
            thread::yield_now();
        }
        block(folder, false);
        assert!(app.finish() && progress(folder).0 > before.0);
    }

    #[test]
    fn a_write_that_fails_midway_loses_nothing() {
        loses_nothing(&[], "File too large", |_, blocked| {
            let rlim_cur = if blocked { 20 } else { 1 << 30 };
            let limit = libc::rlimit { rlim_cur, rlim_max: 1 << 30 };
            // SAFETY: the limit outlives the call, and ignoring a signal runs no code.
            unsafe {
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
            }
        });
    }

    #[test]
    fn a_read_only_folder_loses_nothing() {
        const NOBODY: u32 = 65534;
        loses_nothing(&[], "Permission denied", |folder, blocked| {
            // SAFETY: no memory is involved.
            if unsafe { libc::geteuid() } == 0 {
                // Root may write anywhere.
                chown(folder, Some(NOBODY), None).unwrap();
                // SAFETY: as above.
                assert_eq!(unsafe { libc::seteuid(NOBODY) }, 0);
            }
            let mode = if blocked { 0o555 } else { 0o755 };
            fs::set_permissions(folder, fs::Permissions::from_mode(mode)).unwrap();
        });
    }

    #[test]
    #[ignore = "needs `unshare` and leave to make a user namespace, for a tiny disk of its own"]
    fn a_full_disk_loses_nothing() {
        let mount = format!(r#"mount -t tmpfs -o size=1m none "${CHILD_FOLDER}" && exec "$@""#);
        let through = ["unshare", "--map-root-user", "--mount", "sh", "-c", &mount, "sh"];
        loses_nothing(&through, "No space left", |folder, blocked| {
            let filler = folder.join("filler");
            if blocked {
                fs::write(filler, vec![0; 1 << 20]).unwrap_err();
            } else {
                fs::remove_file(filler).unwrap();
            }
        });
    }
}
