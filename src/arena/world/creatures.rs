//! The creature: what it notices, what it then does, and how it finds its way.

use glam::Vec3;

use super::tick::{Tick, surroundings};
use super::turrets::LOOK_TICKS;
use super::{BAIT, BARRIERS, CreatureState, Part, wading};
use crate::arena::{Activity, Creature, Event, TICK, ticks_in};
use crate::physics::{FLAT_ENOUGH, Pose, Space, Walker, wrap_angle};
use crate::weapons::Group;

/// In radians a second.
const TURN_SPEED: f32 = 7.0;
/// The share of its speed at which it patrols.
const STROLL: f32 = 0.35;
/// Within this distance it hears the player, wherever it looks.
const HEARING: f32 = 3.0;
/// It starts a bite within the first distance, and the bite lands within the second.
const BITE_RANGE: f32 = 1.3;
const BITE_REACH: f32 = 1.8;
const EATING_SECONDS: f32 = 8.0;
/// How long it hunts a player that it cannot see.
const MEMORY_TICKS: u32 = ticks_in(4.0);
/// After one stun began, shots cannot stun it for this long.
const HARDENED_TICKS: u32 = ticks_in(2.5);
/// It gives up a leg of its walk after this long.
const PATIENCE_TICKS: u32 = ticks_in(30.0);
pub const MAX_TRAIL: usize = 64;

impl CreatureState {
    pub(super) fn new(plan: &Creature) -> Self {
        Self {
            walker: Walker::new(plan.at, Creature::RADIUS, Creature::HEIGHT),
            before: plan.at,
            yaw: wrap_angle(plan.yaw),
            health: plan.health,
            goal: plan.at,
            ..Self::default()
        }
    }

    /// Its feet, `blend` of the way through the latest tick.
    pub fn position_at(&self, blend: f32) -> Vec3 {
        self.before.lerp(self.walker.feet, blend)
    }

    pub(super) fn layers(&self) -> u8 {
        if self.activity == Activity::Dead { 0 } else { Group::Enemies.layer() }
    }

    /// Its eyes.
    fn pose(&self) -> Pose {
        Pose { position: self.walker.feet + Vec3::Y * 0.9, yaw: self.yaw, pitch: 0.0 }
    }

    fn is_within(&self, distance: f32, point: Vec3) -> bool {
        let offset = point - self.walker.feet;
        offset.with_y(0.0).length() < distance && offset.y.abs() < Creature::HEIGHT
    }

    /// Picks the smallest turn that leaves a body's length clear, favouring the side that it has.
    fn choose_veer(&mut self, space: &Space) {
        let ahead = self.pose().facing_along(self.goal - self.walker.feet);
        let length = self.goal.distance(self.walker.feet).min(1.4);
        let chest = self.walker.feet + Vec3::Y * (Creature::HEIGHT - 0.4);
        let is_open = |veer: &f32| {
            let way = ahead.facing(ahead.yaw + veer, 0.0).heading() * length;
            let barrier = space.cast(chest, way, 0.38, BARRIERS);
            barrier.is_none_or(|(_, touch)| touch.normal.y >= FLAT_ENOUGH)
        };
        let side = self.veer.signum();
        let veers = [0.0, 0.5, 1.0, 1.5, -0.5, -1.0, -1.5, 2.0].map(|veer| veer * side);
        self.veer = veers.into_iter().find(is_open).unwrap_or(0.0);
    }

    /// Turns toward its goal, and returns the velocity that it wants. It stops at a drop.
    fn steer(&mut self, speed: f32, space: &Space) -> Vec3 {
        let toward = self.pose().facing_along((self.goal - self.walker.feet).with_y(0.0));
        let wanted = toward.facing(toward.yaw + self.veer, 0.0);
        let pose = self.pose().turned_toward(wanted, TURN_SPEED * TICK);
        self.yaw = pose.yaw;
        let ahead = pose.position + pose.heading() * 0.5;
        if speed == 0.0 || space.is_clear(ahead, ahead - Vec3::Y * 1.8, BARRIERS) {
            return Vec3::ZERO;
        }
        pose.heading()
            * (speed * wading(self.depth) * pose.heading().dot(wanted.heading()).max(0.0))
    }
}

