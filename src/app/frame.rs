//! What each frame does: lets time pass, and draws.

use std::time::{Duration, Instant};

use glam::Vec2;

use super::input::Device;
use super::menu::Screen;
use super::picture::{ProcessorUse, Stereo};
use super::shell::{LONGEST_FRAME, Shell};
use super::state::App;
use crate::raster::Frame;
use crate::replay::GameState;
use crate::view::{FrameTimes, Hud, TouchBoxes, TouchButton};

impl App {
    /// Lets `elapsed` pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.update_menu(elapsed);
        self.update_files();
        self.session.reload(elapsed, &mut self.shell);
        self.session.line_up(&mut self.shell, &mut self.profile);
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.shell.draw.stale |= self.shell.devices.has_focus && self.shell.notices.age(elapsed);
        if !self.is_animating() {
            return;
        }
        let Self { shell, session, profile } = self;
        shell.draw.stale = true;
        if !shell.is_playing() {
            return session.animate(elapsed, shell);
        }
        shell.controls.turn_for(elapsed.as_secs_f32(), &shell.settings.input);
        shell.clock.add(elapsed);
        let mut has_ticked = false;
        while shell.is_playing() && shell.clock.take_tick() {
            session.tick(shell, profile);
            has_ticked = true;
        }
        if has_ticked {
            shell.controls.forget_taps();
            shell.fingers.forget_taps();
        }
    }

    fn update_files(&mut self) {
        if let Some(replay) = self.profile.loaded_replay() {
            self.watch(replay);
        }
        let Self { shell, profile, .. } = self;
        if let Some(notice) = profile.storage.as_mut().and_then(|it| it.screenshots.next_notice()) {
            shell.notices.show(&notice);
            shell.draw.stale = true;
        }
        shell.draw.stale |= profile.storage.as_mut().is_some_and(|it| it.thumbnails.has_news());
        // A slider is written where it comes to rest, not at each step on the way.
        if shell.is_sync_due && !shell.cursor.is_held() {
            profile.sync_settings(&mut shell.settings);
            (shell.is_sync_due, shell.draw.stale) = (false, true);
        }
        self.collect_notices();
    }

    /// Whether the last frame drawn is out of date.
    pub fn needs_drawing(&self) -> bool {
        self.shell.draw.needs_drawing() || self.is_still() && self.shell.draw.picture.is_reduced()
    }

    /// Whether the scene stands, so that a frame may take its time.
    fn is_still(&self) -> bool {
        !self.is_animating() && !self.shell.draw.is_loading()
    }

    /// Sets every pixel of `frame`, and returns the time that the scene and the HUD took.
    pub fn draw(&mut self, frame: &mut Frame) -> FrameTimes {
        let (started, page, has_buttons) = (Instant::now(), self.page(), self.has_touch_buttons());
        self.shell.draw.picture.is_still = self.is_still();
        let has_restart = self.restarts_at_once();
        let Self { shell, session, profile } = self;
        if let Some((storage, page)) = profile.storage.as_mut().zip(page.as_ref()) {
            storage.thumbnails.paint(page.thumbnails());
        }
        let moment = session.moment(shell);
        let has_touch_boxes = shell.is_playing() && shell.device() == Device::Touch;
        (shell.draw.stale, shell.draw.view.viewpoint) = (false, shell.camera());
        shell.draw.set_scene(moment, session.edit().is_some(), &shell.settings, frame);

        let wants_hints = shell.settings.view.hints && moment.attack.won.is_none();
        let hint = shell.draw.view.hud(moment).hint().filter(|_| wants_hints);
        let hint = hint.map(|hint| shell.legend().spell_out(&hint));
        let readout = session.readout(shell);
        let mistake = session.edit().and_then(|edit| edit.as_ref().err());
        let Shell { draw, notices, screen, fingers, settings, .. } = shell;
        let zoom =
            draw.picture.hud_frame(Vec2::new(frame.width() as f32, frame.height() as f32)).zoom;
        let notice = mistake.map(String::as_str).or(notices.banner()).or(draw.view_name());
        let is_in_game = matches!(screen, Screen::Playing | Screen::Watching);
        let has_room = is_in_game || matches!(screen, Screen::Briefing | Screen::Paused);
        let own = draw.view.hud(moment).with_hint(hint.as_deref());
        let hud = Hud {
            status: own.status.filter(|_| has_room && moment.camera.is_none()),
            readout,
            crosshair: own.crosshair && is_in_game,
            has_touch_boxes,
            page: page.as_ref(),
            notice,
            performance: draw.shows_timings.then_some(&draw.log),
            loading: own.loading.filter(|_| moment.camera.is_none() || readout.is_some()),
            zoom,
            ..own
        };
        let draw_touch_boxes = |frame: &mut Frame, zoom| {
            fingers.overlay().draw(frame, zoom);
            if has_restart {
                TouchBoxes::draw_restart(frame, zoom);
            }
            if has_buttons {
                TouchButton::draw_all(fingers.buttons_held(), frame, zoom);
            }
        };
        // They lie on the whole window, so they can share the HUD's retro pixels only if it does too.
        let boxes_are_retro = zoom.is_some() && settings.picture.stereo != Stereo::SideBySide;
        let times = draw.picture.draw(frame, |frame| {
            hud.draw(&mut draw.typesetter, frame);
            if has_touch_boxes && boxes_are_retro {
                draw_touch_boxes(frame, zoom);
            }
        });
        if has_touch_boxes && !boxes_are_retro {
            draw_touch_boxes(frame, None);
        }
        if !shell.draw.is_loading() && std::mem::take(&mut shell.draw.wants_screenshot) {
            profile.storage.iter_mut().for_each(|storage| storage.screenshots.take(frame));
        }
        FrameTimes { scene: started.elapsed().saturating_sub(times.total()), ..times }
    }

    /// Hears how long a frame of a moving scene took, and what it got of the processor, if that
    /// is known.
    pub fn log_frame(&mut self, times: FrameTimes, processor: Option<ProcessorUse>) {
        self.shell.draw.log_frame(times, processor, self.shell.window_request().max_fps);
    }

    /// Whether the level has a use for the [`TouchButton`]s.
    pub(super) fn has_touch_buttons(&self) -> bool {
        matches!(self.state(), GameState::Arena { game, .. } if game.arena.level.world.is_some())
    }
}
