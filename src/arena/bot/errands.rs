//! Choosing what to do next, and where.

use std::fmt;

use glam::Vec3;

use super::Sight;
use super::ballistics::{Mark, Shot};
use super::forecast::Forecast;
use super::gunner::{Gunner, is_of_use, marks};
use super::map::{Map, NavNode};
use super::pushing::Push;
use super::search::Search;
use crate::arena::{Action, Cause, Item, PICKUP_REACH, Zone};

/// The longest detour for a pick-up that it can do without, in metres.
const DETOUR: f32 = 7.0;
/// It goes this near to a mark before it thinks of anything cleverer than walking up to it.
const CLOSE_RANGE: f32 = 12.0;
const BANK_RANGE: f32 = 8.0;
const LONG_RANGE: f32 = 60.0;
/// A journey must bring it at least this many metres nearer to its goal.
const LEAST_GAIN: f32 = 5.0;
/// The most places from which it looks for a trick shot at one mark, in one go.
const MAX_VANTAGES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Pickup(usize),
    Trigger(usize),
    Exit,
    Mark(Mark),
    Ride(usize),
}

/// What it does at the end of its path.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    Touch(Zone),
    Shoot(Shot),
    Push(Push),
    Wait(f32),
    /// The goal lies beyond all that it searched, so it searches again from here.
    LookOn,
}

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub goal: Goal,
    pub task: Task,
}

/// The goals that have come to nothing.
#[derive(Clone, Debug, Default)]
pub struct Failures {
    /// Each with the place that it was tried from.
    tries: Vec<(Goal, Vec3)>,
    /// Those that no journey would bring it nearer to.
    approached: Vec<Goal>,
}

impl Failures {
    pub fn add(&mut self, goal: Goal, feet: Vec3) {
        self.tries.push((goal, feet));
    }

    fn rule_out(&self, goal: Goal, feet: Vec3, radius: f32) -> bool {
        self.tries.iter().any(|it| it.0 == goal && it.1.distance(feet) < radius)
    }
}

pub struct Planner<'a> {
    pub sight: Sight<'a>,
    pub map: &'a mut Map,
    pub search: &'a mut Search,
    pub gunner: &'a Gunner,
    pub failures: &'a mut Failures,
}

