//! The rules of Microsoft's sample: one tick, phase by phase.

use std::mem;

use glam::Vec3;

use super::target::apply_rule;
use super::{Arena, Command, Event, MAX_BALLS, Outcome, PLAYER_RADIUS, TICK};
use crate::physics::{Ball, Pose};

const WALK_SPEED: f32 = 2.0;
pub(super) const MUZZLE_SPEED: f32 = 15.0;
const MUZZLE_AHEAD: f32 = PLAYER_RADIUS + Ball::DIAMETER;
const MUZZLE_BELOW: f32 = 0.15;
/// The first whole number of ticks to last 0.2 s.
pub(super) const RELOAD_TICKS: u32 = 67;

/// The ball that a player at `pose` fires.
pub(super) fn launch(pose: Pose) -> Ball {
    let forward = pose.forward();
    Ball {
        position: pose.position + MUZZLE_AHEAD * forward - MUZZLE_BELOW * pose.up(),
        velocity: MUZZLE_SPEED * forward,
        resting: false,
    }
}

impl Arena {
    pub(super) fn tick_classic(&mut self, command: Command, events: &mut Vec<Event>) {
        self.fire(command, events);
        self.place_bodies();
        self.move_player(command.movement);
        self.collide_balls(events);
        self.collide_with_bodies(events);
        self.fly_balls(events);
        if apply_rule(self.level.rule, &mut self.targets, self.ticks) {
            self.outcome = Some(Outcome::Won);
        }
    }

    fn fire(&mut self, command: Command, events: &mut Vec<Event>) {
        if !command.fire || self.reload > 0 {
            return;
        }
        let ball = launch(self.player);
        let slot = self.shots as usize % MAX_BALLS;
        match self.balls.get_mut(slot) {
            Some(oldest) => *oldest = ball,
            None => self.balls.push(ball),
        }
        if let Some(previous) = &mut self.previous {
            previous.balls[slot] = Some(ball.position);
        }
        self.shots += 1;
        self.reload = RELOAD_TICKS;
        events.push(Event::Shot { ball: slot, position: ball.position });
    }

    fn place_bodies(&mut self) {
        let mut placed = mem::take(&mut self.placed);
        placed.clear();
        placed.extend(self.bodies_at(self.time()));
        self.placed = placed;
    }

    fn move_player(&mut self, movement: Vec3) {
        let wish = if movement.is_finite() { movement.clamp_length_max(1.0) } else { Vec3::ZERO };
        let direction =
            wish.x * self.player.right() + wish.y * Vec3::Y + wish.z * self.player.heading();
        let mut eye = self.player.position + WALK_SPEED * direction * TICK;
        for body in &self.placed {
            if let Some(contact) = body.contact(eye, PLAYER_RADIUS) {
                eye = contact.point + PLAYER_RADIUS * contact.normal;
            }
        }
        self.player.position = self.level.room.confine(eye, PLAYER_RADIUS);
    }

    fn collide_balls(&mut self, events: &mut Vec<Event>) {
        for first in 0..self.balls.len() {
            let (head, later) = self.balls.split_at_mut(first + 1);
            let ball = &mut head[first];
            for (second, other) in (first + 1..).zip(later) {
                if let Some(impact) = ball.collide(other) {
                    events.push(Event::Bounce { ball: first, position: ball.position, impact });
                    events.push(Event::Bounce { ball: second, position: other.position, impact });
                }
            }
        }
    }

    fn collide_with_bodies(&mut self, events: &mut Vec<Event>) {
        for (slot, ball) in self.balls.iter_mut().enumerate().filter(|(_, ball)| !ball.resting) {
            for body in &self.placed {
                let Some(contact) = body.contact(ball.position, Ball::RADIUS) else { continue };
                let Some(impact) = ball.rebound(contact, body.bounce) else { continue };
                events.push(Event::Bounce { ball: slot, position: ball.position, impact });
                if let Some(target) = body.target
                    && self.targets[target].strike(self.ticks)
                {
                    self.hits += 1;
                    events.push(Event::Hit { target, position: contact.point, impact });
                }
            }
        }
    }

    fn fly_balls(&mut self, events: &mut Vec<Event>) {
        for (slot, ball) in self.balls.iter_mut().enumerate() {
            if let Some(impact) = ball.fly(TICK, &self.level.room) {
                events.push(Event::Bounce { ball: slot, position: ball.position, impact });
            }
        }
    }
}
