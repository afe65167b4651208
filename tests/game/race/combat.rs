//! Locking on, shooting, harm and power-ups.

use carom::internals::race::Life;

use super::*;

fn hurt(events: &[Event]) -> Vec<usize> {
    let body =
        |event: &Event| if let Event::Hurt { body, .. } = *event { Some(body) } else { None };
    events.iter().filter_map(body).collect()
}

#[test]
fn the_sights_lock_on_to_what_is_in_their_cone_and_range() {
    for (beam, metres, is_locked) in
        [(2, 150.0, true), (4, 60.0, true), (4, 15.0, false), (2, 300.0, false), (2, -30.0, false)]
    {
        let mut race = straight(2);
        put(&mut race, PLAYER, 2, 0.0, 50.0);
        put(&mut race, 1, beam, metres, 50.0);
        hold(&mut race, IDLE, 0.05);
        assert_eq!(race.state.racers[PLAYER].lock, is_locked.then_some(1), "{beam} {metres}");
    }
}

#[test]
fn a_led_shot_hits_a_crossing_target_that_a_direct_one_misses() {
    for is_led in [true, false] {
        // In a tight turn, a ship that is well ahead flies across the line of sight.
        let mut race = started(track(2, Vec3::Z, 1.0 / 150.0));
        put(&mut race, PLAYER, 2, 0.0, 50.0);
        put(&mut race, 1, 1, 130.0, 110.0);
        let commands = |own| [own, Command { throttle: 100, ..IDLE }];
        (0..8).for_each(|_| race.tick(&commands(IDLE), &mut Vec::new()));
        let mut events = Vec::new();
        race.tick(&commands(FIRE), &mut events);
        let (to_target, round) =
            (race.position(1) - race.state.rounds[0].position, &mut race.state.rounds[0]);
        assert!(round.velocity.angle_between(to_target) > 0.08);
        if !is_led {
            round.velocity = to_target.normalize() * round.velocity.length();
        }
        (0..300).for_each(|_| race.tick(&commands(IDLE), &mut events));
        assert_eq!(hurt(&events) == [1], is_led);
    }
}

#[test]
fn rounds_hit_neither_their_owner_nor_each_other() {
    let mut race = straight(1);
    put(&mut race, PLAYER, 2, 0.0, 50.0);
    hold(&mut race, FIRE, 0.0);
    let mut round = race.state.rounds[0];
    let ahead = race.position(PLAYER) + Vec3::Z * 60.0;
    // One flies back through the other, and on through the ship that fired both.
    race.state.rounds[0].position = race.position(PLAYER);
    (round.position, round.velocity) = (ahead, -round.velocity);
    race.state.rounds.push(round);
    assert!(hurt(&hold(&mut race, IDLE, 0.3)).is_empty());
    let [out, back] = [0, 1].map(|it| race.state.rounds[it].position.z);
    assert!(out > ahead.z && back < race.position(PLAYER).z - 20.0);
}

#[test]
fn a_hit_costs_health_and_speed_and_jars_the_ship() {
    let [missed, hit] = [IDLE, FIRE].map(|command| {
        let mut race = straight(2);
        put(&mut race, PLAYER, 2, 0.0, 100.0);
        put(&mut race, 1, 2, 40.0, 120.0);
        hold(&mut race, command, 0.0);
        hold(&mut race, IDLE, 0.2);
        race.state.bodies[1]
    });
    assert_eq!(missed.health - hit.health, Rules::standard().weapons[0].damage);
    assert!(hit.speed < missed.speed - 1.0);
    assert!(missed.place.roll == 0.0 && hit.place.roll.abs() > 0.05);
}

#[test]
fn a_rocket_splashes_the_near_more_than_the_far_and_spares_the_distant() {
    let mut race = straight(4);
    for (body, (beam, metres)) in
        [(1, 0.0), (1, 80.0), (2, 80.0), (4, 80.0)].into_iter().enumerate()
    {
        put(&mut race, body, beam, metres, 50.0);
    }
    race.state.racers[PLAYER].ammunition[1] = 1;
    hold(&mut race, Command { weapon: Some(1), ..IDLE }, 0.03);
    hold(&mut race, FIRE, 0.0);
    let events = hold(&mut race, IDLE, 0.5);
    assert!(events.iter().any(|event| matches!(event, Event::Burst { .. })));
    let [own, struck, near, far] = [0, 1, 2, 3].map(|body| race.state.bodies[body].health);
    assert!(struck < near && near < 100.0 && (own, far) == (100.0, 100.0));
    assert_eq!(race.state.racers[PLAYER].weapon, 0, "an empty weapon is put away");
}

#[test]
fn a_destroyed_ship_explodes_and_returns_whole_and_shielded_after_its_delay() {
    let mut race = straight(3);
    for (body, (beam, metres)) in [(2, 0.0), (2, 60.0), (3, 62.0)].into_iter().enumerate() {
        put(&mut race, body, beam, metres, 50.0);
    }
    race.state.bodies[1].health = 1.0;
    hold(&mut race, FIRE, 0.0);
    let events = hold(&mut race, Command { hop: -1, ..IDLE }, 0.2);
    assert!(events.contains(&Event::Destroyed { body: 1, by: PLAYER }));
    assert_eq!(hurt(&events), [1, 2]);
    let (wreck, delay) = (race.position(1), race.plan.rules.return_seconds);
    hold(&mut race, IDLE, delay - 0.25);
    assert!(matches!(race.state.bodies[1].life, Life::Away(_)) && race.position(1) == wreck);
    assert!(hold(&mut race, IDLE, 0.3).contains(&Event::Returned { body: 1 }));
    assert!(race.state.bodies[1].health == 100.0 && race.state.racers[1].shield > 0);
}

#[test]
fn each_power_up_gives_its_gift() {
    let after = |name: &str| {
        let mut race = straight(1);
        put(&mut race, PLAYER, 2, 0.0, 100.0);
        race.state.bodies[PLAYER].health = 10.0;
        make(&mut race, name, 2, 50.0);
        hold(&mut race, THRUST, 1.0);
        let racer = race.state.racers[PLAYER].clone();
        (race.state.bodies[PLAYER].health, racer.charge, racer.weapon, racer.ammunition)
    };
    assert_eq!(after("health"), (55.0, 0.3, 0, vec![100, 0, 0, 0]));
    assert_eq!(after("boost"), (10.0, 0.8, 0, vec![100, 0, 0, 0]));
    assert_eq!(after("ammunition"), (10.0, 0.3, 0, vec![160, 0, 0, 0]));
    assert_eq!(after("rocket"), (10.0, 0.3, 1, vec![100, 4, 0, 0]));
    assert_eq!(after("lance"), (10.0, 0.3, 2, vec![100, 0, 10, 0]));
}

#[test]
fn a_turret_fires_only_at_racers_in_range_on_its_beam() {
    for (beam, metres, is_hit) in [(2, 300.0, true), (3, 300.0, false), (2, 650.0, false)] {
        let mut race = straight(1);
        put(&mut race, PLAYER, 2, 0.0, 100.0);
        make(&mut race, "turret", beam, metres);
        let events = hold(&mut race, THRUST, 1.5);
        assert_eq!(events.iter().any(|it| matches!(it, Event::Fired { .. })), is_hit);
        assert_eq!(hurt(&events).contains(&PLAYER), is_hit);
    }
}
