//! Where the controllers' axes are. They report only changes, so this outlives every screen.

use super::{Axis, Travel};

/// A trigger does not drift as a stick does.
const TRIGGER_DEAD_ZONE: f32 = 0.1;
/// How far an axis must move to be chosen for a binding.
const CLEAR_MOVE: f32 = 0.6;
/// An axis that rests beyond this is a pedal or a throttle.
const END_OF_TRAVEL: f32 = 0.7;

#[derive(Clone, Debug, Default)]
pub struct Axes(Vec<(Axis, f32)>);

impl Axes {
    /// `None` until the axis has been heard from: a pedal's rest cannot be guessed.
    pub fn get(&self, axis: Axis) -> Option<f32> {
        self.0.iter().find(|known| known.0 == axis).map(|known| known.1)
    }

    pub fn set(&mut self, axis: Axis, value: f32) {
        self.0.retain(|known| known.0 != axis);
        self.0.push((axis, value));
    }

    /// From 0, within the dead zone, to 1, with no jump at the zone's edge.
    pub fn strength(&self, axis: Axis, travel: Travel, dead_zone: f32) -> f32 {
        let dead_zone = match axis {
            Axis::LeftTrigger | Axis::RightTrigger => dead_zone.min(TRIGGER_DEAD_ZONE),
            _ => dead_zone,
        };
        let share = self.get(axis).map_or(0.0, |value| travel.share(value));
        ((share - dead_zone) / (1.0 - dead_zone)).max(0.0)
    }

    /// The travel that the player means by moving `axis` to `value` from these resting places.
    pub fn travel_to(&mut self, axis: Axis, value: f32) -> Option<Travel> {
        let rest = match axis {
            Axis::Other(..) => self.get(axis).unwrap_or(value),
            _ => 0.0,
        };
        self.set(axis, rest);
        ((value - rest).abs() > CLEAR_MOVE).then_some(match value > rest {
            true if rest < -END_OF_TRAVEL => Travel::Rising,
            false if rest > END_OF_TRAVEL => Travel::Falling,
            true => Travel::Positive,
            false => Travel::Negative,
        })
    }
}
