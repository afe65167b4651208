//! A model in a pose.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::clip::turn;
use super::tree::is_layered;
use super::{Model, Part, Placement, Property};
use crate::raster::{Camera, Instance, Mesh, Scene, Weights};

/// Poses a model and adds it to scenes. One figure can stand for a crowd, by being posed and
/// appended again and again. After the first few frames it allocates nothing.
#[derive(Debug)]
pub struct Figure {
    model: Arc<Model>,
    /// Each node in its parent.
    placements: Vec<Placement>,
    /// Each node in the model.
    frames: Vec<Affine3A>,
    /// For each skin, the poses that scenes were given, oldest first. The last is the present one.
    poses: Vec<VecDeque<Arc<[Affine3A]>>>,
}

impl Figure {
    /// The model at rest.
    pub fn new(model: Arc<Model>) -> Self {
        let poses = vec![VecDeque::new(); model.skins.len()];
        let mut figure = Self { model, placements: Vec::new(), frames: Vec::new(), poses };
        figure.pose([]);
        figure
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Takes the pose that a clip has after `seconds` of looping.
    pub fn play(&mut self, clip: usize, seconds: f32) {
        let length = self.model.clips().get(clip).map_or(0.0, |clip| clip.seconds());
        self.pose([(clip, if length > 0.0 { seconds.rem_euclid(length) } else { 0.0 })]);
    }

    /// Starts from rest, and applies each clip at its time, with no looping. A missing clip does
    /// nothing.
    pub fn pose(&mut self, clips: impl IntoIterator<Item = (usize, f32)>) {
        let model = self.model.clone();
        self.arrange(|placements| {
            for (clip, seconds) in clips {
                for channel in model.clips().get(clip).iter().flat_map(|clip| &clip.channels) {
                    let (placement, value) = (&mut placements[channel.node], channel.at(seconds));
                    match channel.property {
                        Property::Translation => placement.translation = value.truncate(),
                        Property::Rotation => placement.rotation = turn(value),
                        Property::Scale => placement.scale = value.truncate(),
                    }
                }
            }
        });
    }

    /// Starts from rest, and has `arrange` move each node in its parent.
    pub fn arrange(&mut self, arrange: impl FnOnce(&mut [Placement])) {
        self.placements.clear();
        self.placements.extend(self.model.nodes.iter().map(|node| node.rest));
        arrange(&mut self.placements);
        self.place_nodes();
        self.place_joints();
    }

    /// Adds the parts to `scene`, and returns them for tinting. Blended ones come last, and
    /// farthest from the scene's camera first.
    pub fn append<'a>(&self, transform: Affine3A, scene: &'a mut Scene) -> &'a mut [Instance] {
        let first = scene.instances.len();
        scene.instances.extend(self.model.parts.iter().map(|part| {
            let place = transform * self.frame_of(part);
            Instance::new(part.mesh.clone(), part.material.clone(), place)
                .with_pose(self.pose_of(part).cloned())
        }));
        let added = &mut scene.instances[first..];
        let solid = self.model.parts.partition_point(|part| !is_layered(&part.material));
        sort_far_to_near(&mut added[solid..], scene.camera.position);
        added
    }

    /// The model's viewpoint at `index`, in the model's frame.
    pub fn camera(&self, index: usize) -> Option<Camera> {
        let viewpoint = self.model.viewpoints.get(index)?;
        let (frame, camera) = (self.frames[viewpoint.node], viewpoint.camera);
        let [forward, up] = [camera.forward, camera.up].map(|it| frame.transform_vector3(it));
        Some(Camera { position: frame.transform_point3(camera.position), forward, up, ..camera })
    }

    /// The corners of every triangle, clockwise from the front, in the model's frame.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.model.parts.iter().flat_map(move |part| {
            let is_mirrored = self.frame_of(part).matrix3.determinant() < 0.0;
            part.mesh.triangles().iter().map(move |&[a, b, c]| {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                corners.map(|vertex| self.position(part, vertex))
            })
        })
    }

    /// Points that reach as far as the model does: all its corners, or about `most` if it is large.
    pub fn outline(&self, most: usize) -> Vec<Vec3> {
        let share = (most / self.model.parts.len().max(1)).max(8);
        let is_small = 3 * self.model.triangle_count() <= most;
        let mut points = Vec::new();
        for part in &self.model.parts {
            let corners = part.mesh.triangles().as_flattened();
            let step = if is_small { 1 } else { corners.len().div_ceil(share).max(1) };
            points.extend(corners.iter().step_by(step).map(|&it| self.position(part, it)));
            // A sample could miss a spire. The corners of the box would leave a ball looking small,
            // so the middles of its sides are added. A skin has no box.
            if let Some([low, high]) =
                part.mesh.bounds().filter(|_| step > 1 && part.skin.is_none())
            {
                let reaches = Vec3::AXES.map(|axis| axis * (high - low) / 2.0);
                let sides =
                    reaches.into_iter().flat_map(|it| [it, -it].map(|it| low.midpoint(high) + it));
                points.extend(sides.map(|it| self.frame_of(part).transform_point3(it)));
            }
        }
        points.retain(|point| point.is_finite());
        points
    }

    fn position(&self, part: &Part, vertex: u32) -> Vec3 {
        let bound = part.mesh.vertices()[vertex as usize].position;
        let (Some(pose), Some(Weights { joints, shares })) =
            (self.pose_of(part), part.mesh.weights().get(vertex as usize))
        else {
            return self.frame_of(part).transform_point3(bound);
        };
        let pull = |(&joint, &share): (&u16, &f32)| {
            let moved = pose.get(usize::from(joint)).map_or(bound, |it| it.transform_point3(bound));
            (moved - bound) * share
        };
        bound + joints.iter().zip(shares).map(pull).sum::<Vec3>()
    }

    fn frame_of(&self, part: &Part) -> Affine3A {
        if part.skin.is_some() { Affine3A::IDENTITY } else { self.frames[part.node] }
    }

    fn pose_of(&self, part: &Part) -> Option<&Arc<[Affine3A]>> {
        self.poses[part.skin?].back()
    }

    fn place_nodes(&mut self) {
        self.frames.clear();
        for (node, placement) in self.model.nodes.iter().zip(&self.placements) {
            let local = node.skew.map_or(placement.matrix(), |skew| skew * placement.matrix());
            self.frames.push(node.parent.map_or(local, |parent| self.frames[parent] * local));
        }
    }

    /// A scene may still hold the last pose, so this writes over the oldest that none holds.
    fn place_joints(&mut self) {
        for (skin, poses) in self.model.skins.iter().zip(&mut self.poses) {
            let matrices = skin.iter().map(|joint| self.frames[joint.node] * joint.inverse_bind);
            match poses.iter_mut().position(|pose| Arc::get_mut(pose).is_some()) {
                Some(free) => {
                    poses.rotate_left(free + 1);
                    let pose = poses.back_mut().and_then(Arc::get_mut).unwrap_or_default();
                    pose.iter_mut().zip(matrices).for_each(|(old, new)| *old = new);
                }
                None => poses.push_back(matrices.collect()),
            }
        }
    }
}

/// Orders blended instances by the centres of their meshes, so that each is drawn over those behind.
pub fn sort_far_to_near(instances: &mut [Instance], eye: Vec3) {
    let centre = |mesh: &Mesh| mesh.bounds().map_or(Vec3::ZERO, |[low, high]| low.midpoint(high));
    let distance = |it: &Instance| it.transform.transform_point3(centre(&it.mesh)).distance(eye);
    instances.sort_unstable_by(|one, other| distance(other).total_cmp(&distance(one)));
}
