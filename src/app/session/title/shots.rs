//! The tour's camera moves.

use glam::Vec3;

use crate::levels::{LoadedLevel, Pack};
use crate::physics::Pose;

/// The menu covers the left of the window, so the camera turns this far to the left of its subject.
const OFF_CENTRE: f32 = 0.2;

/// A slow, straight move through one of our levels.
#[derive(Debug)]
pub(super) struct Shot {
    /// As `--level` names it.
    level: &'static str,
    /// Where the eye starts and ends.
    from: [f32; 3],
    to: [f32; 3],
    /// What it keeps looking at.
    subject: [f32; 3],
}

#[rustfmt::skip] // It reads best as a table.
pub(super) const SHOTS: &[Shot] = &[
    Shot { level: "cloud-ferry",
        from: [-15.0, 6.5, -6.0], to: [-7.0, 8.0, -10.0], subject: [1.0, 5.0, 24.0] },
    Shot { level: "skimming-stone",
        from: [-8.0, 4.0, -4.0], to: [-1.0, 3.5, -5.0], subject: [0.0, 3.0, 20.0] },
    Shot { level: "carom",
        from: [-7.0, 7.0, -17.0], to: [3.0, 6.0, -16.0], subject: [0.0, 0.0, 0.0] },
    Shot { level: "big-wheel",
        from: [7.0, 5.5, -14.5], to: [1.0, 6.0, -15.0], subject: [0.0, 7.0, 0.0] },
    Shot { level: "siege",
        from: [13.0, 11.0, -13.0], to: [5.0, 9.0, -11.0], subject: [0.0, 6.0, 18.0] },
    Shot { level: "orbit",
        from: [-19.0, 7.0, -19.0], to: [-8.0, 9.0, -23.0], subject: [0.0, 4.5, 0.0] },
    Shot { level: "first-steps",
        from: [8.0, 8.0, -8.0], to: [2.0, 6.5, -5.0], subject: [0.0, 5.0, 18.0] },
    Shot { level: "cold-welcome",
        from: [-9.0, 6.0, -22.0], to: [-2.0, 7.0, -18.0], subject: [0.0, 4.0, 12.0] },
    Shot { level: "the-summit",
        from: [15.0, 9.0, -8.0], to: [8.0, 13.0, -5.0], subject: [-2.0, 6.0, 26.0] },
];

impl Shot {
    pub fn level(&self) -> LoadedLevel {
        let load = |pack: Pack| pack.load(pack.index_of(self.level)?).ok();
        load(Pack::built_in()).or_else(|| load(Pack::trials())).expect("the tour is tested")
    }

    /// `share` of the way through it.
    pub fn pose(&self, share: f32) -> Pose {
        let eye = Vec3::from(self.from).lerp(self.to.into(), share);
        let pose = Pose::at(eye).facing_along(Vec3::from(self.subject) - eye);
        pose.facing(pose.yaw - OFF_CENTRE, pose.pitch)
    }
}
