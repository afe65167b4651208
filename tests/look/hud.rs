use std::time::Duration;

use super::{WINDOW_SHAPES, extent, level, lightness, play, total_light};
use carom::internals::app::panel;
use carom::internals::arena::{Arena, TargetState};
use carom::internals::canvas::{Face, Style, Typesetter, add_font};
use carom::internals::levels::{LevelSequence, Looks};
use carom::internals::replay::Simulation;
use carom::internals::view::arena::{ArenaMoment, ArenaView};
use carom::internals::view::{FrameLog, FrameTimes, Hud, Page, Status};
use carom::raster::Image;

const STATUS: Status = Status {
    time: None,
    par: None,
    level_name: "Pillars",
    level: 5,
    level_count: 6,
    hits: 9,
    shots: 30,
    time_left: 9.9,
    kit: None,
};

/// A briefing with a bonus, a pause, and a result.
fn pages() -> [Page; 3] {
    let campaign = LevelSequence::classic();
    let mut game = campaign.new_game();
    game.arena.bonus = 4.0;
    [0, 1, 9000].map(|ticks| {
        play(&mut game.arena, ticks, false);
        panel(Simulation::of_game(game.clone(), campaign.clone())).unwrap()
    })
}

/// `hud` on black.
fn drawn(typesetter: &mut Typesetter, hud: &Hud, (width, height): (usize, usize)) -> Image {
    let mut image = Image::new(width, height);
    hud.draw(typesetter, &mut image.frame());
    image
}

fn log_of(intervals_ms: impl IntoIterator<Item = u64>) -> FrameLog {
    let mut log = FrameLog::default();
    for interval in intervals_ms.into_iter().map(Duration::from_millis) {
        log.push(FrameTimes { interval, present: interval / 3, ..FrameTimes::default() });
    }
    log
}

fn everything(log: &FrameLog) -> Hud<'_> {
    let notice = Some("Cannot write /home/René 游戏/.local/share/carom/game.ron: the disk is full");
    Hud { status: Some(STATUS), crosshair: true, notice, performance: Some(log), ..Hud::default() }
}

#[test]
fn the_hud_fits_every_window() {
    let (typesetter, log) = (&mut Typesetter::default(), log_of([10, 300, 16]));
    for size in WINDOW_SHAPES {
        for page in &pages() {
            let image = drawn(typesetter, &Hud { page: Some(page), ..everything(&log) }, size);
            let [left, top, right, bottom] = extent(&image, |color| lightness(color) > 0.1);
            assert!(left > 2 && top > 2 && right < size.0 - 3 && bottom < size.1 - 3, "{size:?}");
        }
    }
}

#[test]
fn a_panel_never_reaches_the_status() {
    let typesetter = &mut Typesetter::default();
    for size in WINDOW_SHAPES {
        let status = drawn(typesetter, &Hud { status: Some(STATUS), ..Hud::default() }, size);
        let panel = drawn(typesetter, &Hud { page: Some(&pages()[0]), ..Hud::default() }, size);
        let status_bottom = extent(&status, |color| color.z > 0.0)[3];
        assert!(status_bottom < extent(&panel, |color| color.z > 0.1)[1], "{size:?}");
    }
}

#[test]
fn the_hud_scales_with_the_window() {
    let (typesetter, hud) =
        (&mut Typesetter::default(), Hud { status: Some(STATUS), ..Hud::default() });
    let [small, large] =
        [(960, 540), (1920, 1080)].map(|size| total_light(&drawn(typesetter, &hud, size)));
    assert!((large / small - 4.0).abs() < 0.1, "{small} and {large}");
}

#[test]
fn the_crosshair_is_centred() {
    let (typesetter, hud) = (&mut Typesetter::default(), Hud { crosshair: true, ..Hud::default() });
    for size in WINDOW_SHAPES.into_iter().chain([(641, 481), (1920, 1080)]) {
        let [left, top, right, bottom] =
            extent(&drawn(typesetter, &hud, size), |color| color.x > 0.3);
        assert_eq!((left + right + 1, top + bottom + 1), size);
    }
}

