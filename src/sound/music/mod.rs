//! Tunes, and the sequencer that plays them. Nothing is recorded: notes ring on across the repeat as
//! they do across any bar line, so a loop has no seam.

mod instrument;
mod tunes;

use glam::{Vec2, Vec2Swizzles};

use super::SAMPLE_RATE;
use super::synth::Noise;
use instrument::{BASS, HARP, HAT, Instrument, KICK, Note, PAD, SNARE};

const BARS: usize = 16;
const STEPS_PER_BAR: usize = 16;
const BLOCK_FRAMES: usize = 32;
const MAX_NOTES: usize = 64;
/// A dotted quaver, which falls between the beats.
const ECHO_STEPS: usize = 3;
const ECHO: f32 = 0.33;

/// A pattern has a character for each semiquaver of a bar. A hexadecimal digit is a note, counted
/// up the scale from 0; `-` holds it, and `.` is a rest. For a drum, `x` is hard and `o` soft.
#[derive(Debug, PartialEq)]
pub struct Tune {
    pub name: &'static str,
    /// Beats a minute.
    tempo: usize,
    /// In semitones from the A below middle C.
    key: i32,
    scale: [u8; 7],
    lead: Instrument,
    /// The root of each bar's chord.
    chords: &'static str,
    melody: [&'static str; BARS],
    /// This and the arpeggio count from the chord's root.
    bass: &'static str,
    arpeggio: &'static str,
    kick: &'static str,
    snare: &'static str,
    hat: &'static str,
}

impl Tune {
    pub const ALL: &[Self] = &tunes::TUNES;

    /// How many frames pass before it repeats.
    pub fn frames(&self) -> usize {
        BARS * STEPS_PER_BAR * self.step_frames()
    }

    pub(super) fn play(&'static self) -> impl Iterator<Item = Vec2> {
        let mut sequencer = Sequencer {
            tune: self,
            frame: 0,
            notes: Vec::with_capacity(MAX_NOTES),
            noise: Noise::default(),
            echo: vec![Vec2::ZERO; ECHO_STEPS * self.step_frames()],
            echo_at: 0,
        };
        std::iter::repeat_with(move || sequencer.next_block()).flatten()
    }

    /// A whole number of blocks.
    fn step_frames(&self) -> usize {
        (15 * SAMPLE_RATE as usize / self.tempo).next_multiple_of(BLOCK_FRAMES)
    }

    /// In semitones from the A above middle C.
    fn pitch(&self, degree: usize) -> f32 {
        (self.key - 12 + 12 * (degree / 7) as i32 + i32::from(self.scale[degree % 7])) as f32
    }

    /// The degree of the note of `pattern` that starts on `step`, and its length in frames.
    fn note_at(&self, pattern: &str, step: usize) -> Option<(usize, u32)> {
        let mut marks = pattern.chars().skip(step);
        let degree = marks.next()?.to_digit(16)? as usize;
        let steps = 1 + marks.take_while(|&mark| mark == '-').count();
        Some((degree, (steps * self.step_frames()) as u32))
    }

