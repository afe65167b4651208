//! What the menus sound like.

use super::{Choice, Pick, Stroke};
use crate::sound::{Cue, Sound};

/// The focus has gone to another cell.
pub fn move_cue() -> Cue {
    Cue::new(Sound::MenuMove)
}

/// `None` for a pick that makes a sound of its own, or that is meant to be quiet.
pub fn pick_cue((choice, stroke): Pick) -> Option<Cue> {
    let sound = match (choice, stroke) {
        // A setting sounds only if its value does change, and a level has its fanfare.
        (Choice::Adjust(_) | Choice::Seek | Choice::Play | Choice::Quit, _) => return None,
        (Choice::Back | Choice::Title | Choice::LeaveUnsigned | Choice::Erase, _) => {
            Sound::MenuBack
        }
        (_, Stroke::Clear) => Sound::MenuBack,
        (Choice::Tab(_) | Choice::Typed(_) | Choice::Letter(_), _) => Sound::MenuMove,
        (_, Stroke::Step(_) | Stroke::Slide(_)) => Sound::MenuChange,
        (_, Stroke::Press) => Sound::MenuChoose,
    };
    Some(Cue::new(sound))
}

/// A setting has a new value, `share` of the way along its range. The pitch rises with it.
pub fn change_cue(share: f32) -> Cue {
    Cue { pitch: 0.8 + 0.5 * share, ..Cue::new(Sound::MenuChange) }
}
