//! A model in a pose.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, DVec3, Vec3, vec3};

use super::{Model, Part, Placement};
use crate::raster::{Camera, Instance, Light, Mesh, Scene, Weights};

/// From this far out, `f32` has steps of a millimetre or more.
const FAR_EYE: f64 = 8192.0;
/// A mirror that is its own inverse.
const FLIP: Vec3 = vec3(-1.0, 1.0, 1.0);

/// Poses a [`Model`] and adds it to scenes. One figure can stand for a crowd, by being posed and
/// appended again and again. After the first few frames it allocates nothing.
///
/// All places that it gives are measured from its [`origin`](Self::origin).
#[derive(Debug)]
pub struct Figure {
    model: Arc<Model>,
    origin: DVec3,
    /// Each node in its parent.
    placements: Vec<Placement>,
    /// Each node in the model's file.
    frames: Vec<DAffine3>,
    /// The present value of each of the model's lists of morph weights.
    weights: Vec<Vec<f32>>,
    shared_weights: Vec<Shared<f32>>,
    /// For each skin, its joints' matrices.
    poses: Vec<Shared<Affine3A>>,
    /// The same after a [`FLIP`], for each skin that a mirrored node has carried.
    flipped_poses: Vec<Option<Shared<Affine3A>>>,
}

/// The versions of a list that scenes were given, oldest first. The last is the present one.
#[derive(Clone, Debug, Default)]
struct Shared<T>(VecDeque<Arc<[T]>>);

impl Figure {
    /// The model at rest.
    pub fn new(model: Arc<Model>) -> Self {
        let mut figure = Self {
            origin: model.origin(),
            placements: Vec::new(),
            frames: Vec::new(),
            weights: Vec::new(),
            shared_weights: vec![Shared::default(); model.morph_weights.len()],
            poses: vec![Shared::default(); model.skins.len()],
            flipped_poses: vec![None; model.skins.len()],
            model,
        };
        figure.pose([]);
        figure
    }

    /// The model that it poses.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The point of the model that [`append`](Self::append) puts at the origin of its transform. At
    /// first it is [`Model::origin`].
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// Measures all places from another point of the model. What is near that point is drawn
    /// precisely, however large the model is. Zero gives the coordinates of the file.
    pub fn set_origin(&mut self, origin: DVec3) {
        if origin != self.origin {
            self.origin = origin;
            self.place_joints();
        }
    }

    /// The same as [`camera`](Self::camera), after moving the origin to that camera if it is too far
    /// from [`Model::origin`] to see precisely, and else back there. Call it before
    /// [`append`](Self::append). With no `index` it only moves the origin back.
    pub fn look_through(&mut self, index: Option<usize>) -> Option<Camera> {
        let home = self.model.origin();
        let viewpoint = index.and_then(|index| self.model.viewpoints.get(index));
        let eye = viewpoint.map(|it| self.frames[it.node].translation);
        self.set_origin(eye.filter(|eye| eye.distance(home) > FAR_EYE).unwrap_or(home));
        self.camera(index?)
    }

    /// Takes the pose that the clip at index `clip` has after `seconds` of looping.
    pub fn play(&mut self, clip: usize, seconds: f32) {
        let length = self.model.clips().get(clip).map_or(0.0, |clip| clip.seconds());
        self.pose([(clip, if length > 0.0 { seconds.rem_euclid(length) } else { 0.0 })]);
    }

    /// Starts from rest, and applies the clip at each index at its time in seconds, with no looping.
    /// A missing clip does nothing.
    pub fn pose(&mut self, clips: impl IntoIterator<Item = (usize, f32)>) {
        self.rest();
        for (clip, seconds) in clips {
            if let Some(clip) = self.model.clips().get(clip) {
                clip.move_nodes(seconds, &mut self.placements);
                clip.set_weights(seconds, &self.model.nodes, &mut self.weights);
            }
        }
        self.settle();
    }

    /// Starts from rest, and has `arrange` move each node in its parent.
    #[cfg(feature = "game")]
    pub(crate) fn arrange(&mut self, arrange: impl FnOnce(&mut [Placement])) {
        self.rest();
        arrange(&mut self.placements);
        self.settle();
    }

