//! WAV and Ogg Vorbis files, decoded as they are played.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec2;
use lewton::inside_ogg::OggStreamReader;

use super::wav::Wav;
use super::{Clip, RATE, SAMPLE_RATE, Stream, downmix, vorbis};

const MAX_CLIP_SECONDS: usize = 10;
/// Music that is shorter would spend its time starting again.
const LEAST_MUSIC_FRAMES: usize = SAMPLE_RATE as usize / 10;

/// The bytes of a file.
#[derive(Clone, PartialEq)]
pub struct Recording(Arc<[u8]>);

/// Samples from -1 to 1, a channel at a time.
struct Decoded {
    rate: u32,
    channels: usize,
    /// A WAV file's. Vorbis has one order for each number of channels.
    channel_mask: Option<u32>,
    samples: Box<dyn Iterator<Item = f32> + Send>,
}

impl Recording {
    pub const MAX_MEGABYTES: u64 = 64;

    fn new(bytes: Vec<u8>) -> Result<Self> {
        if bytes.starts_with(b"OggS") {
            vorbis::check_claims(&bytes)?;
        }
        Ok(Self(bytes.into()))
    }

    /// Checks the start of a long recording. Damage further on makes it repeat from there.
    pub fn music(bytes: Vec<u8>) -> Result<Self> {
        let recording = Self::new(bytes)?;
        let lasts = recording.frames()?.nth(LEAST_MUSIC_FRAMES).is_some();
        ensure!(lasts, "it is damaged, or lasts less than 0.1 s");
        Ok(recording)
    }

    /// Refuses what is fit neither for music nor for an effect.
    pub fn check(bytes: Vec<u8>) -> Result<()> {
        Self::new(bytes)?.frames()?.next().map(drop).context("it is damaged, or holds no sound")
    }

    /// Decodes all of a short one.
    pub fn clip(bytes: Vec<u8>) -> Result<Clip> {
        let most = MAX_CLIP_SECONDS * SAMPLE_RATE as usize;
        let frames = Self::new(bytes)?.frames()?.take(most + 1);
        let clip: Clip = frames.map(|frame| frame.element_sum() / 2.0).collect();
        ensure!(!clip.is_empty(), "it is damaged, or holds no sound");
        ensure!(clip.len() <= most, "it lasts more than {MAX_CLIP_SECONDS} s");
        Ok(clip)
    }

    /// In stereo, once through.
    pub(super) fn frames(&self) -> Result<Stream> {
        let bytes = Arc::clone(&self.0);
        let Decoded { rate, channels, channel_mask, mut samples } = match self.0.first_chunk() {
            Some(b"RIFF") => wav(bytes).context("it is not a plain WAV file")?,
            Some(b"OggS") => vorbis(bytes).context("it is not Ogg Vorbis")?,
            _ => bail!("it is neither a WAV nor an Ogg Vorbis file"),
        };
        ensure!((4000..=192_000).contains(&rate), "its rate of {rate} Hz is not 4000 to 192000");
        ensure!((1..=8).contains(&channels), "it has {channels} channels, and not 1 to 8");
        let gains = match channel_mask {
            Some(mask) => downmix::wav(channels, mask),
            None => downmix::vorbis(channels),
        };
        let sane = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        let frames = std::iter::from_fn(move || {
            gains.iter().map(|&gain| Some(gain * sane(samples.next()?))).sum::<Option<Vec2>>()
        });
        Ok(Box::new(resampled(frames, rate as f32 / RATE)))
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Recording of {} bytes", self.0.len())
    }
}

fn wav(bytes: Arc<[u8]>) -> Result<Decoded> {
    let wav = Wav::parse(&bytes)?;
    Ok(Decoded {
        rate: wav.rate,
        channels: wav.channels,
        channel_mask: Some(wav.channel_mask),
        samples: Box::new(wav.samples(bytes)),
    })
}

fn vorbis(bytes: Arc<[u8]>) -> Result<Decoded> {
    let mut reader = OggStreamReader::new(Cursor::new(bytes))?;
    let (rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels);
    let packets = std::iter::from_fn(move || reader.read_dec_packet_itl().ok()?);
    let samples = Box::new(packets.flatten().map(|sample| f32::from(sample) / 32768.0));
    Ok(Decoded { rate, channels: channels.into(), channel_mask: None, samples })
}

/// Takes `step` of `frames` for each frame that it gives.
fn resampled(mut frames: impl Iterator<Item = Vec2>, step: f32) -> impl Iterator<Item = Vec2> {
    let (mut before, mut after, mut between) = (Vec2::ZERO, Vec2::ZERO, 2.0);
    std::iter::from_fn(move || {
        while between >= 1.0 {
            (before, after) = (after, frames.next()?);
            between -= 1.0;
        }
        let frame = before.lerp(after, between);
        between += step;
        Some(frame)
    })
}
