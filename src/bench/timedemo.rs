//! A replay as something to time.

use anyhow::{Context, Result};

use super::Subject;
use crate::arena::TICK;
use crate::levels::Quality;
use crate::raster::{Post, Scene};
use crate::replay::{GameState, Playback, Replay};
use crate::view::{Moment, View};

/// Shows what the recorded player saw, without the HUD.
#[derive(Debug)]
pub struct Timedemo {
    /// One for each quality, since they take turns and each has effects under way.
    showings: [(Playback, View); 3],
    quality: Quality,
    ticks: u32,
}

impl Timedemo {
    /// Refuses a replay that diverges or lacks its art, as its times would compare with no others.
    pub fn new(replay: Replay) -> Result<Self> {
        replay.check_files().context("it would be timed with stand-ins for its level's files")?;
        Playback::new(replay.clone()).finish()?;
        let showings = std::array::from_fn(|_| (Playback::new(replay.clone()), View::default()));
        Ok(Self { showings, quality: Quality::default(), ticks: replay.ticks() })
    }

    /// How many frames it takes to show the whole replay at 60 a second; at least one.
    pub fn frames(&self) -> usize {
        ((self.ticks as f32 * TICK * 60.0).round() as usize).max(1)
    }
}

impl Subject for Timedemo {
    fn set_quality(&mut self, quality: Quality, rows: usize) -> Post {
        self.quality = quality;
        let (playback, view) = &mut self.showings[quality as usize];
        (view.quality, view.rows) = (quality, rows);
        view.post(playback.state())
    }

    /// Effects are the same however a place was reached, since the view sees all that led to it.
    fn at(&mut self, progress: f32) -> &Scene {
        let position = (progress * self.ticks as f32).round() as u32;
        let (playback, view) = &mut self.showings[self.quality as usize];
        if self.quality == Quality::Original && matches!(playback.state(), GameState::Arena { .. })
        {
            // Released results for this quality are of pictures with no effects at all.
            playback.seek(position);
        } else if position < playback.position() {
            playback.seek(0);
            view.witness(playback.state());
        }
        while playback.position() < position && playback.step() {
            view.witness(playback.state());
        }
        view.scene(Moment::latest(playback.state()))
    }
}
