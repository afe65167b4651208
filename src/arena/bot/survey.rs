//! Finding the links that may lead from a place: strides, jumps, throws and rides.

use glam::{Vec3, vec3};

use super::Sight;
use super::map::{FLYING_SPACING, Link, Map, NavNode, SPACING};
use super::moves::{Gait, Move};
use super::rehearsal::Hazard;
use crate::arena::{BARRIERS, PlayerState};
use crate::physics::{Bounds, FLAT_ENOUGH, Motion};

const COMPASS: [Vec3; 8] = [
    Vec3::X,
    Vec3::Z,
    Vec3::NEG_X,
    Vec3::NEG_Z,
    vec3(1.0, 0.0, 1.0),
    vec3(1.0, 0.0, -1.0),
    vec3(-1.0, 0.0, 1.0),
    vec3(-1.0, 0.0, -1.0),
];
/// The furthest down that it looks for somewhere to land.
const DEEPEST_DROP: f32 = 30.0;
/// In metres of walking, for stopping and for the risk.
const JUMP_COST: f32 = 3.0;
const RIDE_COST: f32 = 8.0;
/// How far up or down it jumps to get on or off a vehicle.
const BOARDING_RISE: f32 = 1.1;

impl Map {
    /// Gives a place its links, unless it has them.
    pub fn survey(&mut self, from: usize) {
        if self.places[from].links.is_some() {
            return;
        }
        let mut links = Vec::with_capacity(COMPASS.len());
        if self.is_flown {
            links.extend(
                Vec3::AXES.iter().flat_map(|&it| [it, -it]).filter_map(|it| self.glide(from, it)),
            );
        } else {
            for direction in COMPASS {
                let stride = self.stride(from, direction);
                links.extend(stride);
                let is_easy = |it: Link| {
                    let [here, there] = [from, it.to].map(|place| &self.places[place]);
                    there.hazard.is_none() && (there.feet.y - here.feet.y).abs() < 0.3
                };
                if !stride.is_some_and(is_easy) && !self.places[from].is_low() {
                    let is_painful = |it: Link| self.places[it.to].hazard.is_some();
                    let gait =
                        if stride.is_some_and(is_painful) { Gait::Vault } else { Gait::Leap };
                    self.add_jumps(from, direction.normalize(), gait, &mut links);
                }
            }
        }
        let is_plain = |it: &&Link| {
            let place = &self.places[it.to];
            it.works == Some(true) && place.toll == 0.0 && place.hazard.is_none() && !place.is_low()
        };
        self.places[from].is_open = links.iter().filter(is_plain).count() == COMPASS.len();
        self.add_throws(from, &mut links);
        links.extend(self.boardings.iter().filter(|it| it.0 == from).map(|it| it.1));
        self.places[from].links = Some(links);
    }

    fn glide(&mut self, from: usize, direction: Vec3) -> Option<Link> {
        let feet = self.places[from].feet;
        let to = self.hover(self.snap(feet) + direction * FLYING_SPACING)?;
        let NavNode { feet: aim, toll, hazard, .. } = self.places[to];
        let works = self.is_airway(feet, aim) && hazard.is_none_or(|it| it.launch.is_none());
        let (by, cost) = (Move::to(aim, Gait::Walk), feet.distance(aim) + toll);
        works.then_some(Link { to, by, cost, works: Some(true) })
    }

    /// Whether a flyer gets from one place to another, with no more than a scrape.
    pub fn is_airway(&self, from: Vec3, to: Vec3) -> bool {
        let centre = from + Vec3::Y * PlayerState::RADIUS;
        self.space().cast(centre, to - from, PlayerState::RADIUS - 0.03, BARRIERS).is_none()
    }

    fn stride(&mut self, from: usize, direction: Vec3) -> Option<Link> {
        let (feet, is_low) = (self.places[from].feet, self.places[from].is_low());
        let point = self.snap(feet) + direction * SPACING;
        let to = self.known(point).or_else(|| self.probe(point, 0.85, 0.75))?;
        let there = &self.places[to];
        let (gait, effort) =
            if is_low || there.is_low() { (Gait::Crouch, 2.0) } else { (Gait::Walk, 1.0) };
        let distance = feet.distance(there.feet);
        let is_level = (there.feet.y - feet.y).abs() < 0.02 && distance < 1.5 * SPACING;
        let (by, cost) = (Move::to(there.feet, gait), effort * distance + there.toll);
        Some(Link { to, by, cost, works: is_level.then_some(true) })
    }

