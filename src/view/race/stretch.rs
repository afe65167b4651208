//! The part of a beam that can be seen.

use std::ops::Range;

use glam::Vec3;

use crate::race::Frame;

/// Its ends are kept from frame to frame and walked to where they now belong, so finding them
/// costs the same however long the beam is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    start: usize,
    end: usize,
}

impl Stretch {
    /// The joints that lie within `behind` and `ahead` of `eye`. A course only ever runs up z.
    pub fn follow(
        &mut self,
        joints: &[Frame],
        eye: Vec3,
        [behind, ahead]: [f32; 2],
    ) -> Range<usize> {
        let lead = |joint: usize| {
            let position = joints[joint].position;
            position.distance(eye).copysign(position.z - eye.z)
        };
        self.start = walk(self.start, joints.len(), |joint| lead(joint) < -behind);
        self.end = walk(self.end, joints.len(), |joint| lead(joint) < ahead);
        self.start.min(self.end)..self.end
    }
}

/// From `place` to the first of `count` places that `is_passed` is false of.
fn walk(place: usize, count: usize, is_passed: impl Fn(usize) -> bool) -> usize {
    let mut place = place.min(count);
    while place < count && is_passed(place) {
        place += 1;
    }
    while place > 0 && !is_passed(place - 1) {
        place -= 1;
    }
    place
}
