//! Cues in, stereo samples out.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use glam::Vec2;

use super::engine::{Engine, EngineVoice};
use super::limiter::Limiter;
use super::synth::stereo_gains;
use super::{Clip, Cue, Music, RATE, Sound, Soundtrack, Stream, effects};

const MAX_VOICES: usize = 48;
/// Messages that may wait for the mixer. When it has stalled, later ones are dropped.
const QUEUE_LENGTH: usize = 512;
/// Messages are read this often: every 1.3 ms.
const BLOCK_FRAMES: usize = 64;
/// A voice that is cut off fades by this much a frame, over 5 ms, since a sudden stop clicks.
const FADE_STEP: f32 = 1.0 / (0.005 * RATE);
/// The music's gain changes by at most this much a frame.
const MUSIC_FADE_STEP: f32 = 1.0 / (0.25 * RATE);

enum Message {
    Play(Cue),
    Silence,
    Clips(Vec<(Sound, Clip)>),
    Music(Option<Stream>),
    MusicGain(f32),
    Engine(Engine),
}

/// The game's end of a [`Mixer`]. It never blocks, and does nothing once the mixer is gone.
#[derive(Clone, Debug)]
pub struct Remote(SyncSender<Message>);

impl Remote {
    pub fn play(&self, cue: Cue) {
        self.0.try_send(Message::Play(cue)).ok();
    }

    /// Ends every effect that is playing, as on a pause.
    pub fn silence(&self) {
        self.0.try_send(Message::Silence).ok();
    }

    /// Music that both soundtracks have plays on.
    pub fn change_soundtrack(&self, old: &Soundtrack, new: &Soundtrack) {
        self.0.try_send(Message::Clips(new.clips.clone())).ok();
        if new.music != old.music {
            self.0.try_send(Message::Music(new.music.as_ref().map(Music::stream))).ok();
        }
    }

    /// The engine slides to this, and holds it.
    pub fn set_engine(&self, engine: Engine) {
        self.0.try_send(Message::Engine(engine)).ok();
    }

    /// It starts at 0, where the music waits and costs nothing.
    pub fn set_music_gain(&self, gain: f32) {
        self.0.try_send(Message::MusicGain(gain)).ok();
    }
}

/// An endless stream of left and right samples at [`super::SAMPLE_RATE`]. It never blocks, and
/// allocates only to decode recorded music.
pub struct Mixer {
    messages: Receiver<Message>,
    clips: [Clip; Sound::ALL.len()],
    replacements: Vec<(Sound, Clip)>,
    music: MusicPlayer,
    engine: EngineVoice,
    voices: Vec<Voice>,
    limiter: Limiter,
    block: [[f32; 2]; BLOCK_FRAMES],
    samples_read: usize,
}

impl Mixer {
    /// Synthesises the sounds, and returns a silent mixer with its remote control.
    pub fn new() -> (Self, Remote) {
        let (sender, messages) = sync_channel(QUEUE_LENGTH);
        let mixer = Self {
            messages,
            clips: Sound::ALL.map(|sound| effects::clip(sound).into()),
            replacements: Vec::new(),
            music: MusicPlayer::default(),
            engine: EngineVoice::default(),
            voices: Vec::with_capacity(MAX_VOICES),
            limiter: Limiter::default(),
            block: [[0.0; 2]; BLOCK_FRAMES],
            samples_read: 2 * BLOCK_FRAMES,
        };
        (mixer, Remote(sender))
    }

    fn mix_block(&mut self) {
        while let Ok(message) = self.messages.try_recv() {
            match message {
                Message::Play(cue) => self.start(cue),
                Message::Silence => self.voices.iter_mut().for_each(Voice::cut_off),
                Message::Clips(clips) => self.replacements = clips,
                Message::Music(stream) => self.music.next = Some(stream),
                Message::MusicGain(gain) => self.music.wanted_gain = gain,
                Message::Engine(engine) => self.engine.wanted = engine,
            }
        }
        self.block.fill_with(|| (self.music.frame() + self.engine.frame()).into());
        self.voices.retain_mut(|voice| voice.add_to(&mut self.block));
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
        let replaced = self.replacements.iter().find(|it| it.0 == cue.sound);
        let clip = replaced.map_or(&self.clips[cue.sound as usize], |it| &it.1);
        self.voices.push(Voice::new(cue, clip.clone()));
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

/// The music. One piece fades out before the next fades in.
#[derive(Default)]
struct MusicPlayer {
    playing: Option<Stream>,
    next: Option<Option<Stream>>,
    gain: f32,
    wanted_gain: f32,
}

impl MusicPlayer {
    fn frame(&mut self) -> Vec2 {
        if self.next.is_some() && (self.gain == 0.0 || self.playing.is_none()) {
            (self.playing, self.gain) = (self.next.take().flatten(), 0.0);
        }
        let wanted = if self.next.is_some() { 0.0 } else { self.wanted_gain };
        self.gain += (wanted - self.gain).clamp(-MUSIC_FADE_STEP, MUSIC_FADE_STEP);
        let heard = self.playing.as_mut().filter(|_| self.gain > 0.0);
        heard.and_then(Iterator::next).unwrap_or_default() * self.gain
    }
}

/// A cue being played.
#[derive(Debug)]
struct Voice {
    cue: Cue,
    clip: Clip,
    gains: Vec2,
    /// In frames of the clip.
    position: f64,
    fade: f32,
    fade_step: f32,
}

impl Voice {
    fn new(cue: Cue, clip: Clip) -> Self {
        let gains = stereo_gains(cue.pan) * cue.volume.clamp(0.0, 1.0);
        Self { cue, clip, gains, position: 0.0, fade: 1.0, fade_step: 0.0 }
    }

    fn cut_off(&mut self) {
        self.fade_step = FADE_STEP;
    }

    /// Returns whether there is more to play.
    fn add_to(&mut self, block: &mut [[f32; 2]]) -> bool {
        let step = f64::from(self.cue.pitch.clamp(0.25, 4.0));
        for [left, right] in block {
            let index = self.position as usize;
            let Some(&[before, after]) = self.clip.get(index..index + 2) else { return false };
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
