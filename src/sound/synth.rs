//! The sound effects, built from dying tones and puffs of noise.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{SAMPLE_RATE, Sound};

const RATE: f32 = SAMPLE_RATE as f32;

/// The partials of a struck body: frequency ratio, amplitude, and how long it lasts relative to
/// the lowest.
type Timbre = [(f32, f32, f32)];

const HOLLOW_BALL: &Timbre =
    &[(1.0, 1.0, 1.0), (1.59, 0.55, 0.7), (2.3, 0.4, 0.5), (3.6, 0.22, 0.3), (5.4, 0.1, 0.2)];
const BELL: &Timbre =
    &[(1.0, 1.0, 1.0), (1.004, 0.4, 1.2), (2.0, 0.35, 0.6), (2.76, 0.3, 0.4), (5.4, 0.12, 0.2)];
const MALLET: &Timbre = &[(1.0, 1.0, 1.0), (2.0, 0.4, 0.7), (3.0, 0.18, 0.5), (4.0, 0.15, 0.25)];

/// The mono samples of `sound`.
pub fn clip(sound: Sound) -> Vec<f32> {
    match sound {
        Sound::Bounce => bounce(),
        Sound::Hit => hit(),
        Sound::Shot => shot(),
        // In semitones from the A above middle C.
        Sound::LevelStart => tune(&[-2.0, 3.0, 10.0], 0.07, 0.09),
        Sound::LevelWon => tune(&[3.0, 7.0, 10.0, 15.0, 19.0], 0.09, 0.2),
        Sound::LevelLost => tune(&[-2.0, -6.0, -9.0, -14.0], 0.18, 0.22),
    }
}

/// A knock over a thud.
fn bounce() -> Vec<f32> {
    let mut track = Track::new(0.38);
    track.strike(0.0, 310.0, HOLLOW_BALL, 0.032);
    track.drop(190.0, 105.0, 0.055, 0.8);
    track.puff(3500.0, 0.004, 1.2);
    track.finish(0.6)
}

/// A crack, and two bells a fifth apart.
fn hit() -> Vec<f32> {
    let mut track = Track::new(0.81);
    track.puff(6000.0, 0.012, 1.6);
    track.drop(320.0, 150.0, 0.04, 0.9);
    track.strike(0.0, 784.0, BELL, 0.11);
    track.strike(0.055, 1174.7, BELL, 0.14);
    track.finish(0.9)
}

/// The pop of an air cannon. It is the quietest, since it comes five times a second.
fn shot() -> Vec<f32> {
    let mut track = Track::new(0.2);
    track.drop(560.0, 115.0, 0.03, 1.0);
    track.puff(1800.0, 0.025, 1.3);
    track.finish(0.36)
}

fn tune(notes: &[f32], beat: f32, decay: f32) -> Vec<f32> {
    let mut track = Track::new(notes.len() as f32 * beat + 4.0 * decay);
    for (index, note) in notes.iter().enumerate() {
        track.strike(index as f32 * beat, 440.0 * (note / 12.0).exp2(), MALLET, decay);
    }
    track.finish(0.6)
}

/// Samples being built. A `decay` is the seconds in which a part falls to 1/e.
struct Track(Vec<f32>);

impl Track {
    fn new(seconds: f32) -> Self {
        Self(vec![0.0; (seconds * RATE) as usize])
    }

    /// Adds `wave` from `start` on, dying away.
    fn add(&mut self, start: f32, amplitude: f32, decay: f32, mut wave: impl FnMut() -> f32) {
        const ATTACK_FRAMES: f32 = 0.001 * RATE;
        let kept = (-1.0 / (decay * RATE)).exp();
        let audible = (10.0 * decay * RATE) as usize;
        let mut level = amplitude;
        let samples = self.0.iter_mut().skip((start * RATE) as usize).take(audible);
        for (index, sample) in samples.enumerate() {
            *sample += wave() * level * (index as f32 / ATTACK_FRAMES).min(1.0);
            level *= kept;
        }
    }

    fn strike(&mut self, start: f32, frequency: f32, timbre: &Timbre, decay: f32) {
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
    fn drop(&mut self, high: f32, low: f32, decay: f32, amplitude: f32) {
        let (mut phase, mut frequency) = (0.0f32, high);
        self.add(0.0, amplitude, decay, || {
            frequency += (low - frequency) / (0.02 * RATE);
            phase += TAU * frequency / RATE;
            phase.sin()
        });
    }

    /// Noise, dulled above `cutoff`.
    fn puff(&mut self, cutoff: f32, decay: f32, amplitude: f32) {
        let follow = 1.0 - (-TAU * cutoff / RATE).exp();
        let (mut state, mut once, mut twice) = (1u32, 0.0, 0.0);
        self.add(0.0, amplitude, decay, || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            once += (state as i32 as f32 / i32::MAX as f32 - once) * follow;
            twice += (once - twice) * follow;
            twice
        });
    }

    /// Scales the loudest sample to `peak` and fades the last quarter out.
    fn finish(mut self, peak: f32) -> Vec<f32> {
        let gain = peak / self.0.iter().fold(0.0, |most, sample| sample.abs().max(most));
        let fade_frames = self.0.len() as f32 / 4.0;
        for (from_end, sample) in self.0.iter_mut().rev().enumerate() {
            *sample *= gain * (from_end as f32 / fade_frames).min(1.0);
        }
        self.0
    }
}
