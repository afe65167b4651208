//! An eye's way through a model.

use glam::DVec3;

use super::sight::Sight;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathKey {
    /// Seconds from the start.
    pub time: f32,
    pub sight: Sight,
}

/// At least one key, each later than the one before.
#[derive(Clone, Debug, PartialEq)]
pub struct CameraPath {
    pub(super) keys: Vec<PathKey>,
}

impl CameraPath {
    /// So many keys of the longest kind still fit in a RON file.
    pub const MAX_KEYS: usize = 18_000;
    pub const MAX_SECONDS: f32 = 86_400.0;

    pub fn starting_at(sight: Sight) -> Self {
        Self { keys: vec![PathKey { time: 0.0, sight }] }
    }

    pub fn seconds(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.time)
    }

    pub fn is_full(&self) -> bool {
        self.keys.len() >= Self::MAX_KEYS || self.seconds() >= Self::MAX_SECONDS
    }

    /// Adds a key, if it is later than the last and there is room. A pause of any length takes two.
    pub fn push(&mut self, time: f32, sight: Sight) {
        let time = time.min(Self::MAX_SECONDS);
        if time <= self.seconds() || self.is_full() {
            return;
        }
        match &mut self.keys[..] {
            [.., before, last] if before.sight == sight && last.sight == sight => last.time = time,
            _ => self.keys.push(PathKey { time, sight }),
        }
    }

    /// On a smooth curve through the keys. Before the first and after the last it stands still.
    pub fn at(&self, seconds: f32) -> Sight {
        let last = self.keys.len() - 1;
        let next = self.keys.partition_point(|key| key.time <= seconds);
        if next == 0 || next > last {
            return self.keys[next.min(last)].sight;
        }
        let keys = [next.saturating_sub(2), next - 1, next, last.min(next + 1)];
        let keys = keys.map(|index| self.keys[index]);
        let times = keys.map(|key| f64::from(key.time));
        let curve = |of: fn(Sight) -> DVec3| {
            monotone_cubic(times, keys.map(|key| of(key.sight)), seconds.into())
        };
        Sight {
            eye: curve(|it| it.eye),
            look_at: curve(|it| it.look_at),
            fov: curve(|it| DVec3::splat(it.fov.into())).x as f32,
        }
    }
}

/// Between the middle two of four values, of which an outer one may repeat its neighbour. Unlike
/// Catmull-Rom it never overshoots, so an eye that stops at a wall does not go through it.
fn monotone_cubic(times: [f64; 4], values: [DVec3; 4], time: f64) -> DVec3 {
    let (length, change) = (times[2] - times[1], values[2] - values[1]);
    let tangent = |from: usize| {
        let span = times[from + 1] - times[from];
        let beside =
            if span > 0.0 { (values[from + 1] - values[from]) * length / span } else { change };
        let harmonic_mean = 2.0 * beside * change / (beside + change);
        DVec3::select((beside * change).cmpgt(DVec3::ZERO), harmonic_mean, DVec3::ZERO)
    };
    let share = (time - times[1]) / length;
    let bend = (tangent(0) - change) * (1.0 - share) - (tangent(2) - change) * share;
    values[1] + (change + bend * (1.0 - share)) * share
}
