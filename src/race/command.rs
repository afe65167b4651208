//! What goes into a tick.

/// A throttle or a roll that is pushed all the way.
pub const FULL: i8 = 100;

/// All that a racer, be it a person or a bot, can do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// From -[`FULL`], which brakes, to [`FULL`].
    pub throttle: i8,
    /// To the right, up to [`FULL`] either way.
    pub roll: i8,
    /// To the beam on the right if it is positive, and on the left if it is negative.
    pub hop: i8,
    pub fire: bool,
    pub boost: bool,
    /// Takes up this one of the rules' weapons, if it has rounds.
    pub weapon: Option<u8>,
    /// Locks on to this body, if it is in the sights. Otherwise the sights choose.
    pub target: Option<u8>,
}

impl Command {
    /// `share`, from -1 to 1, as a throttle or a roll.
    pub fn level(share: f32) -> i8 {
        libm::roundf(share.clamp(-1.0, 1.0) * f32::from(FULL)) as i8
    }

    /// A throttle or a roll, from -1 to 1.
    pub fn share(level: i8) -> f32 {
        f32::from(level.clamp(-FULL, FULL)) / f32::from(FULL)
    }

    /// As replays store it. There is room for 15 weapons and 255 bodies.
    pub fn to_word(self) -> u32 {
        let number = |it: Option<u8>, most: u8| it.filter(|&it| it < most).map_or(0, |it| it + 1);
        let buttons = [self.hop < 0, self.hop > 0, self.fire, self.boost].into_iter().enumerate();
        let buttons: u8 = buttons.map(|(bit, held)| u8::from(held) << bit).sum();
        let third = buttons | number(self.weapon, 15) << 4;
        u32::from_le_bytes([self.roll as u8, self.throttle as u8, third, number(self.target, 255)])
    }

    pub fn from_word(word: u32) -> Self {
        let [roll, throttle, third, target] = word.to_le_bytes();
        let [left, right, fire, boost] = [0, 1, 2, 3].map(|bit| third >> bit & 1 == 1);
        let (weapon, target) = ((third >> 4).checked_sub(1), target.checked_sub(1));
        let hop = i8::from(right) - i8::from(left);
        Self { throttle: throttle as i8, roll: roll as i8, hop, fire, boost, weapon, target }
    }
}