    /// Adds an instance for each of the model's parts to `scene`, and returns them for tinting.
    pub fn append<'a>(&self, transform: Affine3A, scene: &'a mut Scene) -> &'a mut [Instance] {
        let first = scene.instances.len();
        scene.instances.extend(self.model.parts.iter().map(|part| {
            let (frame, pose) = self.place_of(part);
            Instance::new(part.mesh.clone(), part.material.clone(), transform * frame)
                .with_morph_weights(self.weights_of(part).cloned())
                .with_pose(pose.cloned())
        }));
        &mut scene.instances[first..]
    }

    /// The camera at `index` in [`Model::viewpoints`], as it is posed.
    pub fn camera(&self, index: usize) -> Option<Camera> {
        let viewpoint = self.model.viewpoints.get(index)?;
        let (frame, camera) = (self.narrow(self.frames[viewpoint.node]), viewpoint.camera);
        let [forward, up] = [camera.forward, camera.up].map(|it| frame.transform_vector3(it));
        Some(Camera { position: frame.transform_point3(camera.position), forward, up, ..camera })
    }

    /// The model's own lights, as they are posed.
    ///
    /// Each colour is in linear light, times the file's intensity: lux for a directional light, and
    /// candela for the others, which fade by the square of the distance. Scale them to an exposure
    /// before putting them in a scene.
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        self.model.lights.iter().map(|&(node, light)| {
            let frame = self.narrow(self.frames[node]);
            let direction = frame.transform_vector3(light.direction).normalize_or(light.direction);
            light
                .with_position(frame.translation.into())
                .with_direction(direction)
                .with_is_linear(true)
        })
    }

    /// The corners of every triangle as it is posed, clockwise from the front.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.model.parts.iter().flat_map(move |part| {
            let (position, is_mirrored) = (self.positions(part), self.is_mirrored(part));
            part.mesh.triangles().iter().map(move |&[a, b, c]| {
                if is_mirrored { [a, c, b] } else { [a, b, c] }.map(&position)
            })
        })
    }

    /// Points that reach as far as the posed model does, for framing it: all its corners, or about
    /// `most` if it is large.
    pub fn outline(&self, most: usize) -> Vec<Vec3> {
        let parts = &self.model.parts;
        let share = (most / parts.len().max(1)).max(8);
        let count = |part: &Part| corners(&part.mesh).map(<[u32]>::len).iter().sum::<usize>();
        let is_small = parts.iter().map(count).sum::<usize>() <= most;
        let mut points = Vec::new();
        for part in parts {
            let step = if is_small { 1 } else { count(part).div_ceil(share).max(1) };
            let sample = corners(&part.mesh).into_iter().flat_map(|it| it.iter().step_by(step));
            points.extend(sample.copied().map(self.positions(part)));
            // A sample could miss a spire. The corners of the box would leave a ball looking small,
            // so the middles of its sides are added. What changes its shape has no box.
            let is_rigid = part.skin.is_none() && self.weights_of(part).is_none();
            if let Some([low, high]) = part.mesh.bounds().filter(|_| step > 1 && is_rigid) {
                let reaches = Vec3::AXES.map(|axis| axis * (high - low) / 2.0);
                let sides =
                    reaches.into_iter().flat_map(|it| [it, -it].map(|it| low.midpoint(high) + it));
                points.extend(sides.map(|it| self.place_of(part).0.transform_point3(it)));
            }
        }
        points.retain(|point| point.is_finite());
        points
    }

    /// The least and the greatest corner of a box round the posed model, or `None` if it shows
    /// nothing. It may be a little small for a model of more than 30,000 triangles.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let boxes = self.outline(90_000).into_iter().map(|point| [point; 2]);
        boxes.reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
    }

    /// Gives where each vertex of a part is.
    fn positions(&self, part: &Part) -> impl Fn(u32) -> Vec3 {
        let ((frame, pose), mesh) = (self.place_of(part), &part.mesh);
        let weights = self.weights_of(part).map_or(&[][..], |weights| weights);
        move |vertex| {
            let targets = mesh.morph_targets().iter().zip(weights).filter(|it| *it.1 != 0.0);
            let offsets = targets.map(|(target, &weight)| target.offset(vertex) * weight);
            let bound = offsets.fold(mesh.vertices()[vertex as usize].position, |sum, it| sum + it);
            let held = pose.zip(mesh.weights().get(vertex as usize));
            frame.transform_point3(held.map_or(bound, |(pose, held)| skinned(bound, held, pose)))
        }
    }

    fn is_mirrored(&self, part: &Part) -> bool {
        self.frames[part.node].matrix3.determinant() < 0.0
    }

    /// A part's transform, and its joints' matrices. In glTF a skinned part takes no place from its
    /// node, but does take its winding. An instance winds by its transform, so that of a mirrored
    /// node is a flip, which its joints undo.
    fn place_of(&self, part: &Part) -> (Affine3A, Option<&Arc<[Affine3A]>>) {
        let Some(skin) = part.skin else { return (self.narrow(self.frames[part.node]), None) };
        match self.flipped_poses[skin].as_ref().filter(|_| self.is_mirrored(part)) {
            Some(flipped) => (Affine3A::from_scale(FLIP), flipped.0.back()),
            None => (Affine3A::IDENTITY, self.poses[skin].0.back()),
        }
    }

    fn weights_of(&self, part: &Part) -> Option<&Arc<[f32]>> {
        self.shared_weights[self.model.nodes[part.node].morph?].0.back()
    }

    fn narrow(&self, frame: DAffine3) -> Affine3A {
        narrow(frame, self.origin)
    }

    fn rest(&mut self) {
        self.placements.clear();
        self.placements.extend(self.model.nodes.iter().map(|node| node.rest));
        self.weights.clone_from(&self.model.morph_weights);
    }

    /// Finds all that follows from the placements and the weights.
    fn settle(&mut self) {
        self.model.place_nodes(&self.placements, &mut self.frames);
        for (shared, weights) in self.shared_weights.iter_mut().zip(&self.weights) {
            shared.renew(weights.iter().copied());
        }
        for part in &self.model.parts {
            if let Some(skin) = part.skin.filter(|_| self.is_mirrored(part)) {
                self.flipped_poses[skin].get_or_insert_default();
            }
        }
        self.place_joints();
    }

    fn place_joints(&mut self) {
        let poses = self.poses.iter_mut().zip(&mut self.flipped_poses);
        for (skin, (pose, flipped)) in self.model.skins.iter().zip(poses) {
            let matrices = (skin.iter())
                .map(|joint| narrow(self.frames[joint.node] * joint.inverse_bind, self.origin));
            pose.renew(matrices.clone());
            if let Some(flipped) = flipped {
                flipped.renew(matrices.map(|matrix| Affine3A::from_scale(FLIP) * matrix));
            }
        }
    }
}

