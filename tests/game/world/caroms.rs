//! Bank shots: the cue, cushions of every kind, open targets and the kick.

use std::f32::consts::FRAC_PI_4;

use carom::internals::arena::aiming::{Deed, Encounter, Tracer, prove_shots, search, spray_wins};
use carom::internals::arena::*;
use carom::internals::physics::*;
use carom::internals::weapons::{Round, Weapon};
use glam::{Vec3, vec3};

use super::yard::*;

/// A yard in which the player holds the cue.
pub fn table(solids: impl Into<Vec<Body>>, world: &str) -> Level {
    let mut level = yard_level(solids, &format!("inventory: [Weapon(\"cue\")], {world}"));
    level.world.as_mut().unwrap().weapons.push(Weapon::cue());
    level
}

/// Four metres square, and facing the player from 6 m ahead.
fn board() -> Body {
    block([-2.0, 0.0, 5.9], [2.0, 4.0, 6.1])
}

fn with(cushion: Cushion, body: Body) -> Body {
    Body { cushion, ..body }
}

fn spinning(spin: &str, body: Body) -> Body {
    let drive = if spin.starts_with("Stops") { Drive::OneLap } else { Drive::Running };
    Body { spin: Some(read(spin)), drive, name: "mirror".into(), ..body }
}

fn open_target(centre: Vec3) -> Body {
    Body { through: true, bounces: 1, ..target(centre) }
}

const AHEAD: Vec3 = vec3(0.0, 1.6, 6.0);

fn ball(yard: &Yard) -> Round {
    yard.state().rounds[0]
}

/// The ball that is shot at `point`, half a second later.
fn ball_off(cushion: Body, point: Vec3) -> Round {
    ball(Yard::new(table([cushion], "")).shoot(point).wait(0.5))
}

#[test]
fn the_cue_banks_as_in_a_mirror_off_a_box_a_rectangle_and_the_floor() {
    let sheet = solid(
        Shape::Rectangle { width: Vec3::X * 4.0, height: Vec3::Y * 4.0 },
        vec3(-2.0, 0.0, 6.0),
    );
    let (aside, down) = (vec3(1.5, 2.0, 6.0), vec3(1.0, 0.0, 3.0));
    for (cushion, point, flip) in [
        (board(), aside, vec3(1.0, 1.0, -1.0)),
        (sheet, aside, vec3(1.0, 1.0, -1.0)),
        (block([9.0; 3], [9.5; 3]), down, vec3(1.0, -1.0, 1.0)),
    ] {
        let (ball, out) =
            (ball_off(cushion, point), (point - vec3(0.0, 1.6, 0.0)).normalize() * 16.0);
        assert_eq!(ball.bounces, 1);
        assert_near(ball.velocity.distance(out * flip), 0.0, 0.02);
    }
}

#[test]
fn the_seam_between_two_blocks_does_not_bend_a_bank() {
    let halves = [block([0.0, 0.0, 5.9], [4.0, 4.0, 6.1]), block([4.0, 0.0, 5.9], [8.0, 4.0, 6.1])];
    let start = Yard::new(table(halves, ""));
    for step in -40..=40 {
        let point = vec3(4.0 + 0.001 * step as f32, 1.6, 5.8);
        let back = point.with_y(0.0).normalize() * vec3(16.0, 0.0, -16.0);
        let velocity = ball(start.clone().shoot(point).wait(0.5)).velocity;
        assert!(velocity.distance(back) < 0.02, "{step} mm from the seam it leaves at {velocity}");
    }
}

