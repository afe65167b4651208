//! Beams that flow along each other, and places on and between them.

use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Beam, Frame};
use crate::physics::wrap_angle;

/// The metres between the joints of the middle beam.
pub(super) const SEGMENT: f32 = 6.0;
/// The segments behind the starting line, for the grid, and those past the finish, for slowing down.
const RUN_IN: usize = 30;
const RUN_OUT: usize = 170;
/// The metres between neighbours, and by which the outer beams rise and fall.
const SPACING: f32 = 8.0;
const SWELL: f32 = 1.3;
/// How high a hop arcs.
const HOP_HEIGHT: f32 = 1.4;

/// A joint of the middle beam, and the angle by which the others are wound round it there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knot(pub Vec3, pub f32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrackPosition {
    /// As on a [`Beam`].
    pub station: f64,
    /// The number of a beam, from the left. It has a fraction during a hop.
    pub lane: f32,
    /// Round the beam, to the right, from -π to π.
    pub roll: f32,
}

impl TrackPosition {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            station: self.station + (other.station - self.station) * f64::from(share),
            lane: self.lane + (other.lane - self.lane) * share,
            roll: self.roll + wrap_angle(other.roll - self.roll) * share,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Course {
    pub beams: Vec<Beam>,
}

impl Course {
    pub const BEAMS: usize = 5;
    /// The station of the starting line.
    pub const START: f64 = RUN_IN as f64;
    pub(super) const FEWEST_KNOTS: usize = RUN_IN + RUN_OUT + 2;

    pub fn new(trail: &[Knot]) -> Self {
        let middle = Beam::new(&trail.iter().map(|knot| (knot.0, Vec3::Y)).collect::<Vec<_>>());
        let beam = |index: usize| {
            let side = index as f32 - (Self::BEAMS / 2) as f32;
            let point = |(number, (joint, knot)): (usize, (&Frame, &Knot))| {
                let swell = side.abs() * SWELL * libm::sinf(number as f32 * 0.045 + side * 1.1);
                let frame = joint.rolled(knot.1);
                (frame.point(Vec3::new(side * SPACING, swell, 0.0)), frame.up)
            };
            Beam::new(&middle.joints().iter().zip(trail).enumerate().map(point).collect::<Vec<_>>())
        };
        Self { beams: (0..Self::BEAMS).map(beam).collect() }
    }

    pub fn middle(&self) -> &Beam {
        &self.beams[Self::BEAMS / 2]
    }

    /// The station of the finishing line.
    pub fn finish(&self) -> f64 {
        self.middle().end() - RUN_OUT as f64
    }

    /// Roughly the metres from one station on to another.
    pub fn gap(from: f64, to: f64) -> f32 {
        (to - from) as f32 * SEGMENT
    }

    /// The frame of the beam at `place`, or of the arc between two. It is not rolled.
    pub fn frame(&self, place: TrackPosition) -> Frame {
        let (left, share) = (place.lane as usize, place.lane - (place.lane as usize) as f32);
        let frame = self.beams[left].frame(place.station);
        let Some(right) = self.beams.get(left + 1).filter(|_| share > 0.0) else { return frame };
        let frame = frame.lerp(&right.frame(place.station), share * share * (3.0 - 2.0 * share));
        Frame { position: frame.point(Vec3::Y * HOP_HEIGHT * libm::sinf(PI * share)), ..frame }
    }
}
