//! Which level's music and sounds are heard.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::levels::Origin;
use crate::replay::GameState;
use crate::sound::{Music, Sound, Soundtrack, Tune};

#[derive(Debug, Default)]
pub struct Jukebox {
    soundtrack: Arc<Soundtrack>,
    /// What it was made from.
    source: (Option<String>, BTreeMap<Sound, String>, Option<Origin>),
    race: Option<Arc<Soundtrack>>,
}

impl Jukebox {
    /// It is the same allocation for as long as it is unchanged.
    pub fn soundtrack(&mut self, state: GameState) -> &Arc<Soundtrack> {
        let GameState::Arena { looks, .. } = state else {
            return self.race.get_or_insert_with(|| {
                let tune = Tune::ALL.iter().find(|tune| tune.name == "beam");
                Arc::new(Soundtrack { music: tune.map(Music::Tune), clips: Vec::new() })
            });
        };
        let (music, sounds, origin) = &self.source;
        if (music, sounds, origin) != (&looks.music, &looks.sounds, &looks.origin) {
            self.source = (looks.music.clone(), looks.sounds.clone(), looks.origin.clone());
            // A level's sounds were checked as it loaded, and a replay does without missing ones.
            self.soundtrack = Arc::new(looks.soundtrack(&mut Vec::new()));
        }
        &self.soundtrack
    }
}
