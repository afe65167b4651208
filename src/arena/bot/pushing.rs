//! Pushing a crate onto a plate, along one axis at a time.

use glam::Vec3;

use super::Sight;
use super::moves::Effort;
use crate::arena::{BARRIERS, Cause, PlayerState};
use crate::physics::{Filter, Hull};

/// One straight push.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    block: usize,
    direction: Vec3,
    /// Where the crate's centre should stop.
    end: Vec3,
}

impl Push {
    /// The pushes that bring a spare crate nearer to the zone of a trigger.
    pub fn toward(sight: Sight, trigger: usize) -> Vec<Self> {
        let Cause::CrateEnter(zone) = sight.plan.triggers[trigger].on else { return Vec::new() };
        let is_in_use = |at: Vec3| {
            let holds = |on: &Cause| matches!(on, Cause::CrateEnter(it) if it.touches(Hull::sphere(0.0), at));
            sight.plan.triggers.iter().any(|trigger| holds(&trigger.on))
        };
        let spare = sight.state.crates.iter().enumerate().filter(|it| !is_in_use(it.1.position));
        let mut pushes = Vec::new();
        for ((block, it), axis) in spare.flat_map(|it| [(it, Vec3::X), (it, Vec3::Z)]) {
            let way = axis * (zone.centre() - it.position);
            let radius = sight.plan.crates[block].size.min_element() / 2.0 - 0.03;
            let filter = Filter { except: Some(sight.first.crates + block), ..BARRIERS };
            let wall = sight.space.cast(it.position, way, radius, filter);
            if way.length() > 0.4 * zone.hull().half().dot(axis) && wall.is_none_or(|it| it.0 > 0.9)
            {
                pushes.push(Self { block, direction: way.normalize(), end: it.position + way });
            }
        }
        pushes
    }

    /// Where the player's feet go to begin.
    pub fn start(&self, sight: Sight) -> Vec3 {
        let half = sight.plan.crates[self.block].size / 2.0;
        let behind = half.dot(self.direction.abs()) + PlayerState::RADIUS + 0.15;
        sight.state.crates[self.block].position - self.direction * behind - Vec3::Y * half.y
    }

    /// `None` when the crate has come to rest far enough on, or has got away.
    pub fn effort(&self, sight: Sight) -> Option<Effort> {
        let (block, plan) = (sight.state.crates[self.block], sight.plan.crates[self.block]);
        let speed = block.velocity.dot(self.direction);
        let left = (self.end - block.position).dot(self.direction) - speed / plan.damping.max(0.2);
        let offset = self.start(sight) - sight.walker().feet;
        if left < 0.05 || offset.y.abs() > 1.0 {
            return (block.velocity.length() > 0.1).then(Effort::default);
        }
        let aside = offset.with_y(0.0).reject_from_normalized(self.direction);
        Some(Effort::covering(aside + self.direction * left.clamp(0.15, 0.35)))
    }
}
