//! Draws the screen that is up.

use std::time::Instant;

use super::{App, Screen};
use crate::arena::{Game, Outcome, Score};
use crate::content::{Looks, TextureSet};
use crate::raster::{self, Frame, Options, Renderer};
use crate::view::{FrameLog, FrameTimes, Hud, Moment, Panel, Status, View};

/// What drawing keeps from one frame to the next.
#[derive(Debug, Default)]
pub(super) struct Easel {
    /// Something has changed since the last frame was drawn.
    pub stale: bool,
    /// The first frame is only a loading panel, so that the window need not wait for the art.
    past_loading: bool,
    shows_timings: bool,
    log: FrameLog,
    renderer: Renderer,
    view: View,
}

impl Easel {
    pub fn new(options: Options, textures: TextureSet) -> Self {
        Self { renderer: Renderer::new(options), view: View::new(textures), ..Self::default() }
    }

    pub fn toggle_timings(&mut self) {
        self.shows_timings ^= true;
        self.stale = true;
    }

    pub fn next_view(&mut self) {
        use raster::View::{Depth, MipLevel, Overdraw, Shaded, TileCost, Wireframe};
        let view = &mut self.renderer.options.view;
        *view = match view {
            Shaded => Wireframe,
            Wireframe => Depth,
            Depth => Overdraw,
            Overdraw => MipLevel,
            MipLevel => TileCost,
            TileCost => Shaded,
        };
        self.stale = true;
    }

    fn view_name(&self) -> Option<&'static str> {
        Some(match self.renderer.options.view {
            raster::View::Shaded => return None,
            raster::View::Wireframe => "Wireframe (F4 for the next view)",
            raster::View::Depth => "Depth (F4 for the next view)",
            raster::View::Overdraw => "Overdraw (F4 for the next view)",
            raster::View::MipLevel => "Mip level (F4 for the next view)",
            raster::View::TileCost => "Cost per tile (F4 for the game's view)",
        })
    }

    fn draw_loading(&mut self, frame: &mut Frame) {
        self.renderer.draw(self.view.clear(), frame);
        self.view.draw_hud(&Hud { panel: Some(Panel::Loading), ..Hud::default() }, frame);
        self.past_loading = true;
    }
}

impl App {
    /// Whether the last frame drawn is out of date.
    pub fn needs_drawing(&self) -> bool {
        self.picture.stale || !self.picture.past_loading
    }

    /// Sets every pixel of `frame`, and returns the time that the scene and the HUD took.
    pub fn draw(&mut self, frame: &mut Frame) -> FrameTimes {
        let playing = self.is_playing();
        let picture = &mut self.picture;
        picture.stale = !picture.past_loading;
        if !picture.past_loading {
            picture.draw_loading(frame);
            return FrameTimes::default();
        }
        let (arena, looks) = (&self.game.arena, self.campaign.looks(&self.game));
        let view = self.controls.view();
        let blend = if playing { self.clock.blend() } else { 1.0 };
        let moment = Moment { arena, looks, blend, yaw: view.yaw, pitch: view.pitch };
        let raster = picture.renderer.draw(picture.view.scene(moment), frame);

        let hud_start = Instant::now();
        let hud = Hud {
            status: Some(Status::of(&self.game, looks)),
            crosshair: playing,
            panel: panel(self.screen, &self.game, looks, self.high_score),
            notice: picture.view_name().or(self.notices.banner()),
            performance: picture.shows_timings.then_some(&picture.log),
        };
        picture.view.draw_hud(&hud, frame);
        FrameTimes { raster, hud: hud_start.elapsed(), ..FrameTimes::default() }
    }

    /// Adds a frame of play to the overlay of timings.
    pub fn log_frame(&mut self, times: FrameTimes) {
        self.picture.log.push(times);
    }
}

fn panel<'a>(
    screen: Screen,
    game: &Game,
    looks: &'a Looks,
    high_score: Option<Score>,
) -> Option<Panel<'a>> {
    match screen {
        Screen::Playing => None,
        Screen::HighScore => high_score.map(Panel::HighScore),
        Screen::Briefing => Some(Panel::briefing(game, looks)),
        Screen::Paused => Some(Panel::Paused),
        Screen::Over => Some(Panel::Over {
            won: game.outcome() == Some(Outcome::Won),
            score: game.score(),
            best_hits: high_score.map(|best| best.hits),
        }),
    }
}