#[test]
fn a_lively_cushion_speeds_a_ball_up_once_and_a_dead_one_swallows_it() {
    let walls =
        [board(), block([-9.0, 0.0, -3.2], [9.0, 4.0, -3.0])].map(|it| with(Cushion::Lively, it));
    let mut yard = Yard::new(table(walls, ""));
    yard.shoot(vec3(1.5, 1.6, 6.0)).wait(0.9);
    assert_eq!(yard.count(|it| matches!(it, Event::Charged { .. })), 2);
    assert_near(ball(&yard).velocity.length(), 24.0, 0.01);

    for (level, point) in [
        (table([with(Cushion::Dead, board())], ""), AHEAD),
        (table([], "dead_sides: [Floor]"), vec3(0.0, 0.0, 4.0)),
    ] {
        let mut yard = Yard::new(level);
        assert!(yard.shoot(point).wait(0.5).state().rounds.is_empty());
        assert_eq!(yard.count(|it| matches!(it, Event::Swallowed { .. })), 1);
        assert_eq!(yard.count(|it| matches!(it, Event::Bounce { .. })), 0);
    }
}

#[test]
fn a_cushion_that_comes_on_adds_twice_its_speed_and_one_that_slides_past_adds_none() {
    let coming = ball_off(sliding(board(), Vec3::NEG_Z * 2.0, 1.0), AHEAD);
    assert_near(coming.velocity.distance(Vec3::NEG_Z * 20.0), 0.0, 0.02);
    let passing = ball_off(sliding(board(), Vec3::X * 2.0, 1.0), AHEAD);
    assert_near(passing.velocity.distance(Vec3::NEG_Z * 16.0), 0.0, 0.02);
}

#[test]
fn a_spinning_cushion_bats_the_ball_with_one_arm_and_gives_way_with_the_other() {
    let speed =
        |x| ball_off(spinning("Steady(duration: 6)", board()), vec3(x, 1.6, 6.0)).velocity.length();
    assert!(speed(1.5) > 18.0 && speed(-1.5) < 14.0, "{} and {}", speed(1.5), speed(-1.5));
}

#[test]
fn a_spinning_cushion_pushes_the_player_aside() {
    let mut yard = Yard::new(table(
        [spinning("Steady(duration: 6)", block([-4.0, 0.0, 1.9], [4.0, 3.0, 2.1]))],
        "",
    ));
    for _ in 0..30 {
        let (_, state, space) = yard.wait(0.1).arena.world_parts().unwrap();
        assert!(state.player.walker.fits(space, BARRIERS));
    }
    assert!(yard.feet().length() > 1.0);
}

#[test]
fn a_cushion_turns_to_its_next_stop_after_each_ball_or_trigger_and_is_drawn_between_ticks() {
    let mirror = spinning("Stops(angles: [0, 0.7854], when_hit: true)", board());
    let crystal = "triggers: [(on: Shot(Sphere(at: (-5, 1.5, 0), radius: 0.5)), actions: [Turn(\"mirror\")])]";
    let mut yard = Yard::new(table([mirror], &format!("dead_sides: [Walls], {crystal}")));
    let yaw = |yard: &Yard, blend| yard.arena.solid_rotation(0, blend).unwrap().z_axis.x.asin();
    assert_near(ball(yard.shoot(AHEAD).wait(0.55)).velocity.x, 0.0, 0.01);
    assert!(yaw(&yard, 0.0) < yaw(&yard, 0.5) && yaw(&yard, 0.5) < yaw(&yard, 1.0));
    assert_near(yaw(yard.wait(2.0), 1.0), FRAC_PI_4, 0.001);
    assert_near(ball(yard.shoot(AHEAD).wait(0.55)).velocity.x, -16.0, 0.01);
    assert_near(yaw(yard.wait(2.0), 1.0), 0.0, 0.001);
    assert_near(yaw(yard.shoot(vec3(-5.0, 1.6, 0.0)).wait(2.0), 1.0), FRAC_PI_4, 0.001);
}

#[test]
fn a_timed_gate_opens_stays_and_shuts_once_for_each_start() {
    let motion = read("Shuttle(from: (0, 2, 6), to: (5, 2, 6), travel: 0.3, stay: 1)");
    let gate = Body { motion, drive: Drive::OneLap, name: "gate".into(), ..board() };
    let crystal =
        "triggers: [(on: Shot(Sphere(at: (-2, 1.5, 0), radius: 0.5)), actions: [Start(\"gate\")])]";
    let mut yard = Yard::new(table([gate], &format!("dead_sides: [Walls], {crystal}")));
    for _ in 0..2 {
        assert_near(yard.wait(1.0).arena.solid_origin(0, 1.0).x, 0.0, 0.01);
        assert_eq!(yard.shoot(vec3(-2.0, 1.6, 0.0)).wait(0.5).arena.solid_origin(0, 1.0).x, 5.0);
        assert_eq!(yard.wait(0.8).arena.solid_origin(0, 1.0).x, 5.0);
    }
}

