//! The sound effects.

use super::Sound;
use super::synth::{Timbre, Track};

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
        Sound::PickUp => tune(&[10.0, 15.0, 22.0], 0.045, 0.06),
        Sound::Hint => tune(&[15.0, 12.0], 0.09, 0.07),
        Sound::ExitOpen => tune(&[-2.0, 5.0, 10.0, 14.0, 17.0, 22.0], 0.06, 0.16),
        Sound::Alert => tune(&[14.0, 14.0, 20.0], 0.08, 0.025),
        Sound::TooDirect => tune(&[-9.0, -15.0], 0.09, 0.05),
        Sound::Zap => Track::new(0.14).slide([2400.0, 500.0], 0.025, 0.03).rasp(2.0).finish(0.3),
        Sound::Thump => blast(0.45, [260.0, 55.0], 900.0, 0.6),
        Sound::Explosion => blast(1.6, [130.0, 38.0], 700.0, 0.95),
        Sound::Land => blast(0.22, [140.0, 60.0], 500.0, 0.55),
        Sound::Footstep => blast(0.11, [170.0, 90.0], 1100.0, 0.3),
        Sound::Strike => blast(0.07, [1500.0, 700.0], 5000.0, 0.4),
        Sound::Empty => clicks(1900.0, &[0.0], 0.004),
        Sound::Draw => clicks(950.0, &[0.0, 0.07], 0.009),
        Sound::Switch => clicks(620.0, &[0.0, 0.035], 0.014),
        Sound::Locked => clicks(210.0, &[0.0, 0.09, 0.16], 0.022),
        Sound::Crate => clicks(135.0, &[0.0], 0.04),
        Sound::Clang => clicks(540.0, &[0.0], 0.09),
        Sound::Jump => whoosh(0.16, [150.0, 300.0], 0.3),
        Sound::Throw => whoosh(0.2, [520.0, 260.0], 0.32),
        Sound::Launch => whoosh(0.6, [110.0, 900.0], 0.55),
        Sound::Teleport => {
            Track::new(0.7).slide([300.0, 2200.0], 0.3, 0.2).flutter(24.0).finish(0.45)
        }
        Sound::Door => cry(0.9, [48.0, 78.0], 15.0, 0.4),
        Sound::Growl => cry(0.7, [120.0, 65.0], 27.0, 0.55),
        Sound::Yelp => cry(0.3, [950.0, 420.0], 38.0, 0.45),
        Sound::Hurt => cry(0.3, [250.0, 105.0], 55.0, 0.65),
        Sound::Splash => splash(),
        Sound::MenuMove => taps(&[17.0], 0.3),
        Sound::MenuChoose => taps(&[10.0, 17.0], 0.4),
        Sound::MenuBack => taps(&[10.0, 5.0], 0.35),
        Sound::MenuChange => taps(&[13.0], 0.32),
        Sound::Lively => {
            Track::new(0.4).slide([330.0, 990.0], 0.05, 0.09).flutter(31.0).finish(0.55)
        }
        Sound::Dead => blast(0.16, [110.0, 55.0], 260.0, 0.5),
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

/// Billiard balls that kiss, tuned to `notes`. They are short and soft, as they come so often.
fn taps(notes: &[f32], peak: f32) -> Vec<f32> {
    const BEAT: f32 = 0.055;
    let mut track = Track::new(notes.len() as f32 * BEAT + 0.07);
    for (index, note) in notes.iter().enumerate() {
        track.strike(index as f32 * BEAT, 440.0 * (note / 12.0).exp2(), MALLET, 0.018);
    }
    track.puff(5000.0, 0.002, 0.6);
    track.finish(peak)
}

/// A falling tone in noise.
fn blast(seconds: f32, [high, low]: [f32; 2], cutoff: f32, peak: f32) -> Vec<f32> {
    let mut track = Track::new(seconds);
    track.drop(high, low, seconds / 7.0, 1.0);
    track.puff(cutoff, seconds / 5.0, 3.5);
    track.puff(4.0 * cutoff, seconds / 25.0, 1.0);
    track.finish(peak)
}

/// Hard things knocking at the given times.
fn clicks(frequency: f32, starts: &[f32], decay: f32) -> Vec<f32> {
    let mut track = Track::new(starts[starts.len() - 1] + 8.0 * decay + 0.02);
    starts.iter().for_each(|&start| track.strike(start, frequency, HOLLOW_BALL, decay));
    track.puff(5000.0, 0.003, 0.8);
    track.finish(0.45)
}

fn whoosh(seconds: f32, frequencies: [f32; 2], peak: f32) -> Vec<f32> {
    let mut track = Track::new(seconds).slide(frequencies, seconds / 2.0, seconds / 3.0);
    track.puff(1500.0, seconds / 3.0, 2.0);
    track.finish(peak)
}

/// A rough voice, or a motor, that shakes `flutter` times a second.
fn cry(seconds: f32, frequencies: [f32; 2], flutter: f32, peak: f32) -> Vec<f32> {
    let mut track = Track::new(seconds).slide(frequencies, seconds / 3.0, seconds / 3.0);
    track.puff(4.0 * frequencies[0], seconds / 3.0, 1.2);
    track.rasp(5.0).flutter(flutter).finish(peak)
}

/// A slap, and bubbles.
fn splash() -> Vec<f32> {
    let mut track = Track::new(0.55).slide([280.0, 900.0], 0.06, 0.035);
    track.puff(3200.0, 0.1, 2.2);
    for (start, frequency) in [(0.07, 1150.0), (0.13, 820.0), (0.2, 1400.0), (0.29, 1020.0)] {
        track.strike(start, frequency, &[(1.0, 0.3, 1.0)], 0.015);
    }
    track.finish(0.45)
}
