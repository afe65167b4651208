//! One model, framed and lit by itself.

mod cameras;
mod orbit;
mod path;
mod path_file;
mod rig;
mod sight;
mod swatch;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};

use crate::import::{Figure, Model};
use crate::raster::{Blend, Casting, Depth, Light, Lighting, Material, Scene};
use orbit::Orbit;
pub use path::CameraPath;
pub use rig::Rig;
pub use sight::Sight;
pub use swatch::swatch;

const BACKGROUND: Vec3 = vec3(0.2, 0.22, 0.26);
/// A moving model is framed by this many of its poses, and each by about this many points.
const OUTLINED_POSES: usize = 16;
const OUTLINE_POINTS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playing {
    Nothing,
    Clip(usize),
    /// Every clip at once, as Blender's exports need, which have one for each object.
    All,
}

#[derive(Debug)]
pub struct Showcase {
    pub orbit: Orbit,
    pub playing: Playing,
    /// One of the model's cameras, to look through instead of the orbit's.
    pub viewpoint: Option<usize>,
    /// Where the eye is instead. With a viewpoint too, it sees the depths that that does.
    pub sight: Option<Sight>,
    /// The way that the eye goes, instead of all those.
    pub path: Option<Arc<CameraPath>>,
    /// Radians by which the eye has gone to the right, round what it looks at. If it was placed
    /// inside the model, it turns on the spot.
    pub swing: f32,
    /// What every part wears instead of its own.
    pub material: Option<Arc<Material>>,
    pub rig: Rig,
    pub has_shadows: bool,
    /// In degrees, for the orbit, the model's cameras and the path.
    fov: Option<f32>,
    /// The least and the greatest corner of all that the model gets to, from its origin.
    bounds: [Vec3; 2],
    figure: Figure,
    /// That of the model's own lights.
    exposure: f32,
    /// By its address, each of the model's materials as it is drawn under any rig but the plain one.
    physical: HashMap<usize, Arc<Material>>,
    scene: Scene,
}

impl Showcase {
    /// It plays all the model's clips if no two move the same thing, and otherwise the first.
    pub fn new(model: Arc<Model>) -> Self {
        let mut moved = HashSet::new();
        let mut channels = model.clips().iter().flat_map(|clip| &clip.channels);
        let playing = match model.clips().len() {
            0 => Playing::Nothing,
            2.. if channels.all(|it| moved.insert((it.node, it.property))) => Playing::All,
            _ => Playing::Clip(0),
        };
        let scene = Scene::default().with_background(BACKGROUND);
        let figure = Figure::new(model);
        let mut showcase = Self {
            orbit: Orbit::around([Vec3::ZERO; 2]),
            playing,
            viewpoint: None,
            sight: None,
            path: None,
            swing: 0.0,
            fov: None,
            bounds: [Vec3::ZERO; 2],
            material: None,
            rig: Rig::Plain,
            has_shadows: false,
            exposure: rig::exposure(&figure),
            figure,
            physical: HashMap::new(),
            scene,
        };
        showcase.centre();
        showcase
    }

    pub fn model(&self) -> &Arc<Model> {
        self.figure.model()
    }

    /// Shows another model in the same way, as far as it can.
    pub fn replace_model(&mut self, model: Arc<Model>) {
        self.viewpoint.take_if(|index| *index >= model.viewpoints().len());
        if matches!(self.playing, Playing::Clip(index) if index >= model.clips().len()) {
            self.playing = Playing::Nothing;
        }
        self.figure = Figure::new(model);
        self.exposure = rig::exposure(&self.figure);
        self.physical.clear();
        self.measure();
    }

    /// Whether [`Rig::File`] has anything to light the model with.
    pub fn has_own_lights(&self) -> bool {
        self.figure.lights().next().is_some()
    }

    /// Starts the orbit afresh, round all the places that the model gets to.
    pub fn centre(&mut self) {
        self.measure();
        self.orbit = Orbit::around(self.bounds);
        self.set_fov(self.fov);
    }

