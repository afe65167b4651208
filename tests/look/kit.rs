//! The HUD of a level with a world.

use super::{WINDOW_SHAPES, extent, lightness};
use carom::internals::arena::{Command, Game};
use carom::internals::levels::{LoadedLevel, Looks, Pack, key_color};
use carom::internals::view::arena::ArenaView;
use carom::internals::view::{Feedback, Hud, Status};
use carom::raster::Image;

/// A level with `fields`, and a target straight ahead that needs a bounce.
struct Trial {
    game: Game,
    looks: Looks,
    feedback: Feedback,
}

impl Trial {
    fn new(fields: &str) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = format!(
            "(version: 2, time_limit: 99, start: (position: (0, 1.6, -4)), {fields}
            targets: [(at: (-1, 0.6, 4), width: (2, 0, 0), height: (0, 2, 0), bounces: 1)])"
        );
        std::fs::write(&file, text).unwrap();
        let LoadedLevel { level, looks } = Pack::open(file.path()).unwrap().load(0).unwrap();
        Self { game: Game::new(level, 1), looks, feedback: Feedback::default() }.after(2, false)
    }

    fn after(mut self, ticks: u32, fire: bool) -> Self {
        let (arena, mut events) = (&mut self.game.arena, Vec::new());
        for _ in 0..ticks {
            arena.tick(Command { fire, ..Command::looking(arena.player) }, &mut events);
            self.feedback.witness(arena, &events);
            events.clear();
        }
        self
    }

    /// On black.
    fn drawn(&self, view: &mut ArenaView, (width, height): (usize, usize)) -> Image {
        let mut status = Status::of(&self.game, &self.looks);
        status.kit.as_mut().unwrap().hear(self.feedback);
        let mut image = Image::new(width, height);
        let hud = Hud { status: Some(status), preferences: view.preferences, ..Hud::default() };
        hud.draw(&mut Default::default(), &mut image.frame());
        image
    }

    /// The pixels of some rows of a 640x480 window.
    fn rows(&self, view: &mut ArenaView, rows: std::ops::Range<usize>) -> Vec<u32> {
        let image = self.drawn(view, (640, 480));
        image.pixels()[640 * rows.start..640 * rows.end].iter().map(|it| it & 0xff_ffff).collect()
    }
}

const AT_THE_START: &str = "on: Enter(Sphere(at: (0, 1, -4), radius: 1)), once: true";

#[test]
fn the_fullest_kit_fits_every_window() {
    let keys = "abcdefgh".chars().map(|name| format!("Key(\"{name} with a long name\"),"));
    let trial = Trial::new(&format!(
        "inventory: [{} Bait(9), Weapon(\"mortar\"), Weapon(\"needler\")],
        triggers: [({AT_THE_START}, hint: \"{}\")],",
        keys.collect::<String>(),
        "Long words. ".repeat(16)
    ));
    let view = &mut ArenaView::default();
    for size in WINDOW_SHAPES {
        let [left, _, right, bottom] = extent(&trial.drawn(view, size), |it| it.z > 0.0);
        assert!(left > 2 && right < size.0 - 3 && bottom < size.1 - 3, "{size:?}");
        assert!(extent(&trial.drawn(view, size), |it| lightness(it) > 0.5)[3] > size.1 * 3 / 4);
    }
}

#[test]
fn health_rounds_keys_and_bait_are_shown() {
    let view = &mut ArenaView::default();
    let armed = |items: &str| Trial::new(&format!("inventory: [Weapon(\"mortar\"), {items}],"));
    let hurt = format!(
        "inventory: [Weapon(\"mortar\")], triggers: [({AT_THE_START}, actions: [Hurt(50)])],"
    );
    let trials = [
        armed("Key(\"blue\")"),
        armed(""),
        armed("").after(1, true),
        armed("Bait(1)"),
        armed("Bait(2)"),
        Trial::new(&hurt).after(400, false),
    ];
    let feet = trials.map(|trial| trial.rows(view, 420..480));
    for (index, foot) in feet.iter().enumerate() {
        assert!(!feet[..index].contains(foot), "{index} looks like an earlier one");
        assert_eq!(foot.contains(&key_color("blue")), index == 0);
    }
}

#[test]
fn a_hint_comes_and_goes() {
    let view = &mut ArenaView::default();
    let mut is_shown = |trial: &Trial| trial.rows(view, 370..410).contains(&0xff_ffff);
    let trial = Trial::new(&format!("triggers: [({AT_THE_START}, hint: \"Hello there\")],"));
    assert!(is_shown(&trial));
    assert!(!is_shown(&trial.after(2000, false)));
}

#[test]
fn the_bounces_that_a_target_needs_are_shown_unless_a_wall_hides_it() {
    let view = &mut ArenaView::default();
    let mut is_shown = |it: &str| Trial::new(it).rows(view, 350..380).iter().any(|&it| it != 0);
    let wall_at = |z: f32| format!("solids: [(shape: Box(size: (4, 6, 1)), at: (0, 3, {z}))],");
    assert_eq!([&*wall_at(4.5), &wall_at(0.0)].map(&mut is_shown), [true, false]);
}