    /// Adds the first two landings on each piece of ground that lies along `direction`.
    fn add_jumps(&mut self, from: usize, direction: Vec3, gait: Gait, links: &mut Vec<Link>) {
        let feet = self.places[from].feet;
        // A jump also gets up a step that is at its top.
        let airtime = 2.0 * PlayerState::JUMP_SPEED / self.gravity.max(3.0);
        let rise = PlayerState::JUMP_SPEED * airtime / 4.0 + 0.35;
        let rise = rise.min(self.space().room.max.y - feet.y - 0.3);
        let range = PlayerState::SPEED * airtime + 2.4;
        let wall =
            self.space().cast(feet + Vec3::Y * (rise + 0.1), direction * range, 0.0, BARRIERS);
        let range = wall.map_or(range, |(share, _)| share * range - 0.2);
        let (mut level, mut count) = (f32::MAX, 0);
        for distance in (2..).map(|it| it as f32 * SPACING).take_while(|&it| it < range) {
            let landing = self.probe(feet + direction * distance, rise + 0.1, DEEPEST_DROP);
            let Some((to, there)) = landing.map(|to| (to, &self.places[to])) else {
                level = f32::MAX;
                continue;
            };
            let is_new = (there.feet.y - level).abs() > 0.3;
            count = if is_new { 0 } else { count + 1 };
            level = if there.hazard.is_some() { f32::MAX } else { there.feet.y };
            if count < 2 {
                let is_below = there.feet.y < feet.y - 0.3 && distance < 2.0;
                let by = Move::to(there.feet, if is_below { Gait::Drop } else { gait });
                // The second is the surer, as it is clear of the edge.
                let cost = feet.distance(there.feet) + JUMP_COST - 1.5 * count as f32 + there.toll;
                links.push(Link { to, by, cost, works: None });
            }
        }
    }

    /// Replaces the links that end on a pad or a teleport by those to where it sends the player.
    fn add_throws(&mut self, from: usize, links: &mut Vec<Link>) {
        let thrower = |link: &Link| self.places[link.to].hazard.filter(Hazard::throws);
        let onto = links.iter().filter_map(|link| Some((*link, thrower(link)?)));
        let Some((link, hazard)) = onto.min_by(|a, b| a.0.cost.total_cmp(&b.0.cost)) else {
            return;
        };
        links.retain(|link| thrower(link).is_none());
        let edge = self.places[link.to].walker();
        let gap = hazard.zone.gap(edge.hull(), edge.centre());
        let inside = edge.feet - gap.normal.with_y(0.0) * (gap.distance + edge.radius).max(0.0);
        let (via, start) = (Some((hazard.trigger, inside)), hazard.teleport.unwrap_or(inside));
        let throw = hazard.launch.unwrap_or_default().with_y(0.0);
        let onward = (link.by.aim - self.places[from].feet).with_y(0.0).normalize_or_zero();
        let distances: &[f32] =
            if hazard.launch.is_some() { &[2.5, 4.0, 6.0, 9.0, 13.0, 50.0] } else { &[0.0] };
        for distance in distances {
            let by = Move { aim: start + throw.normalize_or(onward) * *distance, via, ..link.by };
            if let Some((walker, _)) = self.rehearse(from, by)
                && let Some(to) = self.probe(walker.feet, 0.4, 0.4)
                && self.places[to].hazard.is_none()
            {
                let cost = link.cost + 2.0 * JUMP_COST + start.distance(walker.feet) / 2.0;
                links.push(Link { to, by, cost, works: Some(true) });
            }
        }
    }

