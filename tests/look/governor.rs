//! The automatic render scale, on machines that are made up.

use std::time::Duration;

use carom::internals::app::TextureFilter::{Bilinear, Nearest, Trilinear};
use carom::internals::app::{FrameCost, Governor, Grade, ProcessorUse};

const BUDGET_MS: f32 = 1000.0 / 60.0;
const BEST: Grade = Grade { filter: Trilinear, percent: 100 };

/// What a stretch of play was like.
#[derive(Debug, Default)]
struct Spell {
    /// The second of each change, and the quality from then on.
    changes: Vec<(f32, Grade)>,
    late_seconds: f32,
}

/// `machine` gives the milliseconds of a frame's pixels and of its other work at some second.
fn play(
    governor: &mut Governor,
    seconds: f32,
    mut machine: impl FnMut(f32, Grade) -> [f32; 2],
) -> Spell {
    let duration = |ms: f32| Duration::from_secs_f32(ms / 1000.0);
    let (mut spell, mut now) = (Spell::default(), 0.0);
    while now < seconds {
        let quality = governor.grade(Trilinear);
        let [pixels, rest] = machine(now, quality);
        let cost = FrameCost { pixels: duration(pixels), rest: duration(rest) };
        governor.observe(cost, duration(BUDGET_MS));
        let length = (pixels + rest).max(BUDGET_MS) / 1000.0;
        now += length;
        spell.late_seconds += if pixels + rest > BUDGET_MS { length } else { 0.0 };
        if governor.grade(Trilinear) != quality {
            spell.changes.push((now, governor.grade(Trilinear)));
        }
    }
    spell
}

/// A machine whose pixels take `best_ms` at the best quality. Stretching costs it a twentieth more.
fn work(best_ms: f32, quality: Grade) -> [f32; 2] {
    let filter = if quality.filter == Trilinear { 1.0 } else { 0.8 };
    let stretching = if quality.percent < 100 { 0.05 } else { 0.0 };
    [best_ms * (filter * (f32::from(quality.percent) / 100.0).powi(2) + stretching), 2.0]
}

#[test]
fn a_fast_machine_keeps_the_best_quality_through_stalls() {
    let mut frame = 0;
    let spell = play(&mut Governor::default(), 120.0, |_, quality| {
        frame += 1;
        work(if frame % 100 < 2 { 400.0 } else { 12.0 }, quality)
    });
    assert_eq!(spell.changes, []);
}

#[test]
fn the_filter_goes_before_the_scale_and_never_exceeds_the_chosen_one() {
    let mut governor = Governor::default();
    play(&mut governor, 60.0, |_, quality| work(14.5, quality));
    assert_eq!(governor.grade(Trilinear), Grade { filter: Bilinear, percent: 100 });
    assert_eq!(governor.grade(Nearest).filter, Nearest);
}

#[test]
fn a_slow_machine_settles_at_once_and_stays_there_despite_jitter() {
    for best_ms in 13..53 {
        let mut frame = 0.0_f32;
        let spell = play(&mut Governor::default(), 300.0, |_, quality| {
            frame += 1.0;
            work(best_ms as f32 * (1.0 + 0.05 * frame.sin()), quality)
        });
        let late_changes = spell.changes.iter().filter(|(second, _)| *second > 6.0).count();
        assert!(spell.changes.len() <= 3 && late_changes == 0, "{best_ms}: {spell:?}");
        assert!(spell.late_seconds < 2.5, "{best_ms}: {spell:?}");
        let settled = spell.changes.last().map_or(BEST, |(_, quality)| *quality);
        assert!(work(best_ms as f32, settled)[0] > BUDGET_MS / 2.5, "{best_ms}: {spell:?}");
    }
}

#[test]
fn quality_returns_once_a_load_has_gone() {
    let mut governor = Governor::default();
    play(&mut governor, 10.0, |_, quality| work(60.0, quality));
    assert!(governor.grade(Trilinear).percent <= 50);
    let spell = play(&mut governor, 10.0, |_, quality| work(6.0, quality));
    assert_eq!(spell.changes.last().map(|change| change.1), Some(BEST));
}

