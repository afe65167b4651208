//! The mixer's samples to the default device, through rodio.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rodio::cpal::BufferSize;
use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate, Source,
};

use super::DeviceEvent;
use crate::sound::{CHANNELS, Mixer, SAMPLE_RATE};

/// 11 ms. rodio's default of 43 ms is heard as lag.
const BUFFER_FRAMES: u32 = 512;
const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// A device that has died reports thousands of errors between two checks, or stops asking for
/// samples. A healthy one has short bursts of errors too, so one bad check proves nothing.
const ERROR_FLOOD: u32 = 100;
const BAD_CHECKS_TO_GIVE_UP: u32 = 4;
/// Headphones get plugged in, and sound servers come back.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// Counts from the device's thread, since the last check.
#[derive(Default)]
struct Activity {
    samples: AtomicU32,
    errors: AtomicU32,
}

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
    let activity = Arc::new(Activity::default());
    let Ok(sink) = open(Arc::clone(&activity)) else { return "no audio device could be opened" };
    let (mixer, remote) = Mixer::new();
    outbox.send(DeviceEvent::Opened(remote)).ok();
    sink.mixer().add(Feed { mixer, activity: Arc::clone(&activity) });

    let mut bad_checks = 0;
    while bad_checks < BAD_CHECKS_TO_GIVE_UP {
        thread::sleep(CHECK_INTERVAL);
        let errors = activity.errors.swap(0, Ordering::Relaxed);
        let stalled = activity.samples.swap(0, Ordering::Relaxed) == 0;
        // A stall with no error before it may be a device that is slow to wake.
        let bad = if bad_checks == 0 { errors > 0 } else { stalled || errors >= ERROR_FLOOD };
        bad_checks = if bad { bad_checks + 1 } else { 0 };
    }
    "the audio device has stopped working"
}

fn open(activity: Arc<Activity>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |_| {
            activity.errors.fetch_add(1, Ordering::Relaxed);
        })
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
    activity: Arc<Activity>,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.activity.samples.fetch_add(1, Ordering::Relaxed);
        self.mixer.next()
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(CHANNELS).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
