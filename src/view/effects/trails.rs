//! The glowing ribbons that fast balls leave.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, vec3};

use crate::arena::MAX_BALLS;
use crate::content::Sprite;
use crate::physics::Ball;
use crate::raster::{Beam, BeamPoint, Scene};

/// In seconds: how long a trail lasts, and how often it gains a point.
const LIFE: f32 = 0.4;
const SPACING: f32 = 0.016;
const MOST_POINTS: usize = 32;
/// Between these speeds, in metres a second, a trail comes into view.
const SPEEDS: [f32; 2] = [1.0, 6.0];
/// And between these distances from the eye, so that a fresh shot does not hide the aim.
const DISTANCES: [f32; 2] = [0.7, 2.5];
const HEAD_COLOR: Vec3 = vec3(1.0, 0.72, 0.25);
const TAIL_COLOR: Vec3 = vec3(1.0, 0.16, 0.05);

#[derive(Debug, Default)]
pub struct Trails {
    /// By slot: where each ball has been and when, the latest first.
    paths: [VecDeque<(Vec3, f32)>; MAX_BALLS],
}

impl Trails {
    pub fn clear(&mut self) {
        self.paths.iter_mut().for_each(VecDeque::clear);
    }

    /// A new ball has taken `slot`.
    pub fn restart(&mut self, slot: usize, position: Vec3, time: f32) {
        self.paths[slot % MAX_BALLS].clear();
        self.turn(slot, position, time);
    }

    /// Notes where a ball is, unless that was done a moment ago.
    pub fn follow(&mut self, slot: usize, position: Vec3, time: f32) {
        if self.paths[slot % MAX_BALLS].front().is_none_or(|&(_, then)| time - then >= SPACING) {
            self.turn(slot, position, time);
        }
    }

    /// Notes a corner of a ball's path.
    pub fn turn(&mut self, slot: usize, position: Vec3, time: f32) {
        let path = &mut self.paths[slot % MAX_BALLS];
        path.truncate(MOST_POINTS - 1);
        path.push_front((position, time));
    }

    /// Replaces the beams of `scene` with one for each slot, which ends at its ball in `balls`.
    pub fn show(&mut self, mut balls: impl Iterator<Item = Vec3>, time: f32, scene: &mut Scene) {
        if scene.beams.len() != MAX_BALLS {
            let material = Arc::new(Sprite::Streak.glowing());
            let beam = || Beam::new(material.clone(), Vec::with_capacity(MOST_POINTS + 1));
            scene.beams = std::iter::repeat_with(beam).take(MAX_BALLS).collect();
        }
        for (beam, path) in scene.beams.iter_mut().zip(&mut self.paths) {
            path.reserve(MOST_POINTS - path.len());
            beam.points.clear();
            if let Some(head) = balls.next() {
                trace(path, (head, time), scene.camera.position, &mut beam.points);
            }
        }
    }
}

fn trace(path: &VecDeque<(Vec3, f32)>, head: (Vec3, f32), eye: Vec3, points: &mut Vec<BeamPoint>) {
    let share = |[from, to]: [f32; 2], value: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
    let point = |(position, then): (Vec3, f32), speed: f32| {
        let left = share([LIFE, 0.0], head.1 - then);
        let alpha = left * share(SPEEDS, speed) * share(DISTANCES, position.distance(eye));
        BeamPoint::new(position, Ball::DIAMETER * (0.4 + 1.1 * left))
            .with_color(TAIL_COLOR.lerp(HEAD_COLOR, left * left).extend(alpha))
    };
    let mut newer = head;
    for &older in path {
        let (length, seconds) = (newer.0.distance(older.0), newer.1 - older.1);
        // A shorter piece has no direction to speak of.
        if seconds <= 0.0 || length < 0.01 {
            continue;
        }
        if points.is_empty() {
            points.push(point(head, length / seconds));
        }
        points.push(point(older, length / seconds));
        newer = older;
        if head.1 - older.1 > LIFE {
            break;
        }
    }
    if points.iter().all(|point| point.color.w == 0.0) {
        points.clear();
    }
}
