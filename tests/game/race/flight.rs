//! The course, and how ships move along it.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::internals::race::{Beam, Bot, Difficulty, FAR, Life};

use super::*;

#[test]
fn a_seed_gives_one_smooth_course_that_heads_one_way_with_its_beams_apart() {
    assert_eq!(Course::trail(7, 3000.0), Course::trail(7, 3000.0));
    assert_ne!(Course::trail(7, 3000.0), Course::trail(8, 3000.0));
    for seed in (0..20).chain([u64::MAX]) {
        let plan = Plan::new(Rules::standard(), seed, 0);
        plan.check().unwrap();
        let course = Course::new(&plan.trail);
        let bends = course.middle().joints().iter().map(|joint| joint.bend.length());
        let sharpest = bends.fold(0.0, f32::max);
        assert!((1.0 / 300.0..1.0 / 130.0).contains(&sharpest), "{seed}: {sharpest}");
        for pair in course.beams.windows(2) {
            for (left, right) in pair[0].joints().iter().zip(pair[1].joints()) {
                assert!((7.5..10.0).contains(&left.position.distance(right.position)), "{seed}");
                assert!(left.forward.dot(right.forward) > 0.95 && left.forward.z > 0.2, "{seed}");
            }
        }
    }
}

#[test]
fn coarse_and_fine_segments_are_covered_at_the_same_speed() {
    let way = Vec3::new(0.6, 0.0, 0.8);
    for length in [0.05, 1.0, 6.0, 250.0] {
        // Uneven too: every other segment is half as long again as the mean.
        let at = |n: usize| way * length * (n as f32 + 0.5 * (n % 2) as f32);
        let points: Vec<_> = (0..(1000.0 / length) as usize).map(|n| (at(n), Vec3::Y)).collect();
        let (beam, mut station) = (Beam::new(&points), 0.0);
        for step in 1..=1000 {
            station = beam.advance(station, 0.48);
            let frame = beam.frame(station);
            assert!(frame.position.distance(way * 0.48 * step as f32) < 0.005, "{length}");
            assert!(frame.forward.distance(way) < 0.01);
        }
    }
}

#[test]
fn a_ship_covers_its_true_speed_on_the_inside_and_the_outside_of_a_turn() {
    for beam in [0, 4] {
        let mut race = started(track(1, Vec3::Z, 1.0 / 150.0));
        put(&mut race, PLAYER, beam, 0.0, 120.0);
        let (mut flown, mut due) = (0.0, 0.0);
        for _ in 0..600 {
            let on_beam = |race: &Race| race.course.frame(race.state.bodies[PLAYER].place).position;
            let before = on_beam(&race);
            due += speed(&race) * 0.003;
            hold(&mut race, THRUST, 0.0);
            let way = on_beam(&race) - before;
            flown += way.length();
            assert!(race.pose(PLAYER, 1.0).forward.dot(way.normalize()) > 0.999);
        }
        assert!((flown / due - 1.0).abs() < 0.001, "{flown} of {due}");
    }
}

#[test]
fn a_ship_keeps_within_its_speed_limits_and_gravity_slows_a_climb_and_speeds_a_dive() {
    let after = |rise: f32, command| {
        let mut race = started(track(1, Vec3::new(0.0, rise, 1.0).normalize(), 0.0));
        hold(&mut race, command, 12.0);
        speed(&race)
    };
    let design = &Rules::standard().ships[0];
    let [climb, level, dive] = [0.5, 0.0, -0.5].map(|rise| after(rise, THRUST));
    assert!((level - design.top_speed).abs() < 1.0, "{level}");
    assert!(climb < level - 10.0 && dive > level + 10.0, "{climb} {dive}");
    assert_eq!(after(0.5, Command { throttle: -FULL, ..IDLE }), design.min_speed);

    let mut race = started(track(1, Vec3::new(0.0, -0.8, 0.6), 0.0));
    put(&mut race, PLAYER, 2, 0.0, design.max_speed);
    race.state.racers[PLAYER].charge = 1.0;
    hold(&mut race, Command { boost: true, ..THRUST }, 1.0);
    assert_eq!(speed(&race), design.max_speed);
    assert!(race.state.racers[PLAYER].charge < 0.7);
}

#[test]
fn drag_in_a_turn_is_least_with_the_top_along_the_normal_and_only_that_earns_boost() {
    let after = |roll: f32| {
        let mut race = started(track(1, Vec3::Z, 1.0 / 250.0));
        put(&mut race, PLAYER, 2, 0.0, 150.0);
        race.state.bodies[PLAYER].place.roll = roll;
        race.state.racers[PLAYER].charge = 0.0;
        hold(&mut race, THRUST, 2.0);
        (speed(&race), race.state.racers[PLAYER].charge)
    };
    let [into, nearly, upright, inverted, out] = [FRAC_PI_2, 1.2, 0.0, PI, -FRAC_PI_2].map(after);
    assert!(into.0 > nearly.0 && nearly.0 > upright.0 + 10.0 && upright.0 > out.0 + 10.0);
    assert!((upright.0 - inverted.0).abs() < 0.1);
    assert!(into.1 > nearly.1 && nearly.1 > 0.0 && upright.1 == 0.0);
}

