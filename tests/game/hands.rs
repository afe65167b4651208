//! Jumping, crouching, weapons and bait, with each device.

use crate::levels::load;
use crate::making::level_with;
use crate::peek::Peek;
use crate::saving::folder_with;
use crate::support::{at_title, in_a_window, tap, wait};
use carom::internals::app::{App, Button, Input, Key, Phase, Touch};
use carom::internals::levels::Selection;
use carom::internals::levels::{LevelSequence, Looks};
use carom::internals::view::{Block, TouchBoxes, TouchButton};
use glam::Vec2;

fn armed() -> App {
    let level = level_with(
        r#"inventory: [Weapon("launcher"), Weapon("mortar"), Weapon("needler"), Bait(2)],
        pickups: [(at: (7, 1, 7), item: Weapon("glancer"))]"#,
    );
    let mut app =
        in_a_window(App::new(Selection::Levels(LevelSequence::single(load(level).unwrap()), None)));
    tap(&mut app, Key::Enter);
    wait(&mut app, 10);
    app
}

fn in_hand(app: &App) -> &str {
    let (plan, state, _) = app.game().arena.world_parts().unwrap();
    &plan.weapons[state.inventory.weapon.unwrap()].name
}

#[test]
fn every_device_jumps_crouches_changes_weapon_and_throws_bait() {
    let desk = [Key::Space, Key::X, Key::E, Key::F].map(Input::Pressed);
    let pad = [Button::RightBumper, Button::LeftBumper, Button::North, Button::West];
    let touch = TouchButton::ALL.map(|button| {
        let at = TouchBoxes::new(Vec2::new(640.0, 480.0)).button(button).centre();
        Input::Touch(Touch { finger: 1, phase: Phase::Landed, at })
    });
    for inputs in [desk, pad.map(|button| Input::Pressed(Key::Pad(button))), touch] {
        let [jumped, crouched, changed, threw] = inputs.map(|input| {
            let mut app = armed();
            app.handle(input);
            wait(&mut app, 100);
            app
        });
        let eye = |app: &App| app.game().arena.player.position.y;
        assert!(eye(&jumped) > 2.2 && eye(&crouched) < 1.2, "{inputs:?}");
        assert_eq!(in_hand(&changed), "needler");
        assert_eq!(threw.game().arena.world.as_ref().unwrap().inventory.bait, 1);
    }
}

#[test]
fn as_a_toggle_a_crouch_lasts_through_a_pause_until_a_second_press_or_a_jump() {
    let mut app = armed();
    app.override_settings(|settings| settings.input.toggle_crouch = true);
    let (pause, crouch) = (&[Key::Escape; 2][..], &[Key::X][..]);
    for (keys, is_low) in
        [(crouch, true), (pause, true), (crouch, false), (crouch, true), (&[Key::Space], false)]
    {
        keys.iter().for_each(|&key| tap(&mut app, key));
        wait(&mut app, 400);
        assert_eq!(app.game().arena.player.position.y < 1.2, is_low, "{keys:?}");
    }
}

#[test]
fn weapons_go_by_number_and_round_those_that_the_player_has() {
    let mut app = armed();
    for (key, weapon) in [
        (Key::Digit3, "mortar"),
        (Key::Digit4, "mortar"),
        (Key::WheelDown, "launcher"),
        (Key::Q, "mortar"),
        (Key::Digit2, "needler"),
    ] {
        tap(&mut app, key);
        wait(&mut app, 1);
        assert_eq!(in_hand(&app), weapon, "{key:?}");
    }
}

#[test]
fn a_weapon_has_the_same_key_in_every_level_and_a_briefing_names_it() {
    let level = level_with(
        r#"weapons: [(name: "popgun")], briefing: "{weapon_1} {weapon_2} {weapon_3}",
        inventory: [Weapon("glancer"), Weapon("popgun"), Weapon("needler")]"#,
    );
    let mut app =
        in_a_window(App::new(Selection::Levels(LevelSequence::single(load(level).unwrap()), None)));
    assert!(app.page().unwrap().blocks.contains(&Block::Text("4 6 2".into())));
    tap(&mut app, Key::Enter);
    for (key, weapon) in [
        (Key::Digit2, "needler"),
        (Key::Digit1, "needler"),
        (Key::Digit6, "popgun"),
        (Key::Digit4, "glancer"),
    ] {
        tap(&mut app, key);
        wait(&mut app, 1);
        assert_eq!(in_hand(&app), weapon, "{key:?}");
    }
}

#[test]
fn a_briefing_spells_out_every_control() {
    let words = Looks::CONTROLS.map(|word| format!("{{{word}}}")).join(",");
    let stage = load(level_with(&format!("briefing: \"{words}\""))).unwrap();
    let page = App::new(Selection::Levels(LevelSequence::single(stage), None)).page().unwrap();
    let Block::Text(text) = &page.blocks[0] else { panic!("{page:?}") };
    assert_eq!(text, "W A S D,Mouse,Click,Shift,Space,X,Space,X,F,P,E,1,2,3,4,5,6,7,8,9");
}

#[test]
fn a_new_action_does_not_take_a_key_that_older_settings_use() {
    let folder = folder_with(&[("settings.ron", "(version: 1, forward: [Key(E)])")]);
    let bindings = at_title(folder.path()).settings().input.bindings.clone();
    let next = bindings.of(carom::internals::app::Action::NextWeapon);
    assert!(!next.is_empty() && !format!("{next:?}").contains("Key(E)"), "{next:?}");
}