#[test]
fn a_timed_gate_that_is_late_to_start_still_ends_shut() {
    let motion = read("Shuttle(from: (0, 2, 6), to: (5, 2, 6), travel: 1, start: 1)");
    let gate = Body { motion, drive: Drive::OneLap, name: "gate".into(), ..board() };
    let plate =
        "triggers: [(on: Enter(Sphere(at: (0, 1, 0), radius: 1)), actions: [Start(\"gate\")])]";
    let mut yard = Yard::new(table([gate], plate));
    assert_near(yard.wait(2.0).arena.solid_origin(0, 1.0).x, 5.0, 0.01);
    assert_near(yard.wait(2.0).arena.solid_origin(0, 1.0).x, 0.0, 0.01);
}

#[test]
fn a_charged_ball_shows_in_the_state_hash() {
    let mut yard = Yard::new(table([board()], ""));
    let hash = |yard: &Yard| {
        let mut game = Game::new(yard.arena.level.clone(), 1);
        game.arena = yard.arena.clone();
        game.state_hash()
    };
    let plain = hash(yard.shoot(AHEAD));
    yard.arena.world.as_mut().unwrap().rounds[0].charged = true;
    assert_ne!(hash(&yard), plain);
}

#[test]
fn one_ball_clears_a_row_of_open_targets_on_its_way_back() {
    let mut level = table([board()], "");
    level.rule = Rule::Ordered;
    level.targets = [4.0, 3.0, 2.0].map(|z| open_target(vec3(0.0, 1.5, z))).into();
    let mut yard = Yard::new(level);
    assert_eq!(yard.shoot(AHEAD).wait(0.3).arena.hits, 0);
    assert_eq!(yard.count(|it| matches!(it, Event::TooDirect { .. })), 1);
    assert_eq!((yard.wait(0.5).arena.outcome, yard.arena.shots), (Some(Outcome::Won), 1));
}

#[test]
fn a_fence_stops_the_player_and_not_the_ball() {
    let mut yard = Yard::new(table([Body { through: true, ..board() }], ""));
    assert!(ball(yard.shoot(AHEAD).wait(0.5)).position.z > 8.0);
    assert_near(yard.hold(going(0.0, 1.0), 2.0).feet().z, 5.5, 0.02);
}

#[test]
fn catching_a_ball_off_a_lively_cushion_throws_the_player_its_way() {
    let pad = |cushion| with(cushion, block([-2.0, -0.5, -2.0], [2.0, 0.05, 2.0]));
    let height = |cushion| {
        let mut yard = Yard::new(table([pad(cushion)], ""));
        let feet = yard.wait(0.2).shoot(Vec3::ZERO).track(Command::default(), 1.5);
        feet.iter().map(|it| it.y).fold(0.0, f32::max)
    };
    assert_near(height(Cushion::Lively), 4.85, 0.1);
    assert_near(height(Cushion::Plain), 0.05, 0.01);

    let mut yard = Yard::new(table([with(Cushion::Lively, board())], ""));
    assert_near(yard.shoot(AHEAD).wait(2.5).feet().z, -10.3, 0.3);
    assert_eq!(yard.count(|it| matches!(it, Event::Kicked { .. })), 1);
    assert!(yard.state().rounds.is_empty());
}