    /// Gives the orbit, the model's cameras and the path this many degrees of view, or their own.
    pub fn set_fov(&mut self, fov: Option<f32>) {
        (self.fov, self.orbit.fov) = (fov, fov.map_or(Orbit::USUAL_FOV, f32::to_radians));
    }

    /// See [`Orbit::fit`].
    pub fn fit(&mut self, [width, height]: [usize; 2], swing: f32) {
        let outline = self.outline();
        self.orbit.fit(&outline, width.max(1) as f32 / height.max(1) as f32, swing);
    }

    /// How long what is playing takes to repeat.
    pub fn seconds(&self) -> f32 {
        self.clips().map(|index| self.model().clips()[index].seconds()).fold(0.0, f32::max)
    }

    /// How long the path takes, or else what is playing.
    pub fn run_seconds(&self) -> f32 {
        let on_path = self.path.as_ref().map(|path| path.seconds());
        on_path.filter(|&seconds| seconds > 0.0).unwrap_or_else(|| self.seconds())
    }

    /// The scene after `seconds` of playing.
    pub fn scene(&mut self, seconds: f32) -> &Scene {
        self.scene.instances.clear();
        self.pose(seconds);
        self.scene.camera = self.camera(seconds);
        let exposed = |it: Light| it.with_color(it.color * self.exposure);
        self.rig.light(&mut self.scene, self.has_shadows, self.figure.lights().map(exposed));
        if let Some(worn) = self.material.as_mut().filter(|it| is_unsorted(it)) {
            Arc::make_mut(worn).depth = Depth::Sorted;
        }
        for instance in self.figure.append(Affine3A::IDENTITY, &mut self.scene) {
            if let Some(worn) = &self.material {
                instance.material = worn.clone();
            } else if self.rig != Rig::Plain {
                let made = self.physical.entry(Arc::as_ptr(&instance.material).addr());
                instance.material =
                    made.or_insert_with(|| physical(&instance.material).into()).clone();
            }
        }
        if self.rig != Rig::Plain {
            rig::leave_out_ground(&mut self.scene);
        }
        &self.scene
    }

    fn clips(&self) -> std::ops::Range<usize> {
        match self.playing {
            Playing::Nothing => 0..0,
            Playing::Clip(index) => index..index + 1,
            Playing::All => 0..self.model().clips().len(),
        }
    }

    /// Clips that play together loop together.
    fn pose(&mut self, seconds: f32) {
        let length = self.seconds();
        let seconds = if seconds > length && length > 0.0 { seconds % length } else { seconds };
        self.figure.pose(self.clips().map(|clip| (clip, seconds)));
    }

    fn measure(&mut self) {
        let points = self.outline();
        let corner = |pick| points.iter().copied().reduce(pick).unwrap_or_default();
        self.bounds = [Vec3::min, Vec3::max].map(corner);
    }

    fn outline(&mut self) -> Vec<Vec3> {
        self.figure.look_through(None);
        let length = self.seconds();
        let poses = if length > 0.0 { OUTLINED_POSES } else { 1 };
        let outline = |pose: usize| {
            self.pose(length * pose as f32 / (OUTLINED_POSES - 1) as f32);
            self.figure.outline(OUTLINE_POINTS)
        };
        (0..poses).flat_map(outline).collect()
    }
}

fn is_unsorted(material: &Material) -> bool {
    material.blend != Blend::Opaque && matches!(material.depth, Depth::Normal | Depth::ReadOnly)
}

/// The same in glTF's lighting, which alone an environment lights. A roof with one side keeps the sun out.
fn physical(material: &Material) -> Material {
    let mut material = material.clone().with_casting(Casting::BothSides);
    if material.lighting != Lighting::Unlit {
        material.lighting = Lighting::MetallicRoughness;
    }
    material.passes.iter_mut().for_each(|pass| *pass = physical(pass));
    material
}
