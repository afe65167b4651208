//! The simulation against numbers recorded from Microsoft's sample (`tests/data/reference`).

use carom::internals::arena::{Command, Event, TICK};
use carom::internals::physics::{Pose, Shape};
use glam::Vec3;
use serde::Deserialize;

use crate::support::classic_arena;

#[derive(Deserialize)]
struct Shots {
    dt: f32,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    level: usize,
    player: Vec3,
    yaw: f32,
    pitch: f32,
    fire: Vec<(u32, u32)>,
    last_tick: u32,
    shots: Vec<u32>,
    hits: Vec<(u32, usize)>,
    samples: Vec<(u32, Vec<[f32; 7]>)>,
}

#[test]
fn every_recorded_shot_flies_as_in_the_original() {
    let shots: Shots = serde_json::from_str(include_str!("../data/reference/shots.json")).unwrap();
    assert_eq!((shots.dt, shots.cases.len()), (TICK, 26));
    shots.cases.iter().for_each(replay);
}

fn replay(case: &Case) {
    let mut arena = classic_arena(case.level);
    arena.player = Pose { position: case.player, yaw: case.yaw, pitch: case.pitch };
    let (mut shots, mut hits, mut events) = (Vec::new(), Vec::new(), Vec::new());
    let mut samples = case.samples.iter().peekable();
    for tick in 1..=case.last_tick {
        let fire = case.fire.iter().any(|&(first, last)| (first..=last).contains(&tick));
        arena.tick(Command { fire, ..Command::looking(arena.player) }, &mut events);
        for event in events.drain(..) {
            match event {
                Event::Shot { .. } => shots.push(tick),
                Event::Hit { target, .. } => hits.push((tick, target + 1)),
                _ => {}
            }
        }
        let Some((_, balls)) = samples.next_if(|sample| sample.0 == tick) else { continue };
        let place = format!("{}, tick {tick}", case.name);
        assert_eq!(arena.balls.len(), balls.len(), "{place}");
        for (ball, recorded) in arena.balls.iter().zip(balls) {
            assert!(ball.position.distance(Vec3::from_slice(recorded)) < 0.005, "{place}");
            assert!(ball.velocity.distance(Vec3::from_slice(&recorded[3..])) < 0.02, "{place}");
            assert_eq!(ball.resting, recorded[6] == 1.0, "{place}");
        }
    }
    assert!(samples.next().is_none(), "{}", case.name);
    assert_eq!((&shots, &hits), (&case.shots, &case.hits), "{}", case.name);
}

#[derive(Deserialize)]
struct Motions {
    levels: Vec<LevelMotion>,
}

#[derive(Deserialize)]
struct LevelMotion {
    level: usize,
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    time: f32,
    pillars: Vec<(usize, Vec3)>,
    targets: Vec<(usize, Vec3, Vec3, Vec3)>,
}

#[test]
fn pillars_and_targets_move_as_in_the_original() {
    let text = include_str!("../data/reference/motion.json");
    let Motions { levels } = serde_json::from_str(text).unwrap();
    assert_eq!(levels.len(), 6);
    for LevelMotion { level: number, samples } in levels {
        let level = classic_arena(number).level;
        for Sample { time, pillars, targets } in samples {
            let assert_near = |ours: Vec3, theirs: Vec3| {
                assert!(ours.distance(theirs) < 1e-4, "level {number}, {time} s: {ours}, {theirs}");
            };
            assert_eq!((level.solids.len(), level.targets.len()), (pillars.len(), targets.len()));
            for (pillar, base) in pillars {
                assert_near(level.solids[pillar - 1].motion.at(time), base);
            }
            for (target, origin, across, above) in targets {
                let body = &level.targets[target - 1];
                let Shape::Rectangle { width, height } = body.shape else { panic!("not flat") };
                assert_near(body.motion.at(time), origin);
                assert_near(body.motion.at(time) + width, across);
                assert_near(body.motion.at(time) + height, above);
            }
        }
    }
}