#[test]
fn after_any_resizing_the_hud_equals_a_fresh_one() {
    let (typesetter, log) = (&mut Typesetter::default(), log_of([16; 200]));
    let [.., result] = pages();
    let hud = Hud { page: Some(&result), ..everything(&log) };
    let odd = [(0, 0), (0, 7), (7, 0), (1, 1), (2, 900), (900, 2), (37, 23), (3840, 2160)];
    // These are enough sizes of type to make the cache of glyphs start afresh.
    for size in odd.into_iter().chain((0..40).map(|step| (900, 680 + step))) {
        drawn(typesetter, &hud, size);
    }
    assert!(
        drawn(typesetter, &hud, (900, 700)) == drawn(&mut Typesetter::default(), &hud, (900, 700))
    );
}

#[test]
fn the_frame_rate_is_frames_over_their_total_time() {
    assert_eq!(FrameLog::default().fps(), 0.0);
    assert!((log_of([10, 30]).fps() - 50.0).abs() < 1e-3);
    assert!((log_of([500; 9].into_iter().chain([10; 500])).fps() - 100.0).abs() < 1e-3);
}

/// The mark on the next target, alone on mid-grey.
fn mark(view: &mut ArenaView, arena: &Arena, looks: &Looks) -> Image {
    let mut image = Image::from_fn(1280, 720, |_, _| 0x808080);
    view.scene(ArenaMoment::latest(arena, looks));
    Hud { marker: view.marker, ..Hud::default() }
        .draw(&mut Typesetter::default(), &mut image.frame());
    image
}

#[test]
fn the_next_target_is_framed_in_light_and_dark() {
    let (mut game, looks) = level(2);
    let view = &mut ArenaView::default();
    // The bounds of targets 1 and 2 in the picture, by the projection of the rules.
    for (index, target) in [(0, [724, 384, 818, 518]), (1, [640, 368, 689, 413])] {
        game.arena.targets[..index].fill(TargetState::Cleared);
        game.arena.targets[index] = TargetState::Armed;
        let image = mark(view, &game.arena, &looks);
        for shade in [0.0..0.15, 0.8..1.0] {
            let frame = extent(&image, |color| shade.contains(&lightness(color)));
            let gaps =
                [0, 1, 2, 3].map(|side| (frame[side] as i32 - target[side]) * [-1, 1][side / 2]);
            assert!(gaps.iter().all(|gap| (1..40).contains(gap)), "{frame:?} round {target:?}");
        }
    }
}

#[test]
fn an_arrow_points_the_shorter_way_to_a_next_target_out_of_sight() {
    let (mut game, looks) = level(2);
    let view = &mut ArenaView::default();
    for (yaw, is_to_the_right) in [(2.0, true), (0.6, true), (0.0, false), (-1.4, false)] {
        game.arena.player = game.arena.player.facing(yaw, 0.0);
        let [left, _, right, _] = extent(&mark(view, &game.arena, &looks), |color| color.x > 0.9);
        assert!(if is_to_the_right { left > 740 } else { right < 540 }, "at a yaw of {yaw}");
    }
}

#[test]
fn nothing_is_marked_where_the_order_is_free() {
    let (game, looks) = level(3);
    let image = mark(&mut ArenaView::default(), &game.arena, &looks);
    assert!(image.pixels().iter().all(|&pixel| pixel == 0x808080));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    // The serif font has this italic A, and the embedded fonts lack both it and the Chinese.
    add_font(dejavu::serif::regular().to_vec());
    let notice = Some("\u{1D434} 游戏");
    let [borrowed, missing] = ["\u{1D434}", "游"]
        .map(|text| Typesetter::default().width(Style::new(Face::Regular, 20.0), text));
    assert_ne!(borrowed, missing);
    let (mut game, looks) = level(4);
    let (mut view, mut image, log) = (ArenaView::default(), Image::new(640, 480), log_of([16; 9]));
    let typesetter = &mut Typesetter::default();
    for frame in 0..200 {
        let allocations = crate::allocations::count(|| {
            view.scene(ArenaMoment::latest(&game.arena, &looks));
            let hud = Hud { status: Some(Status::of(&game, &looks)), notice, ..everything(&log) };
            Hud { marker: view.marker, ..hud }.draw(typesetter, &mut image.frame());
        });
        assert_eq!(allocations == 0, frame > 0, "{allocations} allocations in frame {frame}");
        play(&mut game.arena, 37, true);
    }
}
