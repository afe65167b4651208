//! Where a race is seen from.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use super::RaceView;
use crate::physics::TICK;
use crate::physics::wrap_angle;
use crate::race::{Course, FAR, Frame, Race, TrackPosition};
use crate::raster::Camera;
use crate::textures::ramp;

/// The vertical field of view at rest, and what top speed and boost add, as shares of the setting.
const WIDTHS: [f32; 3] = [0.62, 0.2, 0.13];
const WIDEST: f32 = 2.3;
/// The camera goes round a ship on show in this many seconds.
const ORBIT_SECONDS: f32 = 24.0;
/// It then takes this much of the countdown to swing in behind.
const SWING_SECONDS: f32 = 1.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Viewpoint {
    /// Behind the player's ship
    #[default]
    Chase,
    /// From the pilot's seat
    Cockpit,
    /// Ahead of the player's ship, looking back
    Back,
    /// Behind whoever leads
    Leader,
}

impl Viewpoint {
    pub fn next(self) -> Self {
        [Self::Cockpit, Self::Back, Self::Leader, Self::Chase][self as usize]
    }
}

impl RaceView {
    pub(super) fn is_inside(&self, race: &Race) -> bool {
        self.viewpoint == Viewpoint::Cockpit
            && race.state.ticks > 0
            && race.state.bodies[self.focus(race)].is_alive()
    }

    pub(super) fn camera_at(&self, race: &Race, blend: f32) -> Camera {
        let (racer, is_calm) = (self.focus(race), self.preferences.less_motion);
        let (wake, body) = (&self.wakes[racer], &race.state.bodies[racer]);
        let (place, pose) = (body.before.lerp(body.place, blend), race.pose(racer, blend));
        let (pace, boost) = if is_calm { (0.8, 0.0) } else { (wake.pace, wake.boost) };
        // The camera keeps to the beams' own up, so that left and right stay what they are.
        let bank = if is_calm { 0.0 } else { 0.2 * place.roll.sin() };
        let lane = (place.lane - wake.lag).clamp(0.0, (Course::BEAMS - 1) as f32);
        let along = |metres: f32| {
            let station = race.course.beams[body.beam].advance(place.station, metres);
            race.course.frame(TrackPosition { station, lane, roll: 0.0 })
        };
        let rig = |from: f32, height: f32, to: f32| {
            let eye = along(from).rolled(bank);
            aimed(eye.point(Vec3::Y * height), along(to).point(Vec3::Y * 0.3 * height), eye.up)
        };
        let mut camera = match self.viewpoint {
            _ if self.is_inside(race) => self.cockpit(race, racer, pose),
            Viewpoint::Back if race.state.ticks > 0 => rig(9.0, 4.2, -22.0),
            Viewpoint::Leader if race.state.ticks > 0 => rig(-13.0, 6.5, 20.0),
            _ => self.swing_in(race, pose, rig(-10.0 + 1.2 * pace - 0.4 * boost, 4.7, 24.0)),
        };
        let width = WIDTHS[0] + WIDTHS[1] * pace + WIDTHS[2] * boost;
        camera.vertical_fov =
            (width * self.preferences.classic_field_of_view.to_radians()).min(WIDEST);
        if !is_calm {
            let (time, shake) = (race.seconds(), 0.02 * wake.shake + 0.0022 * boost);
            let tremor = vec3((71.0 * time).sin(), (93.0 * time).sin(), (57.0 * time).sin());
            camera.forward = (camera.forward + tremor * shake).normalize();
        }
        camera
    }

    fn cockpit(&self, race: &Race, racer: usize, pose: Frame) -> Camera {
        let eye = self.art.as_ref().map_or(Vec3::Y, |art| art.craft(&race.design(racer).name).eye);
        aimed(pose.point(eye), pose.point(eye + vec3(0.0, -0.8, 20.0)), pose.up)
    }

    /// Circles a ship that is on show, and turns into `chase` as the countdown starts.
    fn swing_in(&self, race: &Race, pose: Frame, chase: Camera) -> Camera {
        let is_cut = self.preferences.less_motion && race.state.ticks > 0;
        let Some(seconds) = self.showroom.filter(|_| !is_cut) else { return chase };
        let share = ramp(SWING_SECONDS, 0.0, race.state.ticks as f32 * TICK);
        let turn = wrap_angle(2.3 + TAU * seconds / ORBIT_SECONDS);
        let offset = (chase.position - pose.position) * (1.0 - 0.28 * share);
        let eye = pose.position + Quat::from_axis_angle(pose.up, turn * share) * offset;
        // Below the ship, which then shows above the menu.
        let to_ship = (pose.point(Vec3::Y * -1.7) - eye).normalize();
        let forward = Quat::from_axis_angle(pose.up, turn * share) * chase.forward;
        aimed(eye, eye + forward.lerp(to_ship, share) * 20.0, chase.up)
    }
}

fn aimed(eye: Vec3, target: Vec3, up: Vec3) -> Camera {
    let forward = (target - eye).normalize_or(Vec3::Z);
    let up = up.reject_from_normalized(forward).normalize_or(Vec3::Y);
    Camera::looking_at(eye, target).with_forward(forward).with_up(up).with_near(0.3).with_far(FAR)
}
