//! Notes, by frequency modulation: one sine bends the phase of another, less as the note goes on.

use glam::Vec2;

use crate::sound::RATE;
use crate::sound::synth::{Noise, stereo_gains};

/// A note this quiet is over.
const INAUDIBLE: f32 = 1e-4;

/// Times are in seconds, and are those in which a thing falls to 1/e or rises to 1 - 1/e.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Instrument {
    volume: f32,
    attack: f32,
    decay: f32,
    release: f32,
    /// The modulator's frequency over the note's.
    ratio: f32,
    /// How far it bends the phase at first, in turns.
    bite: f32,
    bite_decay: f32,
    /// A drum starts at this many times its frequency.
    drop: f32,
    /// The share that is hiss instead of tone.
    noise: f32,
}

const PLAIN: Instrument = Instrument {
    volume: 0.1,
    attack: 0.002,
    decay: 2.0,
    release: 0.05,
    ratio: 1.0,
    bite: 0.0,
    bite_decay: 2.0,
    drop: 1.0,
    noise: 0.0,
};

pub(super) const PLUCK: Instrument =
    Instrument { volume: 0.13, decay: 0.5, ratio: 3.0, bite: 0.25, bite_decay: 0.15, ..PLAIN };
pub(super) const BELL: Instrument =
    Instrument { decay: 1.0, release: 0.3, ratio: 4.0, bite: 0.12, bite_decay: 0.4, ..PLUCK };
pub(super) const FLUTE: Instrument = Instrument { attack: 0.025, ratio: 2.0, bite: 0.1, ..PLAIN };
pub(super) const REED: Instrument = Instrument { volume: 0.08, ratio: 2.0, bite: 0.26, ..PLAIN };
pub(super) const HORN: Instrument = Instrument { attack: 0.02, bite: 0.38, ..PLAIN };
pub(super) const BASS: Instrument =
    Instrument { volume: 0.14, decay: 1.2, release: 0.02, bite: 0.36, bite_decay: 0.3, ..PLAIN };
pub(super) const PAD: Instrument =
    Instrument { volume: 0.03, attack: 0.12, decay: 6.0, release: 0.15, bite: 0.17, ..PLAIN };
pub(super) const HARP: Instrument =
    Instrument { volume: 0.05, decay: 0.16, release: 0.12, ratio: 2.0, ..PLUCK };
pub(super) const KICK: Instrument =
    Instrument { volume: 0.24, attack: 0.0007, decay: 0.09, drop: 3.5, ..PLAIN };
pub(super) const SNARE: Instrument =
    Instrument { volume: 0.17, decay: 0.05, drop: 1.4, noise: 0.6, ..KICK };
pub(super) const HAT: Instrument = Instrument { volume: 0.04, decay: 0.02, noise: 1.0, ..KICK };

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    instrument: Instrument,
    gains: Vec2,
    /// Turns a frame.
    step: f32,
    frames_held: u32,
    /// Of the carrier and the modulator, in turns.
    phases: Vec2,
    level: f32,
    /// What is left of the attack, from 1 to 0.
    onset: f32,
    last_hiss: f32,
}

impl Instrument {
    /// `semitones` count from the A above middle C, and `pan` is from -1 to 1.
    pub fn note(self, semitones: f32, frames_held: u32, pan: f32, force: f32) -> Note {
        Note {
            instrument: self,
            gains: stereo_gains(pan) * self.volume * force,
            step: 440.0 * (semitones / 12.0).exp2() / RATE,
            frames_held,
            phases: Vec2::ZERO,
            level: 1.0,
            onset: 1.0,
            last_hiss: 0.0,
        }
    }
}

impl Note {
    pub fn is_over(&self) -> bool {
        self.level < INAUDIBLE
    }

    pub fn add_to(&mut self, block: &mut [Vec2], noise: &mut Noise) {
        let kept = |seconds: f32| (-1.0 / (seconds * RATE)).exp();
        let it = &mut self.instrument;
        let fading = kept(if self.frames_held > 0 { it.decay } else { it.release });
        let (rising, mellowing, dropping) = (kept(it.attack), kept(it.bite_decay), kept(0.02));
        self.frames_held = self.frames_held.saturating_sub(block.len() as u32);
        for frame in block {
            let mut wave = sine(self.phases.x + it.bite * sine(self.phases.y));
            if it.noise > 0.0 {
                // The difference of white noise has no rumble.
                let before = std::mem::replace(&mut self.last_hiss, noise.sample());
                wave += (0.5 * (self.last_hiss - before) - wave) * it.noise;
            }
            *frame += self.gains * (wave * self.level * (1.0 - self.onset));
            self.phases = wrapped(self.phases + Vec2::new(1.0, it.ratio) * self.step * it.drop);
            self.level *= fading;
            self.onset *= rising;
            it.bite *= mellowing;
            it.drop = 1.0 + (it.drop - 1.0) * dropping;
        }
        // Numbers that dwindle for long become subnormal, and slow.
        for dwindling in [&mut self.onset, &mut it.bite] {
            *dwindling *= f32::from(*dwindling > INAUDIBLE);
        }
    }
}

fn wrapped(turns: Vec2) -> Vec2 {
    turns - turns.as_ivec2().as_vec2()
}

/// Two parabolas and a correction come within 0.001 of it, for `turns` above -2.
fn sine(turns: f32) -> f32 {
    let near = turns - ((turns + 2.5) as i32 - 2) as f32;
    let parabola = 8.0 * near * (1.0 - 2.0 * near.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}
