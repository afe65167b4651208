//! A tick's commands as a replay holds them.

use glam::Vec3;

use crate::arena::Command;
use crate::race::{self, MAX_RACERS};

pub(super) const WORDS: usize = 6;
/// The last word of a shooting game has a bit for each button, and from this bit on the weapon's
/// number, or 0.
const WEAPON_SHIFT: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Words(pub(super) [u32; WORDS]);

impl From<Command> for Words {
    fn from(command: Command) -> Self {
        let Command { yaw, pitch, movement, fire, jump, crouch, throw_bait, weapon } = command;
        let [right, up, forward] = movement.to_array().map(f32::to_bits);
        let buttons = [fire, jump, crouch, throw_bait].into_iter().enumerate();
        let buttons: u32 = buttons.map(|(bit, held)| u32::from(held) << bit).sum();
        let weapon = weapon.map_or(0, |index| u32::from(index) + 1);
        Self([yaw.to_bits(), pitch.to_bits(), right, up, forward, buttons | weapon << WEAPON_SHIFT])
    }
}

impl From<Words> for Command {
    fn from(Words(words): Words) -> Self {
        let [yaw, pitch, right, up, forward, _] = words.map(f32::from_bits);
        let movement = Vec3::new(right, up, forward);
        let [fire, jump, crouch, throw_bait] = [0, 1, 2, 3].map(|bit| words[5] >> bit & 1 == 1);
        let weapon = (words[5] >> WEAPON_SHIFT).checked_sub(1).map(|index| index as u8);
        Self { yaw, pitch, movement, fire, jump, crouch, throw_bait, weapon }
    }
}

/// Every racer's command is kept, so that retuning the bots breaks no replay.
impl From<[race::Command; MAX_RACERS]> for Words {
    fn from(commands: [race::Command; MAX_RACERS]) -> Self {
        Self(commands.map(race::Command::to_word))
    }
}
