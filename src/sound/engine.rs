//! An engine: a note that lasts, and slides to wherever it is told.

use glam::{Vec2, Vec3};

use super::RATE;
use super::synth::Noise;

/// The share of the way to a new setting that is gone in each frame: most of it in 60 ms.
const GLIDE: f32 = 1.0 / (0.06 * RATE);
const LOUDEST: f32 = 0.2;
/// Two saws a little apart, which beat against each other, and a turbine's whine above them.
const RATIOS: Vec3 = Vec3::new(1.0, 1.012, 6.0);

/// The default is silent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Engine {
    pub hertz: f32,
    /// How much rushing noise there is, from 0 to 1.
    pub roar: f32,
    /// 0 to 1.
    pub volume: f32,
}

#[derive(Debug, Default)]
pub(super) struct EngineVoice {
    pub wanted: Engine,
    /// Its frequency, roar and volume.
    now: Vec3,
    phases: Vec3,
    noise: Noise,
    /// Two stages of a low-pass filter.
    dulled: [Vec2; 2],
}

impl EngineVoice {
    pub fn frame(&mut self) -> Vec2 {
        let Engine { hertz, roar, volume } = self.wanted;
        if volume == 0.0 && self.now.z < 1e-4 {
            return Vec2::ZERO;
        }
        self.now = self.now.lerp(Vec3::new(hertz, roar, volume), GLIDE);
        let [hertz, roar, volume] = self.now.to_array();
        self.phases = (self.phases + RATIOS * hertz / RATE).fract();
        let [left, right, whine] = (2.0 * self.phases - 1.0).to_array();
        let rush = Vec2::new(self.noise.sample(), self.noise.sample()) * 3.0 * roar;
        let raw = Vec2::new(left + 0.5 * right, right + 0.5 * left) * 0.6 + rush;
        let follow = (45.0 * hertz / RATE).min(1.0);
        self.dulled[0] = self.dulled[0].lerp(raw, follow);
        self.dulled[1] = self.dulled[1].lerp(self.dulled[0], follow);
        (self.dulled[1] + 0.5 * whine * (1.0 - whine.abs())) * volume * LOUDEST
    }
}
