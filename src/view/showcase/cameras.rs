//! Which eye a showcase is seen by, and how a user moves it.

use glam::{DVec3, Quat, Vec2, Vec3};

use super::Showcase;
use super::orbit::Orbit;
use super::sight::{Sight, flip};
use crate::raster::Camera;

/// From this far out, `f32` has steps of a millimetre or more.
const FAR_EYE: f64 = 8192.0;
/// These are in radii of the model. A placed eye sees nothing nearer than the first.
const NEAR: f32 = 1e-4;
/// An eye that has only a direction looks at a point at least this far ahead.
const LEAST_FOCUS: f32 = 0.25;
/// How far an eye inside the model goes, to zoom by e or to pan by the frame's height.
const STRIDE: f32 = 0.2;
/// The same drag turns a head less than it does a model.
const HEAD_TURN: f32 = 0.4;

impl Showcase {
    /// Half the diagonal of the box round the model, or 1 if it has no size.
    pub fn radius(&self) -> f32 {
        let radius = self.bounds[0].distance(self.bounds[1]) / 2.0;
        if radius.is_normal() { radius } else { 1.0 }
    }

    /// The middle of that box, in the file's coordinates.
    pub fn middle(&self) -> DVec3 {
        flip(self.model().origin() + self.bounds[0].midpoint(self.bounds[1]).as_dvec3())
    }

    /// Whether it is seen from the orbit, and not from a path, a sight or one of its cameras.
    pub fn is_orbiting(&self) -> bool {
        self.path.is_none() && self.sight.is_none() && self.viewpoint.is_none()
    }

    /// Has the orbit go round a point in the file's coordinates.
    pub fn orbit_round(&mut self, point: DVec3) {
        self.orbit.centre = self.local(point);
    }

    /// Looks through one of the model's cameras, or else from the orbit.
    pub fn look_through(&mut self, viewpoint: Option<usize>) {
        (self.viewpoint, self.sight, self.path) = (viewpoint, None, None);
    }

    pub fn look_from(&mut self, sight: Sight) {
        (self.viewpoint, self.sight, self.path) = (None, Some(sight), None);
    }

    /// An eye that faces along a scene's `forward`. It looks at the point that is abreast of the
    /// model's middle, which is what an orbit should go round.
    pub fn sight_along(&self, eye: DVec3, forward: Vec3, fov: f32) -> Sight {
        let forward = flip(forward.as_dvec3()).normalize_or(DVec3::NEG_Z);
        let ahead = forward.dot(self.middle() - eye).max((LEAST_FOCUS * self.radius()).into());
        Sight { eye, look_at: eye + forward * ahead, fov }
    }

    /// What is seen after `seconds` of playing. A camera of the model's loses its roll, and an
    /// orthographic one becomes a perspective that shows as much of the model's middle.
    pub fn sight_at(&mut self, seconds: f32) -> Sight {
        if let Some(sight) = self.placed(seconds) {
            return sight;
        }
        self.pose(seconds);
        let camera = self.unplaced_camera();
        let in_file = |point: Vec3| flip(self.figure.origin() + point.as_dvec3());
        let fov = camera.vertical_fov.to_degrees().max(*Sight::FOVS.start());
        let sight = self.sight_along(in_file(camera.position), camera.forward, fov);
        match camera.orthographic_height {
            _ if self.is_orbiting() => Sight { look_at: in_file(self.orbit.centre), ..sight },
            Some(height) => {
                let distance = height / 2.0 / libm::tanf(Orbit::USUAL_FOV / 2.0);
                let back = (sight.eye - sight.look_at).normalize_or_zero() * f64::from(distance);
                Sight { eye: sight.look_at + back, fov: Orbit::USUAL_FOV.to_degrees(), ..sight }
            }
            None => sight,
        }
    }

    /// Moves the eye from wherever it is after `seconds`; see [`Orbit::turn`], [`Orbit::zoom_by`]
    /// and [`Orbit::pan`]. Inside the model an orbit would swing it through walls, so there it
    /// turns on the spot and steps.
    pub fn steer(&mut self, seconds: f32, turn: Vec2, zoom: f32, pan: Vec2) {
        if !self.is_orbiting() {
            let sight = self.sight_at(seconds);
            if self.encloses(sight.eye) {
                let pose = sight.pose();
                let step = pose.forward() * zoom.ln() - pose.right() * pan.x + pose.up() * pan.y;
                let moved = sight.moved(step * STRIDE * self.radius());
                return self.look_from(moved.turned(turn * HEAD_TURN));
            }
            self.orbit = Orbit::placed(self.local(sight.look_at), sight);
            self.look_through(None);
        }
        self.orbit.pan(pan);
        self.orbit.turn(turn);
        self.orbit.zoom_by(zoom);
    }

    /// The camera of the figure, which is posed for `seconds`. This moves the figure's origin.
    pub(super) fn camera(&mut self, seconds: f32) -> Camera {
        let camera = match self.placed(seconds) {
            Some(sight) => self.placed_camera(sight),
            None => self.unplaced_camera(),
        };
        if self.swing == 0.0 || self.is_orbiting() {
            return camera;
        }
        let sight = self.sight_at(seconds);
        let pivot = match self.encloses(sight.eye) {
            true => camera.position,
            false => (flip(sight.look_at) - self.figure.origin()).as_vec3(),
        };
        let turn = Quat::from_rotation_y(-self.swing);
        let position = pivot + turn * (camera.position - pivot);
        Camera { position, forward: turn * camera.forward, up: turn * camera.up, ..camera }
    }

    fn placed(&self, seconds: f32) -> Option<Sight> {
        let on_path = self.path.as_ref().map(|path| path.at(seconds));
        on_path.map(|sight| Sight { fov: self.fov.unwrap_or(sight.fov), ..sight }).or(self.sight)
    }

    fn placed_camera(&mut self, sight: Sight) -> Camera {
        let own = self.viewpoint.and_then(|index| self.figure.camera(index));
        let near = NEAR * self.radius();
        let near = near.min(sight.distance() as f32 / 100.0).max(near * NEAR);
        let lens = own.filter(|it| it.orthographic_height.is_none());
        let lens = lens.unwrap_or(Camera { near, far: f32::INFINITY, ..Camera::default() });
        let (eye, home) = (flip(sight.eye), self.model().origin());
        self.figure.set_origin(if eye.distance(home) > FAR_EYE { eye } else { home });
        sight.camera(self.figure.origin(), lens)
    }

    fn unplaced_camera(&mut self) -> Camera {
        let Some(own) = self.figure.look_through(self.viewpoint) else {
            let angles = self.orbit.angles + Vec2::X * self.swing;
            return Orbit { angles, ..self.orbit }.camera();
        };
        let Some(fov) = self.fov else { return own };
        let near = if own.near > 0.0 { own.near } else { NEAR * self.radius() };
        Camera { vertical_fov: fov.to_radians(), orthographic_height: None, near, ..own }
    }

    fn encloses(&self, point: DVec3) -> bool {
        let ([low, high], point) = (self.bounds, self.local(point));
        point.cmpgt(low).all() && point.cmplt(high).all()
    }

    /// A point of the file, as the orbit and the bounds measure it.
    fn local(&self, point: DVec3) -> Vec3 {
        (flip(point) - self.model().origin()).as_vec3()
    }
}
