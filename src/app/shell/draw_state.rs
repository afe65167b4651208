//! What drawing keeps from one frame to the next.

use glam::Vec3;

use super::shown::Shown;
use crate::app::picture::{Picture, ProcessorUse, vantage_points};
use crate::app::settings::Settings;
use crate::canvas::Typesetter;
use crate::raster::{self, Frame, Scene};
use crate::view::{FrameLog, FrameTimes, Moment, Readiness, View};

#[derive(Debug, Default)]
pub struct DrawState {
    /// Something has changed since the last frame was drawn.
    pub stale: bool,
    pub shows_timings: bool,
    pub wants_screenshot: bool,
    pub picture: Picture,
    pub view: View,
    pub typesetter: Typesetter,
    pub log: FrameLog,
    readiness: Readiness,
    shown: Shown,
}

impl DrawState {
    /// Makes the scene of `moment` the picture's, once its art is painted. `is_edited` says that
    /// its level has been reloaded.
    pub fn set_scene(
        &mut self,
        moment: Moment,
        is_edited: bool,
        settings: &Settings,
        frame: &Frame,
    ) {
        let Self { picture, view, readiness, shown, .. } = self;
        picture.set_settings(settings.picture);
        if view.texture_set != settings.textures {
            // The last scene holds the old textures, and two sets at once take too much memory.
            picture.set_scene(view.empty_scene());
        }
        (view.texture_set, view.preferences) = (settings.textures, settings.view);
        view.aspect = Some(picture.fit(frame));
        (view.quality, view.rows) = (picture.quality(), picture.rows(frame));
        *readiness = view.prepare(moment.state);
        if *readiness == Readiness::Loading {
            // A level that its author has saved stays up, but no other may stand in for this one.
            if !is_edited || !shown.is_about(moment.state) {
                picture.set_scene(&Scene::default().with_background(Vec3::ZERO));
            }
            return;
        }
        picture.set_scene(view.scene(moment));
        (picture.post, picture.held) = (view.post(moment.state), view.held(moment.state));
        picture.fade = moment.camera.map_or(0.0, |camera| camera.fade);
        if *readiness == Readiness::Ready && shown.change_to(moment.state, settings) {
            picture.fit_palette(&vantage_points(moment.state));
        }
    }

    /// Hears how long a frame of a moving scene took, for the overlay and to adapt the quality.
    pub fn log_frame(&mut self, times: FrameTimes, processor: Option<ProcessorUse>, max_fps: u32) {
        self.log.push(times);
        // Painting competes with such a frame, which is not at the chosen quality anyway.
        if self.readiness == Readiness::Ready {
            self.picture.adapt(times, processor, max_fps);
        }
    }

    pub fn needs_drawing(&self) -> bool {
        self.stale || self.readiness != Readiness::Ready
    }

    /// Whether time stands still while the art is painted.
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

    pub fn view_name(&mut self) -> Option<&'static str> {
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
