//! Following a path.

use glam::Vec3;

use super::Sight;
use super::forecast::Forecast;
use super::map::{Link, Map};
use super::moves::{Attempt, Effort, Gait, Move, has_floor};
use super::rehearsal::Rehearsal;
use super::search::Leg;
use crate::arena::TICK;
use crate::physics::Thing;

/// The seconds for which it tries a leg that gets it no further.
const PATIENCE: f32 = 1.5;
/// While it waits for the moment to jump, it rehearses once in this many ticks.
const REHEARSAL_TICKS: u32 = 24;

pub enum Progress {
    Going(Effort),
    Arrived,
    /// The path is of no more use.
    Lost,
}

#[derive(Clone, Debug, Default)]
pub struct Legs {
    /// The last leg first.
    path: Vec<Leg>,
    attempt: Option<Leaping>,
    /// The nearest that it has come to where it is heading, and the seconds since.
    nearest: Option<f32>,
    stalled: f32,
}

/// A move that is made in earnest.
#[derive(Clone, Copy, Debug)]
pub struct Leaping {
    attempt: Attempt,
    /// When the trigger that should throw the player last went off.
    thrown: Option<u32>,
}

impl Leaping {
    pub fn new(sight: Sight, by: Move) -> Self {
        let thrown = by.via.and_then(|(trigger, _)| sight.state.triggers[trigger].fired);
        Self { attempt: Attempt::new(by), thrown }
    }

    pub fn effort(&mut self, sight: Sight) -> Option<Effort> {
        let thrown = Self::new(sight, self.attempt.of).thrown;
        if std::mem::replace(&mut self.thrown, thrown) != thrown {
            self.attempt.throw();
        }
        self.attempt.effort(&sight.walker(), sight.space, TICK)
    }
}

impl Legs {
    pub fn new(path: Vec<Leg>) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn is_leaping(&self) -> bool {
        self.attempt.is_some()
    }

    pub fn follow(&mut self, sight: Sight, map: &mut Map) -> Progress {
        let Some(&(from, index)) = self.path.last() else { return Progress::Arrived };
        let link = *map.link(from, index);
        if let Some(attempt) = &mut self.attempt {
            if let Some(effort) = attempt.effort(sight) {
                return Progress::Going(effort);
            }
            // A throw is too rough to go straight on from.
            let has_landed = link.by.via.is_none()
                && map.places[link.to].is_reached(&sight.walker(), 0.0, link.by);
            return if has_landed { self.next_leg(sight, map) } else { Progress::Lost };
        }
        let is_riding = map.places[from].vehicle.is_some();
        let progress = match link.by.is_stride() && !is_riding {
            true => self.stride(sight, map, link),
            false => self.prepare(sight, map, from, link),
        };
        if self.stalled > patience(sight, map, from, link) {
            map.link(from, index).works = Some(false);
            return Progress::Lost;
        }
        progress
    }

    fn next_leg(&mut self, sight: Sight, map: &mut Map) -> Progress {
        self.path.pop();
        *self = Self::new(std::mem::take(&mut self.path));
        self.follow(sight, map)
    }

    fn note_distance(&mut self, distance: f32) {
        self.stalled += TICK;
        if self.nearest.is_none_or(|nearest| distance < nearest - 0.05) {
            (self.nearest, self.stalled) = (Some(distance), 0.0);
        }
    }

    fn stride(&mut self, sight: Sight, map: &mut Map, link: Link) -> Progress {
        let feet = sight.walker().feet;
        let offset = link.by.aim - feet;
        let way = if map.is_flown { offset } else { offset.with_y(0.0) };
        let next = self.path.iter().nth_back(1).map(|&(from, index)| map.link(from, index).by);
        let runs_on = next.is_some_and(|next| next.is_stride());
        if way.length() < if runs_on { 0.25 } else { 0.15 } {
            return if offset.y.abs() < 0.8 { self.next_leg(sight, map) } else { Progress::Lost };
        }
        if self.nearest.is_some_and(|nearest| offset.length() > nearest + 1.5) {
            return Progress::Lost;
        }
        self.note_distance(offset.length());
        // A bridge or a lift that the map has in place may still be on its way.
        let ahead = feet + way.clamp_length_max(0.5);
        if is_anything_settling(sight)
            && !map.is_flown
            && has_floor(ahead, map.space())
            && !has_floor(ahead, sight.space)
        {
            return Progress::Going(Effort::default());
        }
        let crouch = link.by.gait == Gait::Crouch || next.is_some_and(|it| it.gait == Gait::Crouch);
        let way = if runs_on { way.normalize() } else { Effort::covering(way).way };
        Progress::Going(Effort { way, jump: false, crouch })
    }

    /// Stands where a move starts, until a rehearsal shows that it would work.
    fn prepare(&mut self, sight: Sight, map: &Map, from: usize, link: Link) -> Progress {
        let (walker, start) = (sight.walker(), &map.places[from]);
        let origin = start.vehicle.map_or(Vec3::ZERO, |body| sight.space.bodies[body].origin);
        let offset = origin + start.feet - walker.feet;
        let is_aboard = start.vehicle.is_none_or(|body| walker.ground == Some(Thing::Body(body)));
        if walker.ground.is_some() && (offset.y.abs() > 0.8 || !is_aboard) {
            return Progress::Lost;
        }
        self.stalled += TICK;
        let (offset, aim) = (offset.with_y(0.0), link.by.aim_in(sight.space) - walker.feet);
        let involves_vehicle = start.vehicle.or(link.by.onto).is_some();
        let is_in_range = !involves_vehicle || (aim.y < 2.5 && aim.with_y(0.0).length() < 9.0);
        let is_due = ((self.stalled / TICK) as u32 % REHEARSAL_TICKS) == 1;
        if is_due && is_in_range && walker.ground.is_some() {
            let forecast = &mut Forecast::new(sight);
            let (gravity, depth) = (sight.plan.gravity, sight.state.player.depth);
            let mut rehearsal =
                Rehearsal { forecast, hazards: &map.hazards, gravity, step: TICK, depth };
            let gaits = [Gait::Drop, link.by.gait];
            for &gait in &gaits[usize::from(!involves_vehicle)..] {
                let by = Move { gait, ..link.by };
                let end = rehearsal.run(by, walker);
                if end.is_some_and(|(end, harm)| map.places[link.to].is_reached(&end, harm, by)) {
                    let effort = self.attempt.insert(Leaping::new(sight, by)).effort(sight);
                    return Progress::Going(effort.unwrap_or_default());
                }
            }
        }
        Progress::Going(Effort::covering(offset))
    }
}

fn is_anything_settling(sight: Sight) -> bool {
    sight.state.movers.iter().any(|it| it.body < sight.first.targets && sight.is_settling(it))
}

/// The seconds to wait for a link: long enough for its vehicles to come round, and for doors.
fn patience(sight: Sight, map: &Map, from: usize, link: Link) -> f32 {
    let vehicles = [map.places[from].vehicle, link.by.onto].into_iter().flatten();
    let laps = vehicles.map(|body| sight.arena.level.body(body).motion.lap_time(1.0));
    let (count, longest) =
        laps.fold((0.0, 0.0f32), |(count, most), lap| (count + 1.0, most.max(lap)));
    let is_busy = is_anything_settling(sight) || map.places[link.to].toll > 0.0;
    PATIENCE + count * count * longest + if is_busy { 8.0 } else { 0.0 }
}
