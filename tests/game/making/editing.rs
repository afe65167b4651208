//! Editing a level while it is being played.

use std::fs;
use std::time::Duration;

use carom::internals::app::{App, Input, Key};
use glam::{Vec2, Vec3};
use tempfile::TempDir;

use super::level_with;
use crate::peek::Peek;
use crate::saving::folder_with;
use crate::support::{in_a_window, tap, wait};
use carom::internals::levels::Selection;

struct Desk {
    folder: TempDir,
    app: App,
}

impl Desk {
    /// The player has walked and turned away from the start.
    fn new() -> Self {
        let folder = folder_with(&[("mine.ron", &level_with(""))]);
        let mut app =
            in_a_window(App::new(Selection::named(&folder.path().join("mine.ron")).unwrap()));
        tap(&mut app, Key::Enter);
        app.handle(Input::Motion(Vec2::new(900.0, 0.0)));
        app.handle(Input::Pressed(Key::W));
        wait(&mut app, 300);
        app.handle(Input::Released(Key::W));
        wait(&mut app, 200);
        Self { folder, app }
    }

    fn save(&mut self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
        (0..4).for_each(|_| self.app.update(Duration::from_millis(100)));
    }

    fn solids(&self) -> usize {
        self.app.game().arena.level.solids.len()
    }
}

fn with_a_box(at: Vec3, fields: &str) -> String {
    let at = <(f32, f32, f32)>::from(at);
    level_with(&format!("solids: [(shape: Box(size: (2, 6, 2)), at: {at:?}, {fields})]"))
}

#[test]
fn a_saved_level_is_reloaded_around_the_player() {
    let mut desk = Desk::new();
    let before = desk.app.game().arena.player;
    desk.save("mine.ron", &with_a_box(Vec3::new(-5.0, 3.0, 5.0), ""));
    let after = desk.app.game().arena.player;
    assert!(desk.solids() == 1 && desk.app.is_playing() && before.position.x > 3.0);
    assert!(after.position.distance(before.position) < 0.01 && after.yaw == before.yaw);

    desk.save("mine.ron", &with_a_box(after.position.with_y(3.0), "tint: (1, 0, 0)"));
    assert_eq!(desk.app.game().arena.player.position.x, 0.0);
    assert!(desk.app.banner().unwrap().contains("at its start"));
}

#[test]
fn a_mistake_stays_on_screen_while_the_old_level_plays_on() {
    let mut desk = Desk::new();
    let ticks = desk.app.game().ticks();
    desk.save("mine.ron", &with_a_box(Vec3::new(-5.0, 3.0, 5.0), "material: \"stone.ron\""));
    (0..150).for_each(|_| desk.app.update(Duration::from_millis(100)));
    let banner = desk.app.banner().unwrap();
    assert!(banner.contains("line 5") && banner.contains("no file \"stone.ron\""), "{banner}");
    assert!(desk.solids() == 0 && desk.app.is_playing() && desk.app.game().ticks() > ticks + 5000);

    desk.save("stone.ron", "(version: 1)");
    assert_eq!((desk.solids(), desk.app.banner()), (1, Some("The level is reloaded.")));
}

#[test]
fn no_panel_covers_a_level_while_its_author_is_in_the_editor() {
    let mut desk = Desk::new();
    desk.app.handle(Input::Focus(false));
    assert_eq!(desk.app.page().unwrap().heading, "Paused");
    desk.save("mine.ron", &with_a_box(Vec3::new(-5.0, 3.0, 5.0), ""));
    assert!(desk.solids() == 1 && desk.app.page().is_none());
    desk.app.handle(Input::Focus(true));
    assert_eq!(desk.app.page().unwrap().heading, "Paused");
}
