//! The guide that shows where a shot will bank.

use carom::internals::arena::{Command, Event};
use carom::internals::canvas::Typesetter;
use carom::internals::levels::Quality;
use carom::internals::physics::{Cushion, from_line};
use carom::internals::view::arena::{ArenaMoment, ArenaView};
use carom::internals::view::{Guide, Hud};
use carom::internals::weapons::Round;
use carom::raster::Image;
use glam::Vec3;

use super::range::{IDLE, Range};
use super::{allocations, extent, level};

const CUE: &str = r#"inventory: [Weapon("cue")]"#;

/// The player holds the cue, and has a board with these `fields` 8 m ahead.
fn facing(fields: &str) -> Range {
    Range::new(&format!("{CUE}, solids: [(shape: Box(size: (4, 4, 0.2)), {fields})]"), Quality::Low)
}

fn guide(range: &mut Range) -> Option<Guide> {
    range.scene();
    range.hud().guide.copied()
}

#[test]
fn the_real_ball_strikes_in_the_ring_and_passes_through_each_bead() {
    let boards = [
        "at: (0, 2, 2), turn: (yaw: 0.5), cushion: Lively",
        "at: (0.5, 2.1, 2), spin: Steady(duration: 7)",
        "turn: (yaw: -0.4), motion: Shuttle(from: (0, 2, 4), to: (1, 2, 0), travel: 1.5)",
    ];
    for (board, moves) in boards.into_iter().zip([false, true, true]) {
        let mut range = facing(board);
        let guide = guide(&mut range).unwrap();
        let (contact, mut path, mut struck) = (guide.contact.unwrap(), Vec::new(), None);
        for tick in 0..300 {
            if let [Event::Bounce { position, .. }, ..] =
                range.tick(Command { fire: tick == 0, ..IDLE })
            {
                struck.get_or_insert(*position);
            }
            path.extend(range.arena().world.as_ref().unwrap().rounds.first().copied());
        }
        assert!(struck.unwrap().distance(contact.point + 0.1 * contact.normal) < 0.005, "{board}");
        for bead in guide.beads.map(Option::unwrap) {
            let gap = |it: &Round| from_line(bead.position, it.before, it.position).length();
            assert!(path.iter().any(|round| gap(round) < 0.005), "{board}");
        }
        assert_eq!(contact.face.is_some(), moves);
        let off_face = |corner: Vec3| (corner - contact.point).dot(contact.normal).abs();
        assert!(contact.face.iter().flatten().all(|&corner| off_face(corner) < 0.03), "{board}");
    }
}

#[test]
fn it_tells_a_rebound_that_scores_from_one_that_passes_in_front_of_the_target() {
    let scores = |z: f32| {
        let fields = format!(
            "{CUE}, solids: [(shape: Box(size: (4, 4, 0.2)), at: (0, 2, 2), turn: (yaw: 0.785))],
            targets: [(at: (-2, 1, {z}), width: (0, 0, 1), bounces: 1)]"
        );
        guide(&mut Range::new(&fields, Quality::Low)).unwrap().scores
    };
    assert_eq!([scores(1.2), scores(3.0)], [true, false]);
}

#[test]
fn it_is_drawn_toward_the_side_that_the_ball_goes_to_and_stops_at_a_dead_cushion() {
    let spans = ["turn: (yaw: 0.7)", "turn: (yaw: -0.7)", "cushion: Dead"].map(|fields| {
        let guide = guide(&mut facing(&format!("at: (0, 2, 2), {fields}"))).unwrap();
        assert_eq!(guide.beads[0].is_none(), guide.contact.unwrap().cushion == Cushion::Dead);
        let mut image = Image::new(640, 360);
        Hud { guide: Some(&guide), ..Hud::default() }
            .draw(&mut Typesetter::default(), &mut image.frame());
        let [left, _, right, _] = extent(&image, |color| color.x > 0.3);
        [left < 260, right > 380]
    });
    assert_eq!(spans, [[true, false], [false, true], [false, false]]);
}

#[test]
fn it_shows_only_where_a_bank_is_of_use_and_can_be_turned_off() {
    let shows = |fields: &str| guide(&mut Range::new(fields, Quality::Low)).is_some();
    let carom = "targets: [(at: (0, 1, 5), bounces: 1)]";
    assert!(shows(CUE) && shows(carom) && shows("bounce_time: 2"));
    assert!(!shows("targets: [(at: (0, 1, 5))]"));
    assert!(!shows(&format!(r#"{carom}, inventory: [Weapon("needler")]"#)));

    let mut range = Range::new(CUE, Quality::Low);
    range.view.preferences.guide = false;
    assert!(guide(&mut range).is_none());

    let ((game, looks), mut view) = (level(1), ArenaView::default());
    view.scene(ArenaMoment::latest(&game.arena, &looks));
    assert!(view.guide.is_none());
}

#[test]
fn it_allocates_nothing_wherever_the_player_looks() {
    let mut range = facing("at: (0, 2, 2), spin: Steady(duration: 3)");
    range.scene();
    for step in 0..60 {
        range.act(
            0.03,
            Command { yaw: 0.11 * step as f32, pitch: 0.02 * step as f32 - 0.3, ..IDLE },
        );
        assert_eq!(allocations::count(|| _ = range.scene()), 0);
    }
}
