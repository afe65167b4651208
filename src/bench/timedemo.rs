//! A replay as something to time.

use anyhow::Result;

use super::Subject;
use crate::arena::TICK;
use crate::raster::Scene;
use crate::replay::{Player, Replay};
use crate::view::{Moment, View};

/// Shows what the recorded player saw, without the HUD.
#[derive(Debug)]
pub struct Timedemo {
    player: Player,
    view: View,
}

impl Timedemo {
    /// Refuses a replay that diverges, as its times could be compared with no others.
    pub fn new(replay: Replay) -> Result<Self> {
        let mut player = Player::new(replay);
        player.finish()?;
        Ok(Self { player, view: View::default() })
    }

    /// How many frames it takes to show the whole replay at 60 a second; at least one.
    pub fn frames(&self) -> usize {
        ((self.player.length() as f32 * TICK * 60.0).round() as usize).max(1)
    }
}

impl Subject for Timedemo {
    fn at(&mut self, progress: f32) -> &Scene {
        self.player.seek((progress * self.player.length() as f32).round() as u32);
        self.view.scene(Moment::latest(&self.player.game().arena, self.player.looks()))
    }
}