impl Planner<'_> {
    /// An errand, and the place for it. Simple errands are tried before unlikely ones.
    pub fn choose(&mut self) -> Option<(usize, Errand)> {
        let sight = self.sight;
        if let Some(exit) = sight.plan.exit.filter(|_| sight.arena.exit_is_open())
            && let Some(errand) = self.nearest(&[(Goal::Exit, exit, f32::MAX)], &[])
        {
            return Some(errand);
        }
        let is_new = |mark: &Mark| !matches!(*mark, Mark::Trigger(it) if has_fired(sight, it));
        let all: Vec<_> = marks(sight).filter(|&mark| !self.gunner.awaits(mark)).collect();
        let new: Vec<_> = all.iter().copied().filter(is_new).collect();
        let plain = self.nearest(&zones(sight, false), &new).or_else(|| self.push());
        if self.gunner.is_awaiting() {
            return plain;
        }
        (plain.or_else(|| self.trick(&new)))
            .or_else(|| self.journey(&new))
            .or_else(|| self.nearest(&zones(sight, true), &all))
            .or_else(|| self.ride())
    }

    /// The nearest place in one of the `zones` that is worth its cost, or with a shot at a mark.
    fn nearest(&mut self, zones: &[(Goal, Zone, f32)], marks: &[Mark]) -> Option<(usize, Errand)> {
        let Self { sight, map, search, gunner, failures } = self;
        let mut forecast = Forecast::new(*sight).without_passers(*sight);
        let middles: Vec<_> = marks.iter().map(|&mark| (mark, sight.middle_of(mark))).collect();
        let mut tried = Failures::default();
        let can_jump = !map.is_flown;
        search.nearest(map, |place, cost| {
            let mut zones =
                zones.iter().filter(|it| cost <= it.2 && touches(place, it.1, can_jump));
            if let Some(&(goal, zone, _)) =
                zones.find(|it| !failures.rule_out(it.0, place.feet, 0.7))
            {
                return Some(Errand { goal, task: Task::Touch(zone) });
            }
            middles.iter().find_map(|&(mark, middle)| {
                let (goal, is_bank) = (Goal::Mark(mark), sight.bounces_for(mark) > 0);
                let (range, spacing) = if is_bank { (BANK_RANGE, 2.0) } else { (CLOSE_RANGE, 1.0) };
                if (middle - place.feet).with_y(0.0).length() > range
                    || !is_vantage(place)
                    || !sight.is_in_view(mark, place.eye(), &forecast.space)
                    || tried.rule_out(goal, place.feet, spacing)
                    || failures.rule_out(goal, place.feet, 2.0)
                {
                    return None;
                }
                let shot = gunner.find_shot(*sight, &mut forecast, mark, place.eye(), is_bank);
                forecast.go_to(0.0, 1.0);
                match shot {
                    None if is_bank => failures.add(goal, place.feet),
                    None => tried.add(goal, place.feet),
                    Some(_) => {}
                }
                Some(Errand { goal, task: Task::Shoot(shot?) })
            })
        })
    }

    fn push(&mut self) -> Option<(usize, Errand)> {
        let Self { sight, map, search, failures, .. } = self;
        let is_empty = |&it: &usize| is_of_use(*sight, it) && !sight.state.triggers[it].holds;
        let plates = (0..sight.plan.triggers.len()).filter(is_empty);
        let pushes =
            plates.flat_map(|it| Push::toward(*sight, it).into_iter().map(move |push| (it, push)));
        let pushes: Vec<_> =
            pushes.map(|(it, push)| (Goal::Trigger(it), push, push.start(*sight))).collect();
        search.nearest(map, |place, _| {
            let mut near = pushes.iter().filter(|it| it.2.distance(place.feet) < 0.4);
            let &(goal, push, _) = near.find(|it| !failures.rule_out(it.0, place.feet, 0.7))?;
            Some(Errand { goal, task: Task::Push(push) })
        })
    }

    /// Looks for any shot at all, from the places that are nearest to each mark.
    fn trick(&mut self, marks: &[Mark]) -> Option<(usize, Errand)> {
        let Self { sight, map, search, gunner, failures } = self;
        let mut forecast = Forecast::new(*sight).without_passers(*sight);
        let mut places: Vec<_> = search.reached.iter().map(|it| it.0).collect();
        places.retain(|&place| is_vantage(&map.places[place]));
        marks.iter().find_map(|&mark| {
            let (goal, middle) = (Goal::Mark(mark), sight.middle_of(mark));
            places.sort_by_key(|&place| map.places[place].eye().distance(middle).to_bits());
            let mut left = MAX_VANTAGES;
            places.iter().find_map(|&index| {
                let place = &map.places[index];
                let spacing = (place.feet.distance(middle) / 4.0).max(1.5);
                if left == 0
                    || place.feet.distance(middle) > LONG_RANGE
                    || failures.rule_out(goal, place.feet, spacing)
                {
                    return None;
                }
                left -= 1;
                let shot = gunner.find_shot(*sight, &mut forecast, mark, place.eye(), true);
                if shot.is_none() {
                    failures.add(goal, place.feet);
                }
                Some((index, Errand { goal, task: Task::Shoot(shot?) }))
            })
        })
    }

    /// In a level that is too large to search, goes as far as it has searched toward the nearest of
    /// the things that it cannot do without.
    fn journey(&mut self, marks: &[Mark]) -> Option<(usize, Errand)> {
        let Self { sight, map, search, failures, .. } = self;
        let exit = sight.plan.exit.filter(|_| sight.arena.exit_is_open());
        let needed = zones(*sight, false).into_iter().filter(|it| it.2 == f32::MAX);
        let mut goals: Vec<_> = (exit.map(|exit| (Goal::Exit, exit.centre())).into_iter())
            .chain(needed.map(|(goal, zone, _)| (goal, zone.centre())))
            .chain(marks.iter().map(|&mark| (Goal::Mark(mark), sight.middle_of(mark))))
            .filter(|(goal, _)| !failures.approached.contains(goal))
            .collect();
        let feet = sight.walker().feet;
        goals.sort_by_key(|(_, point)| point.distance(feet).to_bits());
        goals.into_iter().find_map(|(goal, point)| {
            let gap = |place: &usize| map.places[*place].feet.distance(point);
            let edge =
                search.edge().iter().map(|it| it.0).filter(|&it| is_vantage(&map.places[it]));
            let place = edge.min_by_key(|place| gap(place).to_bits())?;
            if gap(&place) > point.distance(feet) - LEAST_GAIN {
                failures.approached.push(goal);
                return None;
            }
            Some((place, Errand { goal, task: Task::LookOn }))
        })
    }

    /// Rides a vehicle for a lap, in case something can be shot or picked up from it.
    fn ride(&mut self) -> Option<(usize, Errand)> {
        let Self { sight, map, search, failures, .. } = self;
        search.nearest(map, |place, _| {
            let body = place.vehicle?;
            let lap = sight.arena.level.body(body).motion.lap_time(1.0);
            let errand = Errand { goal: Goal::Ride(body), task: Task::Wait(lap) };
            (!failures.rule_out(errand.goal, Vec3::ZERO, f32::MAX)).then_some(errand)
        })
    }
}

