//! Leading a target.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub direction: Vec3,
    /// How long the round flies.
    pub seconds: f32,
}

/// The flattest shot from `muzzle` that meets a target, or `None` if the round cannot reach it.
/// `target` gives its place after some seconds, and `fall` is the round's acceleration.
pub fn lead(muzzle: Vec3, speed: f32, fall: Vec3, target: impl Fn(f32) -> Vec3) -> Option<Aim> {
    // The round arrives after `seconds` if it is aimed here and that is just its range by then.
    let way = |seconds: f32| target(seconds) - muzzle - fall * (seconds * seconds / 2.0);
    let mut seconds = 0.0;
    for _ in 0..40 {
        let needed = way(seconds).length() / speed;
        if (needed - seconds).abs() < 1e-4 {
            return Some(Aim { direction: way(needed).try_normalize()?, seconds: needed });
        }
        if needed > 60.0 {
            break;
        }
        seconds = needed;
    }
    None
}
