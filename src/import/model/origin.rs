//! Keeps what is far from its file's origin within the precision of `f32`, whose steps are half a
//! metre long at the coordinates of a map.

use glam::{BVec3, DAffine3, DVec3};

use super::{Model, Part};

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

/// See [`Model::origin`]. The model is taken as its first clip starts, which may be far from rest.
pub fn find(model: &Model) -> DVec3 {
    let mut placements = Vec::from_iter(model.nodes.iter().map(|node| node.rest));
    model.clips().iter().take(1).for_each(|clip| clip.move_nodes(0.0, &mut placements));
    let mut frames = Vec::new();
    model.place_nodes(&placements, &mut frames);
    let corners = |part: &Part| {
        let [low, high] = part.mesh.bounds()?.map(|corner| corner.as_dvec3());
        let frame = frame_of(model, part, &frames)?;
        let sides = (0..8).map(|bits| BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0));
        Some(sides.map(move |side| frame.transform_point3(DVec3::select(side, low, high))))
    };
    far_centre(model.parts.iter().filter_map(corners).flatten()).unwrap_or_default()
}

/// A skinned part is about where any one of its joints takes it.
fn frame_of(model: &Model, part: &Part, frames: &[DAffine3]) -> Option<DAffine3> {
    let Some(skin) = part.skin else { return Some(frames[part.node]) };
    let joint = model.skins[skin].get(usize::from(part.mesh.weights().first()?.joints[0]))?;
    Some(frames[joint.node] * joint.inverse_bind)
}
