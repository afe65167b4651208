//! Screens and controls, with no window.

use std::time::Duration;

use carom::internals::app::{App, Audio, Input, Key, Screen};
use carom::internals::arena::Bot;
use carom::internals::view::FrameTimes;
use carom::raster::Image;
use glam::Vec2;

use crate::allocations;
use crate::peek::Peek;
use crate::support::{ONE_TICK, at_title, click_at, launch, picture, playing, tap, wait};

const FRAME: Duration = Duration::from_millis(16);

/// Plays a level by moving the mouse and clicking as the bot would have it.
fn play_level(app: &mut App) {
    let mut bot = Bot::default();
    while app.is_playing() {
        let (command, view) = (bot.command(&app.game().arena), app.game().arena.player);
        let turn = Vec2::new(command.yaw - view.yaw, view.pitch - command.pitch);
        app.handle(Input::Motion(turn / 0.0015));
        if command.fire {
            tap(app, Key::LeftButton);
        }
        app.update(ONE_TICK);
        app.take_audio().for_each(drop);
    }
}

#[test]
fn six_levels_lead_to_a_high_score_that_greets_the_next_launch() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launch(folder.path());
    for level in 0..6 {
        assert_eq!((app.screen(), app.game().level_index()), (Screen::Briefing, level));
        tap(&mut app, Key::Enter);
        play_level(&mut app);
    }
    assert_eq!((app.screen(), app.game().score().levels), (Screen::Over, 6));
    assert!(app.finish());

    let hits = app.game().score().hits;
    let mut app = at_title(folder.path());
    assert_eq!(app.page().unwrap().hint, Some(format!("High score: {hits} by Player")));
    tap(&mut app, Key::Enter);
    assert_eq!((app.screen(), app.game().ticks()), (Screen::Briefing, 0));
    assert!(app.finish());
}

