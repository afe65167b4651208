//! Situations that several tests start from.

use std::path::Path;
use std::time::Duration;

use crate::peek::Peek;
use carom::internals::app::{App, DataFolder, Input, Key, Screen};
use carom::internals::arena::{Arena, Command, Event};
use carom::internals::levels::LevelSequence;
use carom::internals::levels::Selection;
use carom::internals::view::Spot;
use carom::raster::Image;
use glam::Vec2;

pub const ONE_TICK: Duration = Duration::from_millis(3);

/// Classic level `number`, from 1, at its start.
pub fn classic_arena(number: usize) -> Arena {
    Arena::new(LevelSequence::classic().levels()[number - 1].level.clone())
}

/// Repeats `command`, and returns what happened.
pub fn hold(arena: &mut Arena, command: Command, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| arena.tick(command, &mut events));
    events
}

/// The game as launched with `folder` for its files.
pub fn at_title(folder: &Path) -> App {
    in_a_window(App::resume(DataFolder::new(folder)).unwrap())
}

/// The same, taken past the title to the briefing or the pause.
pub fn launch(folder: &Path) -> App {
    let mut app = at_title(folder);
    tap(&mut app, Key::Enter);
    app
}

/// The first level under way, with nothing saved.
pub fn playing() -> App {
    let mut app = in_a_window(App::new(Selection::Levels(LevelSequence::classic(), None)));
    tap(&mut app, Key::Enter);
    app
}

pub fn in_a_window(mut app: App) -> App {
    app.handle(Input::Resized { width: 640, height: 480 });
    app
}

pub fn tap(app: &mut App, key: Key) {
    app.handle(Input::Pressed(key));
    app.handle(Input::Released(key));
}

/// One frame for each tick.
pub fn wait(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.update(ONE_TICK));
}

/// Fires straight ahead until the first level's time is up.
pub fn lose(app: &mut App) {
    tap(app, Key::Enter);
    app.handle(Input::Pressed(Key::FIRE));
    app.handle(Input::Pressed(Key::A));
    wait(app, 7000);
    assert!(app.screen() == Screen::Over && app.game().score().hits > 0);
}

pub fn click_at(app: &mut App, x: f32, y: f32) {
    app.handle(Input::Pointer(Vec2::new(x, y)));
    tap(app, Key::LeftButton);
}

pub fn picture(app: &mut App, width: usize, height: usize) -> Image {
    let mut image = Image::new(width, height);
    // The first frames are drawn while the art is painted.
    while app.needs_drawing() {
        app.draw(&mut image.frame());
    }
    image
}

/// The text of the cell that has the focus.
pub fn focused(app: &App) -> String {
    let page = app.page().unwrap();
    page.rows[page.focus.row].cells[page.focus.column].text.clone()
}

/// Clicks the cell that says `text`, or else the first that starts with it. What the title has no
/// room for is looked for under More, and from there the title's own choices are reached by Back.
#[track_caller]
pub fn choose(app: &mut App, text: &str) {
    let cells = app.page().unwrap().rows.into_iter().flat_map(|row| row.cells);
    match (cells.into_iter().any(|cell| cell.text.starts_with(text)), app.screen()) {
        (false, Screen::Title) => click_on(app, "More"),
        (false, Screen::More) => click_on(app, "Back"),
        _ => {}
    }
    click_on(app, text);
}

#[track_caller]
fn click_on(app: &mut App, text: &str) {
    let (page, window) = (app.page().unwrap(), Vec2::new(640.0, 480.0));
    let text_at = |spot: &Spot| &page.rows[spot.row].cells[spot.column].text;
    let spots = page.spots().filter(|spot| text_at(spot).starts_with(text));
    let spot = spots.min_by_key(|spot| text_at(spot) != text).expect(text);
    let mut pixels = (0..48 * 64).rev().map(|i| 10.0 * Vec2::new((i % 64) as f32, (i / 64) as f32));
    let pixel =
        pixels.find(|&at| page.hit(window, at).is_some_and(|hit| hit.spot == spot)).unwrap();
    // Long enough for a page to accept clicks.
    app.update(Duration::from_secs(1));
    click_at(app, pixel.x, pixel.y);
}
