//! Arenas that are built from a number.

use std::collections::BTreeSet;

use carom::internals::arena::random::{USUAL_DIFFICULTY, generate};
use carom::internals::arena::*;

use super::bot::play;

fn assert_all_won(arenas: impl Iterator<Item = (u64, u32)>) {
    let loss = |(seed, difficulty)| {
        let loss = play(generate(seed, difficulty)).err()?;
        Some(format!("seed {seed} at difficulty {difficulty}: {loss}"))
    };
    let losses: Vec<_> = arenas.filter_map(loss).collect();
    assert!(losses.is_empty(), "{}", losses.join("\n"));
}

#[test]
fn the_bot_wins_a_few_arenas() {
    assert_all_won([(1, 0), (2, USUAL_DIFFICULTY), (u64::MAX, 12)].into_iter());
}

#[test]
#[ignore = "plays 200 arenas"]
fn the_bot_wins_each_of_200_seeds() {
    assert_all_won((0..200).map(|seed| (seed, USUAL_DIFFICULTY)));
}

#[test]
#[ignore = "plays 32 arenas"]
fn the_bot_wins_at_rising_difficulties() {
    assert_all_won((0..30).chain([1000, u32::MAX]).map(|it| (1000 + u64::from(it), it)));
}

/// The game's hash is also the same on every machine, so this pins the arena and its rules.
#[test]
fn a_seed_gives_the_same_arena_on_every_machine() {
    let mut game = Game::new(generate(7, USUAL_DIFFICULTY), 1);
    for tick in 0..3000 {
        let (yaw, movement) = (tick as f32 / 900.0 - 1.0, glam::Vec3::Z);
        game.arena
            .tick(Command { yaw, movement, fire: true, ..Command::default() }, &mut Vec::new());
    }
    assert_eq!(game.state_hash(), 5_214_908_245_427_024_019);
}

#[test]
fn arenas_differ_and_between_them_have_every_set_piece() {
    let levels: Vec<_> = (0..20).map(|seed| generate(seed, USUAL_DIFFICULTY)).collect();
    assert!((1..20).all(|index| !levels[..index].contains(&levels[index])));
    let names: BTreeSet<_> = levels.iter().flat_map(|it| &it.solids).map(|it| &*it.name).collect();
    let expected = "ramp, step, stone, pillar, orb, cushion, shutter, basin, lift, pad, switch, gate 1, door red";
    expected.split(", ").for_each(|name| assert!(names.contains(name), "{name}"));
}

#[test]
fn harder_arenas_have_more_enemies_and_less_time_for_each_target() {
    let totals = |difficulty| {
        let levels = (0..20).map(|seed| generate(seed, difficulty));
        levels.fold((0, 0.0), |(enemies, time), level: Level| {
            let world = level.world.unwrap();
            let each = level.time_limit / level.targets.len() as f32;
            (enemies + world.turrets.len() + world.creatures.len(), time + each)
        })
    };
    let totals = [0, 4, 10, 40].map(totals);
    assert!(totals.is_sorted_by(|easy, hard| easy.0 < hard.0 && easy.1 > hard.1), "{totals:?}");
}
