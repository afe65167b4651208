//! Draws the screen that is up.

use std::time::Instant;

use super::listen::Device;
use super::race::Paddock;
use super::{App, Picture, Screen};
use crate::raster::{self, Frame, Options};
use crate::view::{Dashboard, FrameLog, FrameTimes, Hud, Moment, Readiness, Status};
use crate::view::{TouchButton, View};

/// What drawing keeps from one frame to the next.
#[derive(Debug, Default)]
pub(super) struct Easel {
    /// Something has changed since the last frame was drawn.
    pub stale: bool,
    readiness: Readiness,
    pub shows_timings: bool,
    pub wants_screenshot: bool,
    pub picture: Picture,
    log: FrameLog,
    pub view: View,
}

impl Easel {
    /// Whether time stands still, with the last scene up, while the art is painted.
    pub fn is_loading(&self) -> bool {
        self.readiness == Readiness::Loading
    }

    pub fn next_view(&mut self) {
        use raster::View::{Depth, MipLevel, Overdraw, Shaded, TileCost, Wireframe};
        let view = &mut self.picture.options().view;
        *view = match view {
            Shaded => Wireframe,
            Wireframe => Depth,
            Depth => Overdraw,
            Overdraw => MipLevel,
            MipLevel => TileCost,
            TileCost => Shaded,
        };
    }

    fn view_name(&mut self) -> Option<&'static str> {
        Some(match self.picture.options().view {
            raster::View::Shaded => return None,
            raster::View::Wireframe => "Debug view 1 of 5: wireframe",
            raster::View::Depth => "Debug view 2 of 5: depth",
            raster::View::Overdraw => "Debug view 3 of 5: overdraw",
            raster::View::MipLevel => "Debug view 4 of 5: mip level",
            raster::View::TileCost => "Debug view 5 of 5: cost per tile",
        })
    }
}

impl App {
    /// The filter of `options` gives way to that of the settings.
    pub fn set_renderer(&mut self, options: Options) {
        *self.easel.picture.options() = options;
    }

    /// Whether the last frame drawn is out of date.
    pub fn needs_drawing(&self) -> bool {
        self.easel.stale || self.easel.readiness != Readiness::Ready
    }

    /// Sets every pixel of `frame`, and returns the time that the scene and the HUD took.
    pub fn draw(&mut self, frame: &mut Frame) -> FrameTimes {
        let started = Instant::now();
        self.easel.stale = false;
        self.easel.picture.set_settings(self.settings.picture);
        let times =
            if self.race().is_some() { self.draw_race(frame) } else { self.draw_arena(frame) };
        if self.has_touch_boxes() {
            self.fingers.overlay().draw(frame);
            if self.run.game.arena.level.world.is_some() {
                TouchButton::draw_all(self.fingers.buttons_held(), frame);
            }
        }
        self.take_screenshot(frame);
        FrameTimes { scene: started.elapsed().saturating_sub(times.total()), ..times }
    }

    fn has_touch_boxes(&self) -> bool {
        self.is_playing() && self.device() == Device::Touch
    }

    fn draw_race(&mut self, frame: &mut Frame) -> FrameTimes {
        let (page, viewpoint, playing) = (self.page(), self.viewpoint(), self.is_playing());
        let has_touch_boxes = self.has_touch_boxes();
        let Paddock { heat, player, view: race_view, .. } = &mut self.paddock;
        let (race, blend, best) = match (player, heat) {
            (Some(player), _) => (player.game(), player.blend(), None),
            (_, Some(heat)) => {
                (&heat.race, if playing { self.clock.blend() } else { 1.0 }, heat.best)
            }
            _ => return FrameTimes::default(),
        };
        let notice = self.notices.banner().or(self.easel.view_name());
        let Easel { picture, view, log, readiness, shows_timings, .. } = &mut self.easel;
        view.unload();
        (race_view.viewpoint, race_view.quality) = (viewpoint, picture.quality());
        race_view.preferences = self.settings.view;
        *readiness = race_view.prepare(race);
        let is_ready = *readiness != Readiness::Loading;
        if is_ready {
            picture.set_scene(race_view.scene(race, blend));
            picture.post = race_view.post();
        }
        let hud = Hud {
            race: is_ready.then_some(Dashboard { race, blend, view: race_view, best }),
            loading: race_view.progress(),
            has_touch_boxes,
            page: page.as_ref(),
            notice,
            performance: shows_timings.then_some(&*log),
            ..Hud::default()
        };
        picture.draw(frame, |frame| view.draw_hud(&hud, frame))
    }

