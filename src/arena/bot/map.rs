//! The places where the player can be, on a lattice, and the links between them. Places are found
//! as a search comes to them, and a link is rehearsed only when a search is about to use it.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

use super::Sight;
use super::forecast::Forecast;
use super::moves::{Gait, Move};
use super::rehearsal::{Hazard, Rehearsal};
use crate::arena::{BARRIERS, Movement, PlayerState};
use crate::physics::{Bounds, FLAT_ENOUGH, Hull, Space, Thing, Touch, Walker};

/// Two walkers at neighbouring places overlap, so no wall can be between them.
pub const SPACING: f32 = 0.5;
pub const FLYING_SPACING: f32 = 1.0;
/// The step of time in which links are rehearsed.
const STEP: f32 = 0.018;

#[derive(Clone, Debug, Default)]
pub struct NavNode {
    /// On a vehicle, this is from its origin.
    pub feet: Vec3,
    pub height: f32,
    /// The moving solid that it is on.
    pub vehicle: Option<usize>,
    pub hazard: Option<Hazard>,
    /// What passing through it costs, in metres.
    pub toll: f32,
    /// `None` until a search has come to it.
    pub links: Option<Vec<Link>>,
    /// Whether it is level and clear all round, so that it may be crossed in any direction.
    pub is_open: bool,
}

impl NavNode {
    pub fn walker(&self) -> Walker {
        let walker = Walker::new(self.feet, PlayerState::RADIUS, self.height);
        Walker { ground: Some(Thing::Room), footing: 0.1, ..walker }
    }

    pub fn eye(&self) -> Vec3 {
        PlayerState { walker: self.walker(), ..PlayerState::default() }.eye()
    }

    pub fn is_low(&self) -> bool {
        self.height == PlayerState::CROUCHED_HEIGHT
    }