#[test]
fn a_ship_rolls_at_its_rate_and_hops_to_its_neighbour_but_not_off_the_edge() {
    let mut race = straight(1);
    hold(&mut race, Command { roll: FULL, ..IDLE }, 0.3);
    let roll = race.state.bodies[PLAYER].place.roll;
    assert!((roll - 0.3 * race.design(PLAYER).roll_rate).abs() < 0.01);
    assert!(race.position(PLAYER).x > 1.0);

    hold(&mut race, Command { hop: 1, ..IDLE }, 0.1);
    assert!(race.state.bodies[PLAYER].is_hopping());
    hold(&mut race, IDLE, 0.3);
    assert_eq!(race.state.bodies[PLAYER].place.lane, 3.0);
    hold(&mut race, Command { hop: 1, ..IDLE }, 2.0);
    assert_eq!(race.state.bodies[PLAYER].place.lane, 4.0);
}

#[test]
fn ships_on_one_beam_keep_their_momentum_and_energy_when_they_collide() {
    for (ships, speeds) in
        [([0, 0], [150.0, 90.0]), ([1, 2], [170.0, 60.0]), ([2, 1], [140.0, 130.0])]
    {
        let collide = |beam: usize| {
            let mut plan = track(2, Vec3::Z, 0.0);
            plan.entrants.iter_mut().zip(ships).for_each(|(entrant, ship)| entrant.ship = ship);
            // With no engines, gravity or drag, nothing but the collision changes a speed.
            (plan.rules.gravity, plan.rules.turn_drag) = (0.0, (0.0, 0.0));
            plan.rules.ships.iter_mut().for_each(|ship| ship.acceleration = 0.0);
            let mut race = started(plan);
            put(&mut race, 0, 2, 0.0, speeds[0]);
            put(&mut race, 1, beam, 8.0, speeds[1]);
            hold(&mut race, IDLE, 1.0);
            [0, 1].map(|body| (race.design(body).mass, race.state.bodies[body].speed))
        };
        let (passed, met) = (collide(3), collide(2));
        assert_eq!(passed.map(|it| it.1), speeds);
        assert!(met[0].1 < met[1].1);
        for power in [1, 2] {
            let sum =
                |ships: [(f32, f32); 2]| ships.map(|(m, v)| m * v.powi(power)).iter().sum::<f32>();
            assert!((sum(met) / sum(passed) - 1.0).abs() < 1e-5, "{ships:?}");
        }
    }
}

#[test]
fn the_world_stands_still_for_a_countdown_of_three() {
    let mut race = Race::new(Plan::new(Rules::standard(), 1, 0).into());
    let grid = race.state.bodies.clone();
    let events = hold(&mut race, Command { fire: true, hop: 1, roll: FULL, ..THRUST }, 3.0);
    assert_eq!(events, [3, 2, 1, 0].map(Event::Countdown));
    assert!(race.state.bodies == grid && race.seconds() == 0.0);
    hold(&mut race, THRUST, 0.1);
    assert!(speed(&race) > 0.0);
}

#[test]
fn traffic_comes_and_goes_out_of_sight_and_holds_its_speed() {
    let mut race = started(Plan::new(Rules::standard(), 5, 0));
    let (racers, mut changes) = (race.state.racers.len(), [0, 0]);
    let bot = Bot::from(Difficulty::Normal);
    for _ in 0..ticks_in(40.0) {
        let before: Vec<_> = (racers..race.state.bodies.len())
            .map(|body| (body, race.state.bodies[body].life, race.position(body)))
            .collect();
        let mut events = Vec::new();
        race.tick(&bot.commands(&race), &mut events);
        for (body, life, was_at) in before {
            let is_destroyed =
                |it: &Event| matches!(it, Event::Destroyed { body: it, .. } if *it == body);
            let (change, at) = match (life, race.state.bodies[body].life) {
                (Life::Gone, Life::Alive) => (0, race.position(body)),
                (Life::Alive, Life::Gone) if !events.iter().any(is_destroyed) => (1, was_at),
                _ => continue,
            };
            changes[change] += 1;
            assert!((0..racers).all(|racer| race.position(racer).distance(at) > FAR));
        }
    }
    assert!(changes[0] > 30 && changes[1] > 10, "{changes:?}");

    let mut race = started(track(1, Vec3::new(0.0, 0.6, 0.8), 0.0));
    let courier = make(&mut race, "courier", 0, 100.0);
    race.state.bodies[courier].speed = 20.0;
    hold(&mut race, IDLE, 4.0);
    assert_eq!(race.state.bodies[courier].speed, race.design(courier).top_speed);
    let made =
        (0..40).filter_map(|nth| race.make(0, 1, station(600.0 + 50.0 * nth as f32))).count();
    assert_eq!(1 + made, race.plan.rules.templates[0].cap);
}
