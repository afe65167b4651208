//! The speakers. The game never waits for them, and plays on without them.

#[cfg(feature = "audio")]
mod device;
#[cfg(feature = "audio")]
mod health;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use crate::app::{Audio, Volumes};
use crate::sound::{Cue, Engine, Remote, Soundtrack};

/// A message from the thread that keeps the device open.
#[cfg_attr(not(feature = "audio"), expect(dead_code, reason = "only a device opens"))]
enum DeviceEvent {
    Opened(Remote),
    /// Why there is no sound.
    Silent(&'static str),
}

pub(super) struct Speakers {
    events: Receiver<DeviceEvent>,
    remote: Option<Remote>,
    /// What the mixer has been told.
    soundtrack: Arc<Soundtrack>,
    music_gain: f32,
    engine: Engine,
    has_complained: bool,
}

impl Speakers {
    /// Returns at once: opening a device can take longer than the rest of the launch.
    pub fn start() -> Self {
        let (outbox, events) = channel();
        thread::spawn(move || device::keep_open(&outbox));
        Self::new(events)
    }

    fn new(events: Receiver<DeviceEvent>) -> Self {
        Self {
            events,
            remote: None,
            soundtrack: Arc::default(),
            music_gain: 0.0,
            engine: Engine::default(),
            has_complained: false,
        }
    }

    /// Follows the device's comings and goings. The first time that there is no sound, it says why.
    pub fn update(&mut self) -> Option<String> {
        match self.events.try_recv().ok()? {
            DeviceEvent::Opened(remote) => {
                (self.remote, self.soundtrack, self.music_gain) =
                    (Some(remote), Arc::default(), 0.0);
                self.engine = Engine::default();
            }
            DeviceEvent::Silent(cause) if !self.has_complained => {
                self.has_complained = true;
                return Some(format!("playing without sound: {cause}"));
            }
            DeviceEvent::Silent(_) => {}
        }
        None
    }

    /// Tells the mixer of any change of soundtrack or music gain. Call it every frame.
    pub fn follow(&mut self, soundtrack: &Arc<Soundtrack>, music_gain: f32) {
        let Some(remote) = &self.remote else { return };
        if !Arc::ptr_eq(soundtrack, &self.soundtrack) {
            remote.change_soundtrack(&self.soundtrack, soundtrack);
            self.soundtrack = Arc::clone(soundtrack);
        }
        if std::mem::replace(&mut self.music_gain, music_gain) != music_gain {
            remote.set_music_gain(music_gain);
        }
    }

    /// Tells the mixer of any change in the engine's sound. Call it every frame.
    pub fn set_engine(&mut self, engine: Engine) {
        if std::mem::replace(&mut self.engine, engine) != engine {
            self.remote.iter().for_each(|remote| remote.set_engine(engine));
        }
    }

    pub fn apply(&self, order: Audio, volumes: Volumes) {
        let Some(remote) = &self.remote else { return };
        match order {
            Audio::Play(cue) => {
                remote.play(Cue { volume: cue.volume * volumes.gain(cue.sound), ..cue })
            }
            Audio::Silence => remote.silence(),
        }
    }
}

#[cfg(not(feature = "audio"))]
mod device {
    pub fn keep_open(outbox: &std::sync::mpsc::Sender<super::DeviceEvent>) {
        outbox.send(super::DeviceEvent::Silent("this build lacks the `audio` feature")).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{Mixer, Sound};

    /// Opens a device after two failures, and returns the notices and the peak of a shot.
    fn shoot(volumes: Volumes) -> (Vec<String>, f32) {
        let (outbox, events) = channel();
        let (mixer, remote) = Mixer::new();
        let mut speakers = Speakers::new(events);
        let mut notices = Vec::new();
        for event in [
            DeviceEvent::Silent("gone"),
            DeviceEvent::Silent("still gone"),
            DeviceEvent::Opened(remote),
        ] {
            outbox.send(event).unwrap();
            notices.extend(speakers.update());
            speakers.apply(Audio::Play(Cue { volume: 0.5, ..Cue::new(Sound::Shot) }), volumes);
        }
        (notices, mixer.take(20_000).fold(0.0, f32::max))
    }

    #[test]
    fn a_lost_device_is_reported_once_and_its_successor_is_heard() {
        let (notices, peak) = shoot(Volumes::default());
        assert_eq!(notices, ["playing without sound: gone"]);
        assert!(peak > 0.01);
    }

    #[test]
    fn each_volume_scales_its_own_sounds() {
        let full = Volumes::default();
        let share = |volumes| shoot(volumes).1 / shoot(full).1;
        assert_eq!(share(Volumes { master: 0.5, ..full }), 0.25);
        assert_eq!(share(Volumes { effects: 0.0, ..full }), 0.0);
        assert_eq!(share(Volumes { music: 0.0, ..full }), 1.0);
    }
}