#[test]
fn the_frame_rate_does_not_change_the_game() {
    let hashes = [20, 60, 144, 1000].map(|fps| {
        let mut app = playing();
        for key in [Key::W, Key::D, Key::FIRE] {
            app.handle(Input::Pressed(key));
        }
        (0..2 * fps).for_each(|_| app.update(Duration::from_secs(1) / fps));
        assert_eq!(app.game().ticks(), 666);
        app.game().state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn the_mouse_turns_equally_in_one_frame_or_a_thousand() {
    for frames in [1, 1000] {
        let mut app = playing();
        for _ in 0..frames {
            app.handle(Input::Motion(Vec2::new(-1000.0, 100.0) / frames as f32));
            app.update(Duration::from_micros(100));
        }
        app.update(FRAME);
        let player = app.game().arena.player;
        assert!((player.yaw - 1.6416).abs() < 1e-3 && (player.pitch - 0.3136).abs() < 1e-3);
    }
}

#[test]
fn a_click_shorter_than_a_frame_fires_once() {
    for frame in [Duration::from_micros(500), FRAME, Duration::from_secs(1)] {
        let mut app = playing();
        tap(&mut app, Key::LeftButton);
        (0..20).for_each(|_| app.update(frame));
        assert_eq!(app.game().score().shots, 1);
    }
}

#[test]
fn a_click_just_before_a_pause_fires() {
    let mut app = playing();
    tap(&mut app, Key::LeftButton);
    tap(&mut app, Key::Escape);
    assert_eq!((app.screen(), app.game().score().shots), (Screen::Paused, 1));
}

#[test]
fn letting_go_of_one_fire_key_leaves_the_other_firing() {
    let mut app = playing();
    app.handle(Input::Pressed(Key::LeftButton));
    tap(&mut app, Key::FIRE);
    wait(&mut app, 100);
    assert_eq!(app.game().score().shots, 2);
}

#[test]
fn losing_focus_pauses_silences_and_forgets_held_keys() {
    let mut app = playing();
    app.handle(Input::Pressed(Key::W));
    app.update(FRAME);
    app.handle(Input::Focus(false));
    assert_eq!((app.screen(), app.take_audio().last()), (Screen::Paused, Some(Audio::Silence)));
    let before = app.game().arena.player;

    app.handle(Input::Motion(Vec2::splat(500.0)));
    app.handle(Input::Focus(true));
    click_at(&mut app, 320.0, 240.0);
    wait(&mut app, 100);
    assert!(app.is_playing());
    assert_eq!((app.game().arena.player, app.game().score().shots), (before, 0));
}

#[test]
fn a_click_outside_the_window_or_as_a_level_ends_does_not_continue() {
    let mut app = playing();
    play_level(&mut app);
    click_at(&mut app, 320.0, 240.0);
    app.update(Duration::from_secs(1));
    click_at(&mut app, 320.0, -8.0);
    assert_eq!(app.screen(), Screen::Briefing);
    click_at(&mut app, 320.0, 240.0);
    assert!(app.is_playing());
}

#[test]
fn resizing_pauses_and_a_narrow_window_stays_paused() {
    let mut app = playing();
    for (width, screen) in [(319, Screen::Paused), (320, Screen::Playing)] {
        app.handle(Input::Resized { width, height: 200 });
        assert_eq!(app.screen(), Screen::Paused);
        tap(&mut app, Key::Enter);
        assert_eq!(app.screen(), screen);
    }
}

#[test]
fn an_hours_stall_does_not_drain_the_clock() {
    let mut app = playing();
    app.update(Duration::from_secs(3600));
    assert!(app.is_playing() && app.game().arena.time_left() > 19.8);
}

#[test]
fn a_paused_game_is_not_drawn_again() {
    let mut app = playing();
    tap(&mut app, Key::P);
    picture(&mut app, 64, 48);
    app.handle(Input::Motion(Vec2::ONE));
    tap(&mut app, Key::W);
    wait(&mut app, 100);
    assert!(!app.needs_drawing());
}

#[test]
fn a_frame_after_wild_resizing_equals_a_fresh_one() {
    let draw_at = |sizes: &[(usize, usize)]| {
        let mut app = playing();
        let pictures = sizes.iter().map(|&(width, height)| {
            app.handle(Input::Resized { width, height });
            picture(&mut app, width, height)
        });
        pictures.fold(Image::default(), |_, latest| latest)
    };
    let wild = [(0, 0), (1, 1), (3840, 2160), (3, 999), (3840, 400), (333, 211)];
    assert!(draw_at(&wild) == draw_at(&[(333, 211)]));
}

#[test]
fn f3_toggles_the_timings_and_f4_cycles_through_five_more_views() {
    for (key, presses) in [(Key::F3, 2), (Key::F4, 6)] {
        let mut app = playing();
        let mut seen = Vec::new();
        for _ in 0..presses {
            let image = picture(&mut app, 320, 200);
            assert!(!seen.contains(&image));
            seen.push(image);
            tap(&mut app, key);
        }
        assert!(picture(&mut app, 320, 200) == seen[0]);
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    // On a pool of one thread, the renderer's work is done, and counted, on this one.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| {
        let mut app = playing();
        let mut image = picture(&mut app, 320, 200);
        tap(&mut app, Key::F3);
        app.handle(Input::Drag(Vec2::new(390.0, 0.0)));
        app.handle(Input::Pressed(Key::LeftButton));
        let mut frames = |count| {
            for _ in 0..count {
                app.update(FRAME);
                app.take_audio().for_each(drop);
                let times = app.draw(&mut image.frame());
                // With its real times, a slow machine would test a lower quality than High.
                app.log_frame(
                    FrameTimes { interval: times.interval, ..FrameTimes::default() },
                    None,
                );
            }
        };
        // Buffers grow to what ten balls need, and each digit is typeset once.
        frames(800);
        assert_eq!(allocations::count(|| frames(60)), 0);
    });
}

#[test]
fn a_paused_game_is_drawn_at_full_size_however_slow_the_machine() {
    let mut app = playing();
    let mut slow = FrameTimes::default();
    slow.raster.shading = Duration::from_millis(200);
    for _ in 0..40 {
        app.update(FRAME);
        picture(&mut app, 320, 720);
        app.log_frame(slow, None);
    }
    assert_eq!(app.showing().percent, 50);
    for expected in [100, 50] {
        tap(&mut app, Key::P);
        app.update(FRAME);
        picture(&mut app, 320, 720);
        assert_eq!(app.showing().percent, expected);
    }
}
