//! What the player's hands ask of the level that they are in.

use crate::app::input::Action;
use crate::app::menu::around;
use crate::app::shell::Shell;
use crate::arena::{Arena, Command, Movement};
use crate::view::{TouchButton, arsenal, weapon_key, weapon_on_key};

pub(super) fn command(arena: &Arena, shell: &Shell) -> Command {
    let (mut command, stick) =
        (shell.controls.command(&shell.settings.input), shell.fingers.stick());
    command.movement.x += stick.x;
    command.movement.z += stick.y;
    command.fire |= shell.fingers.is_firing();
    let Some(world) = &arena.level.world else { return command };
    let holds = |action, button| shell.is_held(action) || shell.fingers.holds(button);
    let (up, down) = (holds(Action::Rise, TouchButton::Up), holds(Action::Sink, TouchButton::Down));
    match world.movement {
        Movement::Walk if shell.settings.input.toggle_crouch => {
            let crouch = shell.controls.is_crouching || shell.fingers.holds(TouchButton::Down);
            (command.movement.y, command.jump, command.crouch) = (0.0, up, crouch);
        }
        Movement::Walk => (command.movement.y, command.jump, command.crouch) = (0.0, up, down),
        Movement::Fly if command.movement.y == 0.0 => {
            command.movement.y = f32::from(up) - f32::from(down);
        }
        Movement::Fly => {}
    }
    let throw_bait = holds(Action::Bait, TouchButton::Bait);
    Command { throw_bait, weapon: shell.controls.weapon, ..command }
}

/// The weapon that `action` takes up, if any. `asked` has been asked for since the latest tick.
pub(super) fn weapon_for(action: Action, arena: &Arena, asked: Option<u8>) -> Option<u8> {
    let (plan, inventory) = (arena.level.world.as_ref()?, &arena.world.as_ref()?.inventory);
    let way = match action {
        Action::NextWeapon => 1,
        Action::PreviousWeapon => -1,
        _ => return weapon_on_key(plan, action.weapon_number()?.into())?.try_into().ok(),
    };
    let mut owned: Vec<_> = arsenal(plan).filter(|&weapon| inventory.slots[weapon].owned).collect();
    owned.sort_by_key(|&weapon| weapon_key(plan, weapon));
    let in_hand = asked.map(usize::from).or(inventory.weapon);
    let place = owned.iter().position(|&weapon| Some(weapon) == in_hand)?;
    owned[around(place, way, owned.len())].try_into().ok()
}
