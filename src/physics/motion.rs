//! Where a moving thing is at a given time.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Bounds;

/// A position for every time. Until its `start`, a motion waits at its first point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Motion {
    Still {
        at: Vec3,
    },
    /// Goes once, and stays.
    Line {
        from: Vec3,
        to: Vec3,
        duration: f32,
        #[serde(default)]
        start: f32,
    },
    /// Follows the points at a constant speed, again and again.
    Path {
        points: Vec<Vec3>,
        duration: f32,
        #[serde(default)]
        start: f32,
    },
    /// Goes round from `centre + from`, passing `centre + toward` after a quarter of each turn.
    Circle {
        centre: Vec3,
        from: Vec3,
        toward: Vec3,
        duration: f32,
        #[serde(default)]
        start: f32,
    },
    /// Eases over in `travel` seconds, stays for `stay`, eases back, rests for `rest`, and repeats.
    Shuttle {
        from: Vec3,
        to: Vec3,
        travel: f32,
        #[serde(default)]
        stay: f32,
        #[serde(default)]
        rest: f32,
        #[serde(default)]
        start: f32,
    },
}

impl Motion {
    pub fn at(&self, time: f32) -> Vec3 {
        let laps = |start: f32, duration: f32| ((time - start) / duration).max(0.0);
        match *self {
            Self::Still { at } => at,
            Self::Line { from, to, duration, start } => {
                from + (to - from) * laps(start, duration).min(1.0)
            }
            Self::Path { ref points, duration, start } => {
                along_path(points, laps(start, duration).fract())
            }
            Self::Circle { centre, from, toward, duration, start } => {
                let (sin, cos) = libm::sincosf(TAU * laps(start, duration).fract());
                centre + from * cos + toward * sin
            }
            Self::Shuttle { from, to, travel, stay, rest, start } => {
                let lap = 2.0 * travel + stay + rest;
                let seconds = laps(start, lap).fract() * lap;
                let share = seconds.min(2.0 * travel + stay - seconds) / travel;
                from + (to - from) * ease(share.clamp(0.0, 1.0))
            }
        }
    }

    /// Holds every position.
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Still { at } => Bounds::of([at]),
            Self::Line { from, to, .. } | Self::Shuttle { from, to, .. } => Bounds::of([from, to]),
            Self::Path { ref points, .. } => Bounds::of(points.iter().copied()),
            Self::Circle { centre, from, toward, .. } => {
                Bounds::around(centre, (from * from + toward * toward).map(f32::sqrt))
            }
        }
    }

    /// The time after which it stays put, if there is one.
    pub fn end(&self) -> Option<f32> {
        match *self {
            Self::Still { .. } => Some(0.0),
            Self::Line { duration, start, .. } => Some(start + duration),
            Self::Path { .. } | Self::Circle { .. } | Self::Shuttle { .. } => None,
        }
    }

    /// The start and the length of its laps, if it has laps.
    pub fn laps(&self) -> Option<(f32, f32)> {
        match *self {
            Self::Still { .. } | Self::Line { .. } => None,
            Self::Path { duration, start, .. } | Self::Circle { duration, start, .. } => {
                Some((start, duration))
            }
            Self::Shuttle { travel, stay, rest, start, .. } => {
                Some((start, 2.0 * travel + stay + rest))
            }
        }
    }

    /// The time at which it is `share` of the way through a lap, for a motion that has laps.
    pub fn lap_time(&self, share: f32) -> f32 {
        self.laps().map_or(0.0, |(start, lap)| start.max(0.0) + share * lap)
    }

    /// How much of `time` has gone on laps that are complete.
    pub fn time_in_whole_laps(&self, time: f32) -> f32 {
        let whole =
            |(start, lap): (f32, f32)| ((time - start.max(0.0)) / lap).floor().max(0.0) * lap;
        self.laps().map_or(0.0, whole)
    }
}

/// Smoothstep: from 0 to 1, starting and ending at rest.
pub(super) fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn along_path(points: &[Vec3], fraction: f32) -> Vec3 {
    let legs = || points.windows(2).map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])));
    let mut distance = fraction * legs().map(|(_, _, length)| length).sum::<f32>();
    for (from, to, length) in legs() {
        if distance < length {
            return from + (to - from) * (distance / length);
        }
        distance -= length;
    }
    points.last().copied().unwrap_or_default()
}