impl Tick<'_> {
    pub(super) fn move_creatures(&mut self) {
        for (index, plan) in self.plan.creatures.iter().enumerate() {
            self.finish_activity(index);
            if (self.now + index as u32).is_multiple_of(LOOK_TICKS) {
                self.decide(index);
            }
            let creature = &mut self.state.creatures[index];
            let is_there = creature.is_within(0.3, creature.goal);
            let wish = match creature.activity {
                Activity::Idle | Activity::Stunned | Activity::Dead => Vec3::ZERO,
                _ if is_there => Vec3::ZERO,
                Activity::Alert | Activity::Bite | Activity::Eat => creature.steer(0.0, self.space),
                Activity::Walk => creature.steer(plan.speed * STROLL, self.space),
                Activity::Chase | Activity::Lured => creature.steer(plan.speed, self.space),
            };
            creature.walker.walk(wish, surroundings(self.space, self.plan));
            creature.walked += creature.walker.velocity.with_y(0.0).length() * TICK;
            let body = &mut self.space.bodies[self.first.creatures + index];
            (body.origin, body.layers) = (creature.walker.centre(), creature.layers());
        }
    }

    fn begin(&mut self, index: usize, activity: Activity) {
        let creature = &mut self.state.creatures[index];
        if creature.activity != activity {
            creature.last_activity = std::mem::replace(&mut creature.activity, activity);
            creature.since = self.now;
            let position = creature.walker.centre();
            self.events.push(Event::Creature { creature: index, position, activity });
        }
    }

    /// Lands a bite, and ends what lasts a fixed time.
    fn finish_activity(&mut self, index: usize) {
        let creature = &self.state.creatures[index];
        let Some(seconds) = creature.activity.seconds() else { return };
        let (ticks, jaws) = (self.now - creature.since, creature.pose().position);
        let player = self.state.player.walker;
        if creature.activity == Activity::Bite
            && ticks == ticks_in(seconds / 2.0)
            && creature.is_within(BITE_REACH, player.feet)
            && self.space.is_clear(jaws, player.centre(), BARRIERS)
        {
            self.harm(Part::Player, self.plan.creatures[index].damage, jaws);
        } else if ticks >= ticks_in(seconds) {
            self.begin(index, Activity::Chase);
        }
    }

    fn decide(&mut self, index: usize) {
        let activity = self.state.creatures[index].activity;
        if activity == Activity::Dead || activity.seconds().is_some() {
            return;
        }
        let next = (self.go_for_bait(index))
            .or_else(|| self.hunt(index))
            .unwrap_or_else(|| self.patrol(index));
        self.begin(index, next);
        let creature = &mut self.state.creatures[index];
        let (feet, trail) = (creature.walker.feet, &mut creature.trail);
        let is_further = trail.last().is_none_or(|last| last.distance(feet) > 1.5);
        if matches!(next, Activity::Chase | Activity::Lured) && is_further {
            // A loop in its trail is cut out.
            let met = trail.iter().position(|point| point.distance(feet) < 1.0);
            trail.truncate(met.unwrap_or(MAX_TRAIL - 1));
            trail.push(feet);
        }
        creature.choose_veer(self.space);
    }

    fn go_for_bait(&mut self, index: usize) -> Option<Activity> {
        let creature = &mut self.state.creatures[index];
        let (eyes, range) = (creature.pose().position, 1.5 * self.plan.creatures[index].sight);
        let is_noticed =
            |at: Vec3| eyes.distance(at) < range && self.space.is_clear(eyes, at, BARRIERS);
        let bait = self.state.baits.iter_mut().find(|bait| is_noticed(bait.position))?;
        creature.goal = bait.position;
        if !creature.is_within(1.0, bait.position) || bait.velocity.length() > 1.0 {
            return Some(Activity::Lured);
        }
        bait.age = bait.age.max(BAIT.lifetime - EATING_SECONDS);
        Some(Activity::Eat)
    }

    fn hunt(&mut self, index: usize) -> Option<Activity> {
        let (creature, player) = (&mut self.state.creatures[index], self.state.player.walker);
        let (eyes, is_hunting) = (creature.pose(), creature.activity == Activity::Chase);
        let offset = player.centre() - eyes.position;
        let is_ahead = offset.dot(eyes.heading()) > -0.2 * offset.length();
        let sight = self.plan.creatures[index].sight * if is_hunting { 1.5 } else { 1.0 };
        let range = if is_hunting || is_ahead { sight } else { HEARING.min(sight) };
        let head = player.feet + Vec3::Y * (player.height - 0.2);
        if offset.length() > range || !self.space.is_clear(eyes.position, head, BARRIERS) {
            let remembers = self.now - creature.last_seen < MEMORY_TICKS;
            return (is_hunting && remembers).then_some(Activity::Chase);
        }
        (creature.goal, creature.last_seen) = (player.feet, self.now);
        Some(match is_hunting {
            true if creature.is_within(BITE_RANGE, player.feet) => Activity::Bite,
            true => Activity::Chase,
            false => Activity::Alert,
        })
    }

    /// Goes back along its trail, and then round its patrol, with a rest at each stop.
    fn patrol(&mut self, index: usize) -> Activity {
        let (creature, plan) = (&mut self.state.creatures[index], &self.plan.creatures[index]);
        let elapsed = self.now - creature.since;
        let stop = plan.patrol.get(creature.stop).copied().unwrap_or(plan.at);
        creature.goal = creature.trail.last().copied().unwrap_or(stop);
        let is_there = creature.is_within(0.5, creature.goal);
        match creature.activity {
            Activity::Walk if is_there && creature.trail.pop().is_some() => Activity::Walk,
            Activity::Walk if is_there || elapsed > PATIENCE_TICKS => {
                creature.trail.clear();
                creature.stop = (creature.stop + 1) % (plan.patrol.len() + 1);
                Activity::Idle
            }
            Activity::Walk => Activity::Walk,
            Activity::Idle if elapsed > ticks_in(1.5) => {
                let is_home = is_there && plan.patrol.is_empty() && creature.trail.is_empty();
                if is_home { Activity::Idle } else { Activity::Walk }
            }
            _ => Activity::Idle,
        }
    }

    /// Kills a creature that has no health left, and else stuns it.
    pub(super) fn react_to_hit(&mut self, index: usize) {
        let creature = &mut self.state.creatures[index];
        if creature.health == Some(0.0) {
            self.space.bodies[self.first.creatures + index].layers = 0;
            self.begin(index, Activity::Dead);
        } else if creature.last_stunned.is_none_or(|tick| self.now - tick > HARDENED_TICKS) {
            // When it comes round, it makes for whoever did it.
            creature.last_stunned = Some(self.now);
            (creature.goal, creature.last_seen) = (self.state.player.walker.feet, self.now);
            self.begin(index, Activity::Stunned);
        }
    }
}
