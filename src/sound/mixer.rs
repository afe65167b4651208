//! Cues in, stereo samples out.

use std::f32::consts::FRAC_PI_4;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::limiter::Limiter;
use super::{Cue, SAMPLE_RATE, Sound, synth};

const MAX_VOICES: usize = 48;
/// Orders that may wait for the mixer. When it has stalled, later ones are dropped.
const QUEUE_LENGTH: usize = 512;
/// Orders are read this often: every 1.3 ms.
const BLOCK_FRAMES: usize = 64;
/// A voice that is cut off fades by this much a frame, over 5 ms, since a sudden stop clicks.
const FADE_STEP: f32 = 1.0 / (0.005 * SAMPLE_RATE as f32);
/// A sound wholly in one ear is unpleasant on headphones.
const STEREO_WIDTH: f32 = 0.8;

#[derive(Debug)]
enum Order {
    Play(Cue),
    Silence,
}

/// The game's end of a [`Mixer`]. It never blocks, and does nothing once the mixer is gone.
#[derive(Clone, Debug)]
pub struct Remote(SyncSender<Order>);

impl Remote {
    pub fn play(&self, cue: Cue) {
        self.0.try_send(Order::Play(cue)).ok();
    }

    /// Ends every sound that is playing, as on a pause.
    pub fn silence(&self) {
        self.0.try_send(Order::Silence).ok();
    }
}

/// An endless stream of left and right samples at [`SAMPLE_RATE`]. It never allocates or blocks.
#[derive(Debug)]
pub struct Mixer {
    orders: Receiver<Order>,
    clips: [Vec<f32>; Sound::ALL.len()],
    voices: Vec<Voice>,
    limiter: Limiter,
    block: [[f32; 2]; BLOCK_FRAMES],
    samples_read: usize,
}

impl Mixer {
    /// Synthesises the sounds, and returns a silent mixer with its remote control.
    pub fn new() -> (Self, Remote) {
        let (sender, orders) = sync_channel(QUEUE_LENGTH);
        let mixer = Self {
            orders,
            clips: Sound::ALL.map(synth::clip),
            voices: Vec::with_capacity(MAX_VOICES),
            limiter: Limiter::default(),
            block: [[0.0; 2]; BLOCK_FRAMES],
            samples_read: 2 * BLOCK_FRAMES,
        };
        (mixer, Remote(sender))
    }

    fn mix_block(&mut self) {
        while let Ok(order) = self.orders.try_recv() {
            match order {
                Order::Play(cue) => self.start(cue),
                Order::Silence => self.voices.iter_mut().for_each(Voice::cut_off),
            }
        }
        self.block.fill([0.0; 2]);
        self.voices.retain_mut(|voice| {
            voice.add_to(&mut self.block, &self.clips[voice.cue.sound as usize])
        });
        for frame in &mut self.block {
            *frame = self.limiter.limit(*frame);
        }
    }

    fn start(&mut self, cue: Cue) {
        if !(cue.volume + cue.pan + cue.pitch).is_finite() {
            return;
        }
        let is_same = |other: &Cue| (other.sound, other.source) == (cue.sound, cue.source);
        self.voices.iter_mut().filter(|voice| is_same(&voice.cue)).for_each(Voice::cut_off);
        if self.voices.len() == MAX_VOICES {
            // One that is fading anyway, or else the oldest.
            self.voices.remove(self.voices.iter().position(|v| v.fade_step > 0.0).unwrap_or(0));
        }
        self.voices.push(Voice::new(cue));
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples_read == 2 * BLOCK_FRAMES {
            self.mix_block();
            self.samples_read = 0;
        }
        self.samples_read += 1;
        Some(self.block.as_flattened()[self.samples_read - 1])
    }
}

/// A cue being played.
#[derive(Debug)]
struct Voice {
    cue: Cue,
    gains: [f32; 2],
    /// In frames of the clip.
    position: f64,
    fade: f32,
    fade_step: f32,
}

impl Voice {
    fn new(cue: Cue) -> Self {
        // The squares of the gains have one sum, so a sound is as loud at the side as ahead.
        let angle = (1.0 + STEREO_WIDTH * cue.pan.clamp(-1.0, 1.0)) * FRAC_PI_4;
        let gains = [angle.cos(), angle.sin()].map(|gain| gain * cue.volume.clamp(0.0, 1.0));
        Self { cue, gains, position: 0.0, fade: 1.0, fade_step: 0.0 }
    }

    fn cut_off(&mut self) {
        self.fade_step = FADE_STEP;
    }

    /// Returns whether there is more to play.
    fn add_to(&mut self, block: &mut [[f32; 2]], clip: &[f32]) -> bool {
        let step = f64::from(self.cue.pitch.clamp(0.25, 4.0));
        for [left, right] in block {
            let index = self.position as usize;
            let Some(&[before, after]) = clip.get(index..index + 2) else { return false };
            let between = (self.position - index as f64) as f32;
            let sample = (before + (after - before) * between) * self.fade;
            *left += sample * self.gains[0];
            *right += sample * self.gains[1];
            self.position += step;
            self.fade = (self.fade - self.fade_step).max(0.0);
        }
        self.fade > 0.0
    }
}
