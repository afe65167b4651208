//! A replay as something to time.

use anyhow::Result;

use super::Subject;
use crate::arena::TICK;
use crate::levels::Quality;
use crate::raster::{Post, Scene};
use crate::replay::{AnyReplay, Kind, Log, Playback, Player, RacePlayer};
use crate::view::race::RaceView;
use crate::view::{Moment, View};

type Showing = Kind<(Player, View), (RacePlayer, RaceView)>;

/// Shows what the recorded player saw, without the HUD.
#[derive(Debug)]
pub struct Timedemo {
    /// One for each quality, since they take turns and each has effects under way.
    showings: [Showing; 3],
    quality: Quality,
    ticks: u32,
}

impl Timedemo {
    /// Refuses a replay that diverges, as its times could be compared with no others.
    pub fn new(replay: AnyReplay) -> Result<Self> {
        let show = || match replay.clone() {
            Kind::Arena(replay) => Kind::Arena((Player::new(replay), View::default())),
            Kind::Race(replay) => Kind::Race((RacePlayer::new(replay), RaceView::default())),
        };
        let ticks = match show() {
            Kind::Arena((player, _)) => checked_length(player)?,
            Kind::Race((player, _)) => checked_length(player)?,
        };
        Ok(Self { showings: std::array::from_fn(|_| show()), quality: Quality::default(), ticks })
    }

    /// How many frames it takes to show the whole replay at 60 a second; at least one.
    pub fn frames(&self) -> usize {
        ((self.ticks as f32 * TICK * 60.0).round() as usize).max(1)
    }
}

impl Subject for Timedemo {
    fn suit(&mut self, quality: Quality, rows: usize) -> Post {
        self.quality = quality;
        match &mut self.showings[quality as usize] {
            Kind::Arena((_, view)) => {
                (view.quality, view.rows) = (quality, rows);
                view.post()
            }
            Kind::Race((_, view)) => {
                view.quality = quality;
                view.post()
            }
        }
    }

    fn at(&mut self, progress: f32) -> &Scene {
        let position = (progress * self.ticks as f32).round() as u32;
        match &mut self.showings[self.quality as usize] {
            Kind::Arena((player, view)) => {
                if self.quality == Quality::Original {
                    player.seek(position);
                } else {
                    wind(player, position, |game, events| view.witness(&game.arena, events));
                }
                view.scene(Moment::latest(&player.game().arena, player.looks()))
            }
            Kind::Race((player, view)) => {
                wind(player, position, |race, events| view.witness(race, events));
                view.scene(player.game(), 1.0)
            }
        }
    }
}

fn checked_length<H: Log>(mut player: Playback<H>) -> Result<u32> {
    player.finish()?;
    Ok(player.length())
}

/// Effects are the same however a place was reached, if `witness` sees all that led to it.
fn wind<H: Log>(
    player: &mut Playback<H>,
    position: u32,
    mut witness: impl FnMut(&H::Game, &[H::Event]),
) {
    if position < player.position() {
        player.seek(0);
        witness(player.game(), &[]);
    }
    player.play_to(position, witness);
}