    /// Has `start` called with each note that starts on `step` of `bar`, and whether it echoes.
    fn notes_at(&self, bar: usize, step: usize, mut start: impl FnMut(Note, bool)) {
        let mut roots = self.chords.chars().filter_map(|mark| mark.to_digit(7));
        let root = roots.nth(bar).unwrap_or(0) as usize;
        let is_answer = bar >= BARS / 2;
        if let Some((degree, frames)) = self.note_at(self.melody[bar], step) {
            // Two notes a little out of tune sound wide.
            for side in [-1.0, 1.0] {
                let pitch = self.pitch(degree) + 0.04 * side;
                start(self.lead.note(pitch, frames, 0.9 * side, 0.7), true);
            }
        }
        if let Some((degree, frames)) = self.note_at(self.bass, step) {
            let octaves = if self.pitch(root) > -8.0 { 2.0 } else { 1.0 };
            start(BASS.note(self.pitch(root + degree) - 12.0 * octaves, frames, 0.0, 1.0), false);
        }
        if let Some((degree, frames)) = self.note_at(self.arpeggio, step).filter(|_| bar >= 4) {
            let pitch = self.pitch(root + degree) + if is_answer { 12.0 } else { 0.0 };
            start(HARP.note(pitch, frames, [-0.6, 0.6][step / 2 % 2], 1.0), true);
        }
        for (third, pan) in [(0, -0.7), (2, 0.7), (4, 0.0)].into_iter().filter(|_| step == 0) {
            let frames = (STEPS_PER_BAR * self.step_frames()) as u32;
            start(PAD.note(self.pitch((root + third) % 7), frames, pan, 1.0), false);
        }
        let snare = if bar % 8 == 7 { "....x...o.o.xoxx" } else { self.snare };
        let kit =
            [(KICK, self.kick, -37.0, 0.0), (SNARE, snare, -15.0, -0.2), (HAT, self.hat, 0.0, 0.4)];
        for (drum, pattern, pitch, pan) in kit {
            match pattern.as_bytes()[step] {
                b'x' => start(drum.note(pitch, u32::MAX, pan, 1.0), false),
                b'o' => start(drum.note(pitch, u32::MAX, pan, 0.5), false),
                _ => {}
            }
        }
    }
}

struct Sequencer {
    tune: &'static Tune,
    frame: usize,
    /// Each with whether it echoes.
    notes: Vec<(Note, bool)>,
    noise: Noise,
    echo: Vec<Vec2>,
    echo_at: usize,
}

impl Sequencer {
    fn next_block(&mut self) -> [Vec2; BLOCK_FRAMES] {
        let step_frames = self.tune.step_frames();
        if self.frame.is_multiple_of(step_frames) {
            let step = self.frame / step_frames;
            self.tune.notes_at(step / STEPS_PER_BAR, step % STEPS_PER_BAR, |note, echoes| {
                if self.notes.len() < MAX_NOTES {
                    self.notes.push((note, echoes));
                }
            });
        }
        self.frame = (self.frame + BLOCK_FRAMES) % self.tune.frames();

        let [mut dry, mut wet] = [[Vec2::ZERO; BLOCK_FRAMES]; 2];
        self.notes.retain_mut(|(note, echoes)| {
            note.add_to(if *echoes { &mut wet } else { &mut dry }, &mut self.noise);
            !note.is_over()
        });
        for (dry, (wet, past)) in dry.iter_mut().zip(wet.iter().zip(&mut self.echo[self.echo_at..]))
        {
            // Each echo crosses to the other ear.
            *past = wet + ECHO * past.yx();
            *dry += *past;
        }
        self.echo_at = (self.echo_at + BLOCK_FRAMES) % self.echo.len();
        dry
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bar_is_written_out_in_full() {
        for tune in Tune::ALL {
            let parts = [tune.bass, tune.arpeggio, tune.kick, tune.snare, tune.hat];
            for pattern in tune.melody.iter().chain(&parts) {
                assert_eq!(pattern.len(), STEPS_PER_BAR, "{}: {pattern}", tune.name);
            }
            assert_eq!(tune.chords.chars().filter(|mark| mark.is_digit(7)).count(), BARS);
        }
    }

    #[test]
    fn every_bar_of_a_melody_starts_on_a_note_of_its_chord() {
        for tune in Tune::ALL {
            let roots = tune.chords.chars().filter_map(|mark| mark.to_digit(7));
            for (bar, root) in tune.melody.iter().zip(roots) {
                let above = (tune.note_at(bar, 0).unwrap().0 + 7 - root as usize) % 7;
                assert!([0, 2, 4].contains(&above), "{}: {bar} over {root}", tune.name);
            }
        }
    }
}
