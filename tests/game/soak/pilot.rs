//! The bots at the controls of the app: each command becomes the input that a person would give.

use std::f32::consts::{PI, TAU};

use carom::internals::app::{App, Axis, Input, Key};
use carom::internals::arena;
use carom::internals::race::{self, Difficulty, PLAYER};
use carom::internals::view::weapon_key;
use glam::Vec2;

use crate::peek::Peek;
use crate::support::tap;

const RADIANS_A_COUNT: f32 = 0.0015;
const WEAPON_KEYS: [Key; 5] = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5];

/// For one spell of play, since the app lets go of every key when its screen changes.
#[derive(Default)]
pub struct Pilot {
    bot: arena::Bot,
    held: Vec<Key>,
}

impl Pilot {
    /// Gives the input for the next tick.
    pub fn steer(&mut self, app: &mut App) {
        match app.race() {
            Some(race) => self.fly(race::Bot::from(Difficulty::Hard).command(race, PLAYER), app),
            None => self.walk(app),
        }
    }

    pub fn let_go(self, app: &mut App) {
        [Axis::LeftStickX, Axis::LeftStickY].into_iter().for_each(|axis| tilt(app, axis, 0.0));
    }

    fn walk(&mut self, app: &mut App) {
        let arena = &app.game().arena;
        let command = self.bot.command(arena);
        let right = (command.yaw - arena.player.yaw + PI).rem_euclid(TAU) - PI;
        let turn = Vec2::new(right, arena.player.pitch - command.pitch);
        let weapon = arena.level.world.as_ref().zip(command.weapon);
        let weapon = weapon.map(|(world, it)| weapon_key(world, it.into()));

        app.handle(Input::Motion(turn / RADIANS_A_COUNT));
        tilt(app, Axis::LeftStickX, command.movement.x);
        tilt(app, Axis::LeftStickY, command.movement.z);
        self.hold(app, Key::FIRE, command.fire);
        self.hold(app, Key::Space, command.jump || command.movement.y > 0.3);
        self.hold(app, Key::X, command.crouch || command.movement.y < -0.3);
        self.hold(app, Key::F, command.throw_bait);
        take_up(app, weapon);
    }

    fn fly(&mut self, command: race::Command, app: &mut App) {
        tilt(app, Axis::LeftStickX, race::Command::share(command.roll));
        self.hold(app, Key::W, command.throttle > 0);
        self.hold(app, Key::S, command.throttle < 0);
        self.hold(app, Key::A, command.hop < 0);
        self.hold(app, Key::D, command.hop > 0);
        self.hold(app, Key::FIRE, command.fire);
        self.hold(app, Key::Space, command.boost);
        take_up(app, command.weapon.map(usize::from));
    }

    fn hold(&mut self, app: &mut App, key: Key, is_down: bool) {
        if is_down != self.held.contains(&key) {
            self.held.retain(|&held| held != key);
            self.held.extend(is_down.then_some(key));
            app.handle(if is_down { Input::Pressed(key) } else { Input::Released(key) });
        }
    }
}

fn tilt(app: &mut App, axis: Axis, share: f32) {
    let dead_zone = app.settings().input.dead_zone;
    let beyond = (dead_zone + (1.0 - dead_zone) * share.abs().min(1.0)).copysign(share);
    app.handle(Input::Axis(axis, if share == 0.0 { 0.0 } else { beyond }));
}

/// `place` is among the number keys, from 0.
fn take_up(app: &mut App, place: Option<usize>) {
    place.and_then(|place| WEAPON_KEYS.get(place)).into_iter().for_each(|&key| tap(app, key));
}
