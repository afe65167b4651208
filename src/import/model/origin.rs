//! Keeps what is far from its file's origin within the precision of `f32`, whose steps are half a
//! metre long at the coordinates of a map.

use glam::DVec3;

/// Something is far off if it is this many times its own radius away. The rounding of its place is
/// then a tenth of a pixel in a picture that it fills.
const FAR: f64 = 256.0;

/// The middle of the box round `points`, if that is far off for its size.
pub fn far_centre(points: impl Iterator<Item = DVec3>) -> Option<DVec3> {
    let boxes = points.filter(|point| point.is_finite()).map(|point| [point; 2]);
    let [low, high] = boxes.reduce(|[low, high], [it, _]| [low.min(it), high.max(it)])?;
    let centre = low.midpoint(high);
    (centre.length() > FAR * centre.distance(low)).then_some(centre)
}
