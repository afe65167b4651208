//! Animation: how nodes move over time.

use anyhow::{Result, ensure};
use glam::{Quat, Vec4};

/// One named motion.
#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
}

/// How one property of one node changes. It holds still before its first key and after its last.
#[derive(Clone, Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// The time of each key, in seconds and in order.
    pub times: Vec<f32>,
    /// A quaternion, or a vector with a spare last part. A cubic key has three: its slope on
    /// arriving, its value, and its slope on leaving.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    /// A rotation turns at a steady rate, the shorter way round.
    Linear,
    /// A Hermite spline.
    Cubic,
}

impl Clip {
    /// The time of its last key.
    pub fn seconds(&self) -> f32 {
        self.channels.iter().filter_map(|it| it.times.last().copied()).fold(0.0, f32::max)
    }
}

impl Channel {
    pub(super) fn check(&self, nodes: usize) -> Result<()> {
        ensure!(self.node < nodes, "node {} does not exist", self.node);
        ensure!(!self.times.is_empty(), "it has no keys");
        let is_ordered = self.times.iter().all(|time| time.is_finite()) && self.times.is_sorted();
        ensure!(is_ordered, "the times of its keys are not in order");
        let (keys, values) = (self.times.len(), self.values.len());
        let needed = keys * if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        ensure!(values == needed, "its {keys} keys need {needed} values, not {values}");
        ensure!(self.values.iter().all(|value| value.is_finite()), "a value is not a number");
        Ok(())
    }

    /// The value at `seconds`, of a channel that has passed its check.
    pub(super) fn at(&self, seconds: f32) -> Vec4 {
        let value = |key: usize| match self.interpolation {
            Interpolation::Cubic => self.values[3 * key + 1],
            _ => self.values[key],
        };
        let next = self.times.partition_point(|&time| time <= seconds);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }
        let span = self.times[next] - self.times[last];
        let (from, to, t) = (value(last), value(next), (seconds - self.times[last]) / span);
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => turn(from).slerp(turn(to), t).into(),
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let (leaving, arriving) = (self.values[3 * last + 2], self.values[3 * next]);
                let slopes = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t) * span;
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + slopes
            }
        }
    }
}

/// The rotation of a quaternion of any length.
pub(super) fn turn(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}