#[test]
fn a_score_wins_time_for_each_bounce_up_to_three() {
    for (bounces, seconds) in [(0, 0.0), (1, 2.0), (2, 4.0), (4, 6.0)] {
        let mut level =
            table([board(), block([-2.0, 0.0, -1.2], [2.0, 4.0, -1.0])], "bounce_time: 2");
        level.targets.push(Body { bounces, ..open_target(vec3(0.0, 1.5, 3.0)) });
        let mut yard = Yard::new(level);
        assert_eq!(yard.shoot(AHEAD).wait(3.0).arena.hits, 1);
        assert_near(yard.arena.time_left() + yard.arena.time(), 600.0 + seconds, 0.01);
        assert_eq!(yard.count(|it| matches!(it, Event::TimeWon { .. })), usize::from(bounces > 0));
    }
}

/// Something of everything, all round the player.
fn fairground() -> Level {
    let ferry = read("Shuttle(from: (-5, 2, -3), to: (-3, 2, 3), travel: 0.7, stay: 0.2)");
    let solids = [
        spinning("Steady(duration: 3)", board()),
        Body { motion: ferry, ..block([0.0; 3], [0.3, 4.0, 4.0]) },
        spinning(
            "Swing(angle: 0.5, duration: 2, axis: (1, 0, 0))",
            block([4.0, 0.0, -2.0], [4.3, 4.0, 2.0]),
        ),
        spinning(
            "Stops(angles: [0, 1], when_hit: true)",
            block([-2.0, 0.0, -6.2], [2.0, 4.0, -6.0]),
        ),
        with(Cushion::Lively, block([5.0, 0.0, 4.0], [8.0, 4.0, 7.0])),
        with(Cushion::Dead, block([5.0, 0.0, -7.0], [8.0, 4.0, -4.0])),
    ];
    table(solids, "")
}

#[test]
fn a_traced_round_meets_what_the_real_one_meets_within_a_few_millimetres() {
    let (mut dice, mut tracer, mut on_movers) = (Dice::new(16, 0), Tracer::default(), 0);
    for shot in 0..240 {
        let mut level = fairground();
        let weapon = ["cue", "launcher", "glancer"][shot % 3];
        level.world.as_mut().unwrap().inventory = vec![Item::Weapon(weapon.into())];
        let mut yard = Yard::new(level);
        yard.wait(dice.between(0.1, 1.0));
        let view = yard.arena.player.facing(dice.between(-3.2, 3.2), dice.between(-0.3, 0.4));

        let (mut trace, mut traced) = (tracer.fire(&yard.arena, view).unwrap(), Vec::new());
        let mut note = |encounter| {
            if let Encounter::Struck(it) = encounter {
                traced.push(it)
            }
        };
        while trace.round.bounces < 2 && trace.advance(&mut note) {}
        let (radius, seconds) = (trace.weapon.radius, trace.round.age);
        on_movers += traced.iter().filter(|it| matches!(it.thing, Thing::Body(0..3))).count();

        yard.hold(Command { fire: true, ..Command::looking(view) }, TICK).wait(seconds + TICK);
        let real = yard.events.iter().filter_map(|event| match *event {
            Event::Bounce { position, .. } => Some(position),
            Event::Swallowed { position, normal, .. } => Some(position + normal * radius),
            _ => None,
        });
        let real = Vec::from_iter(real);
        assert!(real.len() >= traced.len() && !traced.is_empty(), "shot {shot}");
        for (real, traced) in real.iter().zip(&traced) {
            let gap = real.distance(traced.point + traced.normal * radius);
            assert!(gap < 0.005, "shot {shot} of the {weapon} is {gap} m off");
        }
    }
    assert!(on_movers > 80, "only {on_movers} bounces were off moving cushions");
}

#[test]
fn a_game_that_is_saved_among_turning_cushions_goes_on_the_same() {
    let mut yard = Yard::new(fairground());
    yard.shoot(vec3(0.5, 1.6, -6.0)).wait(0.42).shoot(vec3(5.5, 1.6, 4.0)).wait(0.45);
    assert!(yard.state().rounds.iter().any(|it| it.charged));
    let mut loaded =
        Yard { arena: read(&ron::to_string(&yard.arena).unwrap()), events: Vec::new() };
    assert_eq!(loaded.wait(2.0).state().rounds, yard.wait(2.0).state().rounds);
    assert_eq!(loaded.state().movers, yard.state().movers);
}

