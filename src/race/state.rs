//! How a race stands.

use std::iter::repeat_n;
use std::sync::Arc;

use glam::Vec3;

use super::{COUNTDOWN_TICKS, Command, Course, Design, Frame, Plan, Role, TrackPosition};
use crate::physics::{Bounce, Hull, Room, Space, TICK};
use crate::weapons::Round;

/// Open space, as a room that no course leaves.
const SPACE: Room =
    Room { min: Vec3::splat(-5e5), max: Vec3::splat(5e5), restitution: 0.0, friction: 0.0 };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Life {
    /// Its slot is free.
    #[default]
    Gone,
    Alive,
    /// It comes back on this tick.
    Away(u32),
}

/// A ship, a turret or a power-up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub life: Life,
    /// The beam that it is on, or is hopping to.
    pub beam: usize,
    pub place: TrackPosition,
    /// Its place a tick ago.
    pub before: TrackPosition,
    pub speed: f32,
    /// The roll that hits have given it, in radians a second.
    pub spin: f32,
    pub health: f32,
    /// The ticks until it can fire.
    pub reload: u32,
    pub shots: u32,
}

impl Body {
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn is_hopping(&self) -> bool {
        self.place.lane != self.beam as f32
    }

    pub(super) fn new(design: &Design, beam: usize, station: f64, speed: f32) -> Self {
        let place = TrackPosition { station, lane: beam as f32, roll: 0.0 };
        let health = design.health;
        Self { life: Life::Alive, beam, place, before: place, speed, health, ..Self::default() }
    }
}

/// What a racer has besides its body.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Racer {
    /// Its latest command.
    pub command: Command,
    /// The weapon in hand, and the rounds for each of the rules' weapons.
    pub weapon: usize,
    pub ammunition: Vec<u32>,
    /// The charge of boost, from 0 to 1.
    pub charge: f32,
    pub is_boosting: bool,
    pub lock: Option<usize>,
    /// The ticks for which it cannot be harmed.
    pub shield: u32,
    /// The seconds from the start to its finish.
    pub time: Option<f32>,
    /// Its rounds that struck something, what it destroyed, and how often it was destroyed.
    pub hits: u32,
    pub kills: u32,
    pub wrecks: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// Ticks played, including those of the countdown.
    pub ticks: u32,
    pub racers: Vec<Racer>,
    /// The racers', and then `cap` slots for each template.
    pub bodies: Vec<Body>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug)]
pub struct Race {
    pub plan: Arc<Plan>,
    pub state: State,
    /// This field and those after it follow from the two above.
    pub course: Arc<Course>,
    /// The bodies' bounding spheres.
    pub(super) space: Space,
    /// For each body after the racers, the template that it is made from.
    pub(super) slots: Vec<usize>,
}

impl Race {
    /// On the grid, before the countdown.
    pub fn new(plan: Arc<Plan>) -> Self {
        let Plan { rules, entrants, .. } = &*plan;
        let mut state = State { ticks: 0, racers: vec![], bodies: vec![], rounds: vec![] };
        for (index, entrant) in entrants.iter().enumerate() {
            let design = &rules.ships[entrant.ship];
            let station = Course::START - 1.5 * (entrants.len() - index) as f64;
            let beam = [2, 0, 4, 1, 3][index % Course::BEAMS];
            state.bodies.push(Body::new(design, beam, station, 0.0));
            let weapon = rules.weapon_of(design).unwrap_or(0);
            let mut ammunition = vec![0; rules.weapons.len()];
            ammunition[weapon] = rules.weapons[weapon].rounds.unwrap_or(1);
            state.racers.push(Racer { weapon, ammunition, charge: 0.3, ..Racer::default() });
        }
        let templates = rules.templates.iter().enumerate();
        let slots = Vec::from_iter(templates.flat_map(|(index, it)| repeat_n(index, it.cap)));
        state.bodies.extend(repeat_n(Body::default(), slots.len()));
        let course = Arc::new(Course::new(&plan.trail));
        let mut race = Self { plan, state, course, space: Space::new(SPACE, []), slots };
        for body in 0..race.state.bodies.len() {
            let hull = Hull::sphere(race.design(body).radius);
            race.space.add_loose(hull, Vec3::ZERO, Bounce::default(), 0);
            race.locate(body);
        }
        race
    }

    pub fn design(&self, body: usize) -> &Design {
        let Plan { rules, entrants, .. } = &*self.plan;
        match entrants.get(body) {
            Some(entrant) => &rules.ships[entrant.ship],
            None => &rules.templates[self.slots[body - entrants.len()]].design,
        }
    }

    /// A racer's own name, or else that of the body's design.
    pub fn name(&self, body: usize) -> &str {
        self.plan.entrants.get(body).map_or(&self.design(body).name, |entrant| &entrant.name)
    }

    /// How many ships, turrets, power-ups and rounds there are.
    pub fn objects(&self) -> usize {
        let bodies = self.state.bodies.iter().filter(|body| body.life != Life::Gone);
        bodies.count() + self.state.rounds.len()
    }

    pub fn role(&self, body: usize) -> &Role {
        let slot = body.checked_sub(self.state.racers.len());
        slot.map_or(&Role::Racer, |slot| &self.plan.rules.templates[self.slots[slot]].role)
    }

    /// The centre of its bounding sphere.
    pub fn position(&self, body: usize) -> Vec3 {
        self.space.bodies[body].origin
    }

    /// Where it is and how it is turned, `blend` of the way through the latest tick.
    pub fn pose(&self, body: usize, blend: f32) -> Frame {
        let Body { before, place, .. } = self.state.bodies[body];
        self.pose_at(body, before.lerp(place, blend))
    }

    /// Whether it can be hit. A racer that has finished cannot.
    pub fn is_in_play(&self, body: usize) -> bool {
        self.space.bodies[body].layers != 0
    }

    /// The bodies that can be hit.
    pub fn in_play(&self) -> impl Iterator<Item = (usize, &Body)> {
        self.state.bodies.iter().enumerate().filter(|&(index, _)| self.is_in_play(index))
    }

    pub fn has_started(&self) -> bool {
        self.state.ticks >= COUNTDOWN_TICKS
    }

    /// The seconds since the countdown ended.
    pub fn seconds(&self) -> f32 {
        self.state.ticks.saturating_sub(COUNTDOWN_TICKS) as f32 * TICK
    }

    /// The seconds until racers may fire.
    pub fn truce_left(&self) -> f32 {
        (self.plan.rules.truce_seconds - self.seconds()).max(0.0)
    }

    pub fn is_over(&self) -> bool {
        self.state.racers.iter().all(|racer| racer.time.is_some())
    }

    /// From 0 at the start to 1 at the finish.
    pub fn progress(&self, racer: usize) -> f32 {
        let covered = self.state.bodies[racer].place.station - Course::START;
        (covered / (self.course.finish() - Course::START)).clamp(0.0, 1.0) as f32
    }

    /// 1 for the leader. Those that have finished keep their order.
    pub fn rank(&self, racer: usize) -> usize {
        let standing = |racer: usize| {
            let time = self.state.racers[racer].time.unwrap_or(f32::INFINITY);
            (time, -self.state.bodies[racer].place.station, racer)
        };
        1 + (0..self.state.racers.len()).filter(|&other| standing(other) < standing(racer)).count()
    }

    /// The racers, the leader first.
    pub fn ranking(&self) -> impl Iterator<Item = usize> {
        let racers = 0..self.state.racers.len();
        racers.clone().flat_map(move |ahead| racers.clone().find(|&it| self.rank(it) == ahead + 1))
    }
}