    fn draw_arena(&mut self, frame: &mut Frame) -> FrameTimes {
        let (page, playing) = (self.page(), self.is_playing());
        let (root, has_touch_boxes) = (self.root_screen(), self.has_touch_boxes());
        let (moment, game) = match (&self.player, &self.demo) {
            (Some(player), _) => {
                let latest = Moment::latest(&player.game().arena, player.looks());
                (Moment { blend: player.blend(), ..latest }, Some(player.game()))
            }
            (None, Some(demo)) if root == Screen::Title => (demo.moment(), None),
            _ => {
                let (arena, looks, view) =
                    (&self.run.game.arena, self.run.looks(), self.controls.view());
                let blend = if playing { self.clock.blend() } else { 1.0 };
                let has_room =
                    matches!(self.screen, Screen::Briefing | Screen::Playing | Screen::Paused);
                let moment = Moment { arena, looks, blend, yaw: view.yaw, pitch: view.pitch };
                (moment, has_room.then_some(&self.run.game))
            }
        };

        let mut status = game.map(|game| Status::of(game, moment.looks));
        let kit = status.as_mut().and_then(|status| status.kit.as_mut());
        let hint = kit.as_ref().and_then(|kit| kit.hint).map(|hint| self.with_controls(hint));
        if let Some(kit) = kit {
            (kit.hint, kit.feedback) = (hint.as_deref(), self.feedback);
        }
        let notice = self.run.mistake().or(self.notices.banner()).or(self.easel.view_name());
        let Easel { picture, view, log, readiness, shows_timings, .. } = &mut self.easel;
        self.paddock.view.unload();
        if view.texture_set != self.settings.textures {
            // The last scene holds the old textures, and two sets at once take too much memory.
            picture.set_scene(view.clear());
        }
        (view.texture_set, view.preferences) = (self.settings.textures, self.settings.view);
        (view.quality, view.rows) = (picture.quality(), picture.rows(frame));
        *readiness = view.prepare(moment);
        if *readiness != Readiness::Loading {
            picture.set_scene(view.scene(moment));
            picture.post = view.post();
        }
        let hud = Hud {
            status,
            loading: view.progress(),
            has_touch_boxes,
            crosshair: playing || self.player.is_some(),
            page: page.as_ref(),
            notice,
            performance: shows_timings.then_some(&*log),
            ..Hud::default()
        };
        picture.draw(frame, |frame| view.draw_hud(&hud, frame))
    }

    /// Hears how long a frame of a moving scene took, for the overlay and to adapt the quality.
    pub fn log_frame(&mut self, times: FrameTimes) {
        let max_fps = self.wishes().max_fps;
        self.easel.log.push(times);
        // Painting competes with such a frame, which is not at the chosen quality anyway.
        if self.easel.readiness == Readiness::Ready {
            self.easel.picture.adapt(times, max_fps);
        }
    }

    fn take_screenshot(&mut self, frame: &Frame) {
        let is_wanted =
            !self.easel.is_loading() && std::mem::take(&mut self.easel.wants_screenshot);
        if let Some(keeping) = self.keeping.as_mut().filter(|_| is_wanted) {
            keeping.screenshots.take(frame);
        }
    }
}
