//! Playing with each device, and rebinding.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use carom::internals::app::{Action, App, Axis, Button, Control, Input, Key, Screen, Travel};
use carom::internals::app::{Phase, Touch};
use carom::internals::arena::{Arena, Bot, Outcome};
use carom::internals::physics::Pose;
use carom::internals::view::Widget;
use glam::Vec2;

use crate::peek::Peek;
use crate::support::{ONE_TICK, choose, playing, tap, wait};

const PEDAL: Axis = Axis::Other(0xc24f, 0x3_0002);

fn shorter_way(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// How far right and up `inputs` turn the view in half a second at `fps`.
fn turn(app: &mut App, inputs: &[Input], fps: u32) -> Vec2 {
    let before = app.game().arena.player;
    inputs.iter().for_each(|&input| app.handle(input));
    (0..fps / 2).for_each(|_| app.update(Duration::from_secs(1) / fps));
    tap(app, Key::Escape);
    let after = app.game().arena.player;
    Vec2::new(shorter_way(after.yaw - before.yaw), after.pitch - before.pitch)
}

/// From the pause to the first slot of the first action, Forward.
fn at_bindings() -> App {
    let mut app = playing();
    tap(&mut app, Key::Escape);
    choose(&mut app, "Settings");
    [Key::Right, Key::Down, Key::Down].into_iter().for_each(|key| tap(&mut app, key));
    app
}

fn walks_with(app: &mut App, input: Input) -> bool {
    while !app.is_playing() {
        tap(app, Key::Escape);
    }
    let before = app.game().arena.player.position;
    app.handle(input);
    wait(app, 10);
    tap(app, Key::Escape);
    app.game().arena.player.position != before
}

#[test]
fn keys_and_sticks_turn_by_time_at_any_frame_rate() {
    let (key, stick) = (Input::Pressed(Key::Right), Input::Axis(Axis::RightStickX, 1.0));
    let fine = Input::Pressed(Key::LeftShift);
    for (inputs, angle) in [(&[key][..], 1.055), (&[stick], 2.4), (&[fine, stick], 0.6)] {
        for fps in [20, 60, 144, 1000] {
            let turned = turn(&mut playing(), inputs, fps);
            assert!(turned.abs_diff_eq(Vec2::X * angle, 2e-3), "{turned} at {fps}");
        }
    }
}

#[test]
fn sensitivity_and_inversion_apply() {
    let mut app = playing();
    app.override_settings(|it| (it.input.sensitivity, it.input.invert_mouse) = (2.0, true));
    let turned = turn(&mut app, &[Input::Motion(Vec2::new(100.0, 50.0))], 60);
    assert!(turned.abs_diff_eq(Vec2::new(0.3, 0.15), 1e-4), "{turned}");
    for (invert, sign) in [(false, 1.0), (true, -1.0)] {
        let mut app = playing();
        app.override_settings(|settings| settings.input.invert_stick = invert);
        assert!(turn(&mut app, &[Input::Axis(Axis::RightStickY, 0.6)], 60).y * sign > 0.1);
    }
}

#[test]
fn a_stick_is_dead_near_its_middle_and_analogue_beyond() {
    for (tilt, metres) in [(0.24, 0.0), (0.625, 0.3), (1.0, 0.6)] {
        let mut app = playing();
        let start = app.game().arena.player.position;
        app.handle(Input::Axis(Axis::LeftStickY, tilt));
        app.handle(Input::Axis(Axis::RightTrigger, tilt - 0.2));
        wait(&mut app, 100);
        assert!((app.game().arena.player.position.distance(start) - metres).abs() < 1e-3);
        assert_eq!(app.game().score().shots > 0, metres > 0.0);
    }
}

#[test]
fn unplugging_the_pad_in_use_pauses() {
    let mut app = playing();
    app.handle(Input::Axis(Axis::LeftStickY, 1.0));
    app.handle(Input::PadDisconnected);
    assert_eq!(app.screen(), Screen::Paused);
    assert!(!walks_with(&mut app, Input::PadConnected));
}

#[test]
fn nothing_is_obeyed_without_the_focus() {
    let mut app = playing();
    app.handle(Input::Focus(false));
    app.handle(Input::Pointer(Vec2::new(9.0, 9.0)));
    [Key::Pad(Button::Start), Key::LeftButton].into_iter().for_each(|key| tap(&mut app, key));
    assert_eq!(app.screen(), Screen::Paused);
}

#[test]
fn fingers_walk_fire_and_look() {
    let mut app = playing();
    let before = app.game().arena.player;
    for (finger, from, to) in
        [(1, (60.0, 420.0), -20.0), (2, (600.0, 420.0), 0.0), (3, (300.0, 200.0), 25.0)]
    {
        let at = Vec2::from(from);
        app.handle(Input::Touch(Touch { finger, phase: Phase::Landed, at }));
        app.handle(Input::Touch(Touch { finger, phase: Phase::Moved, at: at + Vec2::Y * to }));
    }
    wait(&mut app, 10);
    let after = app.game().arena.player;
    assert!(
        after.position.z < before.position.z && (before.pitch - after.pitch - 0.2).abs() < 1e-4
    );
    assert_eq!(app.game().score().shots, 1);
}

/// From where, and which way, the bot would take its next shot.
fn next_shot(arena: &Arena) -> Pose {
    let (mut arena, mut bot) = (arena.clone(), Bot::default());
    (arena.reload, arena.shots) = (0, 0);
    arena.balls.clear();
    while arena.shots == 0 && arena.outcome.is_none() {
        arena.tick(bot.command(&arena), &mut Vec::new());
    }
    arena.player
}

/// The bot says where to aim, and ten times a second the keys are pressed or let go to match.
#[test]
fn the_keyboard_alone_wins_the_classic_game() {
    let mut app = playing();
    while app.game().outcome().is_none() {
        tap(&mut app, Key::Enter);
        let (aim, view) = (next_shot(&app.game().arena), app.game().arena.player);
        let error = Vec2::new(shorter_way(aim.yaw - view.yaw), aim.pitch - view.pitch);
        let miss = error.abs().max_element();
        let way = aim.position - view.position;
        for (key, is_down) in [
            (Key::W, way.dot(view.heading()) > 0.2),
            (Key::D, way.dot(view.right()) > 0.2),
            (Key::A, way.dot(view.right()) < -0.2),
            (Key::Space, way.y > 0.2),
            (Key::X, way.y < -0.2),
            (Key::Right, error.x > 0.015),
            (Key::Left, error.x < -0.015),
            (Key::Up, error.y > 0.015),
            (Key::Down, error.y < -0.015),
            (Key::LeftShift, miss < 0.1),
            (Key::FIRE, miss < 0.2),
        ] {
            app.handle(if is_down { Input::Pressed(key) } else { Input::Released(key) });
        }
        app.update(33 * ONE_TICK);
        app.take_audio().for_each(drop);
    }
    assert_eq!(app.game().outcome(), Some(Outcome::Won), "{:?}", app.game().score());
}

#[test]
fn alt_enter_toggles_fullscreen_and_chooses_nothing() {
    let mut app = playing();
    for (screen, fullscreen) in [(Screen::Playing, true), (Screen::Paused, false)] {
        app.handle(Input::Pressed(Key::RightAlt));
        tap(&mut app, Key::Enter);
        assert_eq!((app.screen(), app.window_request().fullscreen), (screen, fullscreen));
        // Alt-Tab, whose release goes to another window.
        app.handle(Input::Focus(false));
        app.handle(Input::Focus(true));
    }
    tap(&mut app, Key::Enter);
    assert!(app.is_playing());
}

#[test]
fn an_action_takes_any_key_button_or_axis() {
    let keys = [Key::Semicolon, Key::Enter, Key::MiddleButton, Key::Pad(Button::Other(7, 300))];
    let mut inputs = Vec::from(keys.map(Input::Pressed));
    inputs.push(Input::Axis(Axis::LeftTrigger, 0.9));
    for input in inputs {
        let mut app = at_bindings();
        tap(&mut app, Key::Enter);
        app.handle(input);
        app.handle(Input::Axis(Axis::LeftTrigger, 0.0));
        assert!(!walks_with(&mut app, Input::Pressed(Key::W)), "{input:?}");
        assert!(walks_with(&mut app, input), "{input:?}");
    }
}

#[test]
fn a_pedal_is_bound_from_where_it_rests() {
    for (rest, travel) in [(-1.0, Travel::Rising), (1.0, Travel::Falling)] {
        let mut app = at_bindings();
        tap(&mut app, Key::Enter);
        for share in [0.98, 0.7, 0.2, 1.0] {
            app.handle(Input::Axis(PEDAL, share * rest));
        }
        assert_eq!(
            app.settings().input.bindings.of(Action::Forward)[0],
            Control::Axis(PEDAL, travel)
        );
        assert!(!walks_with(&mut app, Input::Axis(PEDAL, rest)));
        assert!(walks_with(&mut app, Input::Axis(PEDAL, 0.0)));
    }
}

#[test]
fn every_action_has_a_row_and_no_default_conflicts() {
    let mut app = at_bindings();
    tap(&mut app, Key::Up);
    let mut rows = Vec::new();
    while rows.len() < Action::all().count() {
        rows.extend(app.page().unwrap().rows.into_iter().filter(|row| row.cells.len() == 4));
        tap(&mut app, Key::Right);
    }
    assert!(rows.iter().map(|row| row.label).eq(Action::all().map(Action::label)));
    let mut cells = rows.iter().flat_map(|row| &row.cells);
    assert!(cells.all(|cell| cell.widget == Widget::Binding { conflicts: false }));
}

#[test]
fn a_conflict_is_shown_on_both_actions_until_one_is_cleared() {
    let mut app = at_bindings();
    let conflicts = |app: &App| {
        let cells = app.page().unwrap().rows.into_iter().flat_map(|row| row.cells);
        cells.filter(|cell| cell.widget == Widget::Binding { conflicts: true }).count()
    };
    [Key::Enter, Key::S].into_iter().for_each(|key| tap(&mut app, key));
    assert_eq!(conflicts(&app), 2);
    assert_eq!(app.page().unwrap().hint.unwrap(), "Conflict: S is also bound to Back");
    tap(&mut app, Key::Delete);
    assert_eq!(conflicts(&app), 0);
}

#[test]
fn escape_or_waiting_cancels_a_rebinding() {
    let cancels: [fn(&mut App); 2] = [|app| tap(app, Key::Escape), |app| wait(app, 2100)];
    for cancel in cancels {
        let mut app = at_bindings();
        tap(&mut app, Key::Enter);
        cancel(&mut app);
        tap(&mut app, Key::Q);
        assert_eq!(app.settings().input.bindings, Default::default());
    }
}
