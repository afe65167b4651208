//! Arenas that are built from a number.

use std::collections::BTreeSet;

use carom::internals::arena::random::{USUAL_DIFFICULTY, endless, generate};
use carom::internals::arena::*;
use carom::internals::physics::{Cushion, Spin};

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

#[test]
fn endless_has_the_cue_and_every_kind_of_cushion() {
    let levels: Vec<_> = (0..10).map(|seed| endless(seed, 4)).collect();
    for level in &levels {
        level.check().unwrap();
        assert_eq!(level.world.as_ref().unwrap().inventory[0], Item::Weapon("cue".into()));
        assert!(level.targets.iter().filter(|it| it.bounces > 0).count() >= 3);
    }
    let has = |wanted: fn(&Body) -> bool| levels.iter().flat_map(|it| &it.solids).any(wanted);
    assert!(has(|it| it.cushion == Cushion::Lively) && has(|it| it.cushion == Cushion::Dead));
    assert!(has(Body::turns_when_hit) && has(|it| matches!(it.spin, Some(Spin::Steady { .. }))));
}

/// The seconds that the bot takes when the clock is no object, those that it starts with, and those
/// that it gains.
fn pace(mut level: Level) -> [f32; 3] {
    let limit = std::mem::replace(&mut level.time_limit, 400.0);
    let yard = play(level).unwrap();
    [yard.arena.time(), limit, yard.state().extra_time]
}

#[test]
fn the_bot_wins_the_first_arena_of_endless_in_time_but_needs_over_a_quarter_of_it() {
    let [taken, limit, gained] = pace(endless(7, 0));
    assert!(taken < limit && taken > limit / 4.0 && gained >= 4.0, "{taken} of {limit} + {gained}");
}

/// With `--nocapture` it prints the bot's mean times at each difficulty.
#[test]
#[ignore = "plays 80 arenas"]
fn the_clock_of_endless_closes_in_on_the_bot() {
    let shares = [0, 4, 8, 16, 32].map(|difficulty| {
        let [before, now] = [generate, endless].map(|build| {
            let runs = Vec::from_iter((0..8).map(|seed| pace(build(seed, difficulty))));
            let in_time =
                runs.iter().filter(|[taken, limit, gained]| *taken < limit + gained).count();
            ([0, 1, 2].map(|it| runs.iter().map(|run| run[it]).sum::<f32>() / 8.0), in_time)
        });
        println!("{difficulty}: random {before:.0?}, Endless {now:.0?}");
        let ([taken, limit, _], _) = now;
        taken / limit
    });
    assert!(shares.is_sorted() && shares[0] > 0.3 && shares[4] > 0.7, "{shares:?}");
}
