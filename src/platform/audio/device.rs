//! The mixer's samples to the default device, through rodio.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rodio::cpal::BufferSize;
use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate, Source,
};

use super::DeviceEvent;
use super::health::{Activity, Ending, Health};
use crate::sound::{CHANNELS, Mixer, SAMPLE_RATE};

/// 11 ms. rodio's default of 43 ms is heard as lag.
const BUFFER_FRAMES: u32 = 512;
const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// Headphones get plugged in, and sound servers come back.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// Blocks until nobody listens.
pub fn keep_open(outbox: &Sender<DeviceEvent>) {
    #[cfg(target_os = "linux")]
    hush_alsa();
    while outbox.send(DeviceEvent::Silent(play_until_failure(outbox))).is_ok() {
        thread::sleep(RETRY_INTERVAL);
    }
}

/// Blocks for as long as there is sound, and then says why there is none.
fn play_until_failure(outbox: &Sender<DeviceEvent>) -> &'static str {
    loop {
        match play(outbox) {
            Ok(Ending::Outdated) => {}
            Ok(Ending::Dead) => return "the audio device has stopped working",
            Err(_) => return "no audio device could be opened",
        }
    }
}

/// Plays on the device that is now the default.
fn play(outbox: &Sender<DeviceEvent>) -> Result<Ending, DeviceSinkError> {
    let activity = Arc::new(Activity::default());
    let sink = open(Arc::clone(&activity))?;
    let (mixer, remote) = Mixer::new();
    outbox.send(DeviceEvent::Opened(remote)).ok();
    let is_mono = sink.config().channel_count().get() == 1;
    sink.mixer().add(Feed { mixer, is_mono, activity: Arc::clone(&activity) });

    let mut health = Health::default();
    loop {
        thread::sleep(CHECK_INTERVAL);
        if let Some(ending) = health.check(&activity) {
            return Ok(ending);
        }
    }
}

fn open(activity: Arc<Activity>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |error| activity.note_error(error.kind()))
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    Ok(sink)
}

/// Keeps ALSA from printing lines of its own, from any thread: a broken device makes thousands.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    extern "C" fn ignore() {}
    // SAFETY: no device is open yet. ALSA passes the handler arguments, which on Linux a C function
    // is free to ignore, as the caller clears them away.
    unsafe { snd_lib_error_set_handler(ignore) };
}

struct Feed {
    mixer: Mixer,
    /// For a device with one channel, rodio would keep the left and drop the right.
    is_mono: bool,
    activity: Arc<Activity>,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.activity.note_sample();
        let sample = self.mixer.next()?;
        Some(if self.is_mono { sample.midpoint(self.mixer.next()?) } else { sample })
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        if self.is_mono { ChannelCount::MIN } else { const { NonZero::new(CHANNELS).unwrap() } }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{Cue, Sound};

    #[test]
    fn a_mono_device_plays_both_sides_alike() {
        let [left, right] = [-1.0, 1.0].map(|pan| {
            let (mixer, remote) = Mixer::new();
            remote.play(Cue { pan, ..Cue::new(Sound::Shot) });
            let feed = Feed { mixer, is_mono: true, activity: Arc::default() };
            let (input, output) = rodio::mixer::mixer(ChannelCount::MIN, feed.sample_rate());
            input.add(feed);
            output.take(10_000).fold(0.0, f32::max)
        });
        assert!(left > 0.01 && (right / left - 1.0).abs() < 1e-3, "{left}, {right}");
    }
}
