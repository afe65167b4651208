//! A replay as something to time.

use anyhow::Result;

use super::Subject;
use crate::arena::TICK;
use crate::content::Quality;
use crate::raster::{Post, Scene};
use crate::replay::{Player, Replay};
use crate::view::{Moment, View};

/// Shows what the recorded player saw, without the HUD.
#[derive(Debug)]
pub struct Timedemo {
    /// One for each quality, since they take turns and each has effects under way.
    showings: [(Player, View); 3],
    quality: Quality,
}

impl Timedemo {
    /// Refuses a replay that diverges, as its times could be compared with no others.
    pub fn new(replay: Replay) -> Result<Self> {
        Player::new(replay.clone()).finish()?;
        let showings = std::array::from_fn(|_| (Player::new(replay.clone()), View::default()));
        Ok(Self { showings, quality: Quality::default() })
    }

    /// How many frames it takes to show the whole replay at 60 a second; at least one.
    pub fn frames(&self) -> usize {
        ((self.showings[0].0.length() as f32 * TICK * 60.0).round() as usize).max(1)
    }
}

impl Subject for Timedemo {
    fn suit(&mut self, quality: Quality, rows: usize) -> Post {
        let view = &mut self.showings[quality as usize].1;
        (self.quality, view.quality, view.rows) = (quality, quality, rows);
        view.post()
    }

    fn at(&mut self, progress: f32) -> &Scene {
        let (player, view) = &mut self.showings[self.quality as usize];
        let position = (progress * player.length() as f32).round() as u32;
        if self.quality == Quality::Original {
            player.seek(position);
        } else {
            // Effects are the same however the place was reached, if all that led to it is seen.
            if position < player.position() {
                player.seek(0);
                view.witness(&player.game().arena, &[]);
            }
            player.play_to(position, |game, events| view.witness(&game.arena, events));
        }
        view.scene(Moment::latest(&player.game().arena, player.looks()))
    }
}
