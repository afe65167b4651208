//! A level maker's flight, and a pack's title and author.

use std::fs;
use std::time::Duration;

use carom::internals::app::{App, Input, Key, Screen};
use carom::internals::physics::Pose;
use carom::internals::replay::{Playback, Replay};
use carom::internals::view::Readout;
use glam::Vec3;
use tempfile::TempDir;

use super::level_with;
use crate::commands::{carom, carom_in};
use crate::levels::load;
use crate::peek::Peek;
use crate::series::after;
use crate::support::{choose, playing, tap, wait};

/// On lines 5 to 11 of the file.
const THINGS: &str = r#"par: 20, solids: [
        (shape: Sphere(radius: 1), at: (5, 1, 5)),
        // Behind the player.
        (shape: Box(size: (2, 4, 1)), at: (0, 2, -6), name: "gate"),
    ],
    decor: [(model: "carom:oak.gltf", at: (-5, 0, -4))],
    pickups: [(at: (4, 1.6, -4), item: Time(5))],"#;

struct Maker {
    folder: TempDir,
    app: App,
}

impl Maker {
    /// Has played their level, from the menu, for a moment.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("levels")).unwrap();
        fs::write(folder.path().join("levels/mine.ron"), level_with(THINGS)).unwrap();
        let mut app = after(folder.path(), &["Your levels", "mine", "Start"]);
        wait(&mut app, 50);
        Self { folder, app }
    }

    fn readout(&self) -> Readout<'_> {
        self.app.session.readout(&self.app.shell).unwrap()
    }

    fn look(&mut self, way: Vec3) {
        self.app.shell.controls.view = Pose::default().facing_along(way);
        wait(&mut self.app, 1);
    }

    fn hold(&mut self, key: Key, ticks: u32) {
        self.app.handle(Input::Pressed(key));
        wait(&mut self.app, ticks);
        self.app.handle(Input::Released(key));
        wait(&mut self.app, 200);
    }

    /// Returns what `status` then knows of wins.
    fn win(mut self) -> bool {
        self.look(Vec3::Z);
        self.hold(Key::FIRE, 300);
        assert_eq!(self.app.screen(), Screen::Over);
        assert!(self.app.finish());
        let replay = Replay::load(&self.folder.path().join("practice.replay")).unwrap();
        assert!(Playback::new(replay).finish().is_ok());
        assert_eq!(carom_in(self.folder.path(), "status").stderr, "");
        fs::read_to_string(self.folder.path().join("records.ron"))
            .is_ok_and(|it| it.contains("mine"))
    }
}

#[test]
fn a_maker_flies_through_walls_while_the_game_stands_still() {
    let mut maker = Maker::new();
    tap(&mut maker.app, Key::F2);
    let before = maker.app.game().state_hash();
    maker.hold(Key::S, 1000);
    assert!(maker.app.is_playing() && maker.readout().eye.position.z < -25.0);
    // From outside, the room's near wall is not seen.
    assert!(maker.readout().sighted.unwrap().title.starts_with("solid 2"));
    tap(&mut maker.app, Key::Escape);
    ["Settings", "Back", "Back to the game"].into_iter().for_each(|it| choose(&mut maker.app, it));
    assert!(maker.app.is_playing() && maker.app.game().state_hash() == before);
}

#[test]
fn what_is_under_the_crosshair_is_named_with_its_place_and_its_line() {
    let mut maker = Maker::new();
    tap(&mut maker.app, Key::F2);
    for (way, title, point) in [
        (Vec3::Z, "target 1, mine.ron line 4", Some(Vec3::new(0.0, 1.6, 0.0))),
        (Vec3::NEG_Z, "solid 2 \"gate\", mine.ron line 8", Some(Vec3::new(0.0, 1.6, -5.5))),
        (Vec3::NEG_X, "decor 1, mine.ron line 10", None),
        (Vec3::X, "pickup 1, mine.ron line 11", None),
        (Vec3::new(1.0, -1.6, 0.0), "the room’s floor", Some(Vec3::new(1.0, 0.0, -4.0))),
    ] {
        maker.look(way);
        let sighted = maker.readout().sighted.unwrap();
        assert_eq!(sighted.title, title);
        assert!(point.is_none_or(|it| it.distance(sighted.point) < 0.03), "{sighted:?}");
    }
}

