//! The speakers. The game never waits for them, and plays on without them.

#[cfg(feature = "audio")]
mod device;

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::app::Audio;
use crate::sound::{Mixer, Remote};

pub(super) struct Speakers {
    /// Empty until the sounds have been synthesised.
    remote: Arc<OnceLock<Remote>>,
    notices: Receiver<String>,
}

impl Speakers {
    /// Returns at once: opening a device can take longer than the rest of the launch.
    pub fn start() -> Self {
        let remote = Arc::new(OnceLock::new());
        let (outbox, notices) = channel();
        let filled = Arc::clone(&remote);
        thread::spawn(move || {
            let (mixer, remote) = Mixer::new();
            filled.get_or_init(|| remote);
            let cause = device::play_until_failure(mixer);
            outbox.send(format!("playing without sound: {cause}")).ok();
        });
        Self { remote, notices }
    }

    pub fn obey(&self, order: Audio) {
        let Some(remote) = self.remote.get() else { return };
        match order {
            Audio::Play(cue) => remote.play(cue),
            Audio::Silence => remote.silence(),
        }
    }

    /// Why there is no sound, once.
    pub fn take_notice(&self) -> Option<String> {
        self.notices.try_recv().ok()
    }
}

#[cfg(not(feature = "audio"))]
mod device {
    pub fn play_until_failure(_mixer: crate::sound::Mixer) -> &'static str {
        "this build lacks the `audio` feature"
    }
}
