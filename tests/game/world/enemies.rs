//! Turrets and creatures.

use carom::internals::arena::*;
use glam::vec3;

use super::yard::*;

const TURRET: &str = "turrets: [(at: (0, 0, 8), yaw: 3.14, range: 30)]";

fn activity(yard: &Yard) -> Activity {
    yard.state().creatures[0].activity
}

#[test]
fn a_turret_warns_before_it_fires_and_kills_a_player_who_stands_still() {
    let mut yard = yard([], TURRET);
    assert_eq!(yard.wait(0.85).count(|it| matches!(it, Event::TurretAlerted { .. })), 1);
    assert!(yard.state().rounds.is_empty());
    assert_eq!(yard.wait(1.0).state().health, 90.0);
    assert_eq!(yard.wait(15.0).arena.outcome, Some(Outcome::Lost));
    assert_eq!(yard.count(|it| matches!(it, Event::Killed { victim: Victim::Player, .. })), 1);
}

#[test]
fn a_turret_hits_a_steady_runner_and_misses_one_who_turns_back() {
    let mut yard = yard([], TURRET);
    while yard.state().rounds.is_empty() {
        yard.hold(going(0.6, 0.0), TICK);
    }
    assert_eq!(yard.clone().hold(going(0.6, 0.0), 1.2).state().health, 90.0);
    assert_eq!(yard.hold(going(0.6, 0.0), 0.3).hold(going(-0.6, 0.0), 0.9).state().health, 100.0);
}

#[test]
fn a_turret_does_not_see_a_player_who_crouches_behind_cover() {
    let mut yard = yard([block([-2.0, 0.0, 1.0], [2.0, 1.2, 1.4])], TURRET);
    assert!(yard.hold(Command { crouch: true, ..Command::default() }, 3.0).state().launched == 0);
    assert!(yard.wait(2.5).state().health < 100.0);
}

#[test]
fn a_turret_that_is_wrecked_or_stopped_fires_no_more() {
    let mut shot = yard([], TURRET);
    let fire = Command { fire: true, ..shot.looking_at(vec3(0.0, 1.5, 8.0)) };
    assert_eq!(shot.hold(fire, 2.2).state().turrets[0].health, 0.0);
    let health = shot.wait(1.0).state().health;
    assert_eq!(shot.wait(5.0).state().health, health);

    let world = r#"turrets: [(at: (0, 0, 8), name: "gun")],
        triggers: [(on: Enter(Sphere(at: (0, 0, 0), radius: 1)), actions: [Stop("gun")])]"#;
    assert_eq!(yard([], world).wait(5.0).state().launched, 0);
}

#[test]
fn a_creature_patrols_until_it_sees_the_player() {
    let mut yard = yard([], "creatures: [(at: (15, 0, 15), patrol: [(10, 0, 15)])]");
    assert_near(yard.wait(5.5).state().creatures[0].walker.feet.x, 10.3, 0.3);
    assert_near(yard.wait(5.0).state().creatures[0].walker.feet.x, 14.7, 0.3);
    assert_eq!(yard.count(|it| matches!(it, Event::Creature { activity: Activity::Alert, .. })), 0);
}

#[test]
fn a_creature_roars_goes_round_a_low_wall_and_bites() {
    let mut yard =
        yard([block([-1.5, 0.0, 4.0], [1.5, 0.8, 4.5])], "creatures: [(at: (0, 0, 8), yaw: 3)]");
    assert_eq!(activity(yard.wait(0.3)), Activity::Alert);
    assert_eq!(activity(yard.wait(0.7)), Activity::Chase);
    assert!(yard.wait(3.0).state().health < 100.0);
    assert_eq!(yard.wait(5.0).arena.outcome, Some(Outcome::Lost));
}

#[test]
fn a_creature_can_be_crept_past_and_outrun_and_then_goes_home() {
    assert_eq!(activity(yard([], "creatures: [(at: (0, 0, 5))]").wait(2.0)), Activity::Idle);
    let mut yard = yard([], "creatures: [(at: (0, 0, 5), yaw: 3, sight: 6, speed: 3)]");
    assert_eq!(yard.wait(0.5).hold(going(1.0, -1.0), 6.0).wait(25.0).state().health, 100.0);
    let creature = &yard.state().creatures[0];
    assert!(creature.walked > 8.0 && creature.walker.feet.distance(vec3(0.0, 0.0, 5.0)) < 0.6);
}

#[test]
fn bait_draws_a_creature_off_until_it_is_eaten() {
    let mut yard = yard([], "creatures: [(at: (0, 0, 8), yaw: 3)], inventory: [Bait(1)]");
    let throw = Command { throw_bait: true, ..yard.looking_at(vec3(6.0, 1.6, 6.0)) };
    assert_eq!(activity(yard.wait(1.0).hold(throw, 0.6).wait(4.0)), Activity::Eat);
    assert_eq!((yard.state().baits.len(), yard.count(|it| *it == Event::Empty)), (1, 1));
    assert_eq!(yard.wait(4.0).state().health, 100.0);
    assert!(yard.wait(4.0).state().baits.is_empty());
}

#[test]
fn shots_stun_a_creature_but_not_for_ever_and_kill_one_that_has_health() {
    for (health, lives) in [("None", true), ("30", false)] {
        let mut yard = yard([], &format!("creatures: [(at: (0, 0, 6), yaw: 3, health: {health})]"));
        assert_eq!(activity(yard.shoot(vec3(0.0, 1.0, 6.0)).wait(0.5)), Activity::Stunned);
        for _ in 0..ticks_in(4.0) {
            yard.shoot(yard.state().creatures[0].walker.centre() + glam::Vec3::Y * 0.3);
        }
        assert_eq!(
            (activity(&yard) != Activity::Dead, yard.state().health < 100.0),
            (lives, lives)
        );
    }
}

#[test]
fn each_round_that_hurts_an_enemy_counts_once_toward_accuracy_and_not_toward_the_score() {
    let world =
        r#"turrets: [(at: (0, 0, 6), range: 1, health: 900)], inventory: [Weapon("mortar")]"#;
    let mut yard = yard([], world);
    yard.shoot(vec3(0.0, 2.0, 6.0)).wait(2.0).shoot(vec3(0.0, 3.0, -9.0)).wait(2.0);
    let hurts = yard.count(|it| matches!(it, Event::Hurt { victim: Victim::Turret(0), .. }));
    assert_eq!((hurts, yard.arena.shots), (2, 2), "one shell struck and burst, and one missed");
    let mut game = Game::new(yard.arena.level.clone(), 3);
    game.advance(yard.arena.level.clone());
    game.arena = yard.arena.clone();
    game.advance(yard.arena.level.clone());
    assert_eq!([0, 1, 2].map(|level| game.enemy_hits_in(level)), [0, 1, 0]);
    assert_eq!((game.enemy_hits(), game.score().hits), (1, 0));
    game.check().unwrap();
}