#[test]
fn what_is_printed_can_be_pasted_into_a_level() {
    let mut maker = Maker::new();
    tap(&mut maker.app, Key::F2);
    maker.hold(Key::Space, 60);
    maker.look(Vec3::new(0.2, 0.0, -1.0));
    tap(&mut maker.app, Key::LeftButton);
    let (printed, eye) = (maker.app.take_printed().collect::<String>(), maker.readout().eye);
    let (start, at) = printed.split_once('\n').unwrap();
    assert!(at.ends_with("on solid 2 \"gate\", mine.ron line 8; facing (0, 0, 1)"), "{at}");
    let text = format!("(version: 2, time_limit: 9, {start} targets: [({at}\n)])");
    let level = load(text).unwrap().level;
    assert!(level.start.position.distance(eye.position) < 0.01);
    assert!(level.start.turn_to(eye).length() < 0.001 && level.targets[0].motion.at(0.0).z == -5.5);
}

#[test]
fn a_level_that_is_saved_in_flight_is_reloaded_under_the_same_eye() {
    let mut maker = Maker::new();
    tap(&mut maker.app, Key::F2);
    maker.hold(Key::S, 600);
    let (eye, file) = (maker.readout().eye, maker.folder.path().join("levels/mine.ron"));
    let moved = level_with(&THINGS.replace("// Behind", "\n\n// Behind").replace("-6)", "-7)"));
    for text in ["(version: 2, oops".into(), moved] {
        fs::write(&file, text).unwrap();
        (0..4).for_each(|_| maker.app.update(Duration::from_millis(100)));
        assert!(maker.app.is_playing() && maker.readout().eye == eye);
    }
    let sighted = maker.readout().sighted.unwrap();
    assert!(
        sighted.title.ends_with("line 10") && sighted.text.contains("(0, 2, -7)"),
        "{sighted:?}"
    );
}

#[test]
fn a_game_that_was_flown_about_in_or_entered_from_the_air_earns_no_record() {
    assert!(Maker::new().win());
    let mut maker = Maker::new();
    (0..2).for_each(|_| tap(&mut maker.app, Key::F2));
    assert!(!maker.win());

    let mut maker = Maker::new();
    tap(&mut maker.app, Key::F2);
    maker.hold(Key::S, 600);
    tap(&mut maker.app, Key::F);
    assert!(maker.app.banner().unwrap().contains("no room"));
    maker.hold(Key::W, 700);
    tap(&mut maker.app, Key::F);
    assert!(maker.app.game().ticks() == 0 && maker.app.game().arena.player.position.z > -2.0);
    assert!(!maker.win());
}

#[test]
fn quitting_in_flight_leaves_the_game_saved_as_it_stood() {
    let mut maker = Maker::new();
    tap(&mut maker.app, Key::F2);
    let before = maker.app.game().state_hash();
    maker.hold(Key::W, 1200);
    assert!(maker.app.finish());
    assert_eq!(after(maker.folder.path(), &["Continue"]).game().state_hash(), before);
}

#[test]
fn our_own_levels_cannot_be_flown_about_in() {
    let mut app = playing();
    tap(&mut app, Key::F2);
    wait(&mut app, 5);
    assert!(app.game().ticks() == 5 && app.banner().unwrap().contains("your own levels"));
    let refused = carom("play --level carom --fly", &[]);
    assert!(refused.status == 2 && refused.stderr.contains("--fly needs"), "{}", refused.stderr);
}

#[test]
fn a_pack_shows_its_title_and_its_author() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("levels/castle");
    fs::create_dir_all(&pack).unwrap();
    fs::write(pack.join("1.ron"), level_with("")).unwrap();
    let sign = |author: &str| {
        let text = format!("(version: 1, name: \"The castle\", author: \"{author}\")");
        fs::write(pack.join("pack.ron"), text).unwrap();
        carom_in(folder.path(), "check levels/castle")
    };
    assert!(sign(&"x".repeat(61)).stderr.contains("pack.ron"));
    assert!(!sign("\u{1b}[2J").stdout.contains('\u{1b}'));
    assert!(sign("René").stdout.contains("The castle, by René"));

    let mut app = after(folder.path(), &["Your levels", "The castle, by René"]);
    let page = app.page().unwrap();
    assert!(page.heading == "The castle" && page.subheading.starts_with("by René"), "{page:?}");
    tap(&mut app, Key::Enter);
    assert_eq!(app.page().unwrap().subheading, "The castle, by René");
}
