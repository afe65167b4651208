//! Which level's music and sounds are heard.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{App, Screen};
use crate::levels::{Looks, Origin};
use crate::sound::{Music, Sound, Soundtrack, Tune};

/// The share of its amplitude that music keeps under a briefing, a pause or a result.
const UNDER_A_PANEL: f32 = 0.45;

#[derive(Debug, Default)]
pub(super) struct Jukebox {
    soundtrack: Arc<Soundtrack>,
    /// What it was made from.
    source: (Option<String>, BTreeMap<Sound, String>, Option<Origin>),
    race: Option<Arc<Soundtrack>>,
}

impl Jukebox {
    fn load(&mut self, looks: &Looks) {
        let (music, sounds, origin) = &self.source;
        if (music, sounds, origin) != (&looks.music, &looks.sounds, &looks.origin) {
            self.source = (looks.music.clone(), looks.sounds.clone(), looks.origin.clone());
            // A level's sounds were checked as it loaded, and a replay does without missing ones.
            self.soundtrack = Arc::new(looks.soundtrack(&mut Vec::new()));
        }
    }
}

impl App {
    /// Of the level on screen. It is the same allocation for as long as it is unchanged.
    pub fn soundtrack(&mut self) -> &Arc<Soundtrack> {
        if self.race().is_some() {
            return self.jukebox.race.get_or_insert_with(|| {
                let tune = Tune::ALL.iter().find(|tune| tune.name == "beam");
                Arc::new(Soundtrack { music: tune.map(Music::Tune), clips: Vec::new() })
            });
        }
        let looks = match &self.player {
            Some(player) => player.looks(),
            None if self.root_screen() == Screen::Title => &Looks::default(),
            None => self.run.looks(),
        };
        self.jukebox.load(looks);
        &self.jukebox.soundtrack
    }

    pub fn music_gain(&self) -> f32 {
        let share = match self.screen {
            _ if !self.devices.has_focus => 0.0,
            // There the volume is set by ear.
            Screen::Playing | Screen::Settings(_) => 1.0,
            Screen::Watching if self.is_animating() => 1.0,
            _ => UNDER_A_PANEL,
        };
        share * self.settings.volumes.music_gain()
    }
}
