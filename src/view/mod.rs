//! The state of a game as a [`Scene`](crate::raster::Scene), a HUD and sound cues.
//!
//! After each tick, [`View::witness`] hears what happened. A frame is [`View::scene`] drawn,
//! [`View::post`] applied, and then [`View::hud`] drawn over it.

pub mod arena;
mod attack;
mod game;
mod ghost;
mod glare;
mod hud;
mod job;
mod particles;
mod preferences;
pub mod race;
pub mod scenery;
mod showcase;
mod thumbnail;
mod touch;
mod weapon_keys;

pub use attack::{RivalKind, Split, TimeAttack};
pub use game::{FreeCamera, Moment, View, for_each_cue};
pub use hud::*;
pub use job::Readiness;
pub use particles::Particles;
pub use preferences::{Crosshair, Preferences};
pub use showcase::{CameraPath, Playing, Rig, Showcase, Sight, swatch};
pub use thumbnail::paint_thumbnail;
pub use touch::{TouchBoxes, TouchButton, TouchOverlay};
pub use weapon_keys::{arsenal, weapon_key, weapon_on_key, with_weapon_keys};