impl<T> Shared<T> {
    /// A scene may still hold the last version, so this writes over the oldest that none holds.
    fn renew(&mut self, values: impl Iterator<Item = T>) {
        match self.0.iter_mut().position(|list| Arc::get_mut(list).is_some()) {
            Some(free) => {
                self.0.rotate_left(free + 1);
                let list = self.0.back_mut().and_then(Arc::get_mut).unwrap_or_default();
                list.iter_mut().zip(values).for_each(|(old, new)| *old = new);
            }
            None => self.0.push_back(values.collect()),
        }
    }
}

/// A frame as it is measured from `origin`, which is taken off before any precision is lost.
fn narrow(frame: DAffine3, origin: DVec3) -> Affine3A {
    DAffine3 { translation: frame.translation - origin, ..frame }.as_affine3a()
}

/// The vertices of its triangles, and of its segments.
fn corners(mesh: &Mesh) -> [&[u32]; 2] {
    [mesh.triangles().as_flattened(), mesh.segments().as_flattened()]
}

fn skinned(bound: Vec3, Weights { joints, shares }: &Weights, pose: &[Affine3A]) -> Vec3 {
    let pull = |(&joint, &share): (&u16, &f32)| {
        let moved = pose.get(usize::from(joint)).map_or(bound, |it| it.transform_point3(bound));
        (moved - bound) * share
    };
    bound + joints.iter().zip(shares).map(pull).sum::<Vec3>()
}
