//! Animation: how nodes move over time.

use anyhow::{Result, ensure};
use glam::{DQuat, DVec4, Vec4};

use super::{Node, Placement};

/// One of a model's animations, which [`Figure::play`](super::Figure::play) plays.
#[derive(Clone, Debug)]
pub struct Clip {
    /// What its file calls it, or else its number from 1.
    pub name: String,
    pub(crate) channels: Vec<Channel>,
}

/// How one property of one node changes. It holds still before its first key and after its last.
#[derive(Clone, Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// The time of each key, in seconds and in order.
    pub times: Vec<f32>,
    /// A quaternion, four weights, or a vector with a spare last part. A cubic key has three: its
    /// slope on arriving, its value, and its slope on leaving.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    /// Up to four morph weights, from this one on.
    Weights(usize),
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
    /// How long it lasts: the time of its last key.
    pub fn seconds(&self) -> f32 {
        self.channels.iter().filter_map(|it| it.times.last().copied()).fold(0.0, f32::max)
    }

    /// Sets those `placements` that it moves to where they are at `seconds`.
    pub(super) fn move_nodes(&self, seconds: f32, placements: &mut [Placement]) {
        for channel in &self.channels {
            let (placement, value) = (&mut placements[channel.node], || channel.at(seconds));
            match channel.property {
                Property::Translation => placement.translation = value().truncate(),
                Property::Rotation => placement.rotation = turn(value()),
                Property::Scale => placement.scale = value().truncate(),
                Property::Weights(_) => {}
            }
        }
    }

    /// The same for the lists of morph `weights` that `nodes` index.
    pub(super) fn set_weights(&self, seconds: f32, nodes: &[Node], weights: &mut [Vec<f32>]) {
        for channel in &self.channels {
            if let (Property::Weights(first), Some(list)) =
                (channel.property, nodes[channel.node].morph)
            {
                let values = channel.at(seconds).as_vec4().to_array();
                weights[list].iter_mut().skip(first).zip(values).for_each(|(old, new)| *old = new);
            }
        }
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
    fn at(&self, seconds: f32) -> DVec4 {
        let read = |index: usize| self.values[index].as_dvec4();
        let value = |key: usize| match self.interpolation {
            Interpolation::Cubic => read(3 * key + 1),
            _ => read(key),
        };
        let next = self.times.partition_point(|&time| time <= seconds);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }
        let since = |time: f32| f64::from(time) - f64::from(self.times[last]);
        let span = since(self.times[next]);
        let (from, to, t) = (value(last), value(next), since(seconds) / span);
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => turn(from).slerp(turn(to), t).into(),
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let (leaving, arriving) = (read(3 * last + 2), read(3 * next));
                let slopes = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t) * span;
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + slopes
            }
        }
    }
}

/// The rotation of a quaternion of any length.
pub(super) fn turn(value: DVec4) -> DQuat {
    DQuat::from_vec4(value.normalize_or(DVec4::W))
}