    /// Adds a place on each solid that never stops and has a top to stand on, with links to and from
    /// all that it passes. Only a rehearsal at the time can tell whether those work.
    pub fn add_vehicles(&mut self, sight: Sight) {
        let solids = sight.passers().filter(|mover| mover.body < sight.first.targets);
        let vehicles: Vec<_> = solids
            .filter_map(|mover| Some((mover.body, seat(sight, mover.body)?, sight.motion(mover))))
            .collect();
        self.places.extend(vehicles.iter().map(|&(body, feet, _)| NavNode {
            feet,
            height: PlayerState::HEIGHT,
            vehicle: Some(body),
            ..NavNode::default()
        }));
        let boarding = |to: usize, cost: f32| {
            let by = Move { onto: Some(vehicles[to].0), ..Move::to(vehicles[to].1, Gait::Leap) };
            Link { to, by, cost: RIDE_COST + cost, works: Some(true) }
        };
        let sweep = |&(body, seat, motion): &(usize, Vec3, &Motion)| {
            let top =
                Bounds::around(seat, sight.space.bodies[body].extent.size().with_y(0.0) / 2.0);
            top.swept(motion.bounds()).grown(1.5)
        };
        for (index, vehicle) in vehicles.iter().enumerate() {
            let others = (0..vehicles.len()).filter(|&other| other != index);
            let near = others.filter(|&other| sweep(&vehicles[other]).overlaps(sweep(vehicle)));
            let mut links: Vec<_> = near.map(|other| boarding(other, RIDE_COST)).collect();
            for (to, gap, rise) in self.docks(vehicle.0, vehicle.1, vehicle.2) {
                let (by, toll) = (Move::to(self.places[to].feet, Gait::Leap), self.places[to].toll);
                let cost = 4.0 * (gap + rise.abs() + toll);
                if rise < BOARDING_RISE {
                    links.push(Link { to, by, cost, works: Some(true) });
                }
                if rise > -BOARDING_RISE {
                    self.boardings.push((to, boarding(index, cost)));
                }
            }
            self.places[index].links = Some(links);
        }
    }

    /// The places that a vehicle passes, each with the least gap to it and its height over the seat.
    fn docks(&mut self, body: usize, seat: Vec3, motion: &Motion) -> Vec<(usize, f32, f32)> {
        let half = self.space().bodies[body].extent.size() / 2.0;
        let mut docks: Vec<(usize, f32, f32)> = Vec::new();
        for stop in 0..48 {
            let seat = seat + motion.at(motion.lap_time(stop as f32 / 48.0));
            for (&direction, gap) in
                COMPASS[..4].iter().flat_map(|it| [0.7, 1.4, 2.4].map(|gap| (it, gap)))
            {
                let point = seat + direction * (direction.abs().dot(half) + gap);
                let Some(place) = self.probe(point, BOARDING_RISE + 0.2, 3.0) else { continue };
                let there = &self.places[place];
                let [from, to] = [seat, there.feet].map(|it| it + Vec3::Y * 1.5);
                if there.hazard.is_some() || !self.space().is_clear(from, to, BARRIERS) {
                    continue;
                }
                let dock = (place, gap, there.feet.y - seat.y);
                match docks.iter_mut().find(|known| known.0 == place) {
                    Some(known) if known.1 + known.2.abs() > gap + dock.2.abs() => *known = dock,
                    Some(_) => {}
                    None => docks.push(dock),
                }
            }
        }
        docks
    }
}

/// The middle of a body's top, from its origin, if that is broad and flat.
fn seat(sight: Sight, body: usize) -> Option<Vec3> {
    let bounds = sight.space.bounds(body);
    let (above, way) = (bounds.centre().with_y(bounds.max.y + 0.1), Vec3::NEG_Y * bounds.size().y);
    let mut highest: Option<f32> = None;
    sight.space.each_near(bounds, BARRIERS, |other, piece, origin| {
        let hit = piece.cast(above - origin, way - Vec3::Y * 0.1, 0.0);
        if let Some((share, gap)) = hit.filter(|_| other == body)
            && gap.normal.y >= FLAT_ENOUGH
        {
            highest = Some(highest.map_or(share, |it| it.min(share)));
        }
    });
    let is_broad = bounds.size().x.min(bounds.size().z) >= 0.6;
    let top = above + (way - Vec3::Y * 0.1) * highest?;
    is_broad.then(|| top - sight.space.bodies[body].origin)
}
