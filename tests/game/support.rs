//! Situations that several tests start from.

use std::path::Path;
use std::time::Duration;

use carom::internals::app::{App, Files, Input, Key};
use carom::internals::arena::{Arena, Command, Event};
use carom::internals::content::Campaign;

pub const ONE_TICK: Duration = Duration::from_millis(3);

/// Classic level `number`, from 1, at its start.
pub fn classic_arena(number: usize) -> Arena {
    Arena::new(Campaign::classic().stages()[number - 1].level.clone())
}

/// Repeats `command`, and returns what happened.
pub fn hold(arena: &mut Arena, command: Command, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| arena.tick(command, &mut events));
    events
}

/// The game as launched with `folder` for its files.
pub fn at_title(folder: &Path) -> App {
    in_a_window(App::resume(Files::new(folder)).unwrap())
}

/// The same, taken past the title to the briefing or the pause.
pub fn launch(folder: &Path) -> App {
    let mut app = at_title(folder);
    tap(&mut app, Key::Enter);
    app
}

/// The first level under way, with nothing saved.
pub fn playing() -> App {
    let mut app = in_a_window(App::new(Campaign::classic()));
    tap(&mut app, Key::Enter);
    app
}

fn in_a_window(mut app: App) -> App {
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
