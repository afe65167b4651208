//! WAV and Ogg Vorbis files, decoded as they are played.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec2;
use lewton::header::IdentHeader;
use lewton::inside_ogg::OggStreamReader;

use super::wav::Wav;
use super::{Clip, RATE, SAMPLE_RATE, Stream, downmix, vorbis};

const MAX_CLIP_SECONDS: usize = 10;
/// Music that is shorter would spend its time starting again.
const LEAST_MUSIC_FRAMES: usize = SAMPLE_RATE as usize / 10;

/// The bytes of a file.
#[derive(Clone, PartialEq)]
pub struct Recording(Arc<[u8]>);

/// Stereo frames, each with the file's frames for one of ours.
type Decoded = Box<dyn Iterator<Item = (Vec2, f32)> + Send>;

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
        let frames = match self.0.first_chunk() {
            Some(b"RIFF") => wav(bytes)?,
            Some(b"OggS") => vorbis(bytes)?,
            _ => bail!("it is neither a WAV nor an Ogg Vorbis file"),
        };
        Ok(Box::new(resampled(frames)))
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Recording of {} bytes", self.0.len())
    }
}

fn wav(bytes: Arc<[u8]>) -> Result<Decoded> {
    let wav = Wav::parse(&bytes).context("it is not a plain WAV file")?;
    check_format(wav.rate, wav.channels)?;
    let (rate, gains) = (wav.rate, downmix::wav(wav.channels, wav.channel_mask));
    Ok(Box::new(mixed(wav.samples(bytes), rate, gains)))
}

/// A file can be a chain of streams, so any packet may have another rate or other channels.
fn vorbis(bytes: Arc<[u8]>) -> Result<Decoded> {
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).context("it is not Ogg Vorbis")?;
    let format = |header: &IdentHeader| {
        let (rate, channels) = (header.audio_sample_rate, header.audio_channels.into());
        check_format(rate, channels).map(|()| (rate, downmix::vorbis(channels)))
    };
    format(&reader.ident_hdr)?;
    let packets = std::iter::from_fn(move || {
        let samples = reader.read_dec_packet_itl().ok()??.into_iter();
        let (rate, gains) = format(&reader.ident_hdr).ok()?;
        Some(mixed(samples.map(|sample| f32::from(sample) / 32768.0), rate, gains))
    });
    Ok(Box::new(packets.flatten()))
}

fn check_format(rate: u32, channels: usize) -> Result<()> {
    ensure!((4000..=192_000).contains(&rate), "its rate of {rate} Hz is not 4000 to 192000");
    ensure!((1..=8).contains(&channels), "it has {channels} channels, and not 1 to 8");
    Ok(())
}

/// `samples` go from -1 to 1, a channel at a time, and each channel has its `gains`.
fn mixed(
    mut samples: impl Iterator<Item = f32>,
    rate: u32,
    gains: Vec<Vec2>,
) -> impl Iterator<Item = (Vec2, f32)> {
    let sane = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
    std::iter::from_fn(move || {
        let frame = gains.iter().map(|&gain| Some(gain * sane(samples.next()?)));
        Some((frame.sum::<Option<Vec2>>()?, rate as f32 / RATE))
    })
}

fn resampled(mut frames: Decoded) -> impl Iterator<Item = Vec2> {
    let (mut before, mut after, mut between, mut step) = (Vec2::ZERO, Vec2::ZERO, 2.0, 0.0);
    std::iter::from_fn(move || {
        while between >= 1.0 {
            before = after;
            (after, step) = frames.next()?;
            between -= 1.0;
        }
        let frame = before.lerp(after, between);
        between += step;
        Some(frame)
    })
}
