//! The marks that lie on things in a race's picture.

use glam::{Vec2, Vec3};

use super::{Dashboard, livery};
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::physics::wrap_angle;
use crate::race::{Course, MAX_RACERS, PLAYER, Role, TrackPosition};
use crate::view::hud::sheet::{ALARM, AMBER, GOOD, INK, Sheet};
use crate::view::race::{News, Viewpoint};

/// Racers further off than this, in metres, are not named.
const NAMED_WITHIN: f32 = 450.0;
/// Racers further behind than this are not pointed at.
const PURSUIT: f32 = 120.0;
/// The crosshair is where a round would be after so many metres.
const CROSSHAIR_RANGE: f32 = 120.0;
const LEAN_RADIUS: f32 = 138.0;
/// The hint is for the curve this many seconds ahead, since a person takes time to follow it.
const LEAN_LEAD: f32 = 0.2;
/// Half the arc that earns boost, in radians.
const LEAN_ARC: f32 = 0.5;

impl Dashboard<'_> {
    pub(super) fn draw_sights(&self, sheet: &mut Sheet) {
        let race = self.race;
        self.draw_names(sheet);
        let looks_ahead = matches!(self.view.viewpoint, Viewpoint::Chase | Viewpoint::Cockpit);
        if !looks_ahead || !race.is_in_play(PLAYER) || !race.has_started() {
            return;
        }
        self.draw_pursuers(sheet);
        self.draw_lean(sheet);
        let pose = race.pose(PLAYER, self.blend);
        let muzzle = race.design(PLAYER).mount.with_x(0.0) + Vec3::Z * CROSSHAIR_RANGE;
        if let Some((centre, _)) = self.project(sheet, pose.point(muzzle)) {
            self.view.preferences.draw_crosshair(sheet, centre, 0.6);
        }
        if let Some(target) = race.state.racers[PLAYER].lock.filter(|_| race.truce_left() == 0.0) {
            self.draw_reticle(sheet, target);
        }
    }

    /// Where `point` is on the sheet and the units to a metre there, unless it is behind the eye.
    fn project(&self, sheet: &Sheet, point: Vec3) -> Option<(Vec2, f32)> {
        let (camera, middle) = (self.view.camera(), sheet.size() / 2.0);
        let depth = (point - camera.position).dot(camera.forward);
        let scale = middle.y / (camera.vertical_fov / 2.0).tan() / depth;
        (depth > 3.0).then(|| (middle + self.flat(point - camera.position) * scale, scale))
    }

    /// The part of `way` that lies across the picture: right and down.
    fn flat(&self, way: Vec3) -> Vec2 {
        let camera = self.view.camera();
        Vec2::new(way.dot(camera.up.cross(camera.forward)), -way.dot(camera.up))
    }

    /// The nearest first. A racer whose tag would touch another's goes without.
    fn draw_names(&self, sheet: &mut Sheet) {
        let (race, eye) = (self.race, self.view.camera().position);
        let unnamed = (self.view.viewpoint != Viewpoint::Leader).then_some(PLAYER);
        let mut racers: [_; MAX_RACERS] = std::array::from_fn(|racer| {
            let is_shown = racer < race.state.racers.len() && race.state.bodies[racer].is_alive();
            (is_shown && Some(racer) != unnamed)
                .then(|| (racer, race.pose(racer, self.blend).position))
        });
        racers.sort_unstable_by_key(|racer| racer.map(|it| it.1.distance(eye).to_bits()));
        let mut tags: [Option<Rect>; MAX_RACERS] = [None; MAX_RACERS];
        for (racer, position) in racers.into_iter().flatten() {
            let left = 1.0 - position.distance(eye) / NAMED_WITHIN;
            let Some((centre, scale)) = self.project(sheet, position).filter(|_| left > 0.0) else {
                continue;
            };
            let tip = centre - Vec2::Y * (2.2 * scale).max(19.0);
            let color = livery(racer).faded((4.0 * left).min(1.0));
            let style = Style::new(Face::Bold, 14.0).aligned(Align::Centre).colored(color);
            let (anchor, name) = (tip - Vec2::Y * 16.0, race.name(racer));
            let mut tag = sheet.text_area(anchor, style, name).grown(3.0);
            tag.max.y = tip.y;
            let touches =
                |other: &Rect| (other.min.cmplt(tag.max) & tag.min.cmplt(other.max)).all();
            if !tags.iter().flatten().any(touches) {
                let corners = [tip, tip + Vec2::new(-4.0, -6.0), tip + Vec2::new(4.0, -6.0)];
                sheet.triangle(corners, 0.5, color);
                sheet.label(anchor, style, name);
                tags[racer] = Some(tag);
            }
        }
    }

    /// An arrow at the foot for each racer that is close behind, to the side that it is on.
    fn draw_pursuers(&self, sheet: &mut Sheet) {
        let own = self.race.state.bodies[PLAYER].place;
        let racers = self.race.state.racers.len();
        for (racer, body) in self.race.in_play().take_while(|it| it.0 < racers) {
            let gap = Course::gap(body.place.station, own.station);
            if (6.0..PURSUIT).contains(&gap) {
                let (across, size) =
                    (45.0 * (body.place.lane - own.lane), 16.0 - 11.0 * gap / PURSUIT);
                let foot = Vec2::new(sheet.size().x / 2.0 + across, sheet.size().y - 14.0);
                let corners = [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y].map(|way| foot + way * size);
                sheet.triangle(corners, 2.5, INK.faded(0.7));
                sheet.triangle(corners, 0.5, livery(racer));
            }
        }
    }

    fn draw_reticle(&self, sheet: &mut Sheet, target: usize) {
        let (race, design) = (self.race, self.race.design(target));
        let position = race.pose(target, self.blend).position;
        let Some((centre, scale)) = self.project(sheet, position) else { return };
        let is_power_up = matches!(race.role(target), Role::PowerUp(_));
        let color = match News::freshness(race, self.view.news.scored, 0.1) {
            0.0 if is_power_up => GOOD,
            0.0 => ALARM,
            _ => Color::WHITE,
        };
        let half = (design.radius * scale + 5.0).clamp(15.0, 70.0);
        for (thickness, color) in [(4.5, INK.faded(0.6)), (2.2, color)] {
            for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                let tip = centre + corner * half;
                let arms = [tip - Vec2::X * corner * 8.0, tip, tip - Vec2::Y * corner * 8.0];
                sheet.line(&arms, thickness, color);
            }
        }
        let under = centre + Vec2::Y * (half + 8.0);
        if is_power_up {
            let style = Style::new(Face::Bold, 13.0).aligned(Align::Centre).colored(color);
            sheet.label(under + Vec2::Y * 3.0, style, &design.name);
        } else {
            let health = race.state.bodies[target].health / design.health;
            sheet.gauge(Rect::around(under, Vec2::new(32.0, 4.0)), health, color);
        }
    }

    /// A ring round the ship: an arc on the inside of the curve, a pointer where the ship's top is,
    /// and arrows from the one to the other.
    fn draw_lean(&self, sheet: &mut Sheet) {
        let (race, body) = (self.race, &self.race.state.bodies[PLAYER]);
        let place = body.before.lerp(body.place, self.blend);
        let station = race.course.beams[body.beam].advance(place.station, body.speed * LEAN_LEAD);
        let ahead = race.course.frame(TrackPosition { station, ..place });
        let strength = (ahead.bend.length() * 1500.0 - 0.3).clamp(0.0, 1.0);
        if strength == 0.0 {
            return;
        }
        let on_beam = self.project(sheet, race.course.frame(place).position);
        let centre = on_beam.map_or(sheet.size() / 2.0, |it| it.0);
        let top = self.flat(race.pose(PLAYER, self.blend).up).to_angle();
        let turn = wrap_angle(ahead.lean() - place.roll);
        let at =
            |angle: f32, out: f32| centre + Vec2::from_angle(top + angle) * (LEAN_RADIUS + out);
        let color = if turn.abs() < LEAN_ARC { GOOD } else { AMBER }.faded(0.9 * strength);

        let arc: [_; 9] =
            std::array::from_fn(|step| at(turn + LEAN_ARC * (step as f32 / 4.0 - 1.0), 0.0));
        sheet.line(&arc, 6.0, color);
        let pointer = [at(0.0, -7.0), at(-0.07, -22.0), at(0.07, -22.0)];
        sheet.triangle(pointer, 2.0, INK.faded(0.6 * strength));
        sheet.triangle(pointer, 0.5, Color::WHITE.faded(strength));
        let steps = (1..).map(|step| 0.25 * step as f32 - 0.1);
        for angle in steps.take_while(|angle| *angle < turn.abs() - LEAN_ARC) {
            let [back, tip] = [angle - 0.06, angle].map(|angle| angle.copysign(turn));
            sheet.line(&[at(back, -8.0), at(tip, 0.0), at(back, 8.0)], 3.5, color);
        }
    }
}
