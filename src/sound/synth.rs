//! What sounds are built from: dying tones and puffs of noise.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::Vec2;

use super::RATE;

/// A sound wholly in one ear is unpleasant on headphones.
const STEREO_WIDTH: f32 = 0.8;
/// A quicker start clicks.
const ATTACK_FRAMES: f32 = 0.001 * RATE;

/// The partials of a struck body: frequency ratio, amplitude, and how long it lasts relative to
/// the lowest.
pub(super) type Timbre = [(f32, f32, f32)];

/// The left and right gains. Their squares have one sum, so a sound is as loud at the side as ahead.
pub(super) fn stereo_gains(pan: f32) -> Vec2 {
    Vec2::from_angle((1.0 + STEREO_WIDTH * pan.clamp(-1.0, 1.0)) * FRAC_PI_4)
}

/// White noise that is the same every time.
#[derive(Debug, Default)]
pub(super) struct Noise(u32);

impl Noise {
    pub fn sample(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// Samples being built. A `decay` is the seconds in which a part falls to 1/e.
pub(super) struct Track(Vec<f32>);

impl Track {
    pub fn new(seconds: f32) -> Self {
        Self(vec![0.0; (seconds * RATE) as usize])
    }

    /// Adds `wave` from `start` on, dying away.
    fn add(&mut self, start: f32, amplitude: f32, decay: f32, mut wave: impl FnMut() -> f32) {
        let kept = (-1.0 / (decay * RATE)).exp();
        let audible = (10.0 * decay * RATE) as usize;
        let mut level = amplitude;
        let samples = self.0.iter_mut().skip((start * RATE) as usize).take(audible);
        for (index, sample) in samples.enumerate() {
            *sample += wave() * level * (index as f32 / ATTACK_FRAMES).min(1.0);
            level *= kept;
        }
    }

    pub fn strike(&mut self, start: f32, frequency: f32, timbre: &Timbre, decay: f32) {
        for &(ratio, amplitude, life) in timbre {
            // Turning a vector is several times cheaper than a sine a sample.
            let turn = Vec2::from_angle(TAU * frequency * ratio / RATE);
            let mut phase = Vec2::X;
            self.add(start, amplitude, decay * life, || {
                phase = turn.rotate(phase);
                phase.y
            });
        }
    }

    /// A tone that slides quickly from the frequency `high` to `low`.
    pub fn drop(&mut self, high: f32, low: f32, decay: f32, amplitude: f32) {
        self.add(0.0, amplitude, decay, sliding([high, low], 0.02));
    }

    /// Adds a tone that goes most of the way between two frequencies in `seconds`.
    pub fn slide(mut self, frequencies: [f32; 2], seconds: f32, decay: f32) -> Self {
        self.add(0.0, 1.0, decay, sliding(frequencies, seconds));
        self
    }

    /// Overdrives it, for overtones.
    pub fn rasp(mut self, drive: f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = (drive * *sample).tanh() * (index as f32 / ATTACK_FRAMES).min(1.0);
        }
        self
    }

    /// Makes it swell and sink `frequency` times a second.
    pub fn flutter(mut self, frequency: f32) -> Self {
        let mut wave = sliding([frequency; 2], 1.0);
        self.0.iter_mut().for_each(|sample| *sample *= 0.65 + 0.35 * wave());
        self
    }

    /// Noise, dulled above `cutoff`.
    pub fn puff(&mut self, cutoff: f32, decay: f32, amplitude: f32) {
        let follow = 1.0 - (-TAU * cutoff / RATE).exp();
        let (mut noise, mut once, mut twice) = (Noise(1), 0.0, 0.0);
        self.add(0.0, amplitude, decay, || {
            once += (noise.sample() - once) * follow;
            twice += (once - twice) * follow;
            twice
        });
    }

    /// Scales the loudest sample to `peak` and fades the last quarter out.
    pub fn finish(mut self, peak: f32) -> Vec<f32> {
        let gain = peak / self.0.iter().fold(0.0, |most, sample| sample.abs().max(most));
        let fade_frames = self.0.len() as f32 / 4.0;
        for (from_end, sample) in self.0.iter_mut().rev().enumerate() {
            *sample *= gain * (from_end as f32 / fade_frames).min(1.0).powi(2);
        }
        self.0
    }
}

fn sliding([mut frequency, last]: [f32; 2], seconds: f32) -> impl FnMut() -> f32 {
    let mut phase = 0.0f32;
    move || {
        frequency += (last - frequency) / (seconds * RATE);
        phase += TAU * frequency / RATE;
        phase.sin()
    }
}