    /// Whether a move that ends like this has come here, with no harm but the place's own.
    pub fn is_reached(&self, walker: &Walker, harm: f32, by: Move) -> bool {
        let offset = walker.feet - self.feet;
        let reach = match by.via {
            Some(_) => 2.5,
            None if by.is_stride() => 0.2,
            None => 0.6,
        };
        let is_there = match self.vehicle {
            Some(body) => walker.ground == Some(Thing::Body(body)),
            None => offset.with_y(0.0).length() < reach && offset.y.abs() < 0.3,
        };
        is_there && harm <= self.hazard.map_or(0.0, |it| it.damage)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: usize,
    pub by: Move,
    /// In metres of walking.
    pub cost: f32,
    /// `None` until it has been rehearsed.
    pub works: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Map {
    /// Doors that would open are open, and what never stops moving is not there.
    pub settled: Forecast,
    pub places: Vec<NavNode>,
    pub hazards: Vec<Hazard>,
    pub is_flown: bool,
    /// The links onto vehicles, each with the place that it starts from.
    pub boardings: Vec<(usize, Link)>,
    /// All that the solids that never stop can reach.
    pub traffic: Vec<Bounds>,
    pub gravity: f32,
    cells: HashMap<IVec3, usize>,
}

impl Map {
    pub fn new(sight: Sight) -> Self {
        let mut space = sight.space.clone();
        space.bodies.iter_mut().for_each(|body| body.shift = Vec3::ZERO);
        let mut traffic = Vec::new();
        for mover in &sight.state.movers {
            let body = &mut space.bodies[mover.body];
            match sight.resting_place(mover) {
                Some(origin) => body.origin = origin,
                None if std::mem::take(&mut body.layers) == 0 => {}
                None => traffic.push(body.extent.swept(sight.motion(mover).bounds())),
            }
        }
        let mut map = Self {
            settled: Forecast::frozen(space),
            places: Vec::new(),
            hazards: Hazard::all(sight),
            is_flown: sight.plan.movement == Movement::Fly,
            boardings: Vec::new(),
            traffic,
            gravity: sight.plan.gravity,
            cells: HashMap::new(),
        };
        if !map.is_flown {
            map.add_vehicles(sight);
        }
        map
    }

    pub fn space(&self) -> &Space {
        &self.settled.space
    }

    /// Whether the doors, the crates and the hazards are still as it has them.
    pub fn is_current(&self, sight: Sight) -> bool {
        let bodies = &self.space().bodies;
        let mut solids = sight.state.movers.iter().filter(|it| it.body < sight.first.targets);
        let mut crates = (sight.first.crates..).zip(&sight.state.crates);
        solids.all(|mover| {
            let body = bodies[mover.body];
            sight.resting_place(mover) == (body.layers != 0).then_some(body.origin)
        }) && crates.all(|(body, it)| bodies[body].origin.distance(it.position) < 0.25)
            && self.hazards == Hazard::all(sight)
    }

    fn spacing(&self) -> f32 {
        if self.is_flown { FLYING_SPACING } else { SPACING }
    }

    fn cell(&self, feet: Vec3) -> IVec3 {
        (feet / self.spacing() + 4096.5).as_ivec3()
    }

    /// The point of the lattice that is nearest. A walker's lattice has no heights.
    pub fn snap(&self, feet: Vec3) -> Vec3 {
        let point = (self.cell(feet) - 4096).as_vec3();
        if self.is_flown { point * FLYING_SPACING } else { (point * SPACING).with_y(feet.y) }
    }

    /// The place that has been found at the point of the lattice that is nearest to `feet`.
    pub fn known(&self, feet: Vec3) -> Option<usize> {
        self.cells.get(&self.cell(feet)).copied()
    }

    /// The place on the first ground that is from `above` over `point` to `below` under it.
    pub fn probe(&mut self, point: Vec3, above: f32, below: f32) -> Option<usize> {
        let top = self.snap(point) + Vec3::Y * above;
        let way = Vec3::NEG_Y * (above + below);
        if self.space().room.confine(top, 0.0) != top {
            return None;
        }
        // The sphere finds a narrow beam, and the line finds a stair close to the next one's edge.
        let floor = [0.15, 0.0].into_iter().find_map(|radius| {
            let (share, ground) = self.space().cast(top, way, radius, BARRIERS)?;
            let is_firm = ground.distance >= 0.0 && ground.normal.y >= FLAT_ENOUGH;
            is_firm.then(|| top + way * share - Vec3::Y * radius)
        })?;
        let heights = [PlayerState::HEIGHT, PlayerState::CROUCHED_HEIGHT];
        self.known(floor).or_else(|| heights.into_iter().find_map(|it| self.add(floor, it)))
    }

    /// The place of a flyer at the nearest point of the lattice.
    pub fn hover(&mut self, point: Vec3) -> Option<usize> {
        self.known(point).or_else(|| self.add(self.snap(point), PlayerState::FLYING_HEIGHT))
    }

    /// Adds a place at a point of the lattice, or a little aside if that makes room.
    fn add(&mut self, point: Vec3, height: f32) -> Option<usize> {
        let walker = Walker::new(point, PlayerState::RADIUS, height);
        let escape = |touch: Touch, _| match touch.normal.y > 0.2 && !self.is_flown {
            true => Vec3::Y,
            false => touch.normal,
        };
        let centre =
            self.space().make_room(walker.hull(), walker.centre(), 0.45, BARRIERS, escape)?;
        let nudge = centre - walker.centre();
        if !self.is_flown && (nudge.y < -0.001 || nudge.with_y(0.0).length() > 0.245) {
            return None;
        }
        // The legs stray a little from a path.
        let berth = Hull::Box { half: walker.hull().half() + Vec3::new(0.1, 0.0, 0.1) };
        let is_near = |it: &&Hazard| it.zone.touches(berth, centre);
        let hazard = self.hazards.iter().find(is_near).copied();
        let room = Bounds::around(centre, walker.hull().half() - 0.05);
        let traffic = if self.traffic.iter().any(|it| it.overlaps(room)) { 2.0 } else { 0.0 };
        let toll = traffic + hazard.map_or(0.0, |it| it.damage);
        self.cells.insert(self.cell(point), self.places.len());
        let feet = point + nudge;
        self.places.push(NavNode { feet, height, hazard, toll, ..NavNode::default() });
        Some(self.places.len() - 1)
    }

    /// The place that the player is at, or can step to.
    pub fn locate(&mut self, walker: Walker) -> Option<usize> {
        if let Some(Thing::Body(body)) = walker.ground
            && self.space().bodies[body].layers == 0
        {
            return self.places.iter().position(|place| place.vehicle == Some(body));
        }
        let spacing = self.spacing();
        let around = (0..9).map(|it| Vec3::new((it % 3 - 1) as f32, 0.0, (it / 3 - 1) as f32));
        let near = around.filter_map(|offset| {
            let point = walker.feet + offset * spacing;
            let place =
                if self.is_flown { self.hover(point) } else { self.probe(point, 0.6, 0.6) }?;
            let feet = self.places[place].feet;
            let [from, to] = [walker.feet, feet].map(|it| it + Vec3::Y * PlayerState::RADIUS);
            let is_safe = self.places[place].hazard.is_none_or(|it| !it.throws());
            let detour = if is_safe { 0.0 } else { 1.0 };
            self.space().is_clear(from, to, BARRIERS).then(|| (place, from.distance(to) + detour))
        });
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// Where a move from a place ends, and the harm that comes of it.
    pub fn rehearse(&mut self, from: usize, by: Move) -> Option<(Walker, f32)> {
        let mut walker = self.places[from].walker();
        if by.gait == Gait::Crouch {
            walker.height = PlayerState::CROUCHED_HEIGHT;
        }
        let Self { settled: forecast, hazards, gravity, .. } = self;
        Rehearsal { forecast, hazards, gravity: *gravity, step: STEP, depth: 0.0 }.run(by, walker)
    }

    pub fn link(&mut self, from: usize, index: usize) -> &mut Link {
        &mut self.places[from].links.as_mut().expect("a search has come to it")[index]
    }

    /// Whether a link works, which the first call finds out.
    pub fn try_link(&mut self, from: usize, index: usize) -> bool {
        let Link { to, by, works, .. } = *self.link(from, index);
        let works = works.unwrap_or_else(|| {
            let end = self.rehearse(from, by);
            end.is_some_and(|(walker, harm)| self.places[to].is_reached(&walker, harm, by))
        });
        self.link(from, index).works = Some(works);
        works
    }
}