/// All is dead but one board, off which a target `size` metres across can be hit, behind the player.
fn one_bank(size: f32, cushion: Body) -> Level {
    let mut level = table([cushion], "dead_sides: [Floor, Ceiling, Walls]");
    let shape = Shape::Rectangle { width: Vec3::X * size, height: Vec3::Y * size };
    level.targets = vec![Body {
        bounces: 1,
        ..solid(shape, vec3(3.0, 1.5, -6.0) - vec3(size, size, 0.0) / 2.0)
    }];
    level
}

/// The bot's commands, as it wins by firing with `view` at `time`.
fn bot_run(level: &mut Level, Pose { yaw, pitch, .. }: Pose, time: f32) -> Vec<Command> {
    level.world.as_mut().unwrap().route = vec![Step::Fire { yaw, pitch, time, run: None }];
    let (mut arena, mut bot, mut commands) =
        (Arena::new(level.clone()), Bot::default(), Vec::new());
    while arena.outcome.is_none() && arena.time() < 5.0 {
        commands.push(bot.command(&arena));
        arena.tick(commands[commands.len() - 1], &mut Vec::new());
    }
    assert_eq!((arena.outcome, arena.shots), (Some(Outcome::Won), 1));
    commands
}

#[test]
fn the_search_finds_the_only_line_and_the_proof_tells_a_fair_shot_from_a_needle() {
    for (size, is_fair) in [(1.0, true), (0.08, false)] {
        let mut level = one_bank(size, board());
        let findings = search(&Arena::new(level.clone()));
        assert_eq!((findings.len(), findings[0].count), (1, 1));
        let line = &findings[0].lines[0];
        // The target's image in the board is 17.7 m off, and a ball that grazes it scores.
        assert_near(line.view.yaw, (3.0f32 / 17.6).atan(), 0.004);
        assert_near(line.margin.to_degrees(), ((size / 2.0 + 0.1) / 17.85).to_degrees(), 0.2);
        let commands = bot_run(&mut level, line.view, 0.5);
        let proofs = prove_shots(&level, &commands);
        assert_eq!(proofs[0].deeds, [Deed::Target(0)]);
        assert_eq!(proofs[0].failure.is_none(), is_fair);
    }
}

#[test]
fn the_proof_fails_a_shot_that_needs_better_timing_than_a_person_has() {
    for (angle, is_fair) in [(0.005, true), (0.12, false)] {
        let mut level =
            one_bank(1.0, spinning(&format!("Swing(angle: {angle}, duration: 1)"), board()));
        let mut yard = Yard::new(level.clone());
        let findings = search(&yard.wait(0.15).arena);
        let Some(line) = findings.first().map(|it| &it.lines[0]) else {
            panic!("no line at {angle}")
        };
        assert!(line.margin.to_degrees() > 0.5);
        let commands = bot_run(&mut level, line.view, 0.15);
        assert_eq!(prove_shots(&level, &commands)[0].failure.is_none(), is_fair);
    }
}

#[test]
fn sprayers_win_a_barn_door_but_not_a_bank_shot_in_three() {
    let is_gold = |ticks, shots| ticks < ticks_in(5.0) && shots <= 3;
    assert_eq!(spray_wins(&one_bank(1.0, board()), 100, is_gold), 0);
    let mut barn = table([], "");
    barn.targets = vec![solid(
        Shape::Rectangle { width: Vec3::X * 8.0, height: Vec3::Y * 8.0 },
        vec3(-4.0, 0.0, 3.0),
    )];
    assert!(spray_wins(&barn, 100, is_gold) > 20);
    // The only ball that par allows is still in flight when the next could be fired.
    barn.targets = vec![solid(
        Shape::Rectangle { width: Vec3::X * 18.0, height: Vec3::Y * 8.0 },
        vec3(-9.0, 0.0, 9.0),
    )];
    assert!(spray_wins(&barn, 100, |ticks, shots| is_gold(ticks, shots + 2)) > 5);
}
