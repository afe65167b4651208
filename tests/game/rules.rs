//! The rules that the recorded trajectories do not reach, and our fixes to the original's.

use crate::support::{classic_arena, hold};
use carom::internals::arena::{Bot, Command, Event, Outcome, Score, TICK, TargetState};
use carom::internals::levels::LevelSequence;
use carom::internals::physics::{Ball, Motion, Pose};
use glam::Vec3;

#[test]
fn the_bot_wins_the_whole_game_and_time_left_over_carries_on() {
    let campaign = LevelSequence::classic();
    let (mut game, mut bot) = (campaign.new_game(), Bot::default());
    while game.outcome().is_none() {
        let (left, player) = (game.arena.time_left(), game.arena.player);
        if campaign.advance(&mut game) {
            assert_eq!((game.arena.bonus, game.arena.player), (left, player));
            assert_eq!(game.score().hits, 9 * game.level_index() as u32);
        }
        let command = bot.command(&game.arena);
        game.arena.tick(command, &mut Vec::new());
        game.check().unwrap();
    }
    assert_eq!((game.outcome(), game.score().levels), (Some(Outcome::Won), 6));
    assert!(game.score().hits > 100, "{:?}", game.score());
    // The six time limits add up to 160 s.
    assert!((game.ticks() as f32 * TICK - 160.0).abs() < 0.01);
}

#[test]
fn the_bot_leads_moving_targets_and_takes_them_in_order() {
    let (mut arena, mut bot, mut events) = (classic_arena(4), Bot::default(), Vec::new());
    while arena.outcome.is_none() {
        arena.tick(bot.command(&arena), &mut events);
    }
    let hit = events.iter().filter_map(|event| match event {
        Event::Hit { target, .. } => Some(*target),
        _ => None,
    });
    assert!(hit.eq(0..9));
    assert_eq!(arena.shots, 9);
}

#[test]
fn time_running_out_loses_the_game_with_no_level_finished() {
    let mut game = LevelSequence::classic().new_game();
    let idle = Command::looking(game.arena.player);
    assert_eq!(hold(&mut game.arena, idle, 7000), [Event::LevelEnded(Outcome::Lost)]);
    assert_eq!((game.outcome(), game.ticks()), (Some(Outcome::Lost), 6667));
    assert_eq!(game.score(), Score::default());
}

#[test]
fn time_running_out_wins_the_endless_level_whatever_the_score() {
    let events = hold(&mut classic_arena(6), Command::default(), 7000);
    assert_eq!(events, [Event::LevelEnded(Outcome::Won)]);
}

#[test]
fn only_the_first_target_of_an_ordered_level_is_armed() {
    let targets = classic_arena(2).targets;
    assert_eq!(targets[0], TargetState::Armed);
    assert_eq!(targets[1..], [TargetState::Waiting; 8]);
}

#[test]
fn the_gun_is_ready_at_once_and_repeats_every_67_ticks() {
    for (ticks, shots) in [(1, 1), (67, 1), (68, 2), (671, 11)] {
        let mut arena = classic_arena(1);
        hold(&mut arena, Command { fire: true, ..Command::default() }, ticks);
        assert_eq!((arena.shots, arena.balls.len()), (shots, shots.min(10) as usize));
    }
}

#[test]
fn the_player_moves_at_two_metres_a_second_whatever_the_pitch() {
    // From the start, forward is -z and right is -x.
    let diagonal = Vec3::new(-1.0, 1.0, -1.0).normalize();
    for (movement, way) in [(Vec3::Z, -Vec3::Z), (Vec3::X, -Vec3::X), (Vec3::ONE, diagonal)] {
        let mut arena = classic_arena(1);
        let start = arena.player;
        hold(&mut arena, Command { movement, ..Command::looking(start) }, 100);
        assert!(arena.player.position.distance(start.position + 0.6 * way) < 1e-4);
    }
}

#[test]
fn every_side_of_the_room_stops_the_player_without_a_shiver() {
    for way in [Vec3::ONE, Vec3::NEG_ONE] {
        let mut arena = classic_arena(1);
        arena.player.position = Vec3::new(3.5, 2.5, 5.5) * way;
        let command = Command { movement: way, ..Command::default() };
        for ticks in [200, 1, 1] {
            hold(&mut arena, command, ticks);
            assert_eq!(arena.player.position, Vec3::new(3.8, 2.8, 5.8) * way);
        }
    }
}

#[test]
fn a_pillar_pushes_a_player_who_stands_still() {
    let mut arena = classic_arena(5);
    arena.player.position = Vec3::new(-3.0, 2.5, 0.0);
    hold(&mut arena, Command::default(), 4100);
    assert!(arena.player.position.distance(Vec3::new(-2.0 + 0.25 + 0.2, 2.5, 0.0)) < 1e-3);
}

#[test]
fn a_bounce_off_any_side_of_the_room_has_a_positive_impact() {
    let room = classic_arena(1).level.room;
    for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let position = room.confine(way * 99.0, Ball::RADIUS);
        let mut ball = Ball { position, velocity: way * 8.0, resting: false };
        assert!((ball.fly(TICK, &room).unwrap() - 8.0).abs() < 0.02, "{way}");
    }
}

#[test]
fn zero_lengths_and_broken_commands_make_no_nan() {
    let mut ball = Ball { position: Vec3::ONE, velocity: Vec3::X, resting: false };
    assert_eq!(ball.collide(&mut Ball { velocity: Vec3::ZERO, ..ball }), None);

    let path = Motion::Path { points: vec![Vec3::ONE; 3], duration: 1.0, start: 0.0 };
    assert_eq!(path.at(0.5), Vec3::ONE);

    let mut arena = classic_arena(1);
    let start = arena.player;
    hold(&mut arena, Command { yaw: f32::NAN, movement: Vec3::NAN, ..Command::default() }, 1);
    assert_eq!(arena.player, start);
    hold(&mut arena, Command { yaw: 100.0, pitch: 9.0, ..Command::default() }, 1);
    assert!((arena.player.yaw + 0.531).abs() < 1e-3);
    assert_eq!(arena.player.pitch, Pose::MAX_PITCH);
}