#[test]
fn a_load_that_comes_and_goes_does_not_make_the_picture_pump() {
    for period in [1.0, 4.0, 10.0, 30.0] {
        let spell = play(&mut Governor::default(), 600.0, |second, quality| {
            work(if second % (2.0 * period) < period { 40.0 } else { 8.0 }, quality)
        });
        assert!(spell.changes.len() <= 6 && spell.late_seconds < 4.0, "{period}: {spell:?}");
    }
}

#[test]
fn a_better_step_that_only_seems_to_fit_is_tried_ever_more_rarely() {
    // As when a picture above some size no longer fits the cache.
    let spell = play(&mut Governor::default(), 600.0, |_, quality| {
        [if quality.percent > 50 { 20.0 } else { 4.0 }, 2.0]
    });
    let late_changes = spell.changes.iter().filter(|(second, _)| *second > 120.0).count();
    assert!(late_changes <= 4 && spell.late_seconds < 8.0, "{spell:?}");
}

#[test]
fn the_picture_is_not_spoilt_where_that_would_not_help() {
    // A slow link to the screen.
    let spell = play(&mut Governor::default(), 60.0, |_, quality| [work(5.0, quality)[0], 30.0]);
    assert_eq!(spell.changes, []);
}

#[test]
fn the_first_eight_frames_choose_the_best_quality_that_fits() {
    use carom::internals::levels::Quality::{High, Low, Original};
    let duration = |ms: f32| Duration::from_secs_f32(ms / 1000.0);
    for (high_ms, keeps_grade, expected) in
        [(12.0, true, High), (22.0, true, Low), (30.0, true, Original), (90.0, false, Original)]
    {
        for chooses_grade in [false, true] {
            let mut governor = Governor::default();
            governor.allow(true, chooses_grade);
            assert_eq!(governor.quality(), High);
            // The first frame also fills the caches.
            for ms in [200.0].into_iter().chain([high_ms; 7]) {
                let cost = FrameCost { pixels: duration(ms), rest: duration(2.0) };
                governor.observe(cost, duration(BUDGET_MS));
            }
            assert_eq!(governor.quality(), expected, "{high_ms} ms");
            assert_eq!(governor.grade(Trilinear) == BEST, keeps_grade || !chooses_grade);
        }
    }
}

#[test]
fn the_slowest_machine_gets_fewer_frames_and_not_a_smear() {
    for (rows, least) in [(240, 100), (480, 80), (720, 50), (1080, 50), (1440, 42), (2160, 25)] {
        let mut governor = Governor::default();
        governor.set_rows(rows);
        play(&mut governor, 60.0, |_, quality| work(900.0, quality));
        assert_eq!(governor.grade(Trilinear).percent, least, "{rows} rows");
        governor.set_rows(360);
        assert_eq!(governor.grade(Trilinear).percent, 100, "the window has shrunk");
    }
}

#[test]
fn time_that_other_programs_took_is_not_held_against_a_frame() {
    // Each frame takes 40 ms. The rest is in milliseconds too.
    for (case, threads, used, queued, is_late) in [
        ("one core, shared", 1, 10, 30, false),
        ("a hypervisor took it", 1, 10, 0, false),
        ("four cores, shared", 4, 36, 29, false),
        ("one slow core", 1, 40, 0, true),
        ("four slow cores, half idle", 4, 70, 0, true),
        ("slow even with no rival", 1, 25, 15, true),
        ("one of four threads starved", 4, 120, 40, true),
    ] {
        let ms = Duration::from_millis;
        let usage = ProcessorUse { used: ms(used), queued: ms(queued), threads };
        let mut governor = Governor::default();
        for _ in 0..30 {
            let cost = usage.own_part(FrameCost { pixels: ms(36), rest: ms(4) }, ms(1));
            governor.observe(cost, Duration::from_secs(1) / 60);
        }
        assert_eq!(governor.grade(Trilinear) != BEST, is_late, "{case}");
    }
}
