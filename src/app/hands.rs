//! What the player's hands ask of the level that they are in.

use super::ring::around;
use super::{Action, App};
use crate::arena::{Command, Movement};
use crate::view::{TouchButton, arsenal};

impl App {
    pub(super) fn command(&self) -> Command {
        let (mut command, stick) = (self.controls.command(&self.settings), self.fingers.stick());
        command.movement.x += stick.x;
        command.movement.z += stick.y;
        command.fire |= self.fingers.is_firing();
        let Some(world) = &self.game().arena.level.world else { return command };
        let holds = |action, button| {
            self.controls.is_working(action, &self.settings) || self.fingers.holds(button)
        };
        let (up, down) =
            (holds(Action::Rise, TouchButton::Up), holds(Action::Sink, TouchButton::Down));
        match world.movement {
            Movement::Walk => (command.movement.y, command.jump, command.crouch) = (0.0, up, down),
            Movement::Fly if command.movement.y == 0.0 => {
                command.movement.y = f32::from(up) - f32::from(down);
            }
            Movement::Fly => {}
        }
        let throw_bait = holds(Action::Bait, TouchButton::Bait);
        Command { throw_bait, weapon: self.controls.weapon, ..command }
    }

    /// Takes up the weapon in `place` on the HUD, from 0.
    pub(super) fn choose_weapon(&mut self, place: usize) {
        let world = self.run.game.arena.level.world.as_ref();
        self.want_weapon(world.and_then(|world| arsenal(world).nth(place)));
    }

    /// Takes up the next weapon that the player has, or the one before if `way` is -1.
    pub(super) fn cycle_weapon(&mut self, way: isize) {
        let arena = &self.run.game.arena;
        let (Some(plan), Some(state)) = (&arena.level.world, &arena.world) else { return };
        let owned: Vec<_> = arsenal(plan).filter(|&it| state.inventory.slots[it].owned).collect();
        let in_hand = self.controls.weapon.map(usize::from).or(state.inventory.weapon);
        let place = owned.iter().position(|&weapon| Some(weapon) == in_hand);
        self.want_weapon(place.map(|place| owned[around(place, way, owned.len())]));
    }

    fn want_weapon(&mut self, weapon: Option<usize>) {
        if let Some(weapon) = weapon.filter(|_| self.is_playing()) {
            self.controls.weapon = weapon.try_into().ok();
        }
    }
}
