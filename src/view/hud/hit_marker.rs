//! Four strokes round the crosshair, which say that a shot has struck home.

use glam::Vec2;

use super::sheet::{ALARM, AMBER, INK, Sheet};
use crate::arena::{Event, Victim};
use crate::canvas::Color;

/// A later one outranks those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HitMarker {
    Wound,
    Target,
    Kill,
}

impl HitMarker {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Hurt { victim: Victim::Player, .. } => None,
            Event::Killed { victim: Victim::Player, .. } => None,
            Event::Hurt { .. } => Some(Self::Wound),
            Event::Hit { .. } => Some(Self::Target),
            Event::Killed { .. } => Some(Self::Kill),
            _ => None,
        }
    }

    pub fn seconds(self) -> f32 {
        if self == Self::Wound { 0.22 } else { 0.4 }
    }

    /// It springs outward and fades over its `age` in seconds, unless it `is_still`.
    pub(super) fn draw(self, sheet: &mut Sheet, age: f32, is_still: bool) {
        let (color, length) = match self {
            Self::Wound => (Color::WHITE, 11.0),
            Self::Target => (AMBER, 17.0),
            Self::Kill => (ALARM, 20.0),
        };
        let left = if is_still { 0.5 } else { 1.0 - age / self.seconds() };
        let (from, opacity) = (20.0 - 8.0 * left.powi(4), (2.5 * left).min(1.0));
        for (thickness, color) in [(8.0, INK.faded(0.85 * opacity)), (4.2, color.faded(opacity))] {
            for corner in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                let way = Vec2::from(corner).normalize();
                let ends = [from, from + length].map(|out| sheet.size() / 2.0 + way * out);
                sheet.line(&ends, thickness, color);
            }
        }
    }
}
