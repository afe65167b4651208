//! Keeps a pile of sounds from clipping.

use super::RATE;

/// No sample leaves louder than this.
const CEILING: f32 = 0.95;
/// The seconds that the volume takes to come most of the way back after a peak.
const RELEASE: f32 = 0.15;

#[derive(Debug, Default)]
pub struct Limiter {
    /// The recent peak, dying away.
    peak: f32,
}

impl Limiter {
    /// Turns both channels down alike, which keeps each sound in its place.
    pub fn limit(&mut self, frame: [f32; 2]) -> [f32; 2] {
        let released = self.peak * (1.0 - 1.0 / (RELEASE * RATE));
        self.peak = released.max(frame[0].abs()).max(frame[1].abs()).max(CEILING);
        frame.map(|sample| sample * (CEILING / self.peak))
    }
}