fn has_fired(sight: Sight, trigger: usize) -> bool {
    sight.state.triggers[trigger].fired.is_some()
}

fn is_vantage(place: &NavNode) -> bool {
    place.vehicle.is_none() && place.hazard.is_none() && place.toll == 0.0
}

/// Whether a player at a place is well within a zone, or would be at the top of a jump.
fn touches(place: &NavNode, zone: Zone, can_jump: bool) -> bool {
    let walker = place.walker();
    let is_in = |lift: f32| {
        let centre = walker.centre() + Vec3::Y * lift;
        zone.touches(walker.hull(), centre) && zone.gap(walker.hull(), centre).distance < -0.1
    };
    place.vehicle.is_none() && (is_in(0.0) || (can_jump && is_in(0.95)))
}

/// The zones that are worth going to, each with the most that the way there may cost. When it
/// `is_stuck`, anything is worth a try, and worth trying again.
fn zones(sight: Sight, is_stuck: bool) -> Vec<(Goal, Zone, f32)> {
    let Sight { plan, state, arena, .. } = sight;
    let pickups = plan.pickups.iter().enumerate().filter_map(|(index, pickup)| {
        let has_room = |name: &str| {
            let weapon = plan.weapon_named(name).unwrap_or_default();
            let (slot, weapon) = (state.inventory.slots[weapon], &plan.weapons[weapon]);
            (slot.owned, weapon.rounds.is_some() && slot.rounds < weapon.capacity)
        };
        let worth = match &pickup.item {
            Item::Key(_) => f32::MAX,
            Item::Weapon(name) if !has_room(name).0 => 3.0 * DETOUR,
            Item::Weapon(name) | Item::Ammo(name, _) if has_room(name).1 => DETOUR,
            Item::Health(_) if state.health < 0.4 * plan.health => 6.0 * DETOUR,
            Item::Health(_) if state.health < 0.9 * plan.health => DETOUR,
            &Item::Time(seconds) => seconds * if arena.time_left() < 30.0 { 2.0 } else { 0.5 },
            Item::Bait(_) if state.inventory.bait == 0 => 2.0 * DETOUR,
            _ => return None,
        };
        let zone = Zone::Sphere { at: pickup.at, radius: PICKUP_REACH };
        let worth = if is_stuck { f32::MAX } else { worth };
        state.pickups[index].taken.is_none().then_some((Goal::Pickup(index), zone, worth))
    });
    let triggers = plan.triggers.iter().enumerate().filter_map(|(index, trigger)| {
        let (Cause::Enter(zone) | Cause::Leave(zone)) = trigger.on else { return None };
        let is_due = (is_stuck || !has_fired(sight, index)) && !state.triggers[index].holds;
        // A trigger that only closes something is seldom a help.
        let starts = trigger.actions.iter().any(|it| !matches!(it, Action::Close(_)));
        let is_wanted = is_due && is_of_use(sight, index) && (starts || is_stuck);
        is_wanted.then_some((Goal::Trigger(index), zone, f32::MAX))
    });
    pickups.chain(triggers).collect()
}

impl Goal {
    /// Whether it has been met, by an errand that began on the tick `since`.
    pub fn is_met(self, sight: Sight, since: u32) -> bool {
        let has_fired = |index: usize| sight.state.triggers[index].fired > Some(since);
        match self {
            Self::Pickup(index) => sight.state.pickups[index].taken.is_some(),
            Self::Trigger(index) => sight.state.triggers[index].holds || has_fired(index),
            Self::Mark(Mark::Trigger(index)) => has_fired(index),
            Self::Mark(mark) => marks(sight).all(|it| it != mark),
            Self::Exit | Self::Ride(_) => false,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (what, index) = match *self {
            Self::Exit => return write!(formatter, "going to the exit"),
            Self::Pickup(index) => ("fetching pickup", index),
            Self::Trigger(index) => ("setting off trigger", index),
            Self::Ride(index) => ("riding solid", index),
            Self::Mark(Mark::Target(index)) => ("shooting target", index),
            Self::Mark(Mark::Trigger(index)) => ("shooting trigger", index),
            Self::Mark(Mark::Turret(index)) => ("shooting turret", index),
            Self::Mark(Mark::Creature(index)) => ("shooting creature", index),
        };
        write!(formatter, "{what} {}", index + 1)
    }
}
