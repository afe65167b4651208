//! The opponents, and whole races between them.

use std::ops::Range;

use carom::internals::race::{Bot, Difficulty, MAX_RACERS};

use super::*;

/// Flies `plan` to its end with a bot for each racer, and returns the most objects that it had.
fn fly(race: &mut Race, bots: [Bot; MAX_RACERS]) -> usize {
    let (mut events, mut most) = (Vec::new(), 0);
    while !race.is_over() {
        assert!(race.seconds() < 150.0, "race {} does not end", race.plan.seed);
        let commands: Vec<_> =
            (0..race.state.racers.len()).map(|it| bots[it].command(race, it)).collect();
        events.clear();
        race.tick(&commands, &mut events);
        most = most.max(race.objects());
    }
    most
}

fn short(seed: u64, length: f32) -> Plan {
    Plan::new(Rules { length, ..Rules::standard() }, seed, 0)
}

#[test]
fn a_bot_that_leans_beats_one_that_does_not() {
    let leaning = Bot::from(Difficulty::Hard);
    for seed in 0..4 {
        let [with, without] = [leaning, Bot { lean_error: None, ..leaning }].map(|bot| {
            let mut plan = short(seed, 3000.0);
            plan.entrants.truncate(1);
            plan.rules.templates.clear();
            let mut race = started(plan);
            fly(&mut race, [bot; MAX_RACERS]);
            race.seconds()
        });
        assert!(with < 0.92 * without, "{seed}: {with} s and {without} s");
    }
}

#[test]
fn harder_opponents_win_more_often() {
    for pair in Difficulty::ALL.windows(2) {
        // Three of each in the same ship, with the grid swapped from seed to seed.
        let harder_wins = |&seed: &u64| {
            let mut plan = short(seed, 5000.0);
            plan.entrants.iter_mut().for_each(|entrant| entrant.ship = 0);
            let (mut race, level) = (started(plan), |racer: usize| (racer + seed as usize) % 2);
            fly(&mut race, std::array::from_fn(|racer| pair[level(racer)].into()));
            race.ranking().next().map(level) == Some(1)
        };
        let wins = (0..8).filter(harder_wins).count();
        assert!(wins >= 6, "{:?} won {wins} of 8", pair[1]);
    }
}

#[test]
#[ignore = "48 whole races"]
fn one_and_the_same_pilot_does_worse_against_each_harder_field() {
    let places = Difficulty::ALL.map(|difficulty| {
        let place = |seed| {
            let (mut race, mut bots) =
                (started(Plan::new(Rules::standard(), seed, 0)), [difficulty.into(); MAX_RACERS]);
            bots[PLAYER] = Difficulty::Normal.into();
            fly(&mut race, bots);
            race.rank(PLAYER)
        };
        (0..16).map(place).sum::<usize>()
    });
    assert!(places[0] < places[1] && places[1] < places[2], "{places:?}");
}

fn assert_all_finish(seeds: Range<u64>) {
    for seed in seeds {
        let mut race = started(Plan::new(Rules::standard(), seed, seed as usize % 3));
        let most = fly(&mut race, [Difficulty::ALL[seed as usize / 3 % 3].into(); MAX_RACERS]);
        assert!((20..=90).contains(&most), "race {seed} had {most} objects");
        let times: Vec<_> = race.ranking().map(|racer| race.state.racers[racer].time).collect();
        assert!(times.len() == MAX_RACERS && times.is_sorted());
    }
}

#[test]
fn races_finish_with_a_bounded_number_of_objects() {
    assert_all_finish(100..102);
}

#[test]
#[ignore = "100 whole races"]
fn every_race_of_a_hundred_seeds_finishes_with_a_bounded_number_of_objects() {
    assert_all_finish(0..100);
}

#[test]
fn a_bot_shoots_at_what_blocks_it_then_at_a_nearby_racer_then_at_the_rest() {
    let bot = Bot { reaction: 1, ..Difficulty::Hard.into() };
    let mut race = straight(2);
    put(&mut race, PLAYER, 2, 0.0, 150.0);
    put(&mut race, 1, 1, -50.0, 150.0);
    let target = |race: &Race| bot.command(race, PLAYER).target.map(usize::from);
    assert_eq!(target(&race), None);
    let power_up = make(&mut race, "boost", 3, 50.0);
    assert_eq!(target(&race), Some(power_up));
    put(&mut race, 1, 1, 100.0, 150.0);
    assert_eq!(target(&race), Some(1));
    let tanker = make(&mut race, "tanker", 2, 200.0);
    assert_eq!(target(&race), Some(tanker));
}

#[test]
fn any_command_comes_back_from_its_word() {
    let busy = Command {
        throttle: -FULL,
        roll: 37,
        hop: -1,
        fire: true,
        boost: true,
        weapon: Some(14),
        target: Some(254),
    };
    for command in
        [IDLE, THRUST, FIRE, busy, Command { hop: 1, weapon: Some(0), target: Some(0), ..IDLE }]
    {
        assert_eq!(Command::from_word(command.to_word()), command);
    }
}
