//! What the player hears of what happened.

use crate::arena::{Event, Outcome};
use crate::physics::Pose;
use crate::sound::{Cue, Listener, Sound};

/// The scale that the targets ring in, in semitones, so that hitting them in order plays a run.
const TARGET_NOTES: [f32; 9] = [-10.0, -8.0, -5.0, -3.0, 0.0, 2.0, 4.0, 7.0, 9.0];

/// The sound of `event` for a player at `player`, if it makes one. A level's start is no event:
/// its sound is `Cue::new(Sound::LevelStart)`.
pub fn cue(event: Event, player: Pose) -> Option<Cue> {
    let listener = Listener { position: player.position, right: player.right() };
    let (cue, semitones) = match event {
        Event::Shot { ball, .. } => (Cue { source: ball, ..Cue::new(Sound::Shot) }, detune(ball)),
        Event::Bounce { ball, position, impact } => {
            (Cue::impact(Sound::Bounce, ball, impact)?.heard_from(position, listener), detune(ball))
        }
        Event::Hit { target, position, impact } => {
            let note = TARGET_NOTES[target % TARGET_NOTES.len()];
            (Cue::impact(Sound::Hit, target, impact)?.heard_from(position, listener), note)
        }
        Event::LevelEnded(Outcome::Won) => (Cue::new(Sound::LevelWon), 0.0),
        Event::LevelEnded(Outcome::Lost) => (Cue::new(Sound::LevelLost), 0.0),
        _ => return None,
    };
    Some(Cue { pitch: (semitones / 12.0).exp2(), ..cue })
}

/// Each ball sounds up to a semitone off, or a volley would sound like one recording repeated.
fn detune(ball: usize) -> f32 {
    (ball * 3 % 5) as f32 / 2.0 - 1.0
}
